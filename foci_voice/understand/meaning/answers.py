"""A take that answers the card's question."""

from msgspec.structs import replace

from foci_voice.cards.reading import Clause, Fact
from foci_voice.understand import roles
from foci_voice.understand.meaning import lost_name, naming, respelling
from foci_voice.understand.meaning.clauses import ANSWERS
from foci_voice.understand.meaning.scene import TOLD, Command, Scene
from foci_voice.understand.names.answers import Choice, hear_choice
from foci_voice.understand.summing.lessons import RETRACTED
from foci_voice.understand.summing.questions import ANSWERED, Asking

SURELY_AN_ANSWER = 0.8
MOST_NUMBERS = 9
LONGEST_ANSWER = 8  # words


def answer(scene: Scene, asking: Asking | None) -> bool:
    """Whether the take was an answer and nothing else."""
    spans, is_short = (scene.span(scene.tagged.new),), len(scene.tagged.new) <= LONGEST_ANSWER
    choices = (asking.question.choices or list(asking.doubt.choices)) if asking else []
    if asking and (choice := _choice(scene, choices)) is not None:
        scene.learn(spans, Fact(ANSWERED, asking.key))
        _choose(scene, asking, None if choice == "none" else choice)
    elif (
        is_short and hear_choice(replace(scene.take, recording=None), ["?"] * MOST_NUMBERS, None) is not None
    ):
        scene.messages.append(
            "That is not one of the choices."
            if asking
            else "There is no question to answer, so nothing has changed."
        )
    elif not (asking and asking.doubt.kind == "unnamed" and is_short and _name(scene, asking)):
        return False
    scene.clauses = [Clause(spans, "answer")]
    return True


def _choice(scene: Scene, choices: list[str]) -> Choice | None:
    """By number or by name; or else a yes or a no in her own words."""
    new = scene.tagged.new
    if not choices:
        return None
    heard = hear_choice(scene.take, choices, scene.ear) if len(new) <= LONGEST_ANSWER else None
    if heard is None and scene.tagged.chance(("yes",), new) > SURELY_AN_ANSWER:
        return 0
    return "none" if heard is None and scene.tagged.chance(("no",), new) > SURELY_AN_ANSWER else heard


def _choose(scene: Scene, asking: Asking, choice: int | None) -> None:
    doubt, known, spans = asking.doubt, scene.known, (scene.span(scene.tagged.new),)
    thing = known.chief(doubt.thing)
    if doubt.kind == "private":
        scene.commands += [] if choice == 0 else [Command("restore", asking.take)]
        scene.messages += ["It stays out of the book."] * (choice == 0)
    elif doubt.kind == "which person" and choice is not None:
        person = doubt.choices[choice]
        scene.claim(spans, "people", "chosen", person, instead_of=thing)
        scene.learn(spans, *[Fact(RETRACTED, thing)] * bool(thing))
        scene.learn(spans, *[replace(doubt.implies, subject=person)] if doubt.implies else [])
        naming.say_back(scene, person)
    elif doubt.kind == "guess" and doubt.implies and choice is not None:
        scene.learn(spans, replace(doubt.implies, subject=thing))
        naming.say_back(scene, thing)
    elif doubt.kind == "guess" and doubt.implies:
        scene.claim(spans, "people", "not_in_it", thing, action="remove")
        scene.learn(spans, Fact("refused", thing, roles.split_noun(doubt.implies.value)[1]))
        scene.messages.append(f"{known.shown(thing)} is off the card")
    elif doubt.kind == "which person":
        scene.messages.append("Tell me who it is, if you know.")
    elif doubt.kind == "spelt name" and choice is not None:
        meaning, _, name = doubt.choices[choice].partition("|")
        lost_name.place_it(scene, spans, name, meaning)
    elif doubt.kind == "spelt name":
        scene.messages.append("Nothing has changed.")
    elif choice is None:
        parts = (part for refused in doubt.choices for part in _differing(refused, doubt.choices))
        scene.learn(spans, *(Fact("refused", thing, part, scene.take.at) for part in parts))
        respelling.doubt_again(scene, spans, thing, ())
    else:
        naming.respell(scene, spans, thing, known.shown(thing), doubt.choices[choice])
        naming.join_namesake(scene, thing)


def _differing(name: str, choices: tuple[str, ...]) -> list[str]:
    """The whole name, and the words of it that are not in every choice."""
    return [name, *(word for word in name.split() if any(word not in other.split() for other in choices))]


def _name(scene: Scene, asking: Asking) -> bool:
    """ "Hazel", or "Her name was Hazel", when asked what a sister is called."""
    names = scene.found(["name", "place"], (*TOLD, "fix", *ANSWERS))
    rest = [i for i in scene.tagged.new if not any(i in found.words for found in names)]
    if len(names) != 1 or not {scene.words[index].key for index in rest} <= roles.listed("around a name"):
        return False
    said = naming.as_written(scene, names[0])
    if names[0].kind == "place" and lost_name.is_a_town(said):
        return False  # she has passed over the question, to say where it was
    names[0].kind, person, spans = "name", asking.doubt.thing, scene.spans(names[0])
    naming.learn_name(scene, spans, "name", person, naming.spelling_of(scene, names[0], True))
    naming.ask_once(scene, spans, person)
    naming.join_namesake(scene, person)
    naming.say_back(scene, person)
    scene.mended = person
    return True
