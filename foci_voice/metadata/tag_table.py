"""Which tag holds which part of a card."""

import re
from typing import Literal

Part = Literal[
    "caption", "title", "keywords", "people", "places", "place", "occasion", "date", "scan date", "upkeep"
]
PARTS: dict[Part, str] = {
    "caption": "dc:description IPTC:Caption-Abstract tiff:ImageDescription EXIF:ImageDescription "
    "exif:UserComment EXIF:UserComment EXIF:XPComment EXIF:XPSubject acdsee:notes",
    "title": "dc:title IPTC:ObjectName EXIF:XPTitle acdsee:caption",
    "keywords": "dc:subject IPTC:Keywords lr:hierarchicalSubject digiKam:TagsList "
    "EXIF:XPKeywords MicrosoftPhoto:LastKeywordXMP mediapro:CatalogSets",
    "people": "Iptc4xmpExt:PersonInImage",
    "places": "Iptc4xmpExt:LocationShown",
    "place": "Iptc4xmpCore:Location photoshop:City photoshop:State photoshop:Country Iptc4xmpCore:CountryCode "
    "IPTC:Sub-location IPTC:City IPTC:Province-State IPTC:Country-PrimaryLocationName "
    "IPTC:Country-PrimaryLocationCode",
    "occasion": "Iptc4xmpExt:Event",
    "date": "exif:DateTimeOriginal EXIF:DateTimeOriginal photoshop:DateCreated IPTC:DateCreated "
    "Iptc4xmpExt:CircaDateCreated EXIF:SubSecTimeOriginal EXIF:OffsetTimeOriginal IPTC:TimeCreated",
    "scan date": "EXIF:DateTimeDigitized exif:DateTimeDigitized",
    "upkeep": "EXIF:ExifVersion IPTC:CodedCharacterSet IPTC:EnvelopeRecordVersion",
}
LISTS: tuple[Part, ...] = ("keywords", "people", "places")
CAPTIONS = ("dc:description", "IPTC:Caption-Abstract", "tiff:ImageDescription", "EXIF:ImageDescription")
# Other programs copy our words into these. We never start one, but keep such a copy up to date.
COPIES = (
    "exif:UserComment EXIF:UserComment EXIF:XPComment EXIF:XPSubject acdsee:notes EXIF:XPTitle acdsee:caption "
    "EXIF:XPKeywords MicrosoftPhoto:LastKeywordXMP mediapro:CatalogSets"
).split()
_PART_OF = {tag: part for part, tags in PARTS.items() for tag in tags.split()}


def tag_of(key: str) -> str:
    """A key is a tag, marked if it is in another language or in a second block: `dc:title[de]#2`."""
    return re.split(r"[\[#]", key)[0]


def part_of(key: str) -> Part:
    return _PART_OF[tag_of(key)]


def values_of(values: dict[str, list[str]], *tags: str) -> list[str]:
    """All that these tags hold, in the order of the tags."""
    return [text for tag in tags for key in values if key.partition("#")[0] == tag for text in values[key]]
