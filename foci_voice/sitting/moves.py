"""Records follow photos that were renamed or moved, recognised by their image data."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Annotated, NamedTuple

import msgspec

from foci_voice.cards.record import FORMAT, Record
from foci_voice.collection.layout import MOVING, RECORD_SUFFIX, SIDECAR_SUFFIX
from foci_voice.collection.likeness import is_rescan, look_of
from foci_voice.collection.scans import Survey
from foci_voice.collection.store import Collection
from foci_voice.collection.stored import read_stored, write_stored
from foci_voice.errors import FociError
from foci_voice.files import temporary_for

# The list may come from anywhere, and must name nothing but records and sidecars inside the collection.
OurFile = Annotated[str, msgspec.Meta(pattern=r"^(?![/\\]|\w:|(.*[/\\])?\.\.[/\\]).*\.(foci\.json|xmp)$")]


class Moving(msgspec.Struct):
    """Renamings under way. Every file first makes way under a spare name, and then takes its new one."""

    format: int
    renames: dict[OurFile, OurFile]
    have_made_way: bool = False


class Stray(NamedTuple):
    picture: str
    size: int


def strays(collection: Collection, found: Survey) -> dict[str, Stray]:
    """Records whose photo has gone, or is no longer the size it was."""
    return {
        file: Stray(picture, size)
        for file, picture, size in collection.index.pictures()
        if (
            found.pictures[file].stat().st_size != size
            if file in found.pictures
            else file not in collection.positions
        )
    }


def follow_moves(
    collection: Collection, lost: dict[str, Stray], candidates: list[str]
) -> tuple[bool, list[str]]:
    """Look for `lost` pictures among `candidates`. Gives whether any record moved, and what to tell her."""
    from foci_voice.metadata.digest import picture_digest

    seekers = defaultdict(list)
    resized = {file: picture_digest(collection.top / file) for file in lost if file in collection.positions}
    for file, (picture, _) in lost.items():
        if resized.get(file) != picture:
            seekers[picture].append(file)

    moves = {}
    names = {PurePosixPath(file).name for file in lost}
    altered = [file for file, picture in resized.items() if picture != lost[file].picture]
    for file in [*altered, *sorted(candidates, key=lambda file: PurePosixPath(file).name not in names)]:
        if not any(seekers.values()):
            break
        with suppress(OSError):
            if matches := seekers[resized.get(file) or picture_digest(collection.top / file)]:
                # Of identical copies, the one that kept its name is the likeliest.
                matches.sort(key=lambda old: PurePosixPath(old).name == PurePosixPath(file).name)
                moves[matches.pop()] = file

    staying = list(collection.read_all(resized.keys() - moves.keys()))
    # A record whose name another picture has taken is kept, as that of a photo that has gone.
    ousted = {
        record.card.file: f"{record.card.file}.{record.id}"
        for record in staying
        if record.card.file in moves.values()
        or (record.card.file in altered and _is_another_picture(collection, record))
    }
    # What is left was retouched or tagged by another program, and keeps its card.
    for record in staying:
        if (file := record.card.file) not in ousted:
            if resized[file] != record.picture:
                record.picture, record.look = resized[file], None
            record.size = (collection.top / file).stat().st_size
            collection.save(record)
    if moves or ousted:
        _move_records(collection, moves, ousted)
    return bool(moves or ousted), [
        f"{file} is now a different picture, so it has no card. The earlier picture’s card is kept in "
        f"{parked}{RECORD_SUFFIX}; if it is the same photo after all, name that {file}{RECORD_SUFFIX} again."
        for file, parked in ousted.items()
    ]


def _is_another_picture(collection: Collection, record: Record) -> bool:
    """Neither its look nor its tags are those of the photo that the record is about."""
    from foci_voice.metadata.recognising import FoundTags

    photo = collection.top / record.card.file
    written = collection.ledger.all().get(record.id)
    if not record.look or (written and FoundTags(photo, with_sidecars=False).clues().keys() & written.ever):
        return False
    with suppress(FociError):
        return not is_rescan(record.look, look_of(photo))
    return False


def _move_records(collection: Collection, moves: dict[str, str], ousted: dict[str, str]) -> None:
    top = collection.top
    # A photo manager takes sidecars along; a file manager leaves them behind.
    sidecars_stayed = all((top / f"{old}{SIDECAR_SUFFIX}").exists() for old in moves)
    renames = {old + RECORD_SUFFIX: new + RECORD_SUFFIX for old, new in (moves | ousted).items()}
    sidecars = {
        old + SIDECAR_SUFFIX: new + SIDECAR_SUFFIX
        for old, new in (moves | ousted).items()
        if (sidecars_stayed or not (top / old).exists()) and (top / (old + SIDECAR_SUFFIX)).exists()
    }
    while in_the_way := [
        old for old, new in sidecars.items() if new not in sidecars and (top / new).exists()
    ]:
        sidecars = {old: new for old, new in sidecars.items() if old not in in_the_way}
    for record in collection.read_all(ousted):  # so that she can put it back by renaming it
        record.look = record.tagged = None
        collection.save(record)
    write_stored(top / MOVING, Moving(FORMAT, renames | sidecars))
    collection.note_moves(moves)
    finish_moving(top)


def finish_moving(top: Path) -> None:
    """It can be cut short at any point, and run again."""
    if not (moving := read_stored(top / MOVING, Moving)):
        return
    parked = {old: temporary_for(top / old).with_suffix(".foci-moving") for old in moving.renames}
    if not moving.have_made_way:
        for old in moving.renames:
            if (top / old).exists():
                (top / old).replace(parked[old])
        write_stored(top / MOVING, Moving(FORMAT, moving.renames, have_made_way=True))
    for old, new in moving.renames.items():
        if parked[old].exists():
            (top / new).parent.mkdir(parents=True, exist_ok=True)
            parked[old].replace(top / new)
    (top / MOVING).unlink()
