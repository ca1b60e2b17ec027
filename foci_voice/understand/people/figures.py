"""Gathering the mentions that refer to one person: "my sister", "Hilary" and "she"."""

from bisect import bisect_left
from dataclasses import dataclass, field

from foci_voice.understand.knowledge import name_keys, sex_of
from foci_voice.understand.people import resolver, roles
from foci_voice.understand.people.apposition import (
    ADJACENT,
    FIRM,
    LOOSE,
    NEIGHBOURS,
    Rule,
    another_name,
    named_afterwards,
)
from foci_voice.understand.people.mentions import Mention
from foci_voice.understand.people.roles import Description
from foci_voice.understand.scene import Scene
from foci_voice.understand.text.dictionary import short_for
from foci_voice.understand.text.words import FULL_STOP

LOOK_BACK = 12  # mentions


@dataclass(eq=False)
class Figure:
    """Someone spoken of in this photo's takes."""

    mentions: list[Mention]
    names: list[str] = field(default_factory=list)
    descriptions: list[tuple[Description, Mention]] = field(default_factory=list)
    sex: str | None = None
    ids: list[str] = field(default_factory=list)  # several for "my parents"
    memory: str | None = None  # what memory gave to tell who this is
    question: str | None = None  # asked only if they are pictured

    @property
    def kind(self) -> str:
        return self.mentions[0].kind

    @property
    def name(self) -> str:
        return max(self.names, key=lambda name: len(name_keys(name)[1]), default="")

    @property
    def is_one_person(self) -> bool:
        return self.kind in ("name", "description", "pronoun") and not self.mentions[0].is_group


