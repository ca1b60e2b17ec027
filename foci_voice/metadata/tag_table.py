"""Which tag holds which part of a card."""

from typing import Literal

from foci_voice.metadata.block import Values
from foci_voice.metadata.regions import MICROSOFT, MWG
from foci_voice.metadata.text import is_in_unknown_encoding, readable

Part = Literal[
    "caption",
    "title",
    "keywords",
    "people",
    "faces",
    "places",
    "place",
    "position",
    "occasion",
    "date",
    "scan date",
    "turn",
    "upkeep",
    "carried",
]
CAPTIONS = ("dc:description", "IPTC:Caption-Abstract", "tiff:ImageDescription", "EXIF:ImageDescription")
TITLES = ("dc:title", "IPTC:ObjectName", "EXIF:XPTitle")
ADDRESS = (  # each line in XMP and in IPTC
    ("Iptc4xmpCore:Location", "IPTC:Sub-location"),
    ("photoshop:City", "IPTC:City"),
    ("photoshop:State", "IPTC:Province-State"),
    ("photoshop:Country", "IPTC:Country-PrimaryLocationName"),
    ("Iptc4xmpCore:CountryCode", "IPTC:Country-PrimaryLocationCode"),
)
TAKEN = ("exif:DateTimeOriginal", "photoshop:DateCreated", "EXIF:DateTimeOriginal", "IPTC:DateCreated")
CIRCA = "Iptc4xmpExt:CircaDateCreated"
DIGITIZED = ("EXIF:DateTimeDigitized", "exif:DateTimeDigitized")
ORIENTATION, XMP_ORIENTATION, TURN_NOTE = "EXIF:Orientation", "tiff:Orientation", "foci:Turn"
GPS = "EXIF:GPS"  # the whole directory
LATITUDE, LONGITUDE, UNCERTAINTY = "exif:GPSLatitude", "exif:GPSLongitude", "exif:GPSHPositioningError"
XMP_POSITION = (
    LATITUDE,
    LONGITUDE,
    UNCERTAINTY,
    "exif:GPSLatitudeRef",
    "exif:GPSLongitudeRef",
    "exif:GPSAltitude",
    "exif:GPSAltitudeRef",
)
FROM_CAMERA = "EXIF:FromCamera"  # no real tag, but a sign that the file has an aperture and a focal length

# Other programs copy our words into these. We never start one, but keep such a copy up to date.
CAPTION_COPIES = ("exif:UserComment", "EXIF:UserComment", "EXIF:XPComment", "EXIF:XPSubject", "acdsee:notes")
KEYWORD_COPIES = ("EXIF:XPKeywords", "MicrosoftPhoto:LastKeywordXMP", "mediapro:CatalogSets")
COPIES = (*CAPTION_COPIES, *KEYWORD_COPIES, "EXIF:XPTitle", "acdsee:caption", MICROSOFT)

# No card has these, but our sidecar would hide them in photo.xmp.
CARRIED = ("xmp:Rating", "xmp:Label")

PARTS: dict[Part, tuple[str, ...]] = {
    "caption": (*CAPTIONS, *CAPTION_COPIES),
    "title": (*TITLES, "acdsee:caption"),
    "keywords": (
        "dc:subject",
        "IPTC:Keywords",
        "lr:hierarchicalSubject",
        "digiKam:TagsList",
        *KEYWORD_COPIES,
    ),
    "people": ("Iptc4xmpExt:PersonInImage",),
    "faces": (MWG, MICROSOFT),
    "places": ("Iptc4xmpExt:LocationShown",),
    "place": tuple(tag for line in ADDRESS for tag in line),
    "occasion": ("Iptc4xmpExt:Event",),
    "date": (*TAKEN, CIRCA, "EXIF:SubSecTimeOriginal", "EXIF:OffsetTimeOriginal", "IPTC:TimeCreated"),
    "scan date": DIGITIZED,
    "turn": (ORIENTATION, XMP_ORIENTATION, TURN_NOTE),
    "position": (GPS, *XMP_POSITION),
    "carried": (*CARRIED, FROM_CAMERA),
    "upkeep": ("EXIF:ExifVersion", "IPTC:CodedCharacterSet"),
}
LISTS: tuple[Part, ...] = ("keywords", "people", "faces", "places")
_PART_OF = {tag: part for part, tags in PARTS.items() for tag in tags}


def tag_of(key: str) -> str:
    """A key is a tag, marked if it is in another language or is a second copy: `dc:title[de]#2`."""
    return key.partition("#")[0].partition("[")[0]


def part_of(key: str) -> Part:
    return _PART_OF[tag_of(key)]


def texts_in(files: list[Values], *tags: str) -> list[str]:
    """What these tags say, file by file and then in the order of the tags, if it can be read."""
    found = (
        text
        for values in files
        for tag in tags
        for is_unknown in [has_unknown_encoding(values, tag)]
        for key in values
        if key.partition("#")[0] == tag
        for text in values[key]
        if text.isascii() or not is_unknown
    )
    return [text for text in map(readable, found) if text]


def has_unknown_encoding(values: Values, tag: str) -> bool:
    """All of IPTC has one encoding, so any of its tags can give it away."""
    family = "IPTC:" if tag.startswith("IPTC:") else tag
    return any(
        is_in_unknown_encoding(text) for key in values if key.startswith(family) for text in values[key]
    )


def translations_in(files: list[Values], tag: str) -> list[str]:
    """What a tag says in languages other than the default."""
    return texts_in(files, *(key for values in files for key in values if key.startswith(f"{tag}[")))
