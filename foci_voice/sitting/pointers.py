"""Telling whoever meets a PDF, a sheet of prints or a long recording which command takes it in."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from foci_voice.collection.store import Collection
from foci_voice.errors import FociError
from foci_voice.sitting.passed_over import Other, others_in

LONG_RECORDING = 4 * 60  # seconds; few stories of one photo are longer
POINTED_OUT = "pointed out"


def about_scan(photo: Path) -> str | None:
    if photo.suffix.lower() == ".pdf":
        return Other(photo.name, "pdf").explanation
    from foci_voice.intake.rim import may_be_a_sheet

    with suppress(FociError, OSError):
        if may_be_a_sheet(photo):
            from foci_voice.intake.cutting import count_prints

            if (count := count_prints(photo)) > 1:
                return f"{photo.name} seems to hold {count} prints. `foci-voice cut` makes a photo of each."
    return None


def about_recording(recording: Path) -> str | None:
    from foci_voice.decoding import length_of

    if (seconds := length_of(recording)) < LONG_RECORDING:
        return None
    return (
        f"{recording.name} is {round(seconds / 60)} minutes long. If it is about several photos, "
        "`foci-voice split` shares it among them."
    )


def about_others(collection: Collection, others: Iterable[Other]) -> list[str]:
    found = (
        other.explanation if other.kind == "pdf" else about_recording(collection.top / other.file)
        for other in others
        if other.kind in ("pdf", "recording")
    )
    return list(filter(None, found))


def news(collection: Collection) -> str | None:
    """For a sitting, where each file is worth one mention: a home film may lie in the folder for good."""
    known = set(collection.index.note(POINTED_OUT) or ())
    if known.issuperset(collection.unread):
        return None
    messages = about_others(collection, (it for it in others_in(collection) if it.file not in known))
    collection.index.set_note(POINTED_OUT, collection.unread)
    rest = f" `foci-voice others` lists {len(messages) - 1:,} more." * (len(messages) > 1)
    return messages[0] + rest if messages else None
