"""What both screens say. The terminal and the page only lay it out."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from foci_voice.cards.card import Card, Field, Question
from foci_voice.cards.face_view import Faces
from foci_voice.sitting.key_card import label_of
from foci_voice.sitting.view import Overview, View
from foci_voice.sitting.wording import numbered

FACTS: dict[Field, str] = {"people": "Who", "place": "Where", "date": "When", "occasion": "Event"}
FIELDS: dict[Field, str] = FACTS | {"title": "Title", "story": "Story", "keywords": "Keywords"}
PHRASES = {
    "invitation": "Tell me about this photo",
    "prompts": "Who is in it?\nWhere was it taken?\nWhen, roughly?\nWhat do you remember?",
    "draft": "Draft: checking the words",
    "help": "The keys",
    "why": "Why the card says that",
    "providers": "Language models",
    "overview": "How far you have come",
    "corrector": "What shall we put right?",
    "unsaved": "This is what you typed before. It is not saved yet.",
    "search": "Say or type a name, a place, a year or any word",
    "sentences": "Which sentence?",
    "layouts": "Which kind of book?",
    "make_it": "Make it",
    "hear": "Hear it",
    "make_private": "Make it private",
    "waiting": "One moment…",
    "nothing": "Nothing yet.",
    "no_story": "There is no story on this card yet.",
}
_TO_ADD: dict[Field, str] = {"people": "That’s my…", "place": "The place is…", "date": "The year was…"}
_TO_MEND: dict[Field, str] = {
    "people": "Not Peter, it’s Colin",
    "place": "No, the place is…",
    "date": "No, it was 1964",
}
_OTHER_WAYS = "or tap it to start and tap it to stop, or press here with the mouse"
MOST_HINTS = 3


class TalkWording(NamedTuple):
    state: Literal["ready", "listening", "deaf"]
    headline: str
    aside: str  # what else she can do, or how to finish
    words: str = ""  # under it, while she talks


class OverviewRow(NamedTuple):
    label: str
    search: str | None = None  # what choosing it searches for; None: it is a heading
    figure: str = ""
    share: float | None = None  # the length of its bar


def position_of(view: View) -> str:
    return f"{view.position} of {view.total}" if view.total else "Foci Voice"


def progress_of(view: View) -> str:
    return f"{view.described} described"


def marks_of(view: View) -> list[str]:
    marks = {
        f"Search: “{view.search}” (Esc ends it)": view.search is not None,  # first, since it hides photos
        "★ Favourite": view.favourite,
        "Skipped": view.skipped,
        "Not known": view.unknown,
        "Left out of the book": view.omitted,
        f"({view.side})": view.side is not None,
    }
    return [mark for mark, is_so in marks.items() if is_so]


def instead_of_picture(view: View) -> str:
    is_empty = view.file is None and view.search is None
    return "There are no photos here yet." if is_empty else view.picture_trouble or ""


def standing_of(card: Card) -> str:
    return f"No. {card.number}" if card.number else "Found in the file"


def keywords_of(card: Card) -> str:
    return f"Keywords: {card.text_of('keywords')}" if card.keywords else ""


def talk_wording(view: View) -> TalkWording:
    key, trouble = label_of(view.talk_key), view.microphone_trouble
    if view.talk != "idle":
        ending = "Let go to finish" if view.talk == "held" else f"Tap {key} to finish"
        if trouble:
            return TalkWording("deaf", "I CANNOT HEAR YOU", ending, trouble)
        return TalkWording("listening", "● LISTENING", ending, view.words)
    task = {None: "talk", "search": "say what to look for", "dedication": "say your dedication"}[view.asking]
    invitation = f"Hold {key} and {task}"
    aside = invitation if trouble else _hints_for(view) or _OTHER_WAYS
    if view.working and not view.asking:
        aside = "Writing down what you said. You can carry on."
    elif view.asking and not trouble:
        aside = "Esc goes back to the photo"
    elif view.has_samples and not (view.asking or view.card):
        aside = f"{'Press' if trouble else 'or press'} Enter to use this photo’s sample recording"
    return TalkWording("deaf" if trouble else "ready", trouble or invitation, aside)


def _hints_for(view: View) -> str:
    """Commands are understood in English only."""
    sayings = _sayings_for(view) if view.language == "en" else []
    return f"You can say: {', '.join(f'“{saying}”' for saying in sayings)}" if sayings else ""


def _sayings_for(view: View) -> list[str]:
    """In the order in which her next take would be taken: for a face, for the question, for the card."""
    card, faces = view.card, view.faces or Faces()
    if faces.chosen:
        return ["That’s my sister Maud", "I don’t know"]
    if view.question:
        return _answers_to(view.question)
    if faces.is_open:
        return ["Yes"] if faces.proposed else ["Back row, left to right…", "Next"]
    if not card or card.is_blank:
        return []
    lacking = [saying for field, saying in _TO_ADD.items() if not card.text_of(field)]
    return [*[*lacking, "No, it was…", "Scratch that"][: MOST_HINTS - 1], "Next"]


def _answers_to(question: Question) -> list[str]:
    offered = dict(numbered(question))
    if 2 in offered:
        return ["Number one", offered.get(0, "Number two")]
    return ["Yes", offered.get(0, "It’s spelt…")] if offered else []


def mending_hint(view: View, field: Field) -> str:
    saying = (_TO_MEND if view.card and view.card.text_of(field) else _TO_ADD).get(field)
    is_offered = saying and view.language == "en"
    return f"Type it, or hold {label_of(view.talk_key)} and say “{saying}”" if is_offered else ""


def overview_rows(overview: Overview) -> Iterator[OverviewRow]:
    most = max((count for _, count in overview.decades), default=0)
    if overview.open_points:
        yield OverviewRow("Still open")
    for point in overview.open_points:
        yield OverviewRow(point.label, point.label, str(point.count))
    yield OverviewRow("Described, by folder")
    for folder in overview.folders:
        figure = f"{folder.done} of {folder.total}"
        yield OverviewRow(folder.label, "", figure, folder.done / max(folder.total, 1))
    if overview.decades:
        yield OverviewRow("Photos, by decade")
    for decade, count in overview.decades:
        yield OverviewRow(decade, decade, str(count), count / most)
