"""Replacing a file so that a crash leaves either the old one or the new one."""

import hashlib
import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

TEMPORARY_SUFFIX = ".foci-tmp"
PAUSES = (0.02, 0.1, 0.2)  # Windows replaces no file while it is being read, even by a virus scanner


def temporary_for(path: Path) -> Path:
    """Not the file's own name, which may have no room for an ending."""
    return path.with_name(f".{hashlib.sha256(os.fsencode(path.name)).hexdigest()[:16]}{TEMPORARY_SUFFIX}")


@contextmanager
def replacing(path: Path, *, through_link: bool = True) -> Iterator[Path]:
    """Yield a temporary path to fill and check; it takes the place of `path` if nothing is raised."""
    path = Path(os.path.realpath(path)) if through_link else path
    temporary = temporary_for(path)
    try:
        temporary.unlink(missing_ok=True)
        yield temporary
        with temporary.open("rb+") as written:
            os.fsync(written.fileno())
        with suppress(OSError):  # a new file, or a drive that has no modes
            temporary.chmod(stat.S_IMODE(path.stat().st_mode) | stat.S_IWUSR)
        _swap(temporary, path)
    except BaseException as fault:
        if isinstance(fault, OSError) and fault.filename == str(temporary):
            fault.filename = str(path)
        with suppress(OSError):
            temporary.unlink()
        raise


def _swap(temporary: Path, path: Path) -> Path:
    for pause in PAUSES:
        with suppress(PermissionError):
            return temporary.replace(path)
        time.sleep(pause)
    return temporary.replace(path)


def write_atomically(path: Path, data: bytes) -> None:
    """A link is replaced, not followed: one in a collection from elsewhere could lead anywhere."""
    with replacing(path, through_link=False) as temporary:
        temporary.write_bytes(data)
