"""The web archive: plain linked pages from web/, which need no server, and no script except to search."""

from collections import defaultdict
from pathlib import Path

import jinja2
import msgspec

from foci_voice.errors import FociError, explain
from foci_voice.export.archive_folder import ArchiveFolder, renewing
from foci_voice.export.catalogue import Clip, Entry
from foci_voice.export.chores import Chores, SizedPicture, picture_of
from foci_voice.export.voice import as_mp3, voice_digest
from foci_voice.export.volume import Group, Volume, counted, row_text, setting_of
from foci_voice.export.wording import capitalised, listed

PICTURE_PIXELS = 1600
THUMBNAIL_PIXELS = 480
TILES_A_PAGE = 120


class Shelf(msgspec.Struct):
    """A decade, person or place, with the pages that show it."""

    group: Group
    pages: list[str]
    face: "Exhibit"  # whose picture stands for it


class Exhibit(msgspec.Struct):
    """A photograph, with all that its page and its tile need."""

    entry: Entry
    picture: SizedPicture | None
    voices: list[str] = []
    shelves: dict[str, list[Shelf]] = msgspec.field(default_factory=lambda: defaultdict(list))

    @property
    def number(self) -> int:
        return self.entry.record.card.number

    @property
    def title(self) -> str:
        return self.entry.record.card.title or f"Photograph {self.number}"

    @property
    def people(self) -> list[Shelf]:
        """In the order that she said them, which is often left to right."""
        said = {name: place for place, name in enumerate(self.entry.record.card.people)}
        return sorted(self.shelves["people"], key=lambda shelf: said.get(shelf.group.name, 0))

    @property
    def setting(self) -> str:
        return setting_of(self.entry.record.card)


def write_archive(volume: Volume, out: Path, chores: Chores) -> None:
    chores.expect(sum(2 + len(entry.clips) for entry in volume.entries))
    with renewing(out) as folder:
        pictures = chores.each(lambda entry: _add_picture(folder, entry), volume.entries)
        exhibits = [Exhibit(*pair) for pair in zip(volume.entries, pictures, strict=True)]
        takes = [(exhibit, clip) for exhibit in exhibits for clip in exhibit.entry.clips]
        voices = chores.each(lambda take: _add_voice(folder, take[0].number, take[1]), takes)
        for (exhibit, _), voice in zip(takes, voices, strict=True):
            exhibit.voices += filter(None, [voice])
        _add_pages(folder, volume, exhibits, chores)


def _add_picture(folder: ArchiveFolder, entry: Entry) -> SizedPicture:
    picture = picture_of(entry, PICTURE_PIXELS)
    folder.copy(f"pictures/{entry.record.card.number}-small.jpg", picture_of(entry, THUMBNAIL_PIXELS).path)
    folder.copy(f"pictures/{entry.record.card.number}.jpg", picture.path)
    return picture


def _add_voice(folder: ArchiveFolder, number: int, clip: Clip) -> str:
    """The earlier archive is the only cache: a copy anywhere else would outlast her taking the words back."""
    try:
        name = f"voice/{number}-{voice_digest(clip)}.mp3"
        if folder.keep(name):
            return name
        mp3 = as_mp3(clip)
    except (OSError, FociError) as fault:
        why = "It is missing." if isinstance(fault, FileNotFoundError) else explain(fault)
        raise FociError(f"No. {number} is without its recording {clip.recording.name}. {why}") from fault
    folder.write(name, mp3)
    return name


def _add_pages(folder: ArchiveFolder, volume: Volume, exhibits: list[Exhibit], chores: Chores) -> None:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("foci_voice.export", "web"),
        autoescape=jinja2.select_autoescape(),
        undefined=jinja2.StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(capitalised=capitalised, counted=counted, listed=listed, row_text=row_text)
    templates.globals.update(volume=volume, exhibits=exhibits, top="../")

    def add(name: str, template: str, **values: object) -> None:
        folder.write(name, templates.get_template(template).render(values).encode())

    for kind, groups in {"time": volume.decades, "people": volume.people, "places": volume.places}.items():
        shelves = [_shelve(f"{kind}-{count}", group, exhibits) for count, group in enumerate(groups, 1)]
        if kind == "time":
            add("index.html", "index.html", decades=shelves, top="")
        add(f"pages/{kind}.html", "shelves.html", kind=kind, shelves=shelves)
        for shelf in shelves:
            for turn, page in enumerate(shelf.pages):
                members = shelf.group.members[turn * TILES_A_PAGE : (turn + 1) * TILES_A_PAGE]
                add(f"pages/{page}", "shelf.html", kind=kind, shelf=shelf, page=page, members=members)
            for position in shelf.group.members:
                exhibits[position].shelves[kind].append(shelf)
    for position, exhibit in enumerate(exhibits):
        add(f"pages/{exhibit.number}.html", "photo.html", exhibit=exhibit, position=position)
        chores.advance()
    add("pages/search.html", "search.html", photos=[_searchable(exhibit) for exhibit in exhibits])
    add("pages/search.js", "search.js")
    add("pages/style.css", "style.css")


def _shelve(stem: str, group: Group, exhibits: list[Exhibit]) -> Shelf:
    starts = range(0, len(group.members), TILES_A_PAGE)
    face = max((exhibits[position] for position in group.members), key=_fitness_as_face)
    return Shelf(group, [f"{stem}-{turn}.html" for turn, _ in enumerate(starts, 1)], face)


def _fitness_as_face(exhibit: Exhibit) -> tuple[bool, bool, bool]:
    """Somebody alone in the picture is best: then it is clear whose face it is."""
    record = exhibit.entry.record
    return bool(exhibit.picture), len(record.card.people) == 1, record.favourite


def _searchable(exhibit: Exhibit) -> dict[str, object]:
    card = exhibit.entry.record.card
    groups = [shelf.group for shelves in exhibit.shelves.values() for shelf in shelves]
    words = [*(f"{group.name} {group.note} {group.aliases}" for group in groups), *card.keywords]
    return {
        "number": exhibit.number,
        "title": exhibit.title,
        "setting": exhibit.setting,
        "pictured": bool(exhibit.picture),
        "words": " ".join(
            [*words, card.date.edtf if card.date else "", card.story, exhibit.entry.earlier_caption]
        ),
    }
