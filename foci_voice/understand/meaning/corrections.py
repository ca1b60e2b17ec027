"""Carrying out a correction, whether it comes in the same breath or in a later take."""

from foci_voice.cards.card import Field
from foci_voice.cards.reading import Fact, Swap
from foci_voice.understand.dates import calendar
from foci_voice.understand.dates.phrase import read_phrase
from foci_voice.understand.meaning import dating, naming, pictured, reckoning, respelling, setting
from foci_voice.understand.meaning.figures import Figure
from foci_voice.understand.meaning.people import Cast
from foci_voice.understand.meaning.scene import LIKELY
from foci_voice.understand.meaning.slips import POSSIBLE_SLIP
from foci_voice.understand.names.sounds import likeness
from foci_voice.understand.summing.fields import CORRECTED
from foci_voice.understand.summing.lessons import RETRACTED
from foci_voice.understand.summing.story import Value
from foci_voice.understand.tagger.tagging import Found
from foci_voice.understand.text.words import key_of, quoted, split_words

FAINT_SLIP = 0.02
ADDING = frozenset({"too", "also", "well", "add", "down", "behind", "missed", "forgot", "forgotten"})
SURELY_A_CORRECTION = 0.8
NEAR_ENOUGH = 0.65  # in sound, to be the name that she is speaking of
KINDS = {"name": "person", "relation": "person", "narrator": "person", "spot": "other"}
CLEARS: dict[str, Field] = {"clear-date": "date", "clear-place": "place", "clear-occasion": "occasion"}
UNCLEAR = "I could not tell what to change, so nothing has changed. Say, for example, “The place is Whitby”."


def kind_of(mention: Found | Value) -> str:
    return KINDS.get(mention.kind, mention.kind)


def correct(cast: Cast) -> None:
    scene = cast.scene
    for purpose, field in CLEARS.items():
        for run in scene.runs(purpose):
            scene.claim((scene.span(run),), field, "taken_off", action="set")
            scene.messages.append(f"The {field} is off the card")
    for run in scene.runs("fix", "wrong"):
        before = len(scene.claims), len(scene.swaps), len(scene.messages), len(scene.doubts)
        Correction(cast, run).carry_out()
        if before != (len(scene.claims), len(scene.swaps), len(scene.messages), len(scene.doubts)):
            continue
        if scene.tagged.chance(("fix", "wrong", *CLEARS), run) < SURELY_A_CORRECTION or scene.runs(
            "story", "private"
        ):
            scene.repurpose(run, "story")  # it corrects nothing, so she would only lose the words
        elif not scene.runs("spell") and not scene.messages:
            scene.messages.append(UNCLEAR)


