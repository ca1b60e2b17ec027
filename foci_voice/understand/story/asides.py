"""What she says to the room, the machine or the cat, and not about the photo."""

from foci_voice.understand.scene import Scene, present
from foci_voice.understand.text.passage import Passage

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
            runs_on_from_an_aside=last_was_aside and clause.start > sentence.start,
            follows_an_aside=last_was_aside and clause.start == sentence.start,
            leads_into_an_aside=goes_on and passage.has("aside", clauses[number + 1]),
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
        passage.has("aside", clause)
        or passage.has("in-the-room", clause)
        or bool(passage.at(opening, "imperative"))
    )
