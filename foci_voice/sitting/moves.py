"""Records follow photos that were renamed or moved, recognised by their image data."""

from collections import defaultdict
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from foci_voice.collection.layout import SIDECAR_SUFFIX
from foci_voice.collection.scans import Survey
from foci_voice.collection.store import Collection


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


def follow_moves(collection: Collection, lost: dict[str, Stray], candidates: list[str]) -> bool:
    """Look for the pictures of `lost` records among `candidates`; say whether any record moved."""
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

    if moves:
        _move_records(collection, moves, occupied=set(moves.values()) & set(altered))
    # What is left was retouched or tagged by another program, and keeps its card.
    for record in collection.read_all(resized.keys() - moves.keys() - set(moves.values())):
        file = record.card.file
        if resized[file] != record.picture:
            record.picture, record.look = resized[file], None
        record.size = (collection.top / file).stat().st_size
        collection.save(record)
    return bool(moves)


def _move_records(collection: Collection, moves: dict[str, str], occupied: set[str]) -> None:
    top = collection.top
    # A photo manager takes sidecars along; a file manager leaves them behind.
    sidecars_stayed = all((top / f"{old}{SIDECAR_SUFFIX}").exists() for old in moves)

    def rename(old: str, new: str) -> None:
        collection.record_path(old).rename(collection.record_path(new))
        sidecar, target = top / f"{old}{SIDECAR_SUFFIX}", top / f"{new}{SIDECAR_SUFFIX}"
        if (sidecars_stayed or not (top / old).exists()) and sidecar.exists() and not target.exists():
            sidecar.rename(target)

    # When photos are renumbered, a record first makes way under a name that no photo has.
    parked = {}
    for record in collection.read_all(occupied):
        file = record.card.file
        parked[file] = f"{file}.{record.id}"
        rename(file, parked[file])
    for old, new in moves.items():
        rename(parked.get(old, old), new)
    collection.note_moves(moves)
