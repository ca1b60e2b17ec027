"""Mending how a name is spelt by saying it again."""

from foci_voice.cards.heard import Span
from foci_voice.cards.reading import Doubt, Fact
from foci_voice.understand import identity
from foci_voice.understand.knowledge import ALIKE, place_id
from foci_voice.understand.meaning import naming
from foci_voice.understand.meaning.alike import MISHEARD, part_like
from foci_voice.understand.meaning.renaming import is_its_other_name, show_as
from foci_voice.understand.meaning.scene import Scene
from foci_voice.understand.names import lexicon
from foci_voice.understand.names.candidates import is_familiar_word, other_spellings
from foci_voice.understand.names.hearing import NameHeard
from foci_voice.understand.names.letters import bare
from foci_voice.understand.names.sounds import likeness, sound_the_same
from foci_voice.understand.tagger.tagging import Found
from foci_voice.understand.text.dictionary import is_given_name, is_ordinary
from foci_voice.understand.text.words import key_of

FAINTLY_ALIKE = 0.4
MOST_REFUSED = 2  # spellings; after that, more choices are seldom right, and she is asked to spell it


def means_the_spelling(scene: Scene, found: Found, thing: str, is_whole: bool = False) -> bool:
    """Whether a correction that sounds like what is there is about its spelling; if so, it is carried out.

    `is_whole` if her words stand for all of the name, and not only for the part that they are like.
    """
    known, said, spans = scene.known, naming.as_written(scene, found), scene.spans(found)
    if not known.names(thing) or thing in known.narrators:
        return False
    alike, old = max(part_like(name, said) for name in known.names(thing))
    is_heard_as_it = (
        scene.is_spoken and old != said and naming.spelling_of(scene, found, matters=True).choices[0] == old
    )
    if not _is_alike_enough(scene, thing, old, said, max(alike, ALIKE * is_heard_as_it)):
        return False
    is_shorter = is_whole and said != known.shown(thing)
    if old == said and (
        is_shorter or _is_too_long(scene, thing, said) or is_its_other_name(scene, thing, said)
    ):
        show_as(scene, spans, thing, said)
        return True
    if bare(old) == bare(said) and " " in said and " " not in old:  # "Stonycreek"
        naming.respell(scene, spans, thing, old, said)
        return True
    if _was_spelt(scene, thing, old) and sound_the_same(old, said):
        naming.say_back(scene, thing)
        return True
    old = known.shown(thing) if is_whole and (old in known.shown(thing) or known.doubts(thing)) else old
    refused = {fact.value for fact in known.about(thing, "refused")}
    heard = _heard_anew(scene, found, thing, old, refused | {old})
    if heard.choices and _is_another(scene, heard.choices[0], thing):
        return False
    scene.learn(spans, Fact("refused", thing, old, scene.take.at))
    _replace(scene, spans, thing, old, heard, may_offer=len(refused) < MOST_REFUSED)
    return True


def _is_alike_enough(scene: Scene, thing: str, old: str, said: str, alike: float) -> bool:
    is_its_own = scene.is_spoken and not _is_on_other_cards(scene, thing)
    enough = MISHEARD if scene.known.doubts(thing) else ALIKE if is_its_own else 1
    is_fuller = len(said.split()) > len(old.split()) and key_of(old) in key_of(said).split()
    return (
        not is_fuller and (alike >= enough or sound_the_same(old, said)) and (old != said or scene.is_spoken)
    )


def _heard_anew(scene: Scene, found: Found, thing: str, old: str, refused: set[str]) -> NameHeard:
    """The spellings that are left."""
    heard = naming.spelling_of(scene, found, matters=True)
    if refused.intersection(heard.choices[: 1 if heard.is_sure else None]):
        heard = naming.hear(scene, found, refused=refused)
    kept = dict.fromkeys(_with_better_words(scene, thing, old, name) for name in heard.choices)
    choices = tuple(name for name in kept if name not in refused and not _is_garbled(name, old))
    return NameHeard(choices, heard.is_sure and choices[:1] == heard.choices[:1])


