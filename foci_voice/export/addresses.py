"""Where a photograph is in the web archive. Printed books point there, so this must never change."""

from foci_voice.cards.record import Record


def address_of(record: Record) -> str:
    """The part after the "#", on the archive's front page or its one file."""
    return f"photo-{record.id}"


def link_to(record: Record, archive: str) -> str:
    """`archive` is the web address at which the family keeps it."""
    return f"{archive.partition('#')[0]}#{address_of(record)}"
