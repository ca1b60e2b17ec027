"""What is in the folder and is not a photo of its own: counting it, listing it, and unfolding it."""

from collections import defaultdict
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from foci_voice.collection.folding import Folding, changing_folding, read_folding
from foci_voice.collection.scans import PICTURE_SUFFIXES, UNREAD_SUFFIXES, natural_key
from foci_voice.collection.store import Collection
from foci_voice.errors import FociError
from foci_voice.export.catalogue import LATER_VOLUME, cover_beside
from foci_voice.sitting.published import read_published

Kind = Literal["pdf", "picture", "recording", "hidden", "link", "other", "back", "enhanced", "used", "pages"]


class Wording(NamedTuple):
    one: str
    many: str
    advice: str = ""


WORDING: dict[Kind, Wording] = {
    "pdf": Wording("a PDF", "PDFs", "`foci-voice cut` offers the pictures in a PDF as photos."),
    "picture": Wording(
        "a picture of a kind that is not shown",
        "Pictures of kinds that are not shown",
        "Save such a picture as JPEG, TIFF or PNG to have it included.",
    ),
    "recording": Wording(
        "a recording or film that is named like no photo",
        "Recordings and films that are named like no photo",
        "`foci-voice split` shares a recording of a whole album among its photos.",
    ),
    "hidden": Wording("a hidden picture", "hidden pictures"),
    "link": Wording("a link to a folder, which is not followed", "links to folders"),
    "other": Wording("not a picture or a recording", "other files"),
    "back": Wording("the back of {front}", "backs"),
    "enhanced": Wording("the enhanced copy of {front}", "enhanced copies"),
    "used": Wording("already cut into photos, or split among them", "already cut or split"),
    "pages": Wording("only its first page is shown", "with more pages", "`foci-voice cut` offers them all."),
}


class Other(NamedTuple):
    file: str
    kind: Kind
    front: str | None = None

    @property
    def explanation(self) -> str:
        wording = WORDING[self.kind]
        return f"{self.file}: {wording.one.format(front=self.front)}. {wording.advice}".rstrip()


def others_in(collection: Collection) -> list[Other]:
    """Exports that were made here, and takes that are named like their photo, are not among them."""
    files = set(collection.unread) - collection.positions.keys() - collection.pictures
    with suppress(FociError, OSError):  # the commands that need that list report it
        exports = read_published(collection.top).exports
        keepsakes = (Path(name) for name, made in exports.items() if made.options.layout == "keepsake")
        files -= {*exports, *(cover_beside(book).as_posix() for book in keepsakes)}
        files -= {file for file in files if LATER_VOLUME.sub("", file) in exports}
    if files:
        stems = {stem.casefold() for file in collection.pictures for stem in (file, file.rpartition(".")[0])}
        files -= {file for file in files if file.rpartition(".")[0].casefold() in stems and _is_a_take(file)}
    folding = cache(_folding_in)
    paths = {file: collection.top / file for file in files}
    others = [Other(file, _kind_of(path, folding(path.parent))) for file, path in paths.items()]
    for front, sides in collection.sides.items():
        others += [
            Other(file, "back" if side == "back" else "enhanced", front) for side, file in sides.items()
        ]
    return sorted(others, key=lambda other: natural_key(other.file))


def _folding_in(folder: Path) -> Folding | None:
    with suppress(FociError, OSError):  # the walk through the folders has reported it
        return read_folding(folder)
    return None


def _is_a_take(file: str) -> bool:
    return file.lower().endswith(".txt") or _has_sound(file)


def _has_sound(file: str) -> bool:
    from foci_voice.sitting.batch_lines import AUDIO_SUFFIXES, FILM_SUFFIXES  # it brings the reader along

    return file.lower().endswith((*AUDIO_SUFFIXES, *FILM_SUFFIXES))


def _kind_of(path: Path, folding: Folding | None) -> Kind:
    suffix = path.suffix.lower()
    if folding and folding.is_used(path):
        return "used"
    if suffix == ".pdf":
        return "pdf"
    if suffix in UNREAD_SUFFIXES:
        return "picture"
    if suffix in PICTURE_SUFFIXES and path.name[0] == ".":
        return "hidden"
    return "link" if path.is_dir() else "recording" if _has_sound(path.name) else "other"


def with_more_pages(collection: Collection) -> list[Other]:
    """Kept apart from the rest, since it opens every TIFF."""
    from foci_voice.intake.pages import tiff_pages

    found = []
    for file in (file for file in collection.photos if file.lower().endswith((".tif", ".tiff"))):
        with suppress(FociError):
            path = collection.top / file
            if len(tiff_pages(path)) > 1 and not read_folding(path.parent).is_used(path):
                found.append(Other(file, "pages"))
    return found


def passed_over(collection: Collection, most_named: int | None = None) -> list[str]:
    """Those that call for something to be done are named, and the rest are counted."""
    files = defaultdict(list)
    for other in others_in(collection):
        files[other.kind].append(other.file)
    messages, counts = [], []
    for kind, wording in WORDING.items():
        if kind in files and wording.advice:
            named = files[kind][:most_named]
            rest = f" and {len(files[kind]) - len(named):,} more" * (len(named) < len(files[kind]))
            messages.append(
                f"{wording.many}: {len(files[kind]):,} ({', '.join(named)}{rest}). {wording.advice}"
            )
        elif kind in files:
            counts.append(f"{wording.many}: {len(files[kind]):,}")
    if files:
        total, some = sum(map(len, files.values())), f" ({'; '.join(counts)})" * bool(counts)
        messages.append(f"Passed over or folded in, in all: {total:,}{some}. `foci-voice others` lists them.")
    return messages


def unfold(collection: Collection, path: Path) -> str:
    from foci_voice.collection.previews import check_picture

    file = collection.name_of(path)
    if file in collection.positions:
        return f"{file} is a photo of its own already."
    if path.suffix.lower() == ".pdf":
        raise FociError(Other(file, "pdf").explanation)
    if file not in collection.pictures and file not in collection.unread:
        raise FociError(f"{path} is not among the files that `foci-voice others` lists.")
    check_picture(path)
    with changing_folding(path.parent) as folding:
        folding.unfolded.add(Path(file).name)
    return f"{file} is now a photo of its own."


def fold(collection: Collection, path: Path) -> str:
    file = collection.name_of(path)
    if collection.has_record(file):
        raise FociError(f"{file} has a card, so it stays a photo of its own.")
    with changing_folding(path.parent) as folding:
        if Path(file).name not in folding.unfolded:
            raise FociError(f"{file} was not unfolded, so there is nothing to put back.")
        folding.unfolded.remove(Path(file).name)
    return f"{file} is folded away again."
