"""All that is open, for `review --json`. Words that are held back are never part of it."""

from collections.abc import Iterator

import msgspec

from foci_voice.collection import terms
from foci_voice.errors import FociError, explain
from foci_voice.proofreading.orders import Accept
from foci_voice.proofreading.points import counted
from foci_voice.proofreading.queues import Queues
from foci_voice.sitting.searching import NOT_DESCRIBED, search
from foci_voice.sitting.shoebox import Shoebox

LACKS = (*terms.OPEN_POINTS[:3], NOT_DESCRIBED)


class OpenMatter(msgspec.Struct):
    kind: str
    text: str
    files: list[str]
    choices: list[str] = []
    words: str = ""  # what she said, or the sentences that may be delicate


def caution_before_printing(box: Shoebox) -> str:
    """Empty if proof-reading has nothing open. It never stops her printing."""
    try:
        queues = Queues(box, most_twins=None)
        count = sum(len(queues.leads(queue)) for queue in queues.names)
    except (FociError, OSError) as fault:
        return f"I could not tell whether proof-reading has anything open. {explain(fault)}"
    return (
        f"Proof-reading has {counted(count, 'point')} open. You may like to do that first." if count else ""
    )


def open_matters(box: Shoebox) -> Iterator[OpenMatter]:
    queues = Queues(box, most_twins=None)
    for point in filter(None, (lead() for queue in queues.names for lead in queues.leads(queue))):
        matter = OpenMatter(point.kind, point.text, [one.tile.file for one in point.illustrations])
        if point.kind in ("question", "doubtful"):
            matter.choices = [one.label for one in point.options if not isinstance(one.order, Accept)]
        if point.kind != "held":
            shown = (one.text for one in point.passages if one.is_marked or point.kind != "delicate")
            matter.words = " ".join("".join(shown).split())
        yield matter
    for lack in LACKS:
        found = search(box.collection, lack, box.glossary)
        yield from (OpenMatter("lacking", lack, [file]) for file in found if file in box.collection.positions)
