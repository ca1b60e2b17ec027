"""The people, their photos and their stories, for a family tree program: GEDCOM 5.5.1."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from foci_voice.errors import FociError
from foci_voice.export.archive_folder import renewing
from foci_voice.export.catalogue import Entry
from foci_voice.export.chores import Chores
from foci_voice.export.gedcom_lines import GedcomLines
from foci_voice.export.households import Household, households_of
from foci_voice.export.lives import Life, Milestone
from foci_voice.export.selection import plain
from foci_voice.export.tagged_copies import add_copies
from foci_voice.export.volume import Volume, row_text, setting_of
from foci_voice.export.whos_who import about, eldest_first, noun_for
from foci_voice.export.wording import listed
from foci_voice.files import replacing

PROGRAM = "FOCI_VOICE"
PEDIGREES = {"adoptive": "adopted", "foster": "foster"}


def photo_folder_of(gedcom: Path) -> Path:
    return gedcom.with_name(f"{gedcom.stem} photos")


def write_gedcom(volume: Volume, out: Path, chores: Chores) -> None:
    """It points to tagged copies in a folder beside it, so that the two can be given away together."""
    _spare_other_trees(out)
    photos = photo_folder_of(out)
    with replacing(out) as temporary, renewing(photos) as folder:
        files = [name and f"{photos.name}/{name}" for name in add_copies(folder, volume.entries, chores)]
        temporary.write_bytes(_Gedcom(volume, files).encoded())


def _spare_other_trees(out: Path) -> None:
    if out.exists() and out.stat().st_size:
        with out.open("rb") as file:
            if f"1 SOUR {PROGRAM}".encode() not in file.read(100).splitlines():
                raise FociError(
                    f"{out} is a tree that Foci did not make, so it was left alone. Choose another name."
                )


class _Gedcom:
    def __init__(self, volume: Volume, files: list[str | None]) -> None:
        self._volume, self._files, self._lines = volume, files, GedcomLines()
        self._photos = {group.id: group.members for group in volume.people}
        self._lives = _related_to(list(self._photos), volume.lives)
        self._lives |= {g.id: Life(g.id, g.name) for g in volume.people if g.id not in self._lives}
        self._names = {person: f"I{count}" for count, person in enumerate(self._lives, 1)}
        self._households = {f"F{count}": one for count, one in enumerate(households_of(self._lives), 1)}
        self._others = _associates(self._lives, list(self._households.values()))
        self._homes: dict[str, list[str]] = defaultdict(list)
        for name, household in self._households.items():
            for person in (*household.parents, *household.children):
                self._homes[person].append(name)

    def encoded(self) -> bytes:
        self._head()
        for life in self._lives.values():
            self._person(life)
        for name, household in self._households.items():
            self._family(name, household)
        for entry, file in zip(self._volume.entries, self._files, strict=True):
            self._photo(entry, file)
        return self._lines.encoded()

    def _head(self) -> None:
        lines = self._lines
        lines.text(0, "HEAD")
        lines.text(1, "SOUR", PROGRAM)
        lines.text(2, "NAME", "Foci Voice")
        lines.pointer(1, "SUBM", "U1")
        lines.text(1, "GEDC")
        lines.text(2, "VERS", "5.5.1")
        lines.text(2, "FORM", "LINEAGE-LINKED")
        lines.text(1, "CHAR", "UTF-8")
        narrators = [life.name for life in self._lives.values() if life.is_narrator and life.is_named]
        lines.record("U1", "SUBM")
        lines.text(1, "NAME", listed(narrators) or self._volume.title)

    def _person(self, life: Life) -> None:
        lines = self._lines
        lines.record(self._names[life.id], "INDI")
        lines.text(1, "NAME", _name_of(life))
        for other in (name for name in life.other_names if plain(name) not in plain(life.name)):
            lines.text(1, "NAME", f"{_plain_name(other)} //")
            lines.text(2, "TYPE", "aka")
        lines.text(1, "SEX", (life.sex or "unknown")[0].upper())
        self._event("BIRT", life.born)
        self._event("DEAT", life.died)
        for name in self._homes[life.id]:
            kind = self._households[name].children.get(life.id)
            lines.pointer(1, "FAMS" if kind is None else "FAMC", name)
            if kind:
                lines.text(2, "PEDI", PEDIGREES[kind])
        for other, noun in self._others[life.id]:
            lines.pointer(1, "ASSO", self._names[other])
            lines.text(2, "RELA", noun)
        if sentences := about(life, self._lives):
            lines.text(1, "NOTE", sentences)
        self._photos_of(life)

    def _event(self, tag: str, milestone: Milestone | None) -> None:
        if milestone:
            self._lines.text(1, tag)
            for detail, value in (("DATE", milestone.year), ("PLAC", milestone.place)):
                if value:
                    self._lines.text(2, detail, str(value))

    def _photos_of(self, life: Life) -> None:
        """Programs take the first for a portrait, so one of this person alone comes first."""
        entries, members = self._volume.entries, self._photos.get(life.id, [])
        for position in members:
            self._lines.pointer(1, "NOTE", f"N{entries[position].record.card.number}")
        for position in sorted(members, key=lambda position: len(entries[position].record.card.people) > 1):
            if self._files[position]:
                self._lines.pointer(1, "OBJE", f"O{entries[position].record.card.number}")

    def _family(self, name: str, household: Household) -> None:
        lines, parents = self._lines, [self._lives[person] for person in household.parents]
        lines.record(name, "FAM")
        parents.sort(key=self._place_in_couple)
        is_wife_alone = len(parents) == 1 and self._place_in_couple(parents[0]) > 0
        for tag, parent in zip(("HUSB", "WIFE")[is_wife_alone:], parents, strict=False):
            lines.pointer(1, tag, self._names[parent.id])
        for child in sorted((self._lives[person] for person in household.children), key=eldest_first):
            lines.pointer(1, "CHIL", self._names[child.id])
        if household.marriage is not None:  # with two marriages, nobody said which one the year belongs to
            weddings = (parent.married for parent in parents if len(self._spouses(parent)) == 1)
            self._event("MARR", next(filter(None, weddings), None))
        if household.marriage == "former":
            lines.text(1, "DIV", "Y")

    def _spouses(self, life: Life) -> list[Life]:
        return [self._lives[link.other] for link in life.links if link.bond == "spouse"]

    def _place_in_couple(self, life: Life) -> int:
        """GEDCOM has only a husband's place and a wife's. Above 0 is the wife's."""
        if life.sex:
            return 2 if life.sex == "female" else -2
        return int(any(spouse.sex == "male" for spouse in self._spouses(life)))

    def _photo(self, entry: Entry, file: str | None) -> None:
        lines, card = self._lines, entry.record.card
        if file:
            lines.record(f"O{card.number}", "OBJE")
            lines.text(1, "FILE", file)
            lines.text(2, "FORM", file.rpartition(".")[2])
            lines.text(3, "TYPE", "photo")
            lines.text(2, "TITL", " ".join(card.title.split()) or f"Photograph {card.number}")
            lines.pointer(1, "NOTE", f"N{card.number}")
        lines.record(f"N{card.number}", "NOTE", _story_of(entry))


