"""The takes that a batch is given: a JSON Lines file, or recordings and notes named like their photos."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from foci_voice.collection import terms
from foci_voice.collection.layout import is_under
from foci_voice.collection.scans import natural_key
from foci_voice.collection.store import Collection
from foci_voice.errors import FociError, explain
from foci_voice.understand.reader import is_only_commands, is_prepared

AUDIO_SUFFIXES = {".wav", ".flac", ".mp3", ".m4a", ".aac", ".ogg", ".oga", ".opus", ".wma", ".aif", ".aiff"}
AUDIO_SUFFIXES |= {".amr", ".caf", ".webm", ".3gp", ".qta", ".m4b", ".weba", ".mka", ".aifc", ".awb", ".3ga"}
AUDIO_SUFFIXES |= {".wave", ".w64", ".bwf", ".mp2", ".mpga", ".ac3", ".au", ".spx", ".wv", ".ape", ".dss"}
FILM_SUFFIXES = {".mp4", ".mov", ".m4v", ".3gpp", ".3g2", ".mkv", ".avi", ".wmv", ".mpg", ".mpeg", ".mts"}
LONGEST_TEXT = 200_000  # characters: over three hours of talk
SHORT_LINE = 4  # words
EXAMPLE = '{"photo": "a.jpg", "text": "..."} or {"photo": "a.jpg", "audio": "a.wav"}'


@dataclass(frozen=True)
class BatchLine:
    file: str
    content: str | Path  # words, or a recording of them
    take_id: str | None = None  # the same on every run, so that the line is applied once
    source: str | None = None  # the name of the recording or .txt file

    @property
    def is_command(self) -> bool:
        if not isinstance(self.content, str):
            return False
        # With no reader to ask, a short line may be one: repeating it is better than missing a withdrawal.
        return is_only_commands(self.content) if is_prepared() else len(self.content.split()) <= SHORT_LINE


def line_for(
    collection: Collection, photo: Path, content: str | Path, source: Path | None = None
) -> BatchLine:
    for path in (photo, content):
        if isinstance(path, Path) and not path.is_file():
            raise FociError(f"There is no file called {path}.")
    if isinstance(content, str) and len(content) > LONGEST_TEXT:
        raise FociError(
            f"The words for {photo.name} run past {LONGEST_TEXT:,} characters, the limit for a take."
        )
    return BatchLine(collection.name_of(photo), content, source=source.name if source else None)


def listed_lines(collection: Collection, folder: Path, listing: Path) -> list[BatchLine | FociError]:
    lines: list[BatchLine | FociError] = []
    for number, text in enumerate(_read_text(listing).split("\n"), 1):
        try:
            if text.strip():
                lines.append(_parse(collection, folder, listing, text))
        except (FociError, OSError) as fault:
            lines.append(FociError(f"{listing.name}, line {number}: {explain(fault)}"))
    return list(_with_ids(collection, lines))


def _parse(collection: Collection, folder: Path, listing: Path, text: str) -> BatchLine:
    try:
        given = msgspec.json.decode(text, type=dict[str, object])
    except msgspec.DecodeError as fault:
        raise FociError(f"{fault}. A line looks like {EXAMPLE}.") from fault
    fields = {key.strip().lower(): value for key, value in given.items() if isinstance(value, str)}
    photo, words, audio = (fields.get(key, "").strip() for key in ("photo", "text", "audio"))
    if not photo or (words and audio) or not (audio or "text" in fields):
        raise FociError(f"it needs a photo, and either text or audio: {EXAMPLE}.")
    content: str | Path = words
    if audio:
        places = [base / audio.replace("\\", "/") for base in (listing.parent, folder, Path())]
        content = next(filter(Path.is_file, places), places[0])
    return line_for(collection, folder / photo.replace("\\", "/"), content)


def lines_beside_photos(collection: Collection, folder: Path) -> list[BatchLine | FociError]:
    """scan1.m4a, scan1.jpg.m4a and scan1.txt are all about scan1.jpg."""
    within = collection.name_of(folder)
    named: dict[Path, list[str]] = {}
    sides = [file for sides in collection.sides.values() for file in sides.values()]
    for file in (file for file in [*collection.photos, *sides] if is_under(file, within)):
        photo = collection.top / file
        for stem in (photo.name, photo.stem):
            named.setdefault(photo.parent / stem.casefold(), []).append(file)

    found: list[tuple[str, Path]] = []
    for directory in {path.parent for path in named}:
        for path in directory.iterdir():
            files, suffix = named.get(directory / path.stem.casefold(), ()), path.suffix.lower()
            if files and suffix in FILM_SUFFIXES and _is_live_photo(path):
                collection.troubles.append(
                    f"{path.name} looks like the moving part of a Live Photo, so it was not heard. "
                    "If it is about the photo, give it to `describe --audio`."
                )
            elif suffix in {".txt", *AUDIO_SUFFIXES, *FILM_SUFFIXES}:
                found += [(file, path) for file in files]

    lines: list[BatchLine | FociError] = []
    for file, path in sorted(found, key=lambda pair: (natural_key(pair[0]), pair[1])):
        try:
            content = _read_text(path).strip() if path.suffix.lower() == ".txt" else path
            lines.append(line_for(collection, collection.top / file, content, path))
        except FociError as fault:
            lines.append(fault)
    return list(_with_ids(collection, lines))


def _is_live_photo(path: Path) -> bool:
    from foci_voice.decoding import is_live_photo  # PyAV is slow to import, and typed takes need none

    return is_live_photo(path)


def changed_notes(collection: Collection) -> list[str]:
    """The .txt files that a batch has read, and that say something else now."""
    changed = []
    for record in collection.read_all(collection.index.files_with([terms.DESCRIBED])):
        for name in {
            step.source for step in record.history if step.source and step.source.lower().endswith(".txt")
        }:
            path = (collection.top / record.card.file).parent / Path(name).name
            with suppress(FociError):
                if f"{_digest(_read_text(path).strip())}-1" not in record.receipts:
                    changed.append(str(path))
    return changed


def _read_text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError as fault:
        raise FociError(f"{path} is not UTF-8 text. Save it again, choosing UTF-8.") from fault
    except OSError as fault:
        raise FociError(explain(fault)) from fault


def _with_ids(collection: Collection, lines: list[BatchLine | FociError]) -> Iterator[BatchLine | FociError]:
    """A line is known by what it says, and by how often its photo has been told that already.

    "Scratch that" means something new after each take, so a command is also known by the line before it.
    An id that the record has already stands, since another reader may judge a command differently.
    """
    files = {line.file for line in lines if isinstance(line, BatchLine)}
    receipts = {record.card.file: set(record.receipts) for record in collection.read_all(files)}
    latest: dict[str, str] = {}
    repeats: Counter[tuple[str, str]] = Counter()
    for line in lines:
        try:
            if isinstance(line, BatchLine):
                file, alone = line.file, _digest(line.content)
                digests = (alone, _digest(latest.get(file, "") + alone))
                known = [it for it in digests if f"{it}-{repeats[file, it] + 1}" in receipts.get(file, ())]
                digest = known[0] if known else digests[line.is_command]
                repeats[file, digest] += 1
                latest[file] = f"{digest}-{repeats[file, digest]}"
                line = replace(line, take_id=latest[file])
            yield line
        except OSError as fault:
            yield FociError(explain(fault))


def _digest(content: str | Path) -> str:
    if isinstance(content, str):
        return hashlib.sha256(content.encode()).hexdigest()[:16]
    with content.open("rb") as recording:
        return hashlib.file_digest(recording, "sha256").hexdigest()[:16]