class Cast:
    """All the figures, and which one each mention refers to."""

    def __init__(self, scene: Scene, mentions: list[Mention]) -> None:
        self.scene, self.mentions = scene, mentions
        self.figures: list[Figure] = []
        self.figure: dict[Mention, Figure] = {}
        self.owner: dict[Mention, Figure | None] = {}
        self.in_apposition: set[Mention] = set()
        self.at = {index: mention for mention in mentions for index in mention.span}
        for index, mention in enumerate(mentions):
            self._place(mention, mentions[max(0, index - LOOK_BACK) : index])
        self.explicit = {self.figure[m] for m in mentions if m.is_explicit and not m.owns}

    def before(self, index: int) -> list[Mention]:
        count = bisect_left(self.mentions, index, key=lambda mention: mention.span.start)
        return self.mentions[max(0, count - LOOK_BACK) : count]

    def _place(self, mention: Mention, earlier: list[Mention]) -> None:
        if mention.description:
            self.owner[mention] = self._owner_of(mention, earlier)
        figure = (
            self.antecedent(mention.sex, earlier)
            if mention.kind == "pronoun"
            else self._linked(mention, earlier)
        )
        if not figure:
            self.figures.append(figure := Figure([]))
        figure.mentions.append(mention)
        self.figure[mention] = figure
        if mention.name:
            figure.names.append(mention.name)
        if mention.description:
            figure.descriptions.append((mention.description, mention))
        figure.sex = figure.sex or self._sex(mention)

    def _sex(self, mention: Mention) -> str | None:
        if not mention.name:
            return mention.sex
        known = resolver.by_name(self.scene.known, mention.name)
        return self.scene.known.sex(known[0]) if len(known) == 1 else sex_of(mention.name)

    def _owner_of(self, mention: Mention, earlier: list[Mention]) -> Figure | None:
        if mention.owner:
            return self.figure[mention.owner]
        if mention.whose == "anyone":
            return self.antecedent(None, earlier)
        return self.antecedent(mention.whose, earlier) if mention.whose in ("male", "female") else None

    def antecedent(self, sex: str | None, earlier: list[Mention]) -> Figure | None:
        """The last person who could be "he", or "she"; within a sentence, one whose sex is known."""

        def could_be(figure: Figure) -> bool:
            is_anyone = (
                figure.names or figure.sex or any(description.role for description, _ in figure.descriptions)
            )
            return bool(
                is_anyone
                and (figure.is_one_person or figure.kind == "pet")
                and roles.sexes_agree(figure.sex, sex)
            )

        possible = [mention for mention in reversed(earlier) if could_be(self.figure[mention])]
        if not possible:
            return None
        possible.sort(key=lambda mention: not (self.figure[mention].names or self.figure[mention].sex))
        sentence = self.scene.passage.sentence(possible[0].start)
        sure = (m for m in possible if m.start in sentence and sex and self.figure[m].sex and not m.owns)
        return self.figure[next(sure, possible[0])]

    def owner_id(self, mention: Mention) -> str | None:
        """Whose relative a description is, as far as is known yet."""
        if mention.whose in ("narrator", "bare", "the"):
            return self.scene.narrator(mention.span.start)
        owner = self.owner[mention]
        if not owner:
            if mention.whose == "anyone":
                return next(iter(self.in_last_photo()), None)
            before = self.in_last_photo(mention.whose) if mention.whose in ("male", "female") else []
            return before[0] if len(before) == 1 else None
        found = owner.ids or (
            resolver.by_name(self.scene.known, owner.name) if owner.names else self._described(owner)
        )
        return found[0] if len(found) == 1 else None

    def in_last_photo(self, sex: str | None = None) -> list[str]:
        """Those in the photo before, other than the narrator, who could be of this sex."""
        known, previous = self.scene.known, self.scene.previous
        others = (
            [person for person in map(known.chief, previous.person_ids) if person not in known.narrators]
            if previous
            else []
        )
        return [person for person in others if roles.sexes_agree(known.sex(person), sex)]

    def _described(self, figure: Figure) -> list[str]:
        return next((self.described(*pair) for pair in figure.descriptions[:1]), [])

    def described(self, description: Description, mention: Mention) -> list[str]:
        owner = self.owner_id(mention)
        return resolver.by_description(self.scene.known, description, owner) if owner else []

    def _linked(self, mention: Mention, earlier: list[Mention]) -> Figure | None:
        """The figure that this mention explains, or whose name it repeats."""
        if mention.kind not in ("name", "description") or mention.is_group:
            return None
        passage = self.scene.passage
        others = [m for m in earlier if not m.owns and not passage.at(m.span.stop, "owning-a-thing")]
        if mention.owns and mention.description:  # "Jean, my sister's girl" is not the sister
            others = []
        for distance, other in enumerate(reversed(others)):
            figure = self.figure[other]
            rules = NEIGHBOURS if distance == 0 else (named_afterwards,)
            for rule in (rule for rule in rules if figure.is_one_person and rule(passage, other, mention)):
                if figure.names if rule is another_name else self._fits(figure, mention, rule):
                    if rule in ADJACENT:
                        self.in_apposition.add(mention)
                    return figure
        apart = earlier[-1:] if passage.key(mention.start - 1) == "and" else []
        named = (self.figure[m] for m in reversed(earlier) if m.kind == "name" and m not in apart)
        return next((f for f in named if mention.name and _is_same_name(f.name, mention.name)), None)

    def _fits(self, figure: Figure, mention: Mention, rule: Rule) -> bool:
        """A name and a description are one person unless their sex, or memory, says otherwise."""
        if bool(mention.name) == bool(figure.names) or not (mention.description or figure.descriptions):
            return False
        description, said = (mention.description, mention) if mention.description else figure.descriptions[-1]
        if mention.name and rule in FIRM and said.whose != "bare":
            return True
        known, owner, name = self.scene.known, self.owner_id(said), mention.name or figure.name
        named = [person for person in resolver.by_name(known, name) if person != owner]
        described = [person for person in self.described(description, said) if known.names(person)]
        is_in_a_list = self._is_in_a_list(mention)
        is_set_off = (
            not named
            and not is_in_a_list
            and (" " in mention.name or (rule in ADJACENT and said.whose != "bare"))
        )
        if not roles.sexes_agree(figure.sex, self._sex(mention)) and not is_set_off:
            return False
        if set(named) & set(described) or not owner:
            return True
        if described and (named or rule in LOOSE or description.role in roles.listed("only one")):
            first_names = {name_keys(other)[1][0] for person in described for other in known.names(person)}
            return description.is_kin and name_keys(name)[1][0] in first_names
        if said.whose == "bare":
            return not named and self._bare_kin_may_be_named(mention)
        return not (named and is_in_a_list) or any(
            resolver.could_be(known, p, description, owner) for p in named
        )

    def _bare_kin_may_be_named(self, mention: Mention) -> bool:
        """ "Dad, Joe Westcott, by the press"; but not "Mum, Joan, Peter"."""
        passage = self.scene.passage
        is_explained = passage.upto(mention.start, "name-is-given") or passage.at(
            mention.span.stop, "was-the-name"
        )
        return bool(is_explained) or (mention.kind == "name" and not self._is_in_a_list(mention))

    def _is_in_a_list(self, mention: Mention) -> bool:
        passage, end = self.scene.passage, mention.span.stop
        following = end + (passage.key(end) == "and")
        return passage.pause_before(end) < FULL_STOP and passage.has_tag(
            range(following, following + 1), "person"
        )


def _is_same_name(one: str, other: str) -> bool:
    """ "Tommy" and "Tommy Heslop", within one photo's takes."""
    (title, keys), (other_title, other_keys) = name_keys(one), name_keys(other)
    shorter, longer = sorted((keys, other_keys), key=len)
    titles_agree = title == other_title or (keys == other_keys and not (title and other_title))
    is_short_form = len(shorter) == 1 and short_for(shorter[0]) == short_for(longer[0])
    return titles_agree and (is_short_form or shorter in (longer, longer[-1:]))
