"""How a name that she says is written, and whether that is sure."""

from collections.abc import Collection
from typing import Literal

from foci_voice.cards.heard import Span
from foci_voice.cards.reading import Doubt, Fact, Mention
from foci_voice.understand import gazetteer, identity, roles
from foci_voice.understand.knowledge import place_id, respelling
from foci_voice.understand.meaning.scene import LIKELY, Scene
from foci_voice.understand.names.candidates import is_familiar_word
from foci_voice.understand.names.hearing import NameHeard, hear_name, titled
from foci_voice.understand.names.sounds import likeness, sound_the_same
from foci_voice.understand.tagger.tagging import Found
from foci_voice.understand.text.dictionary import is_ordinary
from foci_voice.understand.text.words import key_of, less_clitic

VERY_ALIKE, WORTH_OFFERING = 0.85, 0.66


def name_span(scene: Scene, found: Found) -> Span:
    """Less the "'s" of "Susan's", but not of "St Mary's"."""
    start, end = scene.span(found.words)
    *first, last = (word.text for word in scene.said(found.words))
    is_said_again = scene.is_spoken and scene.purpose(found) == "fix"  # "pretty Mullen", for Bridie
    if found.kind == "name" and first and first[0].islower() and not last.islower() and is_ordinary(first[0]):
        is_its_own = is_said_again or roles.is_title(first[0])
        start = start if is_its_own else scene.words[found.words[1]].span[0]  # "old Ezra"
    elif (
        found.kind == "name"
        and len(first) > 1
        and key_of(first[0]) == "old"
        and roles.is_title(key_of(first[1]))
    ):
        start = scene.words[found.words[1]].span[0]  # "Old Mrs Hale"
    is_own = found.kind == "place" and (len(found.words) > 1 or not gazetteer.look_up(less_clitic(last)))
    return start, end if is_own or found.kind == "date" else end - len(last) + len(less_clitic(last))


def as_written(scene: Scene, found: Found) -> str:
    """With capitals, if it is a name and has none."""
    text = " ".join(
        scene.takes[scene.words[found.words.start].take].text[slice(*name_span(scene, found))].split()
    )
    if not text.islower() or found.kind not in ("name", "surname", "place", "pet"):
        return text
    return titled(text)


def hear(scene: Scene, found: Found, matters: bool = True, refused: Collection[str] = ()) -> NameHeard:
    """Typed names are sure. One that does not matter to the card is not listened to again."""
    text = as_written(scene, found)
    if not scene.is_spoken:
        was = scene.as_it_was_read(found)
        return NameHeard((was.spelt if was and was.spelt else text,), True)
    kind: Literal["person", "place"] = "place" if found.kind == "place" else "person"
    ear = scene.ear if matters else None
    heard = hear_name(scene.take, name_span(scene, found), kind, scene.familiar, ear, refused)
    choices = tuple(name for name in heard.choices if _could_be_heard_as(text, name))
    return heard if heard.is_sure else NameHeard(choices, False)


def _could_be_heard_as(written: str, name: str) -> bool:
    """By the words that differ: "Idris Dennis" is no choice for "Idris Giddens"."""
    ours, theirs = (
        " ".join(w for w in one.split() if w not in other.split())
        for one, other in ((written, name), (name, written))
    )
    return likeness(ours or written, theirs or name) >= WORTH_OFFERING


def spelling_of(scene: Scene, found: Found, matters: bool) -> NameHeard:
    """The same for every mention of one name in a take."""
    written = as_written(scene, found)
    key = (found.kind == "place", key_of(written))
    if key not in scene.heard:
        heard = hear(scene, found, matters)
        was_listened_to = (matters and scene.ear) or not scene.is_spoken
        if not heard.choices or not (
            was_listened_to or (heard.is_sure and _is_near(written, heard.choices[0]))
        ):
            heard = NameHeard(tuple(dict.fromkeys([written, *heard.choices])), False)
        scene.heard[key] = heard
    scene.spellings[found] = scene.heard[key].choices[0]
    return scene.heard[key]


def _is_near(written: str, name: str) -> bool:
    """Enough to replace Whisper's spelling without the sound: not "Betty" for "Bettys"."""
    is_a_plural = key_of(written) == f"{key_of(name)}s"
    return sound_the_same(written, name) or (likeness(written, name) >= VERY_ALIKE and not is_a_plural)


