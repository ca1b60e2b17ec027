"""Making typed text fit to print."""

import re

UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ufeff\ufffe\uffff]")
OVERLONG_WORD = re.compile(r"[A-Za-z0-9_.]{28,}")
OPENING_SINGLE = re.compile(r"""(?<![^\s(\["—])'(?=[^\W\d].*?'(?!\w))""")  # not that of '64 or a lone 'em
OPENING_DOUBLE = re.compile(r'(?<![^\s(\[‘—])"(?=\S)')
MAY_BREAK = "\u200b"


def printable(value: object) -> object:
    """The same JSON value, with printer's quotes and no word too long for a column."""
    if isinstance(value, dict):
        return {key: printable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [printable(item) for item in value]
    if not isinstance(value, str):
        return value
    text = UNPRINTABLE.sub(" ", value)
    text = OVERLONG_WORD.sub(lambda word: MAY_BREAK.join(re.findall(".{1,14}", word[0])), text)
    text = OPENING_SINGLE.sub("‘", text).replace("'", "’")
    return OPENING_DOUBLE.sub("“", text).replace('"', "”")
