"""The points that the reader itself raised: questions, names only heard, and words that are held back."""

from foci_voice.cards.card import Question
from foci_voice.cards.heard import Span
from foci_voice.cards.record import Record, Take
from foci_voice.collection import terms
from foci_voice.proofreading import voice
from foci_voice.proofreading.orders import Accept, Choose, Spell
from foci_voice.proofreading.points import Blank, Illustration, Passage, Point, Resolution, counted
from foci_voice.proofreading.tiles import tile_of
from foci_voice.sitting.shoebox import Shoebox
from foci_voice.sitting.wording import numbered
from foci_voice.understand.summing.fields import sum_claims
from foci_voice.understand.summing.questions import Asking, open_question


def asking_of(box: Shoebox, record: Record) -> Asking | None:
    """What lies behind the card's question."""
    with box.memory() as memory:
        return open_question(record, sum_claims(record, memory.overlay(record.takes), box.previous(record)))


def question_point(box: Shoebox, record: Record, key: str) -> Point | None:
    file, question, asking = record.card.file, record.card.question, asking_of(box, record)
    if not question:
        return None
    point = Point("question", question.text, [Illustration(tile_of(file, record))])
    point.options = _answers_to(file, question)
    if asking and asking.doubt.kind in ("spelling", "spell it", "unnamed"):
        if question.choices:
            point.options.pop()  # "None of those" would only ask for the spelling
        _ask_spelling(box, point, record, asking.doubt.thing)
    elif asking and asking.doubt.spans:
        take = next(take for take in record.takes if take.id == asking.take)
        _quote(box, point, record, take, asking.doubt.spans[0])
    point.options.append(Resolution("Leave it for her", Accept(key)))
    return point


def _answers_to(file: str, question: Question) -> list[Resolution]:
    return [Resolution(label, Choose(file, question, number)) for number, label in numbered(question)]


def doubtful_point(box: Shoebox, record: Record, thing: str, key: str) -> Point:
    with box.memory() as memory:
        text = f"Is the {'place' if memory.is_place(thing) else 'name'} “{memory.shown(thing)}”?"
    point = Point("doubtful", text, [Illustration(tile_of(record.card.file, record))])
    _ask_spelling(box, point, record, thing)
    point.options.append(Resolution("Leave it for her", Accept(key)))
    return point


def _ask_spelling(box: Shoebox, point: Point, record: Record, thing: str) -> None:
    file = record.card.file
    with box.memory() as memory:
        ids, name = memory.ids_of(thing), "".join(memory.names(thing)[:1])
        doubt = memory.doubt_shown(thing)
    if doubt and not point.options:
        spellings = [name, *(doubt.of.split("|") if doubt.value == name else ())]
        point.options = [
            Resolution(one, Spell(file, thing, one)) for one in dict.fromkeys(filter(None, spellings))
        ]
    point.blank = Blank("Or type it" if point.options else "Type it", name, Spell(file, thing))
    cards = sum(box.collection.index.count(terms.thing(known)) for known in ids)
    point.note = f"Your answer is used on {counted(cards, 'card')}." if cards > 1 else ""
    said = (
        (take, mention.spans[0])
        for take in record.takes
        for mention in (take.reading.mentions if take.reading else ())
        if mention.thing in ids and (mention.kind in ("name", "place")) == bool(name)
    )
    if first := next(said, None):
        _quote(box, point, record, *first)


def _quote(box: Shoebox, point: Point, record: Record, take: Take, span: Span) -> None:
    point.passages = voice.quotation(take, span)
    point.sound = voice.sound_query(box.collection, record, take, span)


def held_passage(box: Shoebox, record: Record) -> list[tuple[Take, list[Span]]]:
    """Only while the card still asks about it. Once she has said that it is private, nobody is shown it."""
    asking = asking_of(box, record)
    is_open = asking and asking.doubt.kind == "private"
    return voice.held_words(box.collection, record, asking.take) if asking and is_open else []


def held_point(box: Shoebox, record: Record) -> Point | None:
    file, question, held = record.card.file, record.card.question, held_passage(box, record)
    if not question:
        return None
    point = Point("held", "Did she mean this to be private?", [Illustration(tile_of(file, record))])
    point.options = _answers_to(file, question)
    words = " ".join(take.text[slice(*span)].strip() for take, spans in held for span in spans)
    if words:
        point.passages = [Passage(words)]
        point.note = "It is held back, and is not printed unless you put it in."
        point.sound = {"file": file} if voice.has_held_sound(box.collection, held) else None
    else:
        point.note = "The words are only on the computer where she said them. They are not printed."
        del point.options[1:]
    return point