def _is_garbled(new: str, old: str) -> bool:
    """ "Blood when buffed in" is no better than "Blodwyn Buffden", and is harder to mend by spelling."""
    is_in_use = all(word[0].isupper() and lexicon.zipf(key_of(word)) for word in new.split())
    return len(new.split()) != len(old.split()) and not is_in_use and likeness(new, old) >= ALIKE


def _with_better_words(scene: Scene, thing: str, old: str, new: str) -> str:
    """To mend her surname she says "Blodwen Bufton" again, and Whisper may now get "Blodwen" wrong."""
    was, now, spelt = old.split(), new.split(), scene.known.words_confirmed(thing)
    if len(was) != len(now) or len(was) < 2:
        return new
    is_one_change = sum(ours != theirs for ours, theirs in zip(was, now, strict=True)) == 1

    def better(ours: str, theirs: str) -> str:
        was_listed, is_listed = (is_familiar_word(word, scene.familiar) for word in (ours, theirs))
        alike, is_better = likeness(ours, theirs), was_listed and not is_listed and not is_one_change
        stands = (ours in spelt and alike >= (MISHEARD if is_listed else FAINTLY_ALIKE)) or (
            is_better and alike >= MISHEARD
        )
        return ours if stands else theirs

    return " ".join(map(better, was, now))


def _replace(
    scene: Scene, spans: tuple[Span, ...], thing: str, old: str, heard: NameHeard, may_offer: bool
) -> None:
    """What is there is wrong, so the likeliest other spelling takes its place while she is asked."""
    known = scene.known
    if not heard.choices:
        doubt_again(scene, spans, thing, ())
        return
    naming.respell(scene, spans, thing, old, heard.choices[0], heard.is_sure)
    if not heard.is_sure:
        shown = known.shown(thing)
        scene.learn(spans, Fact("doubtful", thing, shown, shown))
        part = part_like(shown, heard.choices[0])[1]
        others = (shown.replace(part, one) for one in heard.choices[1:] if may_offer)
        doubt_again(scene, spans, thing, tuple(dict.fromkeys([shown, *others])))


def _was_spelt(scene: Scene, thing: str, name: str) -> bool:
    """In an earlier take, about another photo. To say it again is not to doubt it."""
    spelt = (fact for fact in scene.known.about(thing, "spelt") if fact.value == name)
    return any(scene.memory.sources(fact) and fact not in scene.record.facts for fact in spelt)


def _is_too_long(scene: Scene, thing: str, said: str) -> bool:
    """ "It should be Kathleen", of "Kathleen Kitty": a lost comma has joined another word to her name."""
    known, shown = scene.known, scene.known.shown(thing)
    if known.is_place(thing) or not (shown.startswith(f"{said} ") or shown.endswith(f" {said}")):
        return False
    is_settled = " " in said or any(fact.value == said for fact in known.about(thing, "spelt"))
    rest = key_of(shown.removeprefix(f"{said} ")).split()
    is_plain = is_given_name(key_of(said)) and not other_spellings(said) and bool(known.doubts(thing))
    is_run_on = is_plain or all(is_given_name(key) or is_ordinary(key) for key in rest)
    return is_settled or (shown.startswith(said) and is_run_on)


def _is_on_other_cards(scene: Scene, thing: str) -> bool:
    facts = [*scene.known.about(thing, "name"), *scene.known.about(thing, "place")]
    return any(scene.memory.sources(fact) > (fact in scene.record.facts) for fact in facts)


def _is_another(scene: Scene, name: str, thing: str) -> bool:
    """Someone, or somewhere, that memory already has."""
    known = scene.known
    others = [place_id(name)] if known.is_place(thing) else identity.by_name(known, name)
    return any(known.names(other) and known.chief(other) != known.chief(thing) for other in others)


def doubt_again(scene: Scene, spans: tuple[Span, ...], thing: str, choices: tuple[str, ...]) -> None:
    """Offer other spellings, or with none, ask her to spell it."""
    scene.learn(spans, *(Fact("asked", thing, doubt.value) for doubt in scene.known.doubts(thing)))
    scene.doubts.append(Doubt(spans, "spelling" if choices else "spell it", thing, choices))
