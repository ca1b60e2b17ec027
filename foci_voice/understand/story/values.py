"""The things that she can correct, and which of them could take another's place."""

from dataclasses import dataclass, field

from foci_voice.understand import gazetteer
from foci_voice.understand.dates.grammar import LEVELS
from foci_voice.understand.knowledge import sex_of
from foci_voice.understand.names.kinds import Name
from foci_voice.understand.names.sounds import ALIKE, likeness
from foci_voice.understand.people import roles
from foci_voice.understand.survey import Survey
from foci_voice.understand.text.passage import Passage

NAMES = {"person", "place", "pet", "thing"}
PEOPLE = {"person", "relative"}
UNLIKE, DOUBTFUL, LIKE = 0, 1, 2


@dataclass(eq=False)
class Value:
    """A name, a relative, an occasion, a date or a part of one."""

    span: range
    kind: str
    said: str
    sex: str | None = None
    parts: list["Value"] = field(default_factory=list)
    is_denied: bool = False  # "not Tenby"
    slot: range = field(init=False)  # where its words will stand in the story

    def __post_init__(self) -> None:
        self.slot = self.span

    @property
    def levels(self) -> set[str]:
        return {part.kind for part in self.parts}

    def repeats(self, other: "Value") -> bool:
        """ "Billy" and "Billy Dodds"; "1964" and "May 1964"."""
        mine, theirs = set(self.said.split()), set(other.said.split())
        return mine <= theirs or theirs <= mine

    def likeness(self, new: "Value") -> int:
        """How well `new` would replace this; more than LIKE for two people of one sex."""
        kinds = {self.kind, new.kind}
        if "date" in kinds:
            return LIKE if self.levels & new.levels else UNLIKE
        if len(kinds) == 1 or kinds == PEOPLE:
            return DOUBTFUL + (len(kinds) == 1) + roles.sexes_agree(self.sex, new.sex)
        return DOUBTFUL if kinds <= NAMES else UNLIKE  # a name's kind is only a guess

    def could_both_be_true(self, other: "Value") -> bool:
        """ "1964" and "May 1964"; "Cornwall" and "St Ives"; a town and its pier."""
        if self.kind == "date":
            return self.repeats(other)
        mine, theirs = gazetteer.look_up(self.said), gazetteer.look_up(other.said)
        pairs = [pair for one in mine for another in theirs for pair in ((one, another), (another, one))]
        is_within = any(area.kind != "town" and gazetteer.holds(area, place) for area, place in pairs)
        return (is_within or not pairs) and likeness(self.said, other.said) < ALIKE


def _kind(name: Name) -> str:
    """A correction has few words round it to go by, so there a town is taken for a town."""
    is_vouched_for = {"given_name", "known_person"} & {*name.cues}
    return "place" if "long_name_in_gazetteer" in name.cues and not is_vouched_for else name.kind


def values_in(passage: Passage, survey: Survey) -> list[Value]:
    def value(span: range, kind: str, sex: str | None = None) -> Value:
        return Value(span, kind, " ".join(passage.keys[span.start : span.stop]), sex)

    values = [value(n.span, _kind(n), sex_of(n.text) if n.kind == "person" else None) for n in survey.names]
    for mention in survey.mentions:
        is_unnamed = (
            mention.description
            and mention.description.role
            and mention.whose != "a"
            and "other" not in mention.description.words.split()
            and not passage.after(mention.span.stop, "a-name")
        )
        if is_unnamed or (mention.kind == "narrator" and passage.key(mention.start) == "me"):
            values.append(value(range(mention.start, mention.span.stop), "relative", mention.sex))
    for phrase in survey.dates:
        parts = [
            Value(p.span, LEVELS[p.kind], f"{p.value % 100}{p.feast}:{p.years[0]}".replace(" ", ""))
            for p in phrase.parts
        ]
        values.append(Value(phrase.span, "date", " ".join(part.said for part in parts), parts=parts))
    taken = {index for found in values for index in found.span}
    values += [value(span, "occasion") for span in passage.find("occasion") if taken.isdisjoint(span)]
    for found in values:
        found.is_denied = bool(passage.before(found.span.start, "denial"))
    return sorted(values, key=lambda found: found.span.start)
