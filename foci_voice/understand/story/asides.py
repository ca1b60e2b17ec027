"""What she says to the room, the machine or the cat, and not about the photo."""

from foci_voice.understand.scene import Scene, present
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.weighing import is_a_question

SHORT = 3


def find_asides(scene: Scene) -> list[int]:
    """Each clause is weighed; an aside tends to run on to the end of its sentence."""
    passage, dropped = scene.passage, list[int]()
    clauses = passage.clauses()
    marked = [_is_marked(passage, clause) for clause in clauses]
    last_was_aside = False
    for number, clause in enumerate(clauses):
        sentence = passage.sentence(clause.start)
        goes_on = clause.stop < sentence.stop and marked[number + 1]
        if not (marked[number] or goes_on or last_was_aside):
            continue
        cues = present(
            runs_on_from_an_aside=last_was_aside
            and clause.start > sentence.start
            and not passage.upto(clause.start, "thinking-aloud"),
            follows_an_aside=last_was_aside and clause.start == sentence.start,
            leads_into_an_aside=goes_on and passage.has("aside", clauses[number + 1]),
            calls_someone=goes_on
            and len(clause) == 1
            and passage.has_tag(clause, "person", "pet", "kin")
            and clause.start == sentence.start,
            sentence_holds_an_aside=passage.has("aside", sentence),
            few_words=len(clause) <= SHORT,
            names_a_date_or_place=passage.has_tag(clause, "date", "place"),
            names_someone=passage.has_tag(clause, "name"),
            after_reported_speech=passage.has(
                "reported-speech", passage.sentence(max(sentence.start - 1, 0))
            ),
        )
        last_was_aside = scene.weigh("clause is an aside", clause, cues).score > 0
        dropped += clause if last_was_aside else ()
    return dropped


def _is_marked(passage: Passage, clause: range) -> bool:
    opening = passage.skip(clause.start, "opener")
    return (
        is_a_question(passage, clause)
        or passage.has("aside", clause)
        or passage.has("in-the-room", clause)
        or bool(passage.at(opening, "imperative"))
    )
