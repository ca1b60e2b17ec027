"""A QR code for each photograph, which opens it in the family's web archive."""

from pathlib import Path
from urllib.parse import urlsplit

from foci_voice.errors import FociError
from foci_voice.export.addresses import link_to
from foci_voice.export.catalogue import Entry

LONGEST_ADDRESS = 200
MODULE_MM = 0.42  # the side of one dot: what a phone reads from paper at arm's length


def check_address(address: str) -> None:
    """A mistake would be printed on every page."""
    try:
        parts = urlsplit(address)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname or len(address.split()) > 1:
        raise FociError(
            f"“{address}” is not a web address that a phone can open. Give the whole address of the archive, "
            "such as https://example.org/nan/"
        )
    if len(address.encode()) > LONGEST_ADDRESS:
        raise FociError(
            f"The archive’s address is too long for a small QR code. Keep it to {LONGEST_ADDRESS} letters."
        )


def write_codes(entries: list[Entry], address: str | None, folder: Path) -> tuple[list[str | None], float]:
    """Each one's file name, and their side in millimetres."""
    if address is None:
        return [None] * len(entries), 0
    import segno

    check_address(address := address.strip())
    names: list[str | None] = []
    modules = 0
    for position, entry in enumerate(entries):
        code = segno.make_qr(link_to(entry.record, address), encoding="utf-8")
        code.save(str(folder / f"code-{position}.svg"), border=0)
        names.append(f"code-{position}.svg")
        modules = max(modules, len(code.matrix))
    return names, modules * MODULE_MM
