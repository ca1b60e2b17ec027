"""Telling what a person wrote from what a camera, a scanner or a program filled in."""

import re

_STOCK_PHRASES = (
    r".{0,30}digital (still )?cam(era)?[\W\d]*",
    r"(sanyo|sony|olympus|minolta|konica|samsung|kodak|pentax|casio|ricoh|fujifilm|nikon)( [a-z]*\d\w*)?",
    r"(sony|minolta|samsung) [cd]sc|(epson |hp )?scanner( image)?|camera phone",
    r"(exif[_ ]?)?(jpe?g|jpge)(_\w+)?",
    r"(my beautiful |exif |dcf |scanned |[a-z]+-\w*\d\w* )?(picture|image|photo|scan)",
    r"(created|processed|scanned|generated|converted) (with|by|using) (the )?"
    r"(gimp|vsco|vuescan|imagemagick|snapseed|photoshop|adobe|epson|silverfast|irfanview).*",
    r"(file written by|lead technologies|creator: gd-jpeg|applemark|dcim\W|software:).*",
    r"dcf [\d.]+|.{0,40}\bversion \d+\.[\d.]+",
    r"<[^<>]*>|\{.*\}|\w+=\S.*",  # a model name in brackets, JSON, settings
    r"(img|dsc[nf]?|pict?|scan|image|photo|untitled|p)[\W\d_]*|\S+\.(jpe?g|tiff?|png|heic|bmp|psd|dng)",
    r"binary comment|default|none|null|unknown|cof|dav|mde|sdr|rpt|ptr|nor|oznor",
)
_STOCK_PHRASE = re.compile("|".join(_STOCK_PHRASES), re.IGNORECASE | re.DOTALL)
_PROGRAM_COMMENT = re.compile(
    r"((created|made|edited|processed|scanned|generated|converted|compressed|optimi[sz]ed|resized|encoded)"
    r" (with|by|using|on) .*(\d\.\d|jpe?g|\.com|scan|paint|picasa)|.*\b(jpe?g (library|encoder)|ijg jpeg)"
    r"|acd systems|lavc\d|u-lead|handmade software|file source:|screenshot$|user comments?$|ascii$"
    r"|\w+ ?[:=] ?-?[\d.]+ ?[;,]|(?=\S*[\d_])\S+$)",
    re.IGNORECASE,
)
_YEAR = re.compile(r"\b(18|19|20)\d\d\b")
_PROGRAM_DATA = re.compile(r"ImageJ=|Aperio |<\?xml|<OME|<\w+>\s*<|\[\w+\]\s.*=")


def is_boilerplate(text: str) -> bool:
    """True of "OLYMPUS DIGITAL CAMERA", "IMG_0042", "000015" and blanks; not of "TENBY" or "1958"."""
    if not any(character.isalpha() for character in text):
        return text.isascii() and not _YEAR.search(text)
    return bool(_STOCK_PHRASE.fullmatch(text)) or is_program_data(text)


def is_typed_comment(text: str) -> bool:
    """Encoders sign their work in comments, and cameras keep settings and binary data there."""
    is_stock = is_boilerplate(text) or (
        _PROGRAM_COMMENT.match(text) and not _YEAR.fullmatch(text.rstrip("s."))
    )
    return not is_stock and "\ufffd" not in text


def is_program_data(text: str) -> bool:
    """Microscopy programs cannot open a TIFF without what they keep in its description."""
    return bool(_PROGRAM_DATA.match(text))
