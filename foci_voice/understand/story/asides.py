"""What she says to the room, the machine or the cat, and not about the photo."""

from foci_voice.understand.scene import Scene, present
from foci_voice.understand.text.dictionary import is_function_word, is_verb
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.weighing import is_a_question

SHORT, LONG = 3, 9  # words


def find_asides(scene: Scene, correcting: set[int]) -> list[int]:
    """Weigh each doubtful clause. `correcting` are the takes that she made to put something right."""
    passage, dropped = scene.passage, list[int]()
    last_was_aside = False
    for sentence in passage.sentences():
        clauses = passage.clauses(sentence)
        in_correction = min(passage.words[index].take for index in sentence) in correcting
        if not (last_was_aside or in_correction or any(_is_doubtful(passage, clause) for clause in clauses)):
            continue
        for clause, following in zip(clauses, [*clauses[1:], range(0)], strict=True):
            cues = present(
                runs_on_from_an_aside=last_was_aside
                and clause.start > sentence.start
                and not passage.upto(clause.start, "thinking-aloud"),
                follows_an_aside=last_was_aside and clause.start == sentence.start,
                leads_into_an_aside=passage.has("aside", following),
                leads_into_an_order=following and _gives_an_order(passage, following),
                calls_someone=following
                and len(clause) == 1
                and passage.has_tag(clause, "person", "pet", "kin"),
                gives_an_order=_gives_an_order(passage, clause),
                in_a_correction=in_correction,
                holds_the_correction=passage.has_tag(clause, "corrected"),
                many_words=len(clause) > LONG,
                few_words=len(clause) <= SHORT,
                names_someone=passage.has_tag(clause, "name", "kin"),
                after_reported_speech=passage.has(
                    "reported-speech", passage.sentence(max(sentence.start - 1, 0))
                ),
            )
            cues += {f"has {passage.keys[i]}": None for i in clause if is_function_word(passage.keys[i])}
            last_was_aside = (
                not _is_needed(passage, clause) and scene.weigh("clause is an aside", clause, cues).score > 0
            )
            dropped += clause if last_was_aside else ()
    return dropped


def _is_needed(passage: Passage, clause: range) -> bool:
    """It says who, where or when, however much it sounds like an aside."""
    tells_who = (
        passage.has("pointing-at-someone", clause) and not passage.has("aside", clause)
    ) or passage.has("is-not-in-it", clause)
    return tells_who or passage.has_tag(clause, "date", "for the card") or passage.has("at-a-place", clause)


def _gives_an_order(passage: Passage, clause: range) -> bool:
    """ "Pass me that glass": it opens with a bare verb."""
    start = passage.skip(clause.start, "opener")
    is_bare_verb = (
        start + 1 < clause.stop and "word" in passage.words[start].tags and is_verb(passage.keys[start])
    )
    end = passage.at(start, "imperative")
    has_a_subject = passage.key(end) in ("they", "we", "he", "she", "i")  # "Don't they look young?"
    return bool((end and not has_a_subject) or (is_bare_verb and passage.at(start + 1, "an-object")))


def _is_doubtful(passage: Passage, clause: range) -> bool:
    is_marked = any(passage.has(name, clause) for name in ("aside", "in-the-room", "to-a-listener"))
    return is_marked or is_a_question(passage, clause) or _gives_an_order(passage, clause)
