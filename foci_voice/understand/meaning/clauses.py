"""Commands, standing instructions and fillers; and noting which words are not story."""

import re

from foci_voice.cards.reading import Clause, Fact
from foci_voice.understand.meaning.scene import LIKELY, TOLD, Command, Scene
from foci_voice.understand.names.sounds import is_one_sound_apart, likeness
from foci_voice.understand.tagger.labels import COMMANDS, KIND_NAMES, PURPOSES
from foci_voice.understand.tagger.tagging import Found
from foci_voice.understand.text.dictionary import is_filler, is_function_word, is_ordinary
from foci_voice.understand.text.words import COMMA, FULL_STOP, sentences

# On the printed key card, so they work whatever the model makes of them.
SET_COMMANDS = {
    "next": "next", "back": "back", "skip": "skip", "skip this one": "skip", "undo": "undo", "redo": "redo",
    "rotate": "rotate", "favourite": "favourite", "favorite": "favourite", "i dont know": "unknown",
    "play it back": "play", "print the catalogue": "print", "print the catalog": "print", "help": "help",
    "ive finished": "finish",
}  # fmt: skip
WITH_WORDS = {r"(the )?dedication is\b": "dedication", r"(search for|find)(?=( \S+){1,3}$)": "find"}
NAMING = re.compile(r"\b(call|(re|nick)?name|known|as\b|goes by|instead|from now|every|always)")
ANSWERS = ("yes", "no", "pick")
SURE_OF = {"um": 0.8, "aside": 0.45, "always": 0.6}  # or the words stay in the story
SURE_AFTER_ANOTHER = SURE_OF | {"fix": 0.9}  # or two narrators only remember it differently
ONLY_TELLS = re.compile(r"(this|that|it) (was|is) (?!.*\b(no|not|never|wrong)\b)")
SIGNING_OFF = re.compile(r"(thank you|thanks)( very much| so much| for watching)?")
A_MERE_GUESS = 0.3  # confidence
MAY_BE_A_FIX = 0.25
LONGEST_STUTTER = 4  # words
SAID_TWICE_ON_PURPOSE = ("had", "that", "very", "no", "never", "so", "well", "is", "her", "there")


def settle_purposes(scene: Scene) -> None:
    """A command or an answer is a take by itself, or its last sentence. Anywhere else it is story."""
    new, said = scene.tagged.new, " ".join(scene.keys(scene.tagged.new))
    if command := SET_COMMANDS.get(said) or _misheard_command(said):
        scene.repurpose(new, command)
        return
    if _is_whispers_own(scene, said):
        scene.repurpose(new, "aside")
        scene.messages.append("I could not make that out. Please say it again.")
        return
    for opening, purpose in WITH_WORDS.items():
        if match := re.match(opening, said):
            scene.repurpose(new, purpose)
            scene.tagged.mentions[:] = [f for f in scene.tagged.mentions if not scene.is_new(f)]
            scene.tagged.mentions += [
                Found("wanted", rest) for rest in [new[len(match[0].split()) :]] if rest
            ]
            return
    if len(new) > 1 and said.endswith(" next") and scene.words[new[-2]].pause == FULL_STOP:
        scene.repurpose(new[-1:], "next")
    _keep_what_is_unsure(scene)
    for run in scene.runs(*ANSWERS):
        scene.repurpose(run, "story")  # `answers` has had its turn
    for run in scene.runs("rename"):
        if scene.tagged.chance(("fix",), run) >= MAY_BE_A_FIX:
            scene.repurpose(run, "fix")
        elif not NAMING.search(" ".join(scene.keys(run))):
            scene.repurpose(run, "story")  # it would change every card
    _keep_what_is_told(scene)
    for run in scene.runs(*COMMANDS):
        purpose = max(COMMANDS, key=lambda command: scene.tagged.chance((command,), run))
        is_alone = not scene.runs(*TOLD)
        closes = run.stop == new.stop and scene.words[run.start - 1].pause == FULL_STOP
        is_command = is_alone or (closes and purpose not in ("unknown", "find", "back"))
        is_idle = purpose == "find" and not _wanted(scene, run) and scene.tagged.chance(("find",), run) < 0.8
        scene.repurpose(run, purpose if is_command and not is_idle else "story")


def _is_whispers_own(scene: Scene, said: str) -> bool:
    """For sound that it can make nothing of, Whisper writes what a film's subtitles end with."""
    return bool(SIGNING_OFF.fullmatch(said)) and any(
        time.confidence < A_MERE_GUESS for time in scene.take.times
    )


def _keep_what_is_unsure(scene: Scene) -> None:
    follows_another = _follows_another_narrator(scene)
    for purpose, enough in (SURE_AFTER_ANOTHER if follows_another else SURE_OF).items():
        for run in scene.runs(purpose):
            if scene.tagged.chance((purpose,), run) < enough:
                scene.repurpose(run, "story")
    for run in scene.runs("fix") if follows_another else ():
        if ONLY_TELLS.match(" ".join(scene.keys(run))):
            scene.repurpose(run, "story")


