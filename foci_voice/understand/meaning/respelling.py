"""Mending how a name is spelt: by saying it again, by spelling it, or by choosing. And renaming."""

import re

from foci_voice.cards.heard import Span
from foci_voice.cards.reading import Doubt, Fact
from foci_voice.understand import gazetteer, identity, roles
from foci_voice.understand.knowledge import ALIKE, name_keys, place_id, sex_of
from foci_voice.understand.meaning import naming
from foci_voice.understand.meaning.people import Cast
from foci_voice.understand.meaning.scene import Scene
from foci_voice.understand.names.sounds import likeness, sound_the_same
from foci_voice.understand.names.spelling import LIKE_SPELT, find_spelling, respelt_by_hint
from foci_voice.understand.summing.questions import Asking
from foci_voice.understand.tagger.tagging import Found
from foci_voice.understand.text.datafiles import entries
from foci_voice.understand.text.dictionary import is_function_word, is_given_name, is_ordinary
from foci_voice.understand.text.words import key_of

MISHEARD = 0.62  # alike enough in sound for a doubtful name to be a mishearing of another
FAINTLY_ALIKE = 0.45  # and for a name that she has just been asked about
SPELT = 0.6  # and for any name to be the one that she is spelling
MOST_REFUSED = 2  # spellings; after that, more choices are seldom right, and she is asked to spell it
WITH_A_LETTER = re.compile(r"with an? [A-Z]")
LONGEST_PART = 3  # words of a name that may be one word misheard
LONG_NAME = 7  # letters
LEADS_TO_LETTERS = ("spelt", "spelled", "spell", "spelling", "is", "its", "thats", "it", "be", "goes")
LETTERS_LOST = "I could not make out the letters, so nothing has changed. Please spell it again."


def part_like(name: str, said: str) -> tuple[float, str]:
    """How like `said` the closest run of a name's words is, and that run: "Mary Kurtin" for "Kearton"."""
    words = name.split()
    runs = {
        " ".join(words[start : start + n]) for start in range(len(words)) for n in range(1, LONGEST_PART + 1)
    }
    return max((likeness(run, said), run) for run in {name, *runs})


def _called(scene: Scene, thing: str) -> list[str]:
    """Its names; or "Niece", if that is all that the card has."""
    return scene.known.names(thing) or [scene.known.shown(thing)]


def closest(scene: Scene, said: str, things: list[str], enough: float) -> str | None:
    names = ((_meant_by(name, said), thing) for thing in things for name in _called(scene, thing))
    alike, thing = max(names, key=lambda pair: pair[0], default=(0, None))
    return thing if alike >= enough else None


def _meant_by(name: str, said: str) -> float:
    """A family shares its surname, so "Carol Hale" means Carol Bruns sooner than Gary Hale."""
    alike, (ours, theirs) = part_like(name, said)[0], (name_keys(one)[1] for one in (name, said))
    if len(ours) < 2 or len(ours) != len(theirs):
        return alike
    return (alike + 2 * likeness(ours[0], theirs[0])) / 3


def means_the_spelling(scene: Scene, found: Found, thing: str) -> bool:
    """Whether a correction that sounds like what is there is about its spelling; if so, it is carried out."""
    known, said, spans = scene.known, naming.as_written(scene, found), scene.spans(found)
    if not known.names(thing) or thing in known.narrators:
        return False
    alike, old = max(part_like(name, said) for name in known.names(thing))
    is_its_own = scene.is_spoken and not _is_on_other_cards(scene, thing)
    enough = MISHEARD if known.doubts(thing) else ALIKE if is_its_own else 1
    is_fuller = len(said.split()) > len(old.split()) and key_of(old) in key_of(said).split()
    if (
        is_fuller
        or (alike < enough and not sound_the_same(old, said))
        or (old == said and not scene.is_spoken)
    ):
        return False
    if old == said and (_is_too_long(scene, thing, said) or _is_its_other_name(scene, thing, said)):
        _show_as(scene, spans, thing, said)
        return True
    if _was_spelt(scene, thing, old) and sound_the_same(old, said):
        naming.say_back(scene, thing)
        return True
    refused = {fact.value for fact in known.about(thing, "refused")}
    has_refused_enough, refused = len(refused) >= MOST_REFUSED, refused | {old}
    heard = naming.spelling_of(scene, found, matters=True)
    is_new = heard.choices[0] not in refused
    if refused.intersection(heard.choices[: 1 if heard.is_sure else None]):
        heard = naming.hear(scene, found, refused=refused)
    if heard.choices and _is_another(scene, heard.choices[0], thing):
        return False
    scene.learn(spans, Fact("refused", thing, old, scene.take.at))
    if is_new and heard.choices:  # otherwise the card stays as it is until she chooses
        naming.respell(scene, spans, thing, old, heard.choices[0], heard.is_sure)
        old = heard.choices[0]
        if not heard.is_sure:
            scene.learn(spans, Fact("doubtful", thing, known.shown(thing), known.shown(thing)))
    if not heard.is_sure and has_refused_enough:
        doubt_again(scene, spans, thing, (known.shown(thing),) * is_new)
    elif not heard.is_sure:
        old = part_like(known.shown(thing), old)[1]
        whole = (known.shown(thing).replace(old, one) for one in heard.choices)
        doubt_again(scene, spans, thing, tuple(dict.fromkeys(whole)))
    return True


