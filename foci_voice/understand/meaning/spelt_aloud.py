"""Mending a name by spelling it."""

import re

from foci_voice.cards.heard import Span
from foci_voice.cards.reading import Fact
from foci_voice.understand import gazetteer
from foci_voice.understand.knowledge import ALIKE
from foci_voice.understand.meaning import lost_name, naming
from foci_voice.understand.meaning.alike import MISHEARD, called, meant_by, part_like
from foci_voice.understand.meaning.renaming import is_its_other_name, respell_relation, show_as
from foci_voice.understand.meaning.scene import Scene
from foci_voice.understand.names.answers import NUMBERS
from foci_voice.understand.names.candidates import common_names, is_title, properly_cased
from foci_voice.understand.names.dividing import divisions, in_so_many_words, with_the_rest
from foci_voice.understand.names.letters import bare
from foci_voice.understand.names.sounds import likeness
from foci_voice.understand.names.spelling import LIKE_SPELT, Spelling, find_spelling, respelt_by_hint
from foci_voice.understand.summing.questions import Asking
from foci_voice.understand.text.dictionary import is_function_word, is_given_name
from foci_voice.understand.text.words import key_of

SPELT = 0.62  # how like a name any hint, such as "with a K", is taken to be
# What each adds to a name's likeness to the letters.
WORTH = {"just corrected": 0.25, "asked about": 0.07, "doubtful": 0.1, "so already": -0.3}
WITH_A_LETTER = re.compile(r"with an? [A-Z]")
GARBLED = re.compile(r"(\S+ ){1,4}(is spel(t|led)\b.*|spel+t?\w*(?=(.*\b[b-z]\b){2}).*)")
MOST_OTHER_WORDS = 7  # in a take that is nothing but a spelling
SURELY = 0.9
NEARLY_AS_LIKE = 0.12
HER_OWN = 0.8  # how like her own name, which was typed, letters must be to change it
HOW_MANY_WORDS = re.compile(
    r"(?:\S+ ){0,4}(?:is|its|thats|be) (?:all |just )?(?P<count>one|two|three) words?(?: not \w+)?"
)
LONG_NAME = 7  # letters
LETTERS_LOST = "I could not make out the letters, so nothing has changed. Please spell it again."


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
        is_all = scene.record.takes and len(scene.tagged.new) - len(letters) <= MOST_OTHER_WORDS
        words = scene.tagged.new if is_all or not letters else range(letters[0], letters[-1] + 1)
        lead = scene.keys(range(words.start, letters[0]))[-1:] if letters else []
        is_announced = any(likeness(word, "spelt") >= LIKE_SPELT for word in lead)
        is_new = all(part_like(name, scene.spelling.name)[0] < ALIKE for name in near if name)
        is_a_fix = scene.runs("fix") and not scene.runs("story") and not scene.spelling.said and is_new
        if not (is_all and is_a_fix) or not letters or is_announced:
            scene.repurpose(words, "spell")
        elif letters:
            scene.repurpose(range(letters[0], letters[-1] + 1), "spell")
        scene.tagged.mentions[:] = [
            found
            for found in scene.tagged.mentions
            if found.words.start not in letters and not (is_announced and found.words.stop == letters[0])
        ]
    elif near and ((scene.is_spoken and _is_a_garbled_spelling(scene)) or _words_wanted(scene)):
        scene.repurpose(scene.tagged.new, "spell")


def _is_a_garbled_spelling(scene: Scene) -> bool:
    """ "Olwen is spelt oh, all, tableau, Ian"."""
    keys = scene.keys(scene.tagged.new)
    is_short = sum(len(key) > 1 for key in keys) <= MOST_OTHER_WORDS + 2
    may_be = scene.tagged.chance(("story",), scene.tagged.new) < SURELY  # not "It is spelt the Welsh way"
    return is_short and may_be and bool(GARBLED.fullmatch(" ".join(keys)))


def _words_wanted(scene: Scene) -> int:
    """2 for "It's two words"; 0 for a take that says no such thing."""
    found = HOW_MANY_WORDS.fullmatch(" ".join(scene.keys(scene.tagged.new)))
    may_be = scene.tagged.chance(("story",), scene.tagged.new) < SURELY
    return NUMBERS.index(found["count"]) + 1 if found and may_be else 0


