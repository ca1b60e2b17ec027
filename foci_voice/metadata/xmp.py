"""The XMP properties that a card touches, in whichever of RDF's many spellings a file has them."""

import re
from collections import Counter
from typing import NamedTuple

from foci_voice.metadata import regions
from foci_voice.metadata.block import Block
from foci_voice.metadata.splices import Splice, UnsafeError, spliced
from foci_voice.metadata.tag_table import CARRIED, TURN_NOTE, XMP_ORIENTATION, XMP_POSITION, tag_of
from foci_voice.metadata.xml_tree import DAMAGED, NAMESPACES, Element, escaped, parse, quoted

EMPTY = f"""<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
 <rdf:RDF xmlns:rdf="{NAMESPACES["rdf"]}">
 </rdf:RDF>
</x:xmpmeta>
<?xpacket end="w"?>""".encode()
PLACES, PLACE_NAME = "Iptc4xmpExt:LocationShown", "Iptc4xmpExt:LocationName"
FORMS = {
    "dc:title": "Alt",
    "dc:description": "Alt",
    "tiff:ImageDescription": "Alt",
    "exif:UserComment": "Alt",
    "Iptc4xmpExt:Event": "Alt",
    "Iptc4xmpExt:PersonInImage": "Bag",
    PLACES: "Bag",
    **dict.fromkeys(regions.LISTS, "Bag"),
    "dc:subject": "Bag",
    "lr:hierarchicalSubject": "Bag",
    "digiKam:TagsList": "Seq",
    "mediapro:CatalogSets": "Bag",
    "MicrosoftPhoto:LastKeywordXMP": "Bag",
    "acdsee:caption": "text",
    "acdsee:notes": "text",
    "Iptc4xmpCore:Location": "text",
    "Iptc4xmpCore:CountryCode": "text",
    "photoshop:City": "text",
    "photoshop:State": "text",
    "photoshop:Country": "text",
    "exif:DateTimeOriginal": "text",
    "exif:DateTimeDigitized": "text",
    "photoshop:DateCreated": "text",
    "Iptc4xmpExt:CircaDateCreated": "text",
    **dict.fromkeys((*CARRIED, *XMP_POSITION, XMP_ORIENTATION, TURN_NOTE), "text"),
}
OUR_PREFIXES = ("dc", "exif", "tiff", "photoshop", "Iptc4xmpCore", "Iptc4xmpExt", "lr", "digiKam")
ITEM_PREFIXES = {PLACES: ("rdf", "Iptc4xmpExt"), regions.MWG: regions.PREFIXES}
ARRAYS = ("rdf:Alt", "rdf:Bag", "rdf:Seq")
WIDE_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")


class Slot(NamedTuple):
    """Where a value stands: in an attribute, in a property's own text, or in the items of its array."""

    description: Element
    property: Element | None = None
    array: Element | None = None
    items: tuple[Element, ...] = ()

    def set_text(self, name: str, text: str | None) -> Splice:
        """None removes the property."""
        if self.property is None:
            return self.description.set_attribute(name, text)
        return self.property.remove() if text is None else self.property.replace_content(escaped(text))


class Xmp(Block):
    """Another language has a tag such as `dc:title[de]`, and a property given twice `dc:title#again`."""

    def __init__(self, data: bytes = EMPTY) -> None:
        self._source = _in_utf8(data) if data.strip(b"\0 \t\r\n") else EMPTY
        self.rdf = _rdf(self._source)
        self._slots: dict[str, Slot] = {}
        super().__init__({tag: [] for tag in FORMS})
        for description in self.rdf.children:
            for name, value in description.attributes.items():
                if name in FORMS and name not in regions.LISTS:
                    self._note(name, Slot(description), [value])
            for child in description.children:
                if child.name in FORMS:
                    self._read(Slot(description, child), child)

    def _read(self, slot: Slot, found: Element) -> None:
        name = found.name
        array = self._array_of(found)
        if name in regions.LISTS:
            array, size = regions.array_in(found), regions.size_in(found)
            items = tuple(array.children) if array else ()
            self._note(
                name, slot._replace(array=array, items=items), [regions.text_of(i, size) for i in items]
            )
        elif array and _is_list(name):
            texts = {item: text for item in array.children if (text := _item_text(name, item)) is not None}
            self._note(name, slot._replace(array=array, items=tuple(texts)), list(texts.values()))
        elif array and not any(item.children for item in array.children):
            if not any(_language(item) == "x-default" for item in array.children):
                self._note(name, slot._replace(array=array), [])
            for item in array.children:
                tag = f"{name}[{_language(item)}]".removesuffix("[x-default]")
                self._note(tag, slot._replace(array=array, items=(item,)), [item.text])
        elif found.children or found.attributes.keys() - {"xml:lang", "rdf:datatype"}:
            self.values.pop(name, None)  # a qualified value, a link or a structure, which we leave as it is
        else:
            self._note(name, slot, [found.text] if found.text or not _is_list(name) else [])

    def _array_of(self, found: Element) -> Element | None:
        """F-Spot puts its arrays at the top level, and refers to them by node."""
        candidates = found.children
        if node := found.attributes.get("rdf:nodeID"):
            candidates = [other for other in self.rdf.children if other.attributes.get("rdf:nodeID") == node]
        return next((candidate for candidate in candidates if candidate.name in ARRAYS), None)

    def _note(self, tag: str, slot: Slot, values: list[str]) -> None:
        while tag in self._slots:
            tag += "#again"
        self._slots[tag], self.values[tag] = slot, values

    def data(self) -> bytes:
        splices, added = [], ""
        for tag, values in self.changes.items():
            slot, name = self._slots.get(tag), tag_of(tag)
            # With none of the old regions left, the size that they were measured on goes too.
            is_afresh = name == regions.MWG and set(values).isdisjoint(self.values[tag])
            if slot and slot.array and not is_afresh:
                items = dict(zip(slot.items, self.values[tag], strict=True))
                splices += _edit_array(name, slot.array, items, values)
            elif slot and values and not _is_list(name):
                splices.append(slot.set_text(name, values[0]))
            else:
                splices += [slot.set_text(name, None)] if slot else []
                added += _property(name, values) if values else ""
        source = spliced(self._source, splices + ([self._add(added)] if added else []))
        return source if all(self.changes.values()) else self._tidied(source)

    def _add(self, properties: str) -> Splice:
        """New properties go in a description of our own, which declares all that they need."""
        for description in self.rdf.children:
            if _is_ours(description):
                return description.add_child(properties)
        abouts = (
            other.written_attributes.get("about") or other.attributes.get("rdf:about")
            for other in self.rdf.children
        )
        about = quoted(next(filter(None, abouts), ""))
        namespaces = "".join(f'\n    xmlns:{prefix}="{NAMESPACES[prefix]}"' for prefix in OUR_PREFIXES)
        start = f"<rdf:Description{self.rdf.declarations('rdf')} rdf:about={about}{namespaces}>"
        return self.rdf.add_child(f"\n  {start}{properties}\n  </rdf:Description>")

    def _tidied(self, source: bytes) -> bytes:
        """Without the arrays and descriptions that our leaving has emptied."""
        rdf, splices = _rdf(source), []
        names = {tag_of(tag) for tag in self.changes}
        is_anything_left = False
        for description in rdf.children:
            hollow = [child for child in description.children if child.name in names and _is_hollow(child)]
            has_attributes = any(not name.endswith(":about") for name in description.attributes)
            is_empty = len(hollow) == len(description.children) and not has_attributes
            is_anything_left |= not is_empty
            unwanted = [description] if is_empty and _is_ours(description) else hollow
            splices += [element.remove() for element in unwanted]
        return spliced(source, splices) if is_anything_left else b""


