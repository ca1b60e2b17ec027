"""Face regions, as the Metadata Working Group and Microsoft write them. A tag holds each as one text."""

from contextlib import suppress
from typing import NamedTuple

import msgspec

from foci_voice.cards.faces import Area, Region
from foci_voice.metadata.text import cleaned
from foci_voice.metadata.xml_tree import NAMESPACES, Element, escaped, quoted

MWG, MICROSOFT = "mwg-rs:Regions", "MP:RegionInfo"
LISTS = {MWG: "mwg-rs:RegionList", MICROSOFT: "MPRI:Regions"}
PREFIXES = ("rdf", "mwg-rs", "stArea", "stDim")
AREA, SIZE = ("x", "y", "w", "h", "d", "unit"), ("w", "h", "unit")


class TaggedRegion(NamedTuple):
    """In the file's own spelling of its numbers, so that another program's is carried unchanged."""

    name: str
    kind: str
    area: dict[str, str]
    size: dict[str, str]  # of the picture; all the regions of one file share it

    @classmethod
    def read(cls, text: str) -> "TaggedRegion":
        return msgspec.json.decode(text, type=cls)

    @classmethod
    def of(cls, region: Region) -> "TaggedRegion":
        area = {key: f"{value:.5f}" for key, value in msgspec.structs.asdict(region.area).items()}
        size = dict(zip(SIZE, (*map(str, region.picture), "pixel"), strict=True))
        return cls(cleaned(region.name), "Face", area | {"unit": "normalized"}, size)

    @property
    def text(self) -> str:
        return msgspec.json.encode(self).decode()


def array_in(found: Element) -> Element | None:
    lists = (element for element in found.walk() if element.name == LISTS[found.name])
    return next((array for element in lists for array in element.children), None)


def size_in(found: Element) -> dict[str, str]:
    return _fields(found, "stDim", SIZE)


def text_of(item: Element, size: dict[str, str]) -> str:
    name = _first(item, "mwg-rs:Name") or _first(item, "MPReg:PersonDisplayName")
    return TaggedRegion(name, _first(item, "mwg-rs:Type"), _fields(item, "stArea", AREA), size).text


def _first(element: Element, name: str) -> str:
    return cleaned("".join(element.find(name)[:1]))


def _fields(element: Element, prefix: str, names: tuple[str, ...]) -> dict[str, str]:
    return {name: value for name in names if (value := _first(element, f"{prefix}:{name}"))}


def merged(own: list[str], others: list[str], ours: list[Region]) -> list[str]:
    """`others` are those that this tag would hide. Someone who has a region already gets no second."""
    theirs = list(map(TaggedRegion.read, own or others))
    named = {region.name.casefold() for region in theirs}
    added = [new for new in map(TaggedRegion.of, ours) if new.name.casefold() not in named]
    if not added:
        return own
    size = theirs[0].size if own else added[0].size
    return [region._replace(size=size).text for region in (*theirs, *added)]


def readable_regions(texts: list[str]) -> list[Region]:
    found = []
    for name, _, area, size in map(TaggedRegion.read, texts):
        with suppress(msgspec.ValidationError, KeyError, ValueError):
            found.append(
                Region(name, msgspec.convert(area, Area, strict=False), (int(size["w"]), int(size["h"])))
            )
    return found


def item_xml(text: str, declarations: str) -> str:
    region = TaggedRegion.read(text)
    fields = {"mwg-rs:Name": region.name, "mwg-rs:Type": region.kind}
    content = "".join(f"<{name}>{escaped(value)}</{name}>" for name, value in fields.items() if value)
    content += _struct("mwg-rs:Area", "stArea", region.area)
    return f'\n     <rdf:li{declarations} rdf:parseType="Resource">{content}</rdf:li>'


def property_xml(texts: list[str]) -> str:
    declarations = "".join(f' xmlns:{prefix}="{NAMESPACES[prefix]}"' for prefix in PREFIXES[1:])
    size = _struct("mwg-rs:AppliedToDimensions", "stDim", TaggedRegion.read(texts[0]).size)
    items = "".join(item_xml(text, "") for text in texts)
    regions = f"<{LISTS[MWG]}><rdf:Bag>{items}\n    </rdf:Bag></{LISTS[MWG]}>"
    return f'\n   <{MWG}{declarations} rdf:parseType="Resource">\n    {size}\n    {regions}\n   </{MWG}>'


def _struct(name: str, prefix: str, fields: dict[str, str]) -> str:
    attributes = "".join(f" {prefix}:{key}={quoted(value)}" for key, value in fields.items())
    return f"<{name}{attributes}/>" if fields else ""