def follow_spelling(scene: Scene, asking: Asking | None) -> None:
    """It changes one name: the one most like the letters, or that she names or was asked about."""
    runs = scene.runs("spell")
    if not runs:
        return
    spans, spelling = (scene.span(runs[-1]),), scene.spelling
    spoken = [f for f in scene.tagged.mentions if f.kind in ("name", "place", "surname") and scene.is_new(f)]
    named = [naming.as_written(scene, found) for found in spoken if found.words.start < runs[-1].stop][-1:]
    named = [spelling.said] if spelling and spelling.said else named
    asked = scene.known.chief(asking.doubt.thing) if asking else ""
    options = _options(scene, runs[-1], named, asked)
    meant = [min(one.split(), key=len) for one in named] or [old for _, _, old, _ in sorted(options)[-1:]]
    if spelling and _is_a_fragment(spelling.letters, meant, bool(named)):
        scene.messages.append(LETTERS_LOST)
    elif options:
        scene.messages += [f"I heard {'-'.join(spelling.letters)}"] if spelling else []
        _respell(scene, spans, *max(options)[1:])
    elif spelling:
        lost_name.find_its_place(scene, spans, spelling, asked)
    elif scene.runs("story") and scene.tagged.chance(("spell",), runs[-1]) < SURELY:
        scene.repurpose(runs[-1], "story")
    elif not scene.runs("story"):
        scene.messages.append(LETTERS_LOST)


def _respell(scene: Scene, spans: tuple[Span, ...], thing: str, old: str, right: str) -> None:
    was_doubtful, said = bool(scene.known.doubts(thing)), scene.spelling.said if scene.spelling else ""
    if not scene.known.names(thing):
        respell_relation(scene, spans, thing, old, right)
    elif old == right and is_its_other_name(scene, thing, right) and not scene.runs("story"):
        show_as(scene, spans, thing, right)
    elif was_doubtful and (whole := with_the_rest(old, right, said)):
        naming.respell(scene, spans, thing, old, whole, is_sure=False)
        scene.learn(spans, Fact("sure", thing, right, scene.take.at))
    else:
        naming.respell(scene, spans, thing, old, right)
        if was_doubtful and old != right:
            naming.join_namesake(scene, thing)


def _options(scene: Scene, run: range, named: list[str], asked: str) -> list[tuple[float, str, str, str]]:
    """For each name that she may mean: the case for it, its thing, the words that change, and into what."""
    known, fields, in_hand = scene.known, scene.fields(), _just_corrected(scene)
    in_story = [value.thing for value in scene.values() if value.thing and value.kind in ("name", "place")]
    things = dict.fromkeys([*fields.person_ids, *fields.place_ids, *map(known.chief, in_story)])
    options = []
    for thing, name in ((one, name) for one in things for name in called(scene, one) if name):
        if scene.spelling:
            alike, old, right = _by_letters(scene, scene.spelling, thing, name)
        elif count := _words_wanted(scene):
            is_meant = thing in in_hand or known.doubts(thing) or part_like(name, "".join(named))[0] >= ALIKE
            alike, old = SPELT * bool(is_meant), part_like(name, named[0])[1] if named else name
            right = in_so_many_words(old, count, known.is_place(thing)) or ""
        else:
            old = part_like(name, named[0])[1] if named else name.split()[0]
            alike, right = SPELT, respelt_by_hint(old, scene.text(run)) or ""
        alike = (alike + max((part_like(name, said)[0] for said in named), default=alike)) / 2
        signs = {
            "just corrected": thing in in_hand,
            "asked about": thing == asked,
            "doubtful": bool(known.doubts(thing)),
            "so already": old == right and scene.spelling and not known.doubts(thing),
        }
        if thing in known.narrators and alike < HER_OWN:
            continue
        merit = alike + sum(WORTH[sign] for sign, holds in signs.items() if holds)
        options += [(merit, thing, old, right)] if right and merit >= MISHEARD else []
    return options