class Correction:
    def __init__(self, cast: Cast, words: range) -> None:
        self.cast, self.scene, self.known, self.words = cast, cast.scene, cast.known, words
        self.said = [found for found in self.scene.tagged.mentions if found.words.start in words]
        self.values = self.scene.values()
        self.used: list[Value] = []
        self.is_of_people = {kind_of(found) for found in self.said} == {"person"}
        self.adds = not ADDING.isdisjoint(self.scene.keys(words))

    def carry_out(self) -> None:
        for kind in ("place", "date", "occasion", "pet", "other"):
            said = [found for found in self.said if kind_of(found) == kind]
            right = [found for found in said if found.slip < LIKELY]
            right = [found for found in right if found.shown >= LIKELY] or right[-1:]
            olds = self._slips(kind, [found for found in said if found.slip >= LIKELY])
            if kind == "place":
                self._places(right, olds)
            elif kind == "date" and right:
                self._date(right, olds)
            elif right:
                self._words(right[-1], olds)
        self._people()

    def _slips(self, kind: str, named: list[Found]) -> list[Value]:
        """The values of one kind that she means: those she names as wrong, or else those the model marks."""
        scene = self.scene
        values = [value for value in self.values if kind_of(value) == kind]
        found = [v for wrong in named for v in values if _same_words(v.text, naming.as_written(scene, wrong))]
        marked = [f for f in scene.tagged.mentions if kind_of(f) == kind and f.words.start < self.words.start]
        marked = [f for f in marked if scene.purpose(f) not in ("fix", "wrong")]
        is_only = (
            kind == "person" and self.is_of_people and not self.adds and len(scene.fields().person_ids) == 1
        )
        marked = [f for f in marked if f.slip >= (FAINT_SLIP if is_only else POSSIBLE_SLIP)]
        marked = [f for f in marked if f.slip >= LIKELY] or sorted(marked, key=lambda f: f.slip)[-1:]
        by_model = [v for f in marked for v in values if self._is_at(v, f) and v not in self.used]
        is_later = self.words.start == scene.tagged.new.start
        return found or [v for v in by_model if not v.is_swapped or is_later] or by_model[-1:]

    def _is_at(self, value: Value, found: Found) -> bool:
        start, end = self.scene.span(found.words)
        take = self.scene.takes[self.scene.words[found.words.start].take]
        return take.id == value.take.id and value.span[0] < end and start < value.span[1]

    def _swap(self, found: Found, old: Value, new: str, thing: str = "") -> None:
        self.used.append(old)
        self.scene.swaps.append(Swap(self.scene.spans(found), old.take.id, old.span, new, thing))

    def _place(self, found: Found, olds: list[Value], is_first: bool) -> None:
        scene, known, held = self.scene, self.known, self.scene.fields().place_ids
        spans, said = scene.spans(found), naming.as_written(scene, found)
        alike = [place for place in held if likeness(known.shown(place), said) >= NEAR_ENOUGH]
        old = next(iter([*alike, *(known.chief(value.thing) for value in olds), *held[:is_first]]), "")
        is_shown = old in held if alike or olds else found.shown >= LIKELY
        if not (is_shown or olds):
            return
        if held[1:] and known.shown(old) == said and not known.doubts(old):  # that one, and not the others
            scene.claim(spans, "place", CORRECTED, old, action="set" if is_first else "add")
            naming.say_back(scene, old)
        elif not (old and is_shown and respelling.means_the_spelling(scene, found, old)):
            place = setting.place_of(scene, found, is_shown)
            for value in (v for v in self.values if v.thing and known.chief(v.thing) == old):
                if value in olds or value.is_shown:
                    self._swap(found, value, scene.spellings[found], place)
            if is_shown:
                action = "set" if is_first and not (olds or alike) else "add"
                scene.claim(spans, "place", CORRECTED, place, action=action, instead_of=old)
                scene.learn(spans, *[Fact(RETRACTED, old)] * bool(old and old != place))
                naming.ask_once(scene, spans, place)
                naming.say_back(scene, place)

    def _places(self, right: list[Found], olds: list[Value]) -> None:
        scene, held = self.scene, self.scene.fields().place_ids
        for number, found in enumerate(right):
            self._place(found, olds[number:], is_first=not number)
        wrong = [value.thing for value in olds if value.thing in held]
        if wrong and not right and any(found.kind == "place" for found in self.said):
            kept = [place for place in held if place not in wrong]
            scene.claim((scene.span(self.words),), "place", "taken_off", *kept, action="set")
            scene.messages.append("The place is off the card")

    def _date(self, right: list[Found], olds: list[Value]) -> None:
        """What she does not replace stands: "June 1963 ... no, 64" is June 1964."""
        scene = self.scene
        found = next(
            (f for f in reversed(right) if "year" in read_phrase(scene.said(f.words)).levels), right[-1]
        )
        levels, text = read_phrase(scene.said(found.words)).levels, scene.text(found.words)
        olds = olds or [v for v in self.values if v.kind == "date" and v.is_shown and found.shown >= LIKELY]
        alike = (value for value in reversed(olds) if read_phrase(split_words(value.text)).levels & levels)
        old = next(alike, olds[-1] if olds else None)
        if old and old.is_shown and found.shown < POSSIBLE_SLIP:
            return  # a year in her reasons, and not the photo's
        if old:
            text = _merged(old.text, text)
            self._swap(found, old, text)
        if not (old.is_shown if old else found.shown >= LIKELY):
            return
        if dated := self._dated(found, text):
            dating.claim(scene, dated)
            dating.narrow(scene, dated.date, dated, right, but=old)
            scene.messages.append(f"Date: {(scene.claims[-1].date or dated.date).text}")
        elif old and old.take.id == scene.take.id:
            scene.claim(scene.spans(found), "date", CORRECTED, action="set")

    def _dated(self, found: Found, text: str) -> reckoning.Dated | None:
        """A month alone is in the card's year."""
        scene, levels = self.scene, read_phrase(split_words(text)).levels
        if reckoning.ages_in(scene, found) or not levels:
            return reckoning.reckoned(self.cast, found)
        held = scene.fields().single.get("date")
        year = calendar.only_year(held.claim.date) if held and "year" not in levels else None
        when = dating.date_of(scene, split_words(f"{text} {year or ''}"))
        return reckoning.Dated(when, (found,), CORRECTED) if when else None

    def _words(self, found: Found, olds: list[Value]) -> None:
        scene, spans = self.scene, self.scene.spans(found)
        shown = [
            v
            for v in self.values
            if v.kind == found.kind == "occasion" and v.is_shown and found.shown >= LIKELY
        ]
        text = naming.as_written(scene, found)
        for old in (olds := olds or shown[:1]):
            self._swap(found, old, text)
        if not (olds[0].is_shown if olds else found.shown >= LIKELY):
            return
        if found.kind == "occasion":
            scene.claim(spans, "occasion", CORRECTED, setting.occasion_text(scene, found), action="set")
            scene.messages.append(f"Occasion: {setting.occasion_text(scene, found)}")
        elif found.kind != "spot":
            scene.claim(spans, "keywords", CORRECTED, text, instead_of=olds[0].text if olds else "")

    def _people(self) -> None:
        scene, cast = self.scene, self.cast
        figures = list(dict.fromkeys(cast.figure[found] for found in self.said if found in cast.figure))
        wrong = [f for figure in figures for f in figure.mentions if f in self.said and f.slip >= LIKELY]
        olds = self._slips("person", wrong)
        on_the_card = scene.fields().person_ids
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
        for figure in right:
            self._person(figure, gone, olds, on_the_card)
        for person in (person for person in gone if person in on_the_card and (named or not self.said)):
            scene.claim((scene.span(self.words),), "people", "not_in_it", person, action="remove")
            scene.messages.append(f"{self.known.shown(person)} is off the card")

    def _is_wholly_wrong(self, found: Found) -> bool:
        """Not so "my sister" in "Jean's my cousin, not my sister"."""
        return self.cast.figure[found].is_slip

    def _meant(self, found: Found, on_the_card: list[str]) -> str | None:
        """Who on the card a name is, however it was heard this time."""
        figure, said = self.cast.figure[found], naming.as_written(self.scene, found)
        described = [] if figure.names else [p for p in self.cast.identify(figure) if p in on_the_card]
        return described[0] if described else respelling.closest(self.scene, said, on_the_card, NEAR_ENOUGH)

    def _person(self, figure: Figure, gone: list[str], olds: list[Value], on_the_card: list[str]) -> None:
        scene, known = self.scene, self.known
        said = [found for found in figure.mentions if found in self.said and found.slip < LIKELY]
        name = next((found for found in reversed(said) if found in figure.names), None)
        found, spans = name or said[-1], scene.spans(name or said[-1])
        self._swap_relation(figure, said, olds)
        adds = self.adds and not gone
        alike = name and respelling.closest(
            scene, naming.as_written(scene, name), gone or on_the_card, NEAR_ENOUGH
        )
        old = (alike if not adds or known.doubt_shown(alike or "") else None) or next(iter(gone), "")
        if name and old and respelling.means_the_spelling(scene, name, old):
            gone[:] = [person for person in gone if person != old]
            return
        old = old if old in gone or not figure.descriptions else ""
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

    def _swap_relation(self, figure: Figure, said: list[Found], olds: list[Value]) -> None:
        """ "My sister Jean. No, my cousin": the person stays, and what she is changes."""
        scene = self.scene
        new = next((found for found, _ in figure.descriptions if found in said), None)
        for old in (v for v in olds if new and v.kind == "relation" and self.known.names(v.thing)):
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


def _same_words(value: str, named: str) -> bool:
    """ "1963" is named by "63", and "Peter Hall" by "Peter"."""
    ours, theirs = key_of(value).split(), key_of(named).split()
    years = [
        {part.value % 100 for part in read_phrase(split_words(t)).at_level("year")} for t in (value, named)
    ]
    return bool(theirs) and (
        set(theirs) <= set(ours) or bool(years[0] & years[1]) or likeness(value, named) > 0.85
    )


def _merged(old: str, new: str) -> str:
    """The old date with only those parts replaced that the new one gives."""
    was, now = split_words(old), split_words(new)
    before, after = read_phrase(was), read_phrase(now)
    replaced = [part for level in after.levels for part in before.at_level(level)]
    is_plain = len(after.parts) == 1 and after.parts[0].kind != "decade" and not after.approx
    if not is_plain or len(replaced) != 1 or len(before.parts) == 1:
        return new
    start, end = was[replaced[0].words[0]].whole_span[0], was[replaced[0].words[-1]].span[1]
    return old[:start] + quoted([now[index] for index in after.parts[0].words]) + old[end:]