def learn_name(scene: Scene, spans: tuple[Span, ...], kind: str, thing: str, heard: NameHeard) -> None:
    name, known = heard.choices[0], scene.known
    is_known = key_of(known.respelt(name, thing)) in map(key_of, known.names(thing))
    doubts = [fact for fact in known.doubts(thing) if key_of(fact.value) == key_of(name)]
    scene.learn(spans, Fact(kind, thing, name))
    if doubts:
        scene.learn(spans, doubts[0] if scene.is_spoken else Fact("sure", thing, name, scene.take.at))
    elif not heard.is_sure and not is_known:
        scene.learn(spans, Fact("doubtful", thing, name, "|".join(heard.choices)))


def ask_once(scene: Scene, spans: tuple[Span, ...], thing: str) -> None:
    """About a doubtful name, the first time that it is on a card."""
    doubt = scene.known.doubt_shown(thing)
    if doubt and not scene.known.sources(asked := Fact("asked", thing, doubt.value)):
        scene.learn(spans, asked)
        scene.doubts.append(Doubt(spans, "spelling", thing, tuple(doubt.of.split("|"))))


def note_mention(scene: Scene, found: Found) -> None:
    span, things = name_span(scene, found), scene.things.get(found, [])
    spelt = scene.spellings.get(found, "")
    is_as_written = spelt == scene.take.text[slice(*span)] or (
        scene.take.text.islower() and not scene.is_spoken
    )
    kind = {"surname": "name", "narrator": "relation", "spot": "other"}.get(found.kind, found.kind)
    thing = things[0] if len(things) == 1 else ""
    scene.mentions.append(
        Mention((span,), kind, thing, "" if is_as_written else spelt, found.shown >= LIKELY)
    )


def respell(
    scene: Scene, spans: tuple[Span, ...], thing: str, old: str, right: str, is_sure: bool = True
) -> None:
    """Everywhere. `old` is all or part of one of the thing's names."""
    known, was = scene.known, scene.known.shown(thing).split()
    _respell_one(scene, spans, thing, old, right, is_sure)
    surname = known.shown(thing).split()[-1]
    if is_sure and was[1:] and surname in right.split() and not known.is_place(thing):
        for other in scene.fields().person_ids:  # "Percy and Edna Rosson" were misheard as one
            if other != thing and known.doubts(other) and known.shown(other).split()[1:][-1:] == was[-1:]:
                _respell_one(scene, spans, other, was[-1], surname, is_sure)
    scene.mended = thing if old != right else scene.mended


def _respell_one(
    scene: Scene, spans: tuple[Span, ...], thing: str, old: str, right: str, is_sure: bool
) -> None:
    """To spell one word does not vouch for a strange one beside it."""
    known = scene.known
    doubts = known.doubts(thing)
    scene.learn(spans, *respelling(thing, old, right, scene.take.at))
    if is_sure and doubts:
        scene.learn(spans, Fact("sure", thing, right, scene.take.at))
        for doubt in doubts:
            words = known.respelt(doubt.value, thing).split()
            if set(right.split()) & set(words) and not any(_is_strange(scene, thing, word) for word in words):
                scene.learn(spans, Fact("sure", thing, doubt.value, scene.take.at))
    say_back(scene, thing)


def _is_strange(scene: Scene, thing: str, word: str) -> bool:
    if word in scene.known.words_confirmed(thing):
        return False
    if scene.known.is_place(thing):
        return not (is_ordinary(key_of(word)) or gazetteer.look_up(word))
    return len(key_of(word)) > 1 and not is_familiar_word(word, scene.familiar)


def join_namesake(scene: Scene, thing: str) -> None:
    """She chose or gave the spelling of someone, or somewhere, that memory already has."""
    known, name = scene.known, scene.known.shown(thing)
    if known.is_place(thing):
        others = [place_id(name)] if known.is_place(place_id(name)) else []
    else:
        held = [(roles.describe(f"my {fact.value}"), fact.of) for fact in known.about(thing, "role")]
        others = known.subjects(known.under("name word", key_of(name).split()[-1]))
        others = [p for p in others if p != thing and identity.fits(name, known.names(p))]
        others = [p for p in others if all(identity.could_be(known, p, d, owner) for d, owner in held)]
    if len(others) == 1 and known.chief(others[0]) != thing:
        scene.learn((scene.span(scene.tagged.new),), Fact("same", thing, others[0]))


def say_back(scene: Scene, thing: str) -> None:
    scene.messages.append(f"{'Place' if scene.known.is_place(thing) else 'Name'}: {scene.known.shown(thing)}")
