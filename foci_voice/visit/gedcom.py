"""Reading a family tree: GEDCOM 5.5 or 7, in whichever encoding the file declares."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

from ged4py.model import Record
from ged4py.parser import CodecError, GedcomReader, IntegrityError, ParserError, guess_codec

from foci_voice.errors import FociError

LARGEST_FILE = 200_000_000
HEADER_BYTES = 10_000
LINE = re.compile(r"^[ \t]*(\d{1,2}) +(@[^@\s]+@ +)?(\w+)(.*)", re.MULTILINE)
WANTED_TAGS = {"INDI", "NAME", "TYPE", "NICK", "_MARNM", "SEX", "BIRT", "DEAT", "DATE", "FAM"}
WANTED_TAGS |= {"HUSB", "WIFE", "CHIL", "DIV", "MARR", "PLAC", "NPFX", "GIVN", "_RUFNAME", "_CALL"}
WANTED_TAGS |= {"FAMC", "PEDI", "ADOP", "_FREL", "_MREL"}
BONDS = {"step": "step", "fost": "foster", "adop": "adoptive"}  # by how programs begin to spell them
TITLE = re.compile(
    r"(?:dr|rev|revd|mr|mrs|ms|miss|sir|dame|lady|lord|capt|col|lt|sgt|prof|fr|sr)\.?", re.IGNORECASE
)
NICKNAME = re.compile(r'["“(]([^"”)]*)["”)]')
NO_NAME = re.compile(r"\W*|_+|unknown|living|private|n\.? ?n\.?|[fl]nu", re.IGNORECASE)
YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d\b")
ROUGH_DATE = re.compile(
    r"\b(?:ab|af|be|c|es|fr|to|or)|[~?<>]", re.IGNORECASE
)  # ABT, AFT, BEF, BET, CAL, EST...


Event = tuple[str, int, str | None]  # ("died", 1971, "Leeds")


@dataclass(eq=False)
class TreeMember:
    """Someone in the tree."""

    given: list[str]  # the first name, then any nicknames
    surnames: list[str]  # the one to show first
    sex: str | None
    born: int | None
    has_died: bool
    title: str | None = None  # "Dr."
    events: list[Event] = field(default_factory=list)
    pedigrees: dict[str, dict[str, str]] = field(default_factory=dict)  # by family, then HUSB or WIFE: "step"
    kin: list[tuple[str, "TreeMember"]] = field(default_factory=list, repr=False)  # ("parent", her mother)

    @property
    def name(self) -> str:
        return " ".join([*self.given[:1], *self.surnames[:1]])


def read_tree(path: Path) -> list[TreeMember]:
    members: dict[str | None, TreeMember] = {}
    families = []
    try:
        with GedcomReader(io.BytesIO("".join(_wanted_lines(_text(path))).encode())) as reader:
            for record in reader.records0():
                if record.tag == "INDI":
                    members[record.xref_id] = _member(record)
                elif record.tag == "FAM":
                    families.append(record)
    except (ParserError, IntegrityError) as fault:
        raise FociError(
            f"{path} is damaged. Export it again from the family tree program. ({fault})"
        ) from fault
    if any("\ufffd" in member.name for member in members.values()):
        raise FociError(f"Some names in {path} cannot be read. Export it again, choosing UTF-8.")
    for family in families:
        _link(family, members)
    return list(members.values())


def _text(path: Path) -> str:
    if path.stat().st_size > LARGEST_FILE:
        raise FociError(f"{path} is over {LARGEST_FILE // 10**6} MB. Export only her part of the tree.")
    data = path.read_bytes()
    text = data.decode(_codec(data), "replace").removeprefix("\ufeff").replace("\r", "\n")
    if not re.match(r"\s*0 +HEAD", text):
        raise FociError(f"{path} is not a GEDCOM file. Family tree programs export one, ending in .ged.")
    if not re.search(r"^\s*0 +TRLR", text[-HEADER_BYTES:], re.MULTILINE):
        raise FociError(f"{path} is cut short. Export it again from the family tree program.")
    return unicodedata.normalize("NFC", text)


def _codec(data: bytes) -> str:
    header = data[:HEADER_BYTES]
    if header.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    with suppress(UnicodeDecodeError):  # a file saved again in an editor keeps its old header
        data.decode("utf-8")
        return "utf-8"
    try:
        return guess_codec(io.BytesIO(header.replace(b"\r", b"\n")), require_char=True, warn=False)[0]
    except (CodecError, OSError, UnicodeDecodeError):  # GEDCOM 7 declares none
        return "utf-8"


def _wanted_lines(text: str) -> Iterator[str]:
    """ged4py is slow, and stops at any blank or broken line, so it is spared the notes and sources."""
    yield "0 HEAD\n1 CHAR UTF-8\n"
    deepest = 0  # the level below which lines belong to something unwanted
    for line in LINE.finditer(text):
        level, tag = int(line[1]), line[3].upper()
        if level <= deepest:
            deepest = level + (tag in WANTED_TAGS)
            if tag in WANTED_TAGS:
                # As _DATE it is left as text: ged4py's dates take no other spelling than the standard's.
                yield f"{level} {line[2] or ''}{tag.replace('DATE', '_DATE')} {line[4].strip()}\n"
    yield "0 TRLR\n"


def _member(record: Record) -> TreeMember:
    given: list[str] = []
    surnames: list[str] = []
    titles: list[str] = []
    nicknames = _values(record, "NICK", "NAME/NICK")
    for name in record.sub_tags("NAME", follow=False):
        forenames, surname, _ = cast(tuple[str, str, str], name.value)
        nicknames += NICKNAME.findall(forenames)
        words = NICKNAME.sub("", forenames).split()
        prefixes = " ".join(_values(name, "NPFX")).replace(",", " ").split()
        titles += prefixes
        while words and (words[0] in prefixes or TITLE.fullmatch(words[0])):
            titles.append(words.pop(0))
        words = words or " ".join(_values(name, "GIVN")).replace(",", " ").split()
        called = [*_values(name, "_RUFNAME", "_CALL"), *(word for word in words if word.endswith("*"))]
        given += [word.rstrip("*") for word in [*called[:1], *words[:1]]]
        is_married = "married" in map(str.lower, _values(name, "TYPE"))
        surnames.insert(0 if is_married else len(surnames), surname)
    married = [name.strip("/").rpartition("/")[2] for name in _values(record, "_MARNM", "NAME/_MARNM")]
    birth = _event(record, "BIRT", "born")
    return TreeMember(
        given=_tidied([*given, *nicknames]),
        surnames=_tidied([*reversed(married), *surnames]),
        sex=next((sex[0].upper() for sex in _values(record, "SEX")), None),
        born=birth[0][1] if birth else None,
        has_died=bool(record.sub_tag("DEAT")),
        title=titles[0] if titles else None,
        events=birth + _event(record, "DEAT", "died"),
        pedigrees=_pedigrees(record),
    )


def _event(record: Record, tag: str, name: str) -> list[Event]:
    """Nothing, unless its year is sure. Of the place, only the town."""
    dates = [date for date in _values(record, f"{tag}/_DATE") if not ROUGH_DATE.search(date)]
    years = {int(year) for date in dates for year in YEAR.findall(date)}
    towns = _tidied([part for place in _values(record, f"{tag}/PLAC") for part in place.split(",")])
    return [(name, years.pop(), towns[0] if towns else None)] if len(years) == 1 else []


def _pedigrees(record: Record) -> dict[str, dict[str, str]]:
    found = {}
    for link in record.sub_tags("FAMC", follow=False):
        found[str(link.value)] = dict.fromkeys(("HUSB", "WIFE"), _bond(_values(link, "PEDI")))
    for link in record.sub_tags("ADOP/FAMC", follow=False):
        by = [parent for parent in _values(link, "ADOP") if parent != "BOTH"] or ["HUSB", "WIFE"]
        found[str(link.value)] = dict.fromkeys(by, "adoptive")
    return found


def _bond(stated: list[str]) -> str:
    """ "" for a birth link, or one that is not explained."""
    return BONDS.get(stated[0].lower()[:4], "") if stated else ""


def _values(record: Record, *paths: str) -> list[str]:
    return [str(found.value) for found in record.sub_tags(*paths, follow=False) if found.value]


def _tidied(names: list[str]) -> list[str]:
    """Genealogists write SMITH in capitals, and "Unknown" for no name."""
    stripped = (name.strip() for name in names)
    known = (name.title() if name.isupper() else name for name in stripped if not NO_NAME.fullmatch(name))
    return list(dict.fromkeys(known))


def _link(family: Record, members: dict[str | None, TreeMember]) -> None:
    couple = [
        (tag, members[pointer])
        for tag in ("HUSB", "WIFE")
        for pointer in _values(family, tag)
        if pointer in members
    ]
    for _, parent in couple:
        bond = "former spouse" if family.sub_tag("DIV") else "spouse"
        parent.kin += [(bond, other) for _, other in couple if other is not parent]
        parent.events += _event(family, "MARR", "married")
    full: list[TreeMember] = []  # children who are each other's brothers and sisters
    for link in family.sub_tags("CHIL", follow=False):
        if child := members.get(str(link.value)):
            stated = child.pedigrees.get(family.xref_id or "", {})
            bonds = []
            for tag, parent in couple:
                own = _values(link, "_FREL" if tag == "HUSB" else "_MREL")
                bonds.append(_bond(own) if own else stated.get(tag, ""))
                parent.kin.append((f"{bonds[-1]} child".strip(), child))
                child.kin.append((f"{bonds[-1]} parent".strip(), parent))
            full += [child] * {"step", "foster"}.isdisjoint(bonds)
    for child in full:
        child.kin += [("sibling", other) for other in full if other is not child]