def _is_its_other_name(scene: Scene, thing: str, said: str) -> bool:
    """The card has "Rick", and she wants the "Ricky" that she also calls him."""
    return said in scene.known.names(thing) and not set(said.split()) <= set(scene.known.shown(thing).split())


def _show_as(scene: Scene, spans: tuple[Span, ...], thing: str, name: str) -> None:
    scene.learn(spans, Fact("called", thing, name, scene.take.at))
    scene.mended = thing
    naming.say_back(scene, thing)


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
    return is_settled or (shown.startswith(said) and all(is_given_name(k) or is_ordinary(k) for k in rest))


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


def mark_spelling(scene: Scene) -> None:
    """Spelt letters are never story, whatever the model made of them; nor is a short take that has them."""
    for end in (found.words.stop for found in scene.found(["name", "place"])):
        if WITH_A_LETTER.fullmatch(" ".join(word.text for word in scene.said(range(end, end + 3)))):
            scene.repurpose(range(end, end + 3), "spell")
    near = [scene.known.shown(thing) for thing in (*scene.record.person_ids, *scene.record.place_ids)]
    scene.spelling = find_spelling(scene.take, near, scene.familiar, scene.ear)
    if scene.spelling:
        start, end = scene.spelling.span
        letters = [i for i in scene.tagged.new if start <= scene.words[i].span[0] < end]
        is_all = scene.record.takes and len(scene.tagged.new) - len(letters) <= 7
        words = scene.tagged.new if is_all or not letters else range(letters[0], letters[-1] + 1)
        lead = scene.keys(range(words.start, letters[0]))[-1:] if letters else []
        is_announced = any(likeness(word, "spelt") >= LIKE_SPELT for word in lead)
        if not (is_all and scene.runs("fix") and not scene.runs("story")) or not letters or is_announced:
            scene.repurpose(words, "spell")
        elif letters:
            scene.repurpose(range(letters[0], letters[-1] + 1), "spell")
        scene.tagged.mentions[:] = [
            found
            for found in scene.tagged.mentions
            if found.words.start not in letters and not (is_announced and found.words.stop == letters[0])
        ]


def follow_spelling(scene: Scene, asking: Asking | None) -> None:
    """It changes one name: the one most like the letters, or that she names or was asked about."""
    runs = scene.runs("spell")
    if not runs:
        return
    known, fields, spans = scene.known, scene.fields(), (scene.span(runs[-1]),)
    in_story = [value.thing for value in scene.values() if value.thing and value.kind in ("name", "place")]
    things = list(dict.fromkeys([*fields.person_ids, *fields.place_ids, *map(known.chief, in_story)]))
    spoken = [f for f in scene.tagged.mentions if f.kind in ("name", "place", "surname") and scene.is_new(f)]
    named = [naming.as_written(scene, found) for found in spoken if found.words.start < runs[-1].stop][-1:]
    asked = known.chief(asking.doubt.thing) if asking else ""
    options = []
    for thing, name in [(one, name) for one in things for name in known.names(one)]:
        if scene.spelling:
            right = scene.spelling.name
            alike, old = max([part_like(name, right), *_as_first_heard(scene, thing, name, right)])
            right = _with_first_letter(scene, old, right)
            old, right = _with_stray_words(name, old), _divided_like(old, right, known.is_place(thing))
        else:
            old = part_like(name, named[0])[1] if named else name.split()[0]
            alike, right = SPELT, respelt_by_hint(old, scene.text(runs[-1])) or ""
        merit = max((part_like(name, said)[0] for said in named), default=alike) + alike
        merit += 0.3 * (thing == asked) + 0.1 * bool(known.doubts(thing))
        enough = FAINTLY_ALIKE if thing == asked and scene.spelling else MISHEARD
        options += [(merit, thing, old, right)] if right and merit >= 2 * enough else []
    meant = [min(one.split(), key=len) for one in named] + ([max(options)[2]] if options else [])
    if scene.spelling and _is_a_fragment(scene.spelling.letters, meant):
        scene.messages.append(LETTERS_LOST)
    elif options:
        _, thing, old, right = max(options)
        scene.messages += [f"I heard {'-'.join(scene.spelling.letters)}"] if scene.spelling else []
        if old == right and _is_its_other_name(scene, thing, right) and not scene.runs("story"):
            _show_as(scene, spans, thing, right)
        else:
            naming.respell(scene, spans, thing, old, right)
    elif scene.spelling:
        scene.messages.append(
            f"I heard {'-'.join(scene.spelling.letters)}, but no name here is like it. Nothing has changed."
        )
    elif scene.runs("story") and scene.tagged.chance(("spell",), runs[-1]) < 0.9:
        scene.repurpose(runs[-1], "story")
    elif not scene.runs("story"):
        scene.messages.append(LETTERS_LOST)


