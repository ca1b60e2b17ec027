"""Does a quote bear out a value? Each check raises Refusal if it does not."""

import re
from contextlib import suppress
from datetime import date

from foci_voice.cards.card import CardDate, Field
from foci_voice.cards.family import Person
from foci_voice.errors import FociError
from foci_voice.understand import roles
from foci_voice.understand.dates import typed
from foci_voice.understand.dates.calendar import Setting, period_of
from foci_voice.understand.dates.phrase import DatePhrase, read_phrase
from foci_voice.understand.knowledge import name_keys
from foci_voice.understand.text.dictionary import is_function_word
from foci_voice.understand.text.words import key_of, less_clitic, listed, split_words

LONGEST_NAME = 5
LONGEST_PLACE = 8
STEM = 4
SPEAKS_OF_TIME = re.compile(
    r"\d|\b(same|day|night|morning|week|month|year|after|before|later|earlier|next|when|born|age|birthday"
    r"|anniversary|wedding|war|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)|(teen|ty|ties|th)\b"
)


class Refusal(Exception):
    """A change that is not made, though a careful reader might have proposed it."""


class Blunder(Refusal):
    """A change that no careful reader would have proposed."""


def keys(text: str) -> list[str]:
    """Words as they are compared here: "Zoë’s" and "zoe" are alike."""
    return [key_of(less_clitic(word.text)) or word.key for word in split_words(text)]


def telling_keys(text: str) -> set[str]:
    """Less the small words, and with "Mam" the same as "mother"."""
    kin = roles.table("kin")
    return {kin.get(key, key) for key in keys(text) if not is_function_word(key)}


def quotes(quote: str, text: str) -> bool:
    """Word for word, whatever the case and punctuation. An ellipsis may stand for words left out."""
    parts = [key_of(part) for part in re.split(r"\.\.\.|…", quote) if key_of(part)]
    rest = f" {key_of(text)} "
    for part in parts:
        # Chinese and its like put no spaces between words.
        _, found, rest = rest.partition(f" {part} " if part.isascii() else part)
        if not found:
            return False
        rest = f" {rest}"
    return bool(parts)


def holds(text: str, value: str) -> bool:
    """Every telling word of the value is in the text, said or spelt out letter by letter."""
    spelt = {run.replace(" ", "") for run in re.findall(r"\b(?:\w ){2,}\w\b", key_of(text))}
    said = telling_keys(text) | set(key_of(text).split())
    wanted = telling_keys(value) or set(keys(value))
    return bool(wanted) and all(
        key in said
        or f"{key}s" in said
        or any(key in run for run in spelt)
        or (not key.isascii() and key in text)
        for key in wanted
    )


def check_name(name: str, quote: str, transcript: str, known: Person | None) -> None:
    """She named them in the quote; or described them, and memory has the name."""
    if (
        len(name.split()) > LONGEST_NAME
        or re.search(r"[\d;,&]| and ", name)
        or (name.islower() and not known)
    ):
        raise Blunder("that is not one person's name")
    if quotes(name, quote):
        return
    untitled = " ".join(name_keys(name)[1])
    if known and holds(" ".join([known.name, *known.other_names]), untitled):
        return
    if not holds(transcript, untitled):
        raise Blunder("she never said that name")
    if not any(holds(quote, word) for word in untitled.split()):
        raise Blunder("the quote does not name them")


def said_part_of_place(place: str, quote: str, before: str) -> str:
    """ "Tenby", of "Tenby, Wales", if she said no more. `before` is the previous photo's place."""
    said = [part for part in listed(place) if holds(quote, part) or holds(before, part)]
    if not said:
        raise Blunder("the quote does not name that place")
    if len(keys(" ".join(said))) > LONGEST_PLACE or _dates_in(place, "year"):
        raise Blunder("that is not the name of a place")
    return ", ".join(said)


def check_not_fragment(value: str, wholes: list[str]) -> None:
    """Not "Craven" for "Craven Arms", "Bebb" beside "Dennis Bebb", or "1967" for "June 1967"."""
    for whole in wholes:
        if key_of(value) != key_of(whole) and quotes(value, whole):
            raise Blunder(f"that is only part of “{whole}”")


def check_occasion(occasion: str, quote: str, before: str) -> None:
    stems = {key[:STEM] for key in keys(f"{quote} {before}")}
    if len(occasion.split()) > LONGEST_NAME or _dates_in(occasion, "year"):
        raise Blunder("that is not an occasion")
    if not {key[:STEM] for key in telling_keys(occasion)} <= stems:
        raise Refusal("she did not call it that")


def read_date(value: str, southern: bool = False) -> CardDate:
    try:
        return typed.read_date(value, Setting(southern=southern))
    except FociError:
        raise Blunder("that cannot be read as a date") from None


def is_same(field: Field, one: str, other: str) -> bool:
    """ "Sixty-three" is "1963"."""
    if field == "date":
        with suppress(Blunder):
            return read_date(one).edtf == read_date(other).edtf
    return key_of(one) == key_of(other)


def check_date(value: str, quote: str, is_her_words: bool, context: str) -> None:
    """The quote gives that date, or words to work it out from. `context`: her words, and the date before."""
    proposed = read_date(value)
    first, last = proposed.start or "0000", proposed.end or "9999"
    if first > date.today().isoformat():
        raise Blunder("that date is in the future")
    if not read_phrase(split_words(quote)).parts and not SPEAKS_OF_TIME.search(key_of(quote)):
        raise Blunder("the quote says nothing of when")
    said = _dates_in(quote, "year") if is_her_words else []
    # A bare "sixty-five" may be an age.
    is_plain = any(part.kind == "decade" or part.value > 99 for phrase in said for part in phrase.parts)
    if is_plain and not any(_allows(phrase, int(first[:4]), int(last[:4])) for phrase in said):
        raise Blunder("the quote gives another date")
    is_within_a_year = first[:4] == last[:4] and (first[5:], last[5:]) != ("01-01", "12-31")
    if is_within_a_year and not _dates_in(context, "month"):
        raise Blunder("that is more exact than anything she said")


def _dates_in(text: str, level: str) -> list[DatePhrase]:
    """Each part of a date by itself, since a quote may hold several dates."""
    return [DatePhrase([part]) for part in read_phrase(split_words(text)).at_level(level)]


def _allows(phrase: DatePhrase, first: int, last: int) -> bool:
    """ "Sixty-four" allows 1964 and 1964/1965; "the late fifties" does not allow 1957."""
    period = period_of(phrase, Setting(near=first or last))
    if not period or not period.start or not period.end:
        return True
    if phrase.at_level("year")[0].kind == "decade" and first == last:
        return False
    return first <= period.end.year and last >= period.start.year
