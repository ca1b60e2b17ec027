"""The layouts that a sitting offers for the book, as both screens show them."""

from typing import NamedTuple

from foci_voice.export.catalogue import Layout


class LayoutChoice(NamedTuple):
    name: Layout
    label: str
    about: str
    sketch: list[str]  # "#" is a picture, "-" and "=" small and large print, and "%" a cover


_SKETCHES = """
|                   |                    |                    |%%%%%%%%%%%%%%%%%%%%|
| ##### ##### ##### |   ##############   |  ################  |%%%%%%%%%%%%%%%%%%%%|
| ----- ----- ----- |   ##############   |  ################  |%%%%%==========%%%%%|
| ---   ----  --    |   ##############   |  ################  |%%%%%%%%%%%%%%%%%%%%|
| ##### ##### ##### |   ##############   |  ################  |%%%%############%%%%|
| ----- ----- ----- |     ----------     |  ################  |%%%%############%%%%|
| ----  --    ---   |  ######            |  ================  |%%%%############%%%%|
| ##### ##### ##### |  ###### ---------  |  ================  |%%%%############%%%%|
| ----- ----- ----- |  ###### ------     |  ==========        |%%%%%%%%%%%%%%%%%%%%|
|                   |                    |                    |%%%%%%%%%%%%%%%%%%%%|
"""
_WORDS: list[tuple[Layout, str, str]] = [
    ("compact", "Catalogue", "Nine to a page, to keep with the shoebox"),
    ("album", "Album", "Big pictures, to print at home"),
    ("large", "Large print", "One to a page, in big black type"),
    ("keepsake", "Keepsake", "A book with a cover, to order from a print shop"),
]
LAYOUTS = [
    LayoutChoice(*words, [line.split("|")[place] for line in _SKETCHES.strip().splitlines()])
    for place, words in enumerate(_WORDS, 1)
]
