"""Textual stops reading keys at the first byte that is not UTF-8, and has no setting for that."""

import codecs
import sys
from functools import partial


def ignore_stray_bytes() -> None:
    if sys.platform != "win32":  # there the console hands over characters, not bytes
        from textual.drivers import linux_driver

        vars(linux_driver)["getincrementaldecoder"] = lambda encoding: partial(
            codecs.getincrementaldecoder(encoding), errors="ignore"
        )
