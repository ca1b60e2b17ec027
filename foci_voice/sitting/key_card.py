"""Every key and what it does: the one source for both screens, their help and the printed key card."""

from typing import NamedTuple


class Key(NamedTuple):
    name: str  # as Textual calls it
    intent: str  # an action of the screen's, or else a method of the sitting
    does: str
    word: str | None = None  # with this, it is always shown at the foot of the screen
    arguments: tuple[object, ...] = ()
    is_offered: bool = False  # the sitting says what it would do, and she agrees first
    changes: bool = False  # acts only when pressed by itself, since a brush must do no harm
    question: str | None = None  # asked first, where pressing again would not put things back
    button: str | None = None  # with this, the page has a button for it beside the photo


_FINISH = "Finish for now? Everything is saved."
KEYS = (
    Key("left", "move", "Photo before", "Back", (-1,)),
    Key("right", "move", "Next photo", "Next", (1,)),
    Key("u", "undo", "Undo the last change", "Undo", is_offered=True, button="Undo"),
    Key("g", "redo", "Redo what was undone", is_offered=True, button="Redo"),
    Key("m", "take_more", "Take back a bit more", question="Take back one more sentence?"),
    Key("b", "take_less", "Bring a sentence back", is_offered=True),
    Key("e", "open_corrector", "Edit the card by typing", "Edit", button="Edit"),
    Key("c", "open_sentences", "Choose a sentence"),
    Key("z", "open_page", "Zoom in, on the big picture", "Zoom", changes=True),
    Key("n", "open_faces", "Who is who: name the faces", changes=True),
    Key("l", "play", "Listen to what you said", changes=True, button="Listen"),
    Key("a", "read_aloud", "Read the card aloud", changes=True),
    Key("r", "rotate", "Rotate the photo", changes=True),
    Key("t", "flip", "Turn it over to see the back", changes=True),
    Key("f", "toggle_favourite", "Favourite, or not", changes=True),
    Key("x", "toggle_omitted", "Leave out of the book", changes=True),
    Key("s", "skip", "Skip this photo", changes=True),
    Key("d", "dont_know", "Don’t know this one", changes=True),
    Key("down", "scroll_card", "Down a long story", arguments=(1,)),
    Key("up", "scroll_card", "Up a long story", arguments=(-1,)),
    Key("slash", "open_search", "Search, by voice or typing", button="Find"),
    Key("o", "open_overview", "Overview: what is left to do", button="Overview"),
    Key("w", "open_why", "Why the card says that"),
    Key("i", "open_providers", "Language models in use"),
    Key("y", "ask", "Your book’s dedication", arguments=("dedication",), question="Say a dedication?"),
    Key("k", "open_proofs", "Proof-read the cards", changes=True, button="Proof-read"),
    Key("p", "open_layouts", "Print the catalogue", button="Print"),
    Key("h", "open_help", "Help: all the keys", "Help", button="Help"),
    Key("q", "finish", "Quit; everything is saved", "Quit", question=_FINISH, button="Finish"),
)
ANSWER_KEYS = [Key(str(number), "answer", "", arguments=(number,), changes=True) for number in range(10)]
ESCAPE_KEY = Key("escape", "escape", "Back to the photo, from anywhere")
SAMPLE_KEY = Key("enter", "play_sample", "Use the sample recording")  # in the demo only
ALIASES = {"question_mark": "h", "f1": "h"}

# Without these she could not move on, answer a question or leave a panel, so none can be the talk key.
RESERVED = ("escape", "enter", "left", "right", "up", "down", "ctrl+c", "ctrl+q")

_LABELS = {"right": "→", "left": "←", "up": "↑", "down": "↓", "slash": "/", "escape": "Esc"}


def label_of(name: str) -> str:
    """A key as it is marked on the keyboard: "f9" is "F9"."""
    return _LABELS.get(name) or name.replace("_", " ").title()


def keys_beside(talk_key: str) -> list[Key]:
    return [key for key in KEYS if key.name != talk_key]


def key_card(talk_key: str) -> list[tuple[str, str]]:
    """Each key's label and what it does, the most needed first."""
    return [
        (label_of(talk_key), "Hold and talk, or tap to start and tap to stop"),
        (label_of(ESCAPE_KEY.name), ESCAPE_KEY.does),
        ("0-9", "Answer a question"),
        *((label_of(key.name), key.does) for key in keys_beside(talk_key)),
    ]
