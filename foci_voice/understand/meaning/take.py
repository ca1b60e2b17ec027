"""The steps in which one take is read."""

from foci_voice.cards.heard import Ear
from foci_voice.cards.reading import Reading, blanked
from foci_voice.cards.record import Record, Take
from foci_voice.understand.meaning import (
    answers,
    carrying,
    clauses,
    corrections,
    counting,
    dating,
    foreign,
    naming,
    pictured,
    privacy,
    renaming,
    set_forms,
    setting,
    slips,
    spelt_aloud,
    tidying,
)
from foci_voice.understand.meaning.figures import find_figures
from foci_voice.understand.meaning.guessing import learn_hints
from foci_voice.understand.meaning.people import Cast
from foci_voice.understand.meaning.scene import TOLD, Scene
from foci_voice.understand.memory import Memory
from foci_voice.understand.summing.fields import sum_claims
from foci_voice.understand.summing.questions import open_question
from foci_voice.understand.tagger.labels import COMMANDS
from foci_voice.understand.tagger.tagging import CONTEXT, WHOLE_CONTEXT, Tagged, shared_tagger
from foci_voice.understand.text.words import Word, split_words

NOT_CONTEXT = ("answer", "spell", "rename", "always", "private", *clauses.ANSWERS, *COMMANDS)
NOTED = ("name", "surname", "relation", "narrator", "place", "spot", "date", "occasion", "pet", "other")
LONGEST_COMMAND = 200  # characters


def read_unread(take: Take, memory: Memory) -> Reading | None:
    """The reading of a take that the model is not given: one with no words, or in another language."""
    words = split_words(take.text)
    if not words:
        return Reading()
    return foreign.read_foreign(words, memory) if foreign.is_foreign(words, take.language) else None


def read(
    record: Record,
    take: Take,
    memory: Memory,
    previous: Record | None,
    steps: int,
    ear: Ear | None,
    was: Reading | None = None,
) -> tuple[Scene, privacy.Withdrawn]:
    known = memory.overlay([*record.takes, take])
    scene = Scene(
        record, take, memory, known, _tagged(record, take, CONTEXT), previous, ear, was or Reading()
    )
    requests = privacy.find_requests(scene)
    asking = open_question(record, sum_claims(record, known, previous))
    if not any(request.is_sure for request in requests) and answers.answer(scene, asking):
        return scene, privacy.Withdrawn()
    if not any(request.is_sure for request in requests) and counting.follow_counting(scene):
        clauses.note_clauses(scene)
        return scene, privacy.Withdrawn()
    if requests and scene.tagged.new.start < sum(len(earlier.text.split()) for earlier in record.takes):
        scene.tagged = _tagged(record, take, WHOLE_CONTEXT)
        requests = privacy.find_requests(scene) or _moved(requests, scene)
    clauses.settle_purposes(scene)
    if not any(request.is_sure for request in requests) and set_forms.follow_set_forms(scene):
        requests = []
    gone = privacy.withdraw(scene, privacy.less_commands(scene, requests))
    if not gone.spans:
        spelt_aloud.mark_spelling(scene)
    clauses.drop_fillers(scene)
    clauses.follow_commands(scene)
    tidying.tidy_mentions(scene)
    slips.settle_slips(scene)
    cast = _read_story(scene)
    carrying.carry_on(scene, steps)
    corrections.correct(cast)
    spelt_aloud.follow_spelling(scene, asking)
    renaming.follow_renaming(cast)
    carrying.carry_forward(cast)
    clauses.note_clauses(scene)
    return scene, gone


def _read_story(scene: Scene) -> Cast:
    """Slips too are read as said. A correction then replaces them, as it would in a later take."""
    cast, is_own_wedding = Cast(scene, find_figures(scene)), setting.is_own_wedding(scene)
    for figure in sorted(cast.figures, key=lambda figure: (figure.is_group, not figure.names)):
        if any(scene.is_new(found) and scene.purpose(found) in TOLD for found in figure.mentions):
            cast.identify(figure)
    learn_hints(scene, cast.figures)
    pictured.claim_people(cast, is_own_wedding)
    setting.claim_places(scene)
    setting.claim_occasion(cast)
    setting.claim_keywords(scene)
    for found in scene.found(NOTED):
        naming.note_mention(scene, found)
    clauses.note_clauses(scene)
    dating.claim_date(cast)
    return cast


def _tagged(record: Record, take: Take, context: int) -> Tagged:
    earlier: list[Word] = []
    for number, told in reversed(list(enumerate(record.takes))):
        if len(earlier) < context and told.reading and told.language == "en":
            left_out = (span for c in told.reading.clauses if c.purpose in NOT_CONTEXT for span in c.spans)
            text = blanked(told.text, left_out)
            earlier[:0] = [word for word in split_words(told.text, number) if text[word.span[0]] != " "]
    return shared_tagger().tag(earlier, split_words(take.text, len(record.takes)), context)


def _moved(requests: list[privacy.Wish], scene: Scene) -> list[privacy.Wish]:
    """With more context the model no longer sees a request, so the whole take is held back as one."""
    return [privacy.Wish(scene.tagged.new, is_sure=False)] * bool(requests)


def is_only_commands(text: str) -> bool:
    """Whether a take tells nothing, and only asks for something: "Next", "Scratch that"."""
    words = split_words(text) if len(text) <= LONGEST_COMMAND else []
    if not words or " ".join(word.key for word in words) in clauses.SET_COMMANDS:
        return bool(words)
    if any(len(request.words) + 3 >= len(words) for request in privacy.set_phrases(words, text)):
        return True
    return len(words) < 12 and set(shared_tagger().tag([], words).purposes) <= {*COMMANDS, *privacy.REQUESTS}
