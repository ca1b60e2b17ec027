"""XML elements that know their place in the bytes, so that one can be changed and the rest left as typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from foci_voice.metadata.splices import Splice, UnsafeError

NAMESPACES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "dc": "http://purl.org/dc/elements/1.1/",
    "exif": "http://ns.adobe.com/exif/1.0/",
    "tiff": "http://ns.adobe.com/tiff/1.0/",
    "photoshop": "http://ns.adobe.com/photoshop/1.0/",
    "Iptc4xmpCore": "http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/",
    "Iptc4xmpExt": "http://iptc.org/std/Iptc4xmpExt/2008-02-29/",
    "lr": "http://ns.adobe.com/lightroom/1.0/",
    "digiKam": "http://www.digikam.org/ns/1.0/",
    "xmp": "http://ns.adobe.com/xap/1.0/",
    "acdsee": "http://ns.acdsee.com/iptc/1.0/",
    "mediapro": "http://ns.iview-multimedia.com/mediapro/1.0/",
    "MicrosoftPhoto": "http://ns.microsoft.com/photo/1.0/",
    "MP": "http://ns.microsoft.com/photo/1.2/",
    "MPRI": "http://ns.microsoft.com/photo/1.2/t/RegionInfo#",
    "MPReg": "http://ns.microsoft.com/photo/1.2/t/Region#",
    "mwg-rs": "http://www.metadataworkinggroup.com/schemas/regions/",
    "stArea": "http://ns.adobe.com/xmp/sType/Area#",
    "stDim": "http://ns.adobe.com/xap/1.0/sType/Dimensions#",
    "foci": "urn:foci-voice:xmp:1/",
    "xml": "http://www.w3.org/XML/1998/namespace",
}
_PREFIXES = {uri.rstrip("/#"): prefix for prefix, uri in NAMESPACES.items()}
_ATTRIBUTE = re.compile(rb"""\s+([^\s=]+)\s*=\s*("[^"]*"|'[^']*')""")
_START_TAG = re.compile(rb"<[^\s/>]+(?:%b)*\s*/?>" % _ATTRIBUTE.pattern)
_CONTROLS_AS_SPACES = bytes(byte if byte >= 32 or byte in b"\t\n\r" else 32 for byte in range(256))
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#xD;"})
_QUOTED_ESCAPES = str.maketrans({'"': "&quot;", "'": "&apos;", "\n": "&#xA;", "\t": "&#x9;"})
DAMAGED = "its XMP cannot be read"


def escaped(text: str) -> str:
    return text.translate(_ESCAPES)


def quoted(text: str) -> str:
    return f'"{escaped(text).translate(_QUOTED_ESCAPES)}"'


@dataclass(eq=False)
class Element:
    source: bytes = field(repr=False)
    written_name: str
    scope: dict[str, str]  # prefix -> namespace
    written_attributes: dict[str, str]
    start: int
    content_start: int
    content_end: int = 0
    end: int = 0
    text: str = ""
    children: list["Element"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.standard(self.written_name)

    @property
    def attributes(self) -> dict[str, str]:
        written = self.written_attributes.items()
        return {self.standard(name): value for name, value in written if not name.startswith("xmlns")}

    def standard(self, name: str) -> str:
        """With the usual prefix for its namespace, whatever the file calls that."""
        prefix, _, local = name.rpartition(":")
        uri = self.scope.get(prefix, NAMESPACES.get(prefix, ""))
        return f"{_PREFIXES.get(uri.rstrip('/#'), '?')}:{local}"

    def walk(self) -> Iterator["Element"]:
        waiting = [self]
        while waiting:
            yield (element := waiting.pop())
            waiting += reversed(element.children)

    def find(self, name: str) -> list[str]:
        """Its values anywhere within, whether written as an attribute, as text or as a list."""
        found = []
        for element in self.walk():
            if name in element.attributes:
                found.append(element.attributes[name])
            if element.name == name:
                found += [leaf.text for leaf in element.walk() if not leaf.children]
        return found

    def declarations(self, *prefixes: str) -> str:
        """What a child needs in order to use these prefixes."""
        unbound = [prefix for prefix in prefixes if self.scope.get(prefix) != NAMESPACES[prefix]]
        return "".join(f' xmlns:{prefix}="{NAMESPACES[prefix]}"' for prefix in unbound)

    def remove(self) -> Splice:
        """The line break and indent before it go too."""
        before = self.source[max(0, self.start - 80) : self.start].rstrip(b" \t").removesuffix(b"\n")
        return Splice(max(0, self.start - 80) + len(before), self.end, b"")

    def replace_content(self, xml: str) -> Splice:
        if self.content_start == self.end:  # <name/>
            return Splice(self.end - 2, self.end, f">{xml}</{self.written_name}>".encode())
        return Splice(self.content_start, self.content_end, xml.encode())

    def add_child(self, xml: str, first: bool = False) -> Splice:
        if self.content_start == self.end:
            return self.replace_content(xml)
        at = self.children[-1].end if self.children and not first else self.content_start
        return Splice(at, at, xml.encode())

    def set_attribute(self, name: str, value: str | None) -> Splice:
        matches = _ATTRIBUTE.finditer(self.source, self.start, self.content_start)
        match = next(match for match in matches if self.standard(match[1].decode()) == name)
        return Splice(*match.span(), b"") if value is None else Splice(*match.span(2), quoted(value).encode())


def parse(source: bytes) -> Element:
    """UTF-8 XML, with any padding around it. The result is a nameless parent of the top element."""
    offset = max(0, source.find(b"<"))
    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    stack = [Element(source, "", {}, {}, 0, 0)]

    def start(name: str, attributes: dict[str, str]) -> None:
        at, scope = offset + parser.CurrentByteIndex, stack[-1].scope
        if declared := {key[6:]: uri for key, uri in attributes.items() if key.split(":")[0] == "xmlns"}:
            scope = scope | declared
        if not (tag := _START_TAG.match(source, at)):
            raise UnsafeError(DAMAGED)
        stack.append(Element(source, name, scope, attributes, at, tag.end()))
        stack[-2].children.append(stack[-1])

    def end(_name: str) -> None:
        element = stack.pop()
        if source[element.content_start - 2] == ord("/"):
            element.content_end = element.end = element.content_start
        else:
            element.content_end = offset + parser.CurrentByteIndex
            element.end = source.index(b">", element.content_end) + 1

    def text(data: str) -> None:
        if not stack[-1].children:
            stack[-1].text += data

    def refuse(*_: object) -> None:
        raise UnsafeError(DAMAGED)

    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, text
    parser.StartDoctypeDeclHandler = refuse  # XMP has none, and entities can be made to swallow all memory
    try:
        parser.Parse(source[offset:].translate(_CONTROLS_AS_SPACES), True)
    except expat.ExpatError as fault:
        if len(stack) > 1 or not stack[0].children:  # what follows the top element does not matter
            raise UnsafeError(DAMAGED) from fault
    return stack[0]