def _related_to(pictured: list[str], lives: Mapping[str, Life]) -> dict[str, Life]:
    """The narrators, those in the chosen photos, and all their relatives."""
    narrators = [life.id for life in lives.values() if life.is_narrator]
    found = {person: lives[person] for person in (*narrators, *pictured) if person in lives}
    waiting = list(found.values())
    for life in waiting:
        for link in life.links:
            if link.other not in found:
                found[link.other] = lives[link.other]
                waiting.append(lives[link.other])
    return found


def _associates(lives: Mapping[str, Life], households: list[Household]) -> dict[str, list[tuple[str, str]]]:
    """Each person's aunts, stepfathers and friends: all that no family shows."""
    shown = {relation for household in households for relation in household.shown()}
    found = defaultdict(list)
    for life in lives.values():
        for link in life.links:
            if not link.is_inferred and (life.id, link.other, link.bond) not in shown:
                found[link.other].append((life.id, noun_for(life, link)))
    return found


def _name_of(life: Life) -> str:
    """ "Dennis /Marsh/". Genealogists put in brackets what is no name: "[Clyde's mother] //"."""
    if not life.is_named:
        return f"[{'The narrator' if life.is_narrator else _plain_name(life.name)}] //"
    return f"{_plain_name(life.name.removesuffix(life.surname))} /{_plain_name(life.surname)}/"


def _plain_name(name: str) -> str:
    return " ".join(name.replace("/", "-").split())


def _story_of(entry: Entry) -> str:
    card = entry.record.card
    who = [*map(row_text, card.rows)] or [listed(card.people)]
    heading = [f"No. {card.number}. {card.title}", *who, setting_of(card)]
    paragraphs = ["\n".join(filter(None, heading))]
    paragraphs += [f"{by}: {text}" if by else text for by, text in entry.paragraphs]
    paragraphs.append(entry.earlier_caption and f"An earlier caption: {entry.earlier_caption}")
    paragraphs.append(f"Told by {listed(entry.narrators)}." if entry.narrators and card.story else "")
    return "\n\n".join(filter(None, paragraphs))
