"""Joining the parts of a date that belong together: "the 3rd of May, 1961 or 62"."""

from dataclasses import dataclass, replace

from foci_voice.understand.dates import numbers
from foci_voice.understand.dates.parts import Part, find_parts, is_noun
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.words import FULL_STOP

# Two parts of one level are alternatives, or a range; parts of different levels narrow one another.
LEVELS = {
    "decade": "year",
    "year": "year",
    "season": "month",
    "feast": "month",
    "month": "month",
    "day": "day",
    "age": "age",
}
LONGEST_GAP = 5  # words


@dataclass
class DatePhrase:
    span: range
    parts: list[Part]
    approx: bool = False
    is_choice: bool = False  # "1961 or 62", as against "1961 to 62"
    bound: str = ""  # before or after

    def at_level(self, level: str) -> list[Part]:
        return [part for part in self.parts if LEVELS[part.kind] == level]

    @property
    def levels(self) -> set[str]:
        return {LEVELS[part.kind] for part in self.parts}

    @property
    def rule(self) -> str:
        return "_".join(dict.fromkeys(part.kind for part in self.parts))

    def add(self, part: Part) -> None:
        self.parts.append(part)
        self.span = range(self.span.start, part.span.stop)


def find_dates(passage: Passage) -> list[DatePhrase]:
    phrases: list[DatePhrase] = []
    for part in find_parts(passage):
        if not (phrases and _join(passage, phrases[-1], part)):
            phrases.append(DatePhrase(part.span, [part]))
    for phrase in phrases:
        add_short_alternative(passage, phrase)
        add_qualifiers(passage, phrase)
    return phrases


def _join(passage: Passage, phrase: DatePhrase, part: Part) -> bool:
    last, gap = phrase.parts[-1], range(phrase.span.stop, part.span.start)
    if len(gap) > LONGEST_GAP or any(passage.pause_before(index) == FULL_STOP for index in (*gap, gap.stop)):
        return False
    if (
        last.kind == "age"
        and part.kind == "year"
        and is_a_choice(passage, last, replace(part, kind="age"), gap)
    ):
        part = replace(part, kind="age")  # "I was twenty or twenty-one"
    if narrows(passage, phrase, part, gap):
        phrase.add(part)
    elif LEVELS[part.kind] == LEVELS[last.kind] and is_a_choice(passage, last, part, gap):
        phrase.add(part)
        phrase.is_choice = True
    elif LEVELS[part.kind] in phrase.levels and is_a_range(passage, gap):
        phrase.add(part)
    return phrase.parts[-1] is part


def narrows(passage: Passage, phrase: DatePhrase, part: Part, gap: range) -> bool:
    """ "Summer of 1990, January": only "of", "in" or a comma lies between."""
    level, kinds = LEVELS[part.kind], {other.kind for other in phrase.parts}
    is_new = part.kind not in kinds and (level == "month" or level not in phrase.levels)
    return is_new and "age" not in (level, *kinds) and passage.skip(gap.start, "date-glue") >= gap.stop


def is_a_choice(passage: Passage, last: Part, part: Part, gap: range) -> bool:
    """ "1961 or 62", "seventy-three, seventy-four"; but not "eighty-six, eighty-seven I should say"."""
    if gap:
        return passage.at(gap.start, "date-choice") == gap.stop
    is_the_next = last.kind == part.kind and (part.value - last.value) % 100 == 1
    return (
        is_the_next and not is_a_range(passage, gap) and not passage.then(part.span.stop, "repair-afterwards")
    )


def is_a_range(passage: Passage, gap: range) -> bool:
    """ "2004 to 2005", "1973-74"."""
    return (
        passage.at(gap.start, "date-range") == gap.stop
        if gap
        else passage.words[gap.start - 1].tail in ("-", "–", "/")
    )


def add_short_alternative(passage: Passage, phrase: DatePhrase) -> None:
    """ "1961 or 2", "seven or eight"."""
    last, end = phrase.parts[-1], phrase.span.stop
    read = numbers.number(passage, end + 1) if passage.key(end) == "or" else None
    if read and last.kind in ("year", "age") and not is_noun(passage, read[1]):
        value = read[0] + (
            last.value - last.value % (10 if read[0] < 10 else 100) if last.kind == "year" else 0
        )
        if 0 < value - last.value <= 2:
            phrase.add(Part(last.kind, range(end + 1, read[1]), value))
            phrase.is_choice = True


def add_qualifiers(passage: Passage, phrase: DatePhrase) -> None:
    """ "About 1970", "1970 or thereabouts", "before 1950"; but not "hang about, 1970"."""
    start, end = phrase.span.start, phrase.span.stop
    start -= passage.key(start - 1) == "the" and phrase.parts[0].kind in ("day", "decade", "season")
    if (roughly := passage.upto(start, "roughly")) and not passage.upto(start, "repair"):
        start, phrase.approx = roughly.start, True
    elif phrase.levels == {"year"} and passage.before(start, "before-or-after"):
        start, phrase.bound = start - 1, passage.key(start - 1)
    if thereabouts := passage.then(end, "or-thereabouts"):
        end, phrase.approx = thereabouts, True
    phrase.span = range(start, end)
