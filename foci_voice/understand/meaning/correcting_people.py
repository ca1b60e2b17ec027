"""A correction to who is in the photo."""

import re
from itertools import pairwise

from foci_voice.cards.reading import Fact
from foci_voice.understand import roles
from foci_voice.understand.knowledge import name_keys
from foci_voice.understand.meaning import naming, pictured, respelling
from foci_voice.understand.meaning.alike import closest, part_like
from foci_voice.understand.meaning.correction import NEAR_ENOUGH, Correction
from foci_voice.understand.meaning.figures import Figure, follows_an_owner
from foci_voice.understand.meaning.renaming import respell_relation
from foci_voice.understand.meaning.scene import LIKELY, Scene
from foci_voice.understand.names.sounds import likeness
from foci_voice.understand.summing.fields import CORRECTED
from foci_voice.understand.summing.lessons import RETRACTED
from foci_voice.understand.summing.story import Value
from foci_voice.understand.tagger.tagging import Found
from foci_voice.understand.text.words import key_of

DENIAL = re.compile(
    r"(no?t|never) (\w+(?<!ing) )?(in|there|here|on|him|her)\b"
    r"|\b(not?|dont|cant|off|out|remove|delete|wrong|thats)\b"
)
SOMEONE = frozenset({"he", "hes", "him", "she", "shes", "her", "they", "theyre", "them", "one", "name"})
SAID_AGAIN = 0.78  # in sound
WHICH_NAME = "I could not tell which name, so nothing has changed. Say, for example, “Not Peter, it's Colin”."


def _owns(scene: Scene, one: Found, other: Found) -> bool:
    return one.words.stop == other.words.start and other.kind == "relation" and follows_an_owner(scene, other)