def _in_utf8(data: bytes) -> bytes:
    """darktable and others read nothing else, so a packet in UTF-16 or Latin-1 is written back in UTF-8."""
    wide = [name for name in WIDE_ENCODINGS if data.startswith(("\ufeff".encode(name), "<".encode(name)))]
    declared = re.match(rb"""<\?xml[^>]*encoding=["'](?!utf)([\w-]+)""", data, re.IGNORECASE)
    if not (encoding := wide[0] if wide else declared and declared[1].decode()):
        return data
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as fault:
        raise UnsafeError(DAMAGED) from fault
    text = re.sub(r"""^(<\?xml[^>]*encoding=["'])[\w-]+""", r"\1UTF-8", text)
    return re.sub(r"""(<\?xpacket begin=["'])[^"']*""", "\\1\ufeff", text).encode()


def _rdf(source: bytes) -> Element:
    rdf = next((element for element in parse(source).walk() if element.name == "rdf:RDF"), None)
    if rdf is None:
        raise UnsafeError(DAMAGED)
    return rdf


def _is_list(name: str) -> bool:
    return FORMS[name] in ("Bag", "Seq")


def _is_ours(description: Element) -> bool:
    declared = {name[6:] for name in description.written_attributes if name.startswith("xmlns:")}
    return declared - {"rdf"} == set(OUR_PREFIXES) and not description.declarations("rdf", *OUR_PREFIXES)


def _is_hollow(found: Element) -> bool:
    return len(found.children) == 1 and not found.children[0].children


def _language(item: Element) -> str:
    return item.attributes.get("xml:lang", "x-default").lower()


def _item_text(name: str, item: Element) -> str | None:
    """None for an item that is nothing like ours, and so is left alone."""
    if name == PLACES:
        return next(iter(item.find(PLACE_NAME)), None)
    return None if item.children else item.text


def _edit_array(name: str, array: Element, items: dict[Element, str], values: list[str]) -> list[Splice]:
    if not _is_list(name) and items and values:
        return [next(iter(items)).replace_content(escaped(values[0]))]
    missing, splices = Counter(values), []
    for item, text in items.items():
        if missing[text]:
            missing[text] -= 1
        else:
            splices.append(item.remove())
    declarations = array.declarations(*ITEM_PREFIXES.get(name, ("rdf",)))
    if added := "".join(_item(name, text, declarations) for text in missing.elements()):
        splices.append(array.add_child(added, first=not _is_list(name)))
    return splices


def _item(name: str, text: str, declarations: str = "") -> str:
    if name == regions.MWG:
        return regions.item_xml(text, declarations)
    if name == PLACES:
        alternatives = f'<rdf:Alt><rdf:li xml:lang="x-default">{escaped(text)}</rdf:li></rdf:Alt>'
        attributes, content = ' rdf:parseType="Resource"', f"<{PLACE_NAME}>{alternatives}</{PLACE_NAME}>"
    else:
        attributes, content = "" if _is_list(name) else ' xml:lang="x-default"', escaped(text)
    return f"\n     <rdf:li{declarations}{attributes}>{content}</rdf:li>"


def _property(name: str, values: list[str]) -> str:
    if name == regions.MWG:
        return regions.property_xml(values)
    form, prefix = FORMS[name], name.partition(":")[0]
    items = "".join(_item(name, text) for text in values)
    content = escaped(values[0]) if form == "text" else f"\n    <rdf:{form}>{items}\n    </rdf:{form}>\n   "
    declaration = "" if prefix in OUR_PREFIXES else f' xmlns:{prefix}="{NAMESPACES[prefix]}"'
    return f"\n   <{name}{declaration}>{content}</{name}>"