def _just_corrected(scene: Scene) -> set[str]:
    """Whom, or where, her last take put right or refused a spelling of."""
    reading = scene.record.takes[-1].reading if scene.record.takes else None
    if not reading or not any(clause.purpose in ("fix", "answer", "spell") for clause in reading.clauses):
        return set()
    facts = (lesson.fact for lesson in reading.lessons)
    return {scene.known.chief(f.subject) for f in facts if f.kind in ("refused", "spelt", "doubtful", "sure")}


def _by_letters(scene: Scene, spelling: Spelling, thing: str, name: str) -> tuple[float, str, str]:
    """How like the letters a name is, the words of it that they stand for, and what those become."""
    right, is_doubtful = spelling.name, bool(scene.known.doubts(thing))
    alike, old = max([part_like(name, right), *_as_first_heard(scene, thing, name, right)])
    if bare(old) == bare(right) and not is_doubtful and (other := _spaced_anew(scene, thing, old, spelling)):
        return alike, old, other
    if is_doubtful and alike < ALIKE:
        joined = (word for word in name.split() if with_the_rest(word, right, spelling.said))
        alike, old = next(((ALIKE, word) for word in joined), (alike, old))
    if scene.known.is_place(thing):
        is_all = is_doubtful and gazetteer.look_up(right) and likeness(name, right) > alike - NEARLY_AS_LIKE
        old = name if is_all else _with_stray_words(name, old, is_place=True)
        return alike, old, divisions(right, (old, spelling.said), is_place=True)[0]
    old = _with_stray_words(name, old, is_place=False)
    divided = divisions(right, (old, spelling.said), is_place=False)[0]
    is_a_surname = not name.startswith(old) and not is_title(name.split()[0]) and " " not in spelling.said
    right = right if is_a_surname and " " in divided else divided
    return min(alike, meant_by(old, right)), old, right


def _spaced_anew(scene: Scene, thing: str, name: str, spelling: Spelling) -> str | None:
    """She spells "Zenda Craig" once more, with the same letters, so only its spaces can be wrong."""
    known, first = scene.known, name.split()[0]
    spelt = [fact for fact in known.about(thing, "spelt") if fact in scene.record.facts]
    is_again = spelt or any("-".join(spelling.letters) in take.text for take in scene.record.takes)
    is_a_full_name = (first in common_names(False) and len(spelling.letters) > LONG_NAME) or is_title(first)
    if not is_again or (gazetteer.look_up(name) if known.is_place(thing) else is_a_full_name):
        return None
    tried = {key_of(name), *(fact.of.partition("|")[2] for fact in spelt)}
    ways = divisions(properly_cased(spelling.letters.title()), (), known.is_place(thing))
    return next((way for way in ways if key_of(way) not in tried), None)


def _as_first_heard(scene: Scene, thing: str, name: str, right: str) -> list[tuple[float, str]]:
    """A spelling that came out garbled is like nothing, so the next try is compared with what it replaced."""
    spelt = (fact for fact in scene.known.about(thing, "spelt") if fact.value in name.split())
    return [(likeness(fact.of.partition("|")[2], right), fact.value) for fact in spelt]


def _is_a_fragment(letters: str, names: list[str], is_named: bool) -> bool:
    """Whisper took most of the letters for words: "Kerrison is spelt Kay, he, R, R, I, as-o"."""
    is_short = any(sum(map(str.isalpha, name)) >= max(2 * len(letters), LONG_NAME) for name in names)
    is_cut_off = any(name.upper().startswith(letters) and len(name) - len(letters) > 2 for name in names)
    return (is_cut_off and is_named) or (is_short and not is_given_name(letters.lower()))


def _with_stray_words(name: str, part: str, is_place: bool) -> str:
    """All of "Has stanced it" stood for Stansted, but "the Isle of Skye" has words that belong."""
    rest = key_of(name.replace(part, " ", 1)).split()
    may_be_stray = not is_place and not any(len(key) == 1 or is_given_name(key) for key in rest)
    is_garbled = (name.split()[-1].islower() or may_be_stray) and all(map(is_function_word, rest))
    return name if is_garbled else part
