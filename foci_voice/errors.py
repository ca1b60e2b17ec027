"""Errors that a person is meant to read."""

import errno
import logging

LOGGER = logging.getLogger("foci_voice")  # `log` gives it a file
CAUSES = {
    errno.ENOSPC: "The disk is full",
    errno.EDQUOT: "The disk is full",
    errno.EFBIG: "The disk will not take a file this large",
    errno.EROFS: "The drive is read-only",
    errno.EACCES: "It is read-only, or open in another program",
    errno.EPERM: "It is read-only, or open in another program",
    errno.EBUSY: "It is in use by another program",
    errno.ENOENT: "It is not there. If it is on a USB drive, plug the drive back in",
    errno.ENAMETOOLONG: "The name is too long. Give the photo a shorter one",
    errno.EIO: "The drive is not answering. If it is a USB drive, plug it back in",
}


class FociError(Exception):
    """Says what happened and what to do, in words she could read out on the phone."""


def explain(fault: Exception) -> str:
    if not isinstance(fault, OSError):
        return str(fault)
    cause = CAUSES.get(fault.errno or 0) or fault.strerror or str(fault)
    path = fault.filename2 or fault.filename
    return f"{path}: {cause}." if path else f"{cause}."


def explain_any(fault: Exception) -> str:
    """For work that must go on whatever happens, a fault in the program included."""
    if isinstance(fault, OSError | FociError):
        return explain(fault)
    LOGGER.error("fault", exc_info=fault)
    return f"Something went wrong in Foci Voice itself. Your recordings are kept. {fault!r}"