class PeopleCorrection(Correction):
    def carry_out(self) -> None:
        scene, cast = self.scene, self.cast
        owners = [one for one, owned in pairwise(self.said) if _owns(scene, one, owned)]
        self.said = [found for found in self.said if found not in owners]  # "Brenda's mother" is not Brenda
        figures = list(dict.fromkeys(cast.figure[found] for found in self.said if found in cast.figure))
        wrong = [f for figure in figures for f in figure.mentions if f in self.said and f.slip >= LIKELY]
        olds = self._slips("person", wrong)
        on_the_card, ruled_out = scene.fields().person_ids, scene.fields().ruled_out
        olds = [
            v
            for v in olds
            if wrong or not (self.adds or self.is_bare or self.known.chief(v.thing) in ruled_out)
        ]
        named = [
            p for found in wrong if (p := self._meant(found, on_the_card)) and self._is_wholly_wrong(found)
        ]
        gone = list(
            dict.fromkeys([*named, *(self.known.chief(v.thing) for v in olds if v.thing and not named)])
        )
        right = [
            figure for figure in figures if any(f in self.said and f.slip < LIKELY for f in figure.mentions)
        ]
        right = [figure for figure in right if figure.shown >= LIKELY] or (right if gone or olds else [])
        is_denial = bool(right or not self.said or DENIAL.search(" ".join(scene.keys(self.words))))
        meant = None if named or self.adds or len(right) != 1 else self._misheard(right[0], on_the_card)
        gone = [meant] if meant else gone
        for figure in right:
            self._person(figure, gone, olds, on_the_card)
        is_pointed_at = not (self.said or scene.runs("spell")) and SOMEONE.intersection(
            scene.keys(self.words)
        )
        takes_off = is_denial and (named or is_pointed_at)
        for person in (person for person in gone if person in on_the_card and takes_off):
            scene.claim((scene.span(self.words),), "people", "not_in_it", person, action="remove")
            scene.messages.append(f"{self.known.shown(person)} is off the card")

    def _misheard(self, figure: Figure, on_the_card: list[str]) -> str | None:
        """A name that sounds like one on the card is that one said again, whomever the model marks."""
        said = [naming.as_written(self.scene, found) for found in figure.names if found in self.said]
        is_later = self.scene.is_spoken and self.words.start == self.scene.tagged.new.start
        return closest(self.scene, said[-1], on_the_card, SAID_AGAIN) if said and is_later else None

    def _is_wholly_wrong(self, found: Found) -> bool:
        """Not so "my sister" in "Jean's my cousin, not my sister"."""
        return self.cast.figure[found].is_slip

    def _meant(self, found: Found, on_the_card: list[str]) -> str | None:
        """Who on the card a name is, however it was heard this time."""
        figure, said = self.cast.figure[found], naming.as_written(self.scene, found)
        described = [] if figure.names else [p for p in self.cast.identify(figure) if p in on_the_card]
        return described[0] if described else closest(self.scene, said, on_the_card, NEAR_ENOUGH)

    def _person(self, figure: Figure, gone: list[str], olds: list[Value], on_the_card: list[str]) -> None:
        scene, known = self.scene, self.known
        said = [found for found in figure.mentions if found in self.said and found.slip < LIKELY]
        name = next((found for found in reversed(said) if found in figure.names), None)
        if not name and self.is_bare:  # "It should be Nanny"
            name = next((found for found in said if found.kind == "name"), None)
        found, spans = name or said[-1], scene.spans(name or said[-1])
        self._swap_relation(figure, said, olds)
        if self.is_bare and self._respells_a_relation(found, on_the_card):
            gone.clear()
            return
        adds = self.adds and not gone
        alike = name and closest(scene, naming.as_written(scene, name), gone or on_the_card, NEAR_ENOUGH)
        old = (alike if not adds or known.doubt_shown(alike or "") else None) or next(iter(gone), "")
        if name and not old and self.is_bare:
            doubtful = [person for person in on_the_card if known.doubts(person)] or on_the_card
            if len(doubtful) > 1:
                scene.messages.append(WHICH_NAME)
                return
            old = "".join(doubtful)
        if name and old and respelling.means_the_spelling(scene, name, old, self._is_whole(name, old)):
            gone[:] = [person for person in gone if person != old]
            return
        old = old if old in gone or self.is_bare or not figure.descriptions else ""
        people = self.cast.identify(figure)
        gone[:] = [person for person in gone if person != old and person not in people]
        if not people or (old in people) or (not old and set(people) <= set(on_the_card)):
            scene.messages += [f"Name: {known.shown(person)}" for person in people]
            scene.mended = people[0] if name and len(people) == 1 else scene.mended
            for person in people:
                naming.ask_once(scene, spans, person)
            return
        text = scene.spellings.get(found) or naming.as_written(scene, found)
        theirs = [v for v in self.values if v.thing and known.chief(v.thing) == old and v not in self.used]
        for value in [v for v in theirs if v.kind == "name"] or theirs:
            self._swap(found, value, text, people[0])
        if name and not figure.descriptions:
            self._hand_over_roles(old, people[0], found)
        if old in on_the_card or (not old and figure.shown >= LIKELY):
            scene.claim(spans, "people", CORRECTED, *people, instead_of=old)
            scene.messages += [f"{'Name' if old else 'Added'}: {known.shown(person)}" for person in people]
            for person in people:
                pictured.ask_about(scene, found, person)
        scene.learn(spans, *[Fact(RETRACTED, old)] * bool(old))

    def _respells_a_relation(self, found: Found, on_the_card: list[str]) -> bool:
        said = naming.as_written(self.scene, found)
        unnamed = [person for person in on_the_card if not self.known.names(person)]
        if person := roles.role_of(key_of(said)) and closest(self.scene, said, unnamed, NEAR_ENOUGH):
            respell_relation(self.scene, self.scene.spans(found), person, self.known.shown(person), said)
        return bool(person)

    def _is_whole(self, name: Found, person: str) -> bool:
        """She gives a full name, or has said that all of the old one is wrong: "Not Hennity Marama"."""
        shown = self.known.shown(person)
        denied = (naming.as_written(self.scene, found) for found in self.said if found.slip >= LIKELY)
        is_denied = any(likeness(shown, words) >= part_like(shown, words)[0] for words in denied)
        return is_denied or (self.is_bare and len(name_keys(self.scene.text(name.words))[1]) > 1)

    def _swap_relation(self, figure: Figure, said: list[Found], olds: list[Value]) -> None:
        """ "My sister Jean. No, my cousin": the person stays, and what she is changes."""
        scene = self.scene
        new = next((found for found, _ in figure.descriptions if found in said), None)
        others = (v for v in olds if self.known.chief(v.thing) not in self.known.narrators)
        for old in (v for v in others if new and v.kind == "relation" and self.known.names(v.thing)):
            if (new and not (set(figure.names) & set(said))) or self.known.chief(
                old.thing
            ) in self.cast.identify(figure):
                assert new
                self._swap(new, old, naming.as_written(scene, new), old.thing)
                role = next(description for found, description in figure.descriptions if found is new)
                wrong = key_of(old.text).partition(" ")[2] or key_of(old.text)
                right = Fact("role", old.thing, role.words, self.cast.owner_of(new, role) or scene.narrator)
                scene.learn(scene.spans(new), Fact(RETRACTED, old.thing, wrong), right)
                self.cast.settle(figure, self.known.chief(old.thing))

    def _hand_over_roles(self, old: str, new: str, found: Found) -> None:
        """In "my cousin Merle, no, Pearl" it is Pearl who is the cousin."""
        own = [*self.scene.record.facts, *(lesson.fact for lesson in self.scene.lessons)]
        held = [fact for fact in own if fact.kind in ("role", "about") and fact.subject == old]
        self.scene.learn(self.scene.spans(found), *(Fact(f.kind, new, f.value, f.of) for f in held))