def _wanted(scene: Scene, run: range) -> list[range]:
    return [f.words for f in scene.tagged.mentions if f.words.start in run and f.kind != "narrator"]


def _follows_another_narrator(scene: Scene) -> bool:
    return bool(scene.record.takes) and all(t.narrator != scene.take.narrator for t in scene.record.takes)


def _keep_what_is_told(scene: Scene) -> None:
    """A sentence between two asides, or after a correction in passing, is easily swept up with them."""
    tagged = scene.tagged
    for sentence in (sentence for sentence in sentences(scene.words) if sentence.start in tagged.new):
        purposes = set(tagged.purposes[sentence.start : sentence.stop])
        said = [found for found in tagged.mentions if found.words.start in sentence]
        has_corrected = any(f.words.start < sentence.start for f in scene.found(KIND_NAMES, ["fix"]))
        is_after_a_fix = purposes == {"fix"} and has_corrected and not said and scene.runs("story")
        if (purposes == {"aside"} and any(map(_is_newly_in_view, said))) or (
            is_after_a_fix and tagged.chance(("story",), sentence) > 0.1
        ):
            scene.repurpose(sentence, "story")


def _is_newly_in_view(found: Found) -> bool:
    """Not so someone in the photo who is also in the room."""
    return found.shown > 0.8 and max(found.same.values(), default=0) < LIKELY


def _misheard_command(said: str) -> str | None:
    """ "Skit this one" and "Fint the catalog"; but not "Keep this one"."""
    keys = said.split()
    for phrase, command in SET_COMMANDS.items() if len(keys) == 3 else ():
        is_alike = is_one_sound_apart(said, phrase) and said[0] == phrase[0] == "s"
        if " " in phrase and (
            is_alike or (likeness(said, phrase) >= 0.8 and not all(map(is_ordinary, keys)))
        ):
            return command
    return None


def follow_commands(scene: Scene) -> None:
    for run in scene.runs(*COMMANDS):
        name = scene.tagged.purposes[run.start]
        wanted, words = _wanted(scene, run), ""
        if name == "find":
            words = " ".join(map(scene.text, wanted))
        elif name == "dedication" and wanted:
            words = scene.take.text[scene.span(wanted[0])[0] : scene.words[run[-1]].whole_span[1]].strip()
        scene.commands.append(Command("search" if name == "find" else name, words))
    for run in scene.runs("always"):
        scene.learn((scene.span(run),), Fact("instruction", scene.text(run)))
        scene.messages.append("I have noted that.")


def drop_fillers(scene: Scene) -> None:
    """ "Um", and the first of "with the, with the"."""
    words, new = scene.words, scene.tagged.new
    for run in scene.runs("um"):
        _keep_the_last_try(scene, run)
    for at in (index for index in new if scene.tagged.purposes[index] == "story"):
        word = words[at]
        is_a_name = word.text[0].isupper() and at > new.start and not words[at - 1].pause
        is_set_off = word.pause == COMMA and at > new.start and words[at - 1].pause
        if is_filler(word.key, bool(is_set_off)) and not is_a_name and word.tail != "-" and not word.head:
            scene.repurpose(range(at, at + 1), "um")
        for end in (
            range(at + 1, min(at + LONGEST_STUTTER + 1, new.stop)) if is_function_word(word.key) else ()
        ):
            first = range(at, end)
            again = range(end, 2 * end - at)
            is_kept = scene.tagged.purposes[again.start : again.stop] == ["story"] * len(again)
            if is_kept and scene.keys(first) == scene.keys(again) and _is_a_stutter(scene, first):
                scene.repurpose(first, "um")


def _keep_the_last_try(scene: Scene, run: range) -> None:
    """A false start is said again, so not every try at it can be false."""
    first = scene.words[run.start].key
    if first not in scene.keys(range(run.stop, run.stop + 3)):
        tries = [index for index in run[1:] if scene.words[index].key == first]
        scene.repurpose(range(tries[-1], run.stop) if tries else range(0), "story")


def _is_a_stutter(scene: Scene, first: range) -> bool:
    words = scene.said(first)
    is_meant = len(words) == 1 and (words[0].key in SAID_TWICE_ON_PURPOSE or words[0].key == "it")
    return not is_meant and all(word.pause != FULL_STOP for word in words) and words[-1].tail != "-"


def note_clauses(scene: Scene) -> None:
    scene.clauses = [clause for clause in scene.clauses if clause.purpose not in PURPOSES]
    for purpose in PURPOSES:
        if purpose not in TOLD and (runs := scene.runs(purpose)):
            scene.clauses.append(Clause(tuple(map(scene.span, runs)), purpose))
