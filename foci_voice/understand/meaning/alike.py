"""Which name on the card some misheard words are most like."""

from foci_voice.understand.knowledge import name_keys
from foci_voice.understand.meaning.scene import Scene
from foci_voice.understand.names.sounds import likeness
from foci_voice.understand.text.words import key_of

MISHEARD = 0.62  # alike enough in sound for a doubtful name to be a mishearing of another
LONGEST_PART = 3  # words of a name that may be one word misheard


def part_like(name: str, said: str) -> tuple[float, str]:
    """How like `said` the closest run of a name's words is, and that run: "Mary Kurtin" for "Kearton"."""
    words = name.split()
    runs = {
        " ".join(words[start : start + n]) for start in range(len(words)) for n in range(1, LONGEST_PART + 1)
    }
    return max((likeness(run, said), run) for run in {name, *runs})


def called(scene: Scene, thing: str) -> list[str]:
    """Its names; or "Niece", if that is all that the card has."""
    return scene.known.names(thing) or [scene.known.shown(thing)]


def closest(scene: Scene, said: str, things: list[str], enough: float) -> str | None:
    """ "Wojcik" is sooner the one who is called only that than Regina Wojcik."""
    names = (
        (meant_by(name, said), key_of(name) == key_of(said), thing)
        for thing in things
        for name in called(scene, thing)
    )
    alike, _, thing = max(names, key=lambda one: one[:2], default=(0, False, None))
    return thing if alike >= enough else None


def meant_by(name: str, said: str) -> float:
    """A family shares its surname, so "Carol Hale" means Carol Bruns sooner than Gary Hale."""
    alike, (ours, theirs) = part_like(name, said)[0], (name_keys(one)[1] for one in (name, said))
    if len(ours) < 2 or len(ours) != len(theirs):
        return alike
    return (alike + 2 * likeness(ours[0], theirs[0])) / 3
