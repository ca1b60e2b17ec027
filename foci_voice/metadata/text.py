"""Text as tags hold it: in any encoding, padded, and limited in length."""

import re

# A byte that is not UTF-8 is carried as a private-use character: JSON can store it, and `to_bytes` undoes it.
_CARRIED = {0xDC00 + byte: 0xF700 + byte for byte in range(128, 256)}
_UNCARRIED = {carried: surrogate for surrogate, carried in _CARRIED.items()}
_HAS_CARRIED = re.compile("[\uf780-\uf7ff]")
_NOT_FOR_XML = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\uf780-\uf7ff\ufffe\uffff]")
_SENTENCE = re.compile(r"""\S.*?(?:[.!?…]["'”’)]*(?=\s)|[。！？]|$)\s*""", re.MULTILINE)
_NOT_WESTERN = re.compile(  # how other code pages look when they are read as Windows Latin-1
    r"[^\0-\x7f\xa0À-ÖØ-öø-ÿœŒ‘’“”„–—…•€£©®°«»¡¿½¼¾×·ºª´]"
    r"|[À-ÿ]{4}|\b(?!çà)[À-ÿ]{2,}\b"  # another alphabet
    r"|[a-zß-ÿ][À-ÞŒ]|\b[ÒÓÔÕ][A-Z][a-z]"  # a Macintosh's quotation marks
    r"|[^\W\d][‘“„•€£©®«¡¿½¼¾][^\W\d]|[a-z]–[a-z]"  # a sign where a letter should be
)


def from_bytes(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape").translate(_CARRIED)


def to_bytes(text: str) -> bytes:
    return text.translate(_UNCARRIED).encode("utf-8", "surrogateescape")


def readable(value: str) -> str:
    """A tag's value as a person would see it. What is not UTF-8 is taken for Windows Latin-1."""
    value = value.partition("\0")[0]
    return cleaned(to_bytes(value).decode("cp1252", "replace") if _HAS_CARRIED.search(value) else value)


def is_in_unknown_encoding(value: str) -> bool:
    """Neither UTF-8 nor Western text in Latin-1, so `readable` would garble it."""
    return bool(_HAS_CARRIED.search(value.partition("\0")[0]) and _NOT_WESTERN.search(readable(value)))


def is_plain_text(value: str) -> bool:
    """Not binary data, and not in an unknown encoding."""
    return not (re.search("[\0-\x08\x0e-\x1f]", value.rstrip("\0 ")) or is_in_unknown_encoding(value))


def cleaned(text: str) -> str:
    """Without the characters that XML or a tag cannot hold."""
    return _NOT_FOR_XML.sub(" ", re.sub("\r\n?", "\n", text)).strip()


def squeezed(text: str) -> str:
    return " ".join(text.split())


def joined(first: str, others: list[str]) -> str:
    """As paragraphs, with nothing twice."""
    texts = list({squeezed(text): text for text in [first, *others] if text}.items())
    return "\n\n".join(
        text
        for plain, text in texts
        if plain == squeezed(first)
        or not any(f" {plain} " in f" {other} " for other, _ in texts if other != plain)
    )


def sentences(text: str) -> list[str]:
    """Each with the space that follows it; a line end also ends one."""
    return _SENTENCE.findall(text)


def cut(text: str, size: int) -> str:
    """At most `size` bytes of UTF-8, ending with a sentence unless that would lose half of them."""
    if len(text.encode()) <= size:
        return text
    head = text.encode()[:size].decode("utf-8", "ignore")
    whole = "".join(sentences(head)[:-1])
    return (whole if len(whole) > len(head) / 2 else head.rsplit(" ", 1)[0]).rstrip()
