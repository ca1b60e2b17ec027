"""Catalogue photographs by voice."""

import os
import sys

# Each library reads its own when it is loaded, and would otherwise report home.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")

if sys.platform == "win32":
    import ctypes
    from contextlib import suppress

    os.add_dll_directory(sys.prefix)  # where msvc-runtime puts the C++ runtime, which a new Windows lacks
    # The first copy loaded serves every library, and pikepdf's is older than the speech libraries need.
    with suppress(OSError):
        ctypes.WinDLL(rf"{sys.prefix}\msvcp140.dll")
