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
_YEAR = re.compile(r"\b(18|19|20)\d\d\b")
_PROGRAM_DATA = re.compile(r"ImageJ=|Aperio |<\?xml|<OME|<\w+>\s*<|\[\w+\]\s.*=")


def is_boilerplate(text: str) -> bool:
    """True of "OLYMPUS DIGITAL CAMERA", "IMG_0042", "000015" and blanks; not of "TENBY" or "1958"."""
    if not any(character.isalpha() for character in text):
        return text.isascii() and not _YEAR.search(text)
    return bool(_STOCK_PHRASE.fullmatch(text)) or is_program_data(text)


def is_program_data(text: str) -> bool:
    """Microscopy programs cannot open a TIFF without what they keep in its description."""
    return bool(_PROGRAM_DATA.match(text))
