"""Catalogue photographs by voice."""

import os

# Each library reads its own when it is loaded, and would otherwise report home.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
