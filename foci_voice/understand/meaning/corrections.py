"""Carrying out a correction, whether it comes in the same breath or in a later take."""

from foci_voice.cards.card import Field
from foci_voice.cards.reading import Fact
from foci_voice.understand.dates import calendar
from foci_voice.understand.dates.phrase import read_phrase
from foci_voice.understand.meaning import dating, naming, reckoning, respelling, setting
from foci_voice.understand.meaning.correcting_people import PeopleCorrection
from foci_voice.understand.meaning.correction import NEAR_ENOUGH, Correction, kind_of
from foci_voice.understand.meaning.people import Cast
from foci_voice.understand.meaning.scene import LIKELY
from foci_voice.understand.meaning.slips import POSSIBLE_SLIP
from foci_voice.understand.names.sounds import likeness
from foci_voice.understand.summing.fields import CORRECTED
from foci_voice.understand.summing.lessons import RETRACTED
from foci_voice.understand.summing.story import Value
from foci_voice.understand.tagger.tagging import Found
from foci_voice.understand.text.words import key_of, quoted, split_words

SURELY_A_CORRECTION = 0.8
LONGEST_APOLOGY, LONGEST_BARE_CORRECTION = 3, 14  # words
CLEARS: dict[str, Field] = {"clear-date": "date", "clear-place": "place", "clear-occasion": "occasion"}
UNCLEAR = "I could not tell what to change, so nothing has changed. Say, for example, “The place is Whitby”."


def correct(cast: Cast) -> None:
    scene = cast.scene
    for purpose, field in CLEARS.items():
        for run in scene.runs(purpose):
            scene.claim((scene.span(run),), field, "taken_off", action="set")
            scene.messages.append(f"The {field} is off the card")
    for run in scene.runs("fix", "wrong"):
        before = len(scene.claims), len(scene.swaps), len(scene.messages), len(scene.doubts)
        ValueCorrection(cast, run).carry_out()
        PeopleCorrection(cast, run).carry_out()
        if before != (len(scene.claims), len(scene.swaps), len(scene.messages), len(scene.doubts)):
            continue
        is_all = scene.record.takes and run == scene.tagged.new and len(run) <= LONGEST_BARE_CORRECTION
        may_be_story = scene.tagged.chance(("story",), run) > (LIKELY if is_all else 1 - SURELY_A_CORRECTION)
        if may_be_story or scene.runs("story", "private"):
            scene.repurpose(run, "story")  # it corrects nothing, so she would only lose the words
        elif not scene.runs("spell") and not scene.messages:
            scene.messages.append(UNCLEAR)


class ValueCorrection(Correction):
    """Of the place, the date, the occasion or any other words."""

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

    def _place(self, found: Found, olds: list[Value], is_first: bool) -> None:
        scene, known, held = self.scene, self.known, self.scene.fields().place_ids
        spans, said = scene.spans(found), naming.as_written(scene, found)
        alike = [place for place in held if likeness(known.shown(place), said) >= NEAR_ENOUGH]
        olds = [] if self.states_the_place and held[1:] and not alike else olds
        old = next(iter([*alike, *(known.chief(value.thing) for value in olds), *held[:is_first]]), "")
        is_shown = self.states_the_place or (old in held if alike or olds else found.shown >= LIKELY)
        if not (is_shown or olds):
            return
        if held[1:] and known.shown(old) == said and not known.doubts(old):  # that one, and not the others
            scene.claim(spans, "place", CORRECTED, old, action="set" if is_first else "add")
            naming.say_back(scene, old)
        elif not (
            old and is_shown and respelling.means_the_spelling(scene, found, old, self.states_the_place)
        ):
            place = setting.place_of(scene, found, is_shown)
            for value in (v for v in self.values if v.thing and known.chief(v.thing) == old):
                if value in olds or value.is_shown:
                    self._swap(found, value, scene.spellings[found], place)
            if is_shown:
                action = "set" if is_first and not (olds or alike) else "add"
                scene.claim(
                    spans, "place", CORRECTED, place, action=action, instead_of=old * (action == "add")
                )
                scene.learn(spans, *[Fact(RETRACTED, old)] * bool(old and old != place))
                naming.ask_once(scene, spans, place)
                naming.say_back(scene, place)

    def _places(self, right: list[Found], olds: list[Value]) -> None:
        scene, held = self.scene, self.scene.fields().place_ids
        right = list({key_of(naming.as_written(scene, found)): found for found in right}.values())
        for number, found in enumerate(right):
            self._place(found, olds[number:], is_first=not number)
        if self.states_the_place and len(right) == 1:
            self._drop_strays(right[0])
        wrong = [value.thing for value in olds if value.thing in held]
        if wrong and not right and any(found.kind == "place" for found in self.said):
            kept = [place for place in held if place not in wrong]
            scene.claim((scene.span(self.words),), "place", "taken_off", *kept, action="set")
            scene.messages.append("The place is off the card")

    def _drop_strays(self, found: Found) -> None:
        """She has said all that the place is, so a doubtful word that stood beside it goes."""
        scene, known, held = self.scene, self.known, self.scene.fields().place_ids
        said = naming.as_written(scene, found)
        meant = max(held, key=lambda place: likeness(known.shown(place), said), default="")
        kept = [place for place in held if place == meant or not known.doubts(place)]
        if kept != list(held):
            scene.claim(scene.spans(found), "place", CORRECTED, *kept, action="set")

    def _date(self, right: list[Found], olds: list[Value]) -> None:
        """What she does not replace stands: "June 1963 ... no, 64" is June 1964."""
        scene = self.scene
        found = next(
            (f for f in reversed(right) if "year" in read_phrase(scene.said(f.words)).levels), right[-1]
        )
        levels, text = read_phrase(scene.said(found.words)).levels, scene.text(found.words)
        is_plain = len(right) == 1 and found.words.start - self.words.start <= LONGEST_APOLOGY  # "no, 1993"
        olds = [value for value in olds if value.is_shown or found.shown < SURELY_A_CORRECTION or is_plain]
        olds = olds or [v for v in self.values if v.kind == "date" and v.is_shown and found.shown >= LIKELY]
        alike = (value for value in reversed(olds) if read_phrase(split_words(value.text)).levels & levels)
        old = next(alike, olds[-1] if olds else None)
        if old and old.is_shown and found.shown < POSSIBLE_SLIP and not is_plain:
            return  # a year in her reasons, and not the photo's
        if old:
            text = _merged(old.text, text)
            self._swap(found, old, text)
        if not (old and old.is_shown) and found.shown < (SURELY_A_CORRECTION if old else LIKELY):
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