def _as_first_heard(scene: Scene, thing: str, name: str, right: str) -> list[tuple[float, str]]:
    """A spelling that came out garbled is like nothing, so the next try is compared with what it replaced."""
    spelt = (fact for fact in scene.known.about(thing, "spelt") if fact.value in name.split())
    return [(likeness(fact.of.partition("|")[2], right), fact.value) for fact in spelt]


def _with_first_letter(scene: Scene, old: str, right: str) -> str:
    """Whisper runs it into the word before, so that "is spelt S-T-I…" comes as "spell test T-I…"."""
    assert scene.spelling
    before = key_of(scene.take.text[: scene.spelling.span[0]]).split()[-1:]
    is_garbled = before and before[0] not in LEADS_TO_LETTERS and likeness(before[0], old) < SPELT
    whole = old[0] + right.lower()
    starts_late = old[1:2].lower() == right[0].lower() != old[0].lower()
    is_lost = starts_late and likeness(whole, old) > likeness(right, old)
    if not (is_garbled and is_lost) or whole == old:
        return right
    return right if is_given_name(key_of(right)) or gazetteer.look_up(right) else whole


def _is_a_fragment(letters: str, names: list[str]) -> bool:
    """Whisper took most of the letters for words: "Kerrison is spelt Kay, he, R, R, I, as-o"."""
    is_short = any(sum(map(str.isalpha, name)) >= max(2 * len(letters), LONG_NAME) for name in names)
    return is_short and not is_given_name(letters.lower())


def _with_stray_words(name: str, part: str) -> str:
    """All of "Has stanced it" stood for Stansted, but "the Isle of Skye" has words that belong."""
    rest = key_of(name.replace(part, " ", 1)).split()
    is_garbled = name.split()[-1].islower() and all(map(is_function_word, rest))
    return name if is_garbled else part


def _divided_like(old: str, spelt: str, is_place: bool) -> str:
    """She spells "Buckroe Beach" or "Ann Platt" without saying where the space is."""
    first, _, last = old.rpartition(" ")
    is_a_word = key_of(last) in entries("words.txt", "ends a place's name") if is_place else last.istitle()
    start = spelt[: -len(last)]
    has_it = first and " " not in spelt and spelt.lower().endswith(last.lower()) and len(start) > 1
    return f"{start} {last}" if has_it and is_a_word else spelt


def follow_renaming(cast: Cast) -> None:
    """ "From now on call him Grandad Joe": "him" is the first man in the picture."""
    scene, known = cast.scene, cast.known
    for run in scene.runs("rename"):
        said = [found for found in scene.tagged.mentions if found.words.start in run]
        new = next((found for found in reversed(said) if found.kind in ("wanted", "name")), None)
        name = naming.spelling_of(scene, new, matters=True).choices[0] if new else ""
        subjects = [cast.identify(cast.figure[f]) for f in said if f in cast.figure and f is not new]
        subjects += [[place_id(naming.as_written(scene, f))] for f in said if f.kind == "place"]
        sex = next(filter(None, map(roles.table("pronouns").get, scene.keys(run))), None) or sex_of(name)
        near = [*scene.fields().person_ids, *(scene.previous.person_ids if scene.previous else [])]
        near = [p for p in near if p not in known.narrators and roles.sexes_agree(known.sex(p), sex)]
        things = [thing for thing in next(filter(None, subjects), near[:1]) if known.shown(thing)]
        if key_of(name) and len(things) == 1:
            _show_as(scene, (scene.span(run),), things[0], name)
        else:
            scene.messages.append("I could not tell whom to rename, so nothing has changed.")
