"""Catalogue photographs by voice."""

import os
import sys

# Each library reads its own when it is loaded, and would otherwise report home.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")

if sys.platform == "win32":
    os.add_dll_directory(sys.prefix)  # where msvc-runtime puts MSVCP140.dll, which a new Windows lacks
