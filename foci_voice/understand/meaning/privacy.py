"""Which words she wants taken back or kept private."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field, replace

from foci_voice.cards.heard import Span
from foci_voice.cards.reading import Clause, Doubt
from foci_voice.cards.record import Record, Take
from foci_voice.understand import roles
from foci_voice.understand.meaning.scene import LIKELY, Scene
from foci_voice.understand.names.sounds import is_one_sound_apart
from foci_voice.understand.summing.story import HELD, told_words
from foci_voice.understand.tagger.labels import COMMANDS
from foci_voice.understand.text.dictionary import is_function_word
from foci_voice.understand.text.words import Word, sentences, split_words

SURE, POSSIBLE = 0.65, 0.25  # that a clause is a request
COVERED, SURELY_COVERED = 0.3, 0.6  # that a clause is one of those it means
LONG_REQUEST = 14  # words; it may hold the secret itself
REQUESTS = ("private", "private-next")
SET_PHRASES = ("Scratch that.", "Don't print that.")
LONGEST_MISHEARD = 30  # characters
WHAT = r"(?:all of |any of |all )?(?:that|this|it)(?: last)?(?: bit| part)?"
SET_PHRASE = re.compile(rf"\b(?:(?P<scratch>scratch)|(?:dont|do not) print) {WHAT}\b|^leave out about\b")
DONT = "(dont|do not|dinnae|dinna|divvent|dunna)"
NEAR_A_SET_PHRASE = re.compile(rf"(\w+ )?{DONT} (write|put|print|record|type|publish) {WHAT}\b")
THE_PHOTO = frozenset({"photo", "photograph", "picture", "snap", "snapshot", "one", "slide"})
NOT_AN_ORDER = {
    "would", "will", "to", "could", "might", "dont", "not", "never", "cant", "didnt", "hed", "shed", "id",
}  # fmt: skip
AFTER_SCRATCH = {
    "please", "i", "im", "it", "its", "thats", "that", "he", "she", "we", "they", "no", "one", "out",
}  # fmt: skip
EVERYTHING = re.compile(
    r"\b(?:(?:all|any) (?:of )?(?:that|this|it)|it all|everything|the whole (?:lot|thing))\b"
)
OF_A_NAME = frozenset({"name", "called", "spelt", "spelled", "spell"})
LONGEST_EXCLAMATION = 4  # words


@dataclass
class Withdrawn:
    spans: dict[str, list[Span]] = field(default_factory=dict)
    is_held: bool = False
    means_last: bool = False

    def add(self, take: Take, words: list[Word]) -> None:
        spans = self.spans.setdefault(take.id, []) if words else []
        for word in words:
            start, end = word.whole_span
            spans.append((spans.pop()[0] if spans and spans[-1][1] == start else start, end))


@dataclass(frozen=True)
class Wish:
    words: range
    is_sure: bool = True
    is_scratch: bool = False
    is_set: bool = False  # one of the two set phrases


def set_phrases(words: list[Word], text: str) -> list[Wish]:
    """ "Scratch that" and "Don't print that" need no model, and alone may be misheard by one sound."""
    for phrase in SET_PHRASES if len(text) <= LONGEST_MISHEARD and words else ():
        if is_one_sound_apart(text, phrase) and words[0].key != "catch":
            return [Wish(range(len(words)), is_scratch=phrase == SET_PHRASES[0], is_set=True)]
    found, line = [], " ".join(word.key.replace(" ", "") for word in words)
    start = position = 0
    for match in SET_PHRASE.finditer(line):
        start, position = start + line.count(" ", position, match.start()), match.start()
        end = start + len(match[0].split())
        is_told = start and not words[start - 1].pause and words[start - 1].key in NOT_AN_ORDER
        goes_on = not words[end - 1].pause and words[end].key not in AFTER_SCRATCH
        if not match["scratch"] or not (is_told or (goes_on and not text.islower())):
            found.append(Wish(range(start, end), is_scratch=bool(match["scratch"]), is_set=True))
    return found


def find_requests(scene: Scene) -> list[Wish]:
    tagged, first = scene.tagged, scene.tagged.new.start
    may_be_mending = scene.record.card.doubtful and not OF_A_NAME.isdisjoint(scene.keys(tagged.new))
    found = [
        Wish(run, tagged.chance(REQUESTS, run) >= SURE and not may_be_mending)
        for run in scene.runs(*REQUESTS)
    ]
    for plain in set_phrases(scene.said(tagged.new), scene.take.text):
        words = range(first + plain.words.start, first + plain.words.stop)
        around = [r.words for r in found if r.words.start < words.stop and words.start < r.words.stop]
        whole = _with_its_clause(scene, words)
        whole = range(min(r.start for r in (whole, *around)), max(r.stop for r in (whole, *around)))
        found = [*(r for r in found if r.words not in around), replace(plain, words=whole)]
    for run in scene.runs("omit"):  # "That's not for the book" may mean the words, and not the photo
        if THE_PHOTO.isdisjoint(scene.keys(run)) and scene.record.takes:
            scene.repurpose(run, "private")
            found += [] if any(wish.words.start in run for wish in found) else [Wish(run, False)]
    if not found:
        clauses = (c for c in _clauses(scene, tagged.new) if tagged.purposes[c.start] not in COMMANDS)
        found = [Wish(clause, False) for clause in clauses if _may_be_a_request(scene, clause)]
    return sorted(found, key=lambda request: request.words.start)


def _may_be_a_request(scene: Scene, clause: range) -> bool:
    is_near_a_set_phrase = NEAR_A_SET_PHRASE.match(" ".join(scene.keys(clause)))
    if scene.tagged.purposes[clause.start] == "fix":  # "Don't put that, it was 64" only corrects
        return bool(is_near_a_set_phrase) and "this" in scene.keys(clause)
    return bool(is_near_a_set_phrase) or scene.tagged.chance(REQUESTS, clause) >= POSSIBLE


def less_commands(scene: Scene, requests: list[Wish]) -> list[Wish]:
    """ "Undo" is a command, however like a request it looks."""
    return [
        wish for wish in requests if wish.is_set or scene.tagged.purposes[wish.words.start] not in COMMANDS
    ]


def _clauses(scene: Scene, words: range) -> list[range]:
    ends = [index + 1 for index in words if scene.words[index].pause]
    return [range(start, end) for start, end in zip([words.start, *ends], ends, strict=False)]


def _with_its_clause(scene: Scene, words: range) -> range:
    """ "No, I said scratch that, he asked me not to": a short opening, and reasons that name nothing new."""
    sentence = next(s for s in sentences(scene.words) if words.start in s)
    is_run_on = not any(word.pause for word in scene.said(sentence)[:-1]) and len(sentence) > 12
    start = sentence.start if words.start - sentence.start <= 2 else words.start
    is_described = any(
        f.shown > LIKELY and words.stop <= f.words.start < sentence.stop for f in scene.tagged.mentions
    )
    tells = "secret" in scene.tagged.purposes[words.stop : sentence.stop]
    return range(start, words.stop if is_described or is_run_on or tells else max(words.stop, sentence.stop))


def withdraw(scene: Scene, requests: list[Wish]) -> Withdrawn:
    """Marks the new take's private words as such, and gives all that must go."""
    tagged, gone = scene.tagged, Withdrawn(is_held=bool(requests) and not any(r.is_sure for r in requests))
    for index in tagged.new:
        tagged.purposes[index] = (
            "story" if tagged.purposes[index] in (*REQUESTS, "secret") else tagged.purposes[index]
        )
    for request in requests:
        scene.repurpose(request.words, "private")
    covered = set(_marked(scene, requests)) if requests else set()
    if is_hushed(scene.record, scene.previous):
        covered |= set(_story(scene, tagged.new))
    for request in requests:
        covered |= _covered_by(scene, request, covered, gone) | _led_into(scene, request)
    for index in sorted(covered):
        if index in tagged.new and tagged.purposes[index] != "private":
            tagged.purposes[index] = "secret"
    for number, take in enumerate(scene.takes):
        own = (i for i, word in enumerate(scene.words) if word.take == number)
        gone.add(
            take,
            [
                scene.words[i]
                for i in own
                if i in covered or (i in tagged.new and tagged.purposes[i] == "private")
            ],
        )
    gone.means_last &= any(r.is_scratch for r in requests) or gone.spans.keys() <= {scene.take.id}
    if gone.is_held:
        scene.clauses.append(Clause(tuple(scene.span(request.words) for request in requests), HELD))
        scene.doubts.append(Doubt((), "private"))
        for request in requests:
            scene.repurpose(request.words, "secret")
    return gone


def _story(scene: Scene, words: range) -> list[int]:
    return [index for index in words if scene.tagged.purposes[index] not in (*REQUESTS, *COMMANDS)]


def _marked(scene: Scene, requests: list[Wish]) -> list[int]:
    """The words that the model takes for the secret. In doubt it takes more, but seldom
    the first sentence, what she goes on to say, or earlier takes when this one has told something."""
    tagged, marked, every = scene.tagged, [], sentences(scene.words)
    end = next(sentence.stop for sentence in every if requests[-1].words[-1] in sentence)
    has_told = bool(_story(scene, range(tagged.new.start, requests[0].words.start)))
    is_caption = scene.words[0].take == 0 and any(
        f.shown > LIKELY and f.words.start in every[0] for f in tagged.mentions
    )
    for clause in _clauses(scene, range(len(scene.words))):
        chances = {i: tagged.chance(("secret", *REQUESTS), range(i, i + 1)) for i in _story(scene, clause)}
        is_unlikely = (is_caption and clause.start in every[0]) or (
            has_told and clause.start not in range(tagged.new.start, end)
        )
        enough = SURELY_COVERED if is_unlikely else COVERED
        if len(clause) > 20:  # with no punctuation, word by word
            marked += [index for index, chance in chances.items() if chance >= enough]
        elif chances and sum(chances.values()) >= enough * len(chances):
            marked += chances
    # Part of a sentence goes alone only where a request shares that sentence, or it is the photo's first.
    touched = {bisect_right(every, index, key=lambda sentence: sentence.start) - 1 for index in marked}
    whole = (
        every[n]
        for n in touched
        if n and len(every[n]) <= 30 and not any(r.words.start in every[n] for r in requests)
    )
    return [*marked, *(index for sentence in whole for index in _story(scene, sentence))]


def _covered_by(scene: Scene, request: Wish, marked: set[int], gone: Withdrawn) -> set[int]:
    """What a request covers besides what the model marked."""
    tagged, said = scene.tagged, " ".join(scene.keys(request.words))
    before = _story(scene, range(tagged.new.start, request.words.start))
    after = _story(scene, range(request.words.stop, tagged.new.stop))
    looks_back = request.is_set and "next" not in said
    if tagged.chance(("private-next",), request.words) > SURELY_COVERED and not looks_back:
        marked -= {index for index in marked if index < request.words.start}
        if not after:
            scene.repurpose(request.words, "private-next")
            scene.messages.append("What you say next will be kept private.")
        return set(after)
    clauses = (" ".join(scene.keys(clause)) for clause in _clauses(scene, request.words))
    topic = roles.stems_of(key for clause in clauses for key in f" {clause}".partition(" about ")[2].split())
    if topic and ((named := _sentences_about(scene, topic, gone)) or gone.spans):
        return named
    is_all = bool(EVERYTHING.search(said))
    if before and not _is_an_exclamation(scene.said(range(before[0], before[-1] + 1))):
        return _in_this_take(scene, request, marked, is_all, before, after)
    if after and not request.is_scratch and (marked & set(after) or not marked):
        return set() if marked else set(after)
    gone.means_last = not topic
    _in_the_last_take(scene, request, marked, is_all, gone)
    return set(before)


def _led_into(scene: Scene, request: Wish) -> set[int]:
    """ "Off the record? He drank." A request that points at nothing, and is left open, means what follows."""
    is_open = scene.words[request.words[-1]].tail.strip() in ("?", ":")
    if not is_open or not {"that", "it", "those", "about"}.isdisjoint(scene.keys(request.words)):
        return set()
    following = (sentence for sentence in sentences(scene.words) if request.words.stop in sentence)
    return set(_story(scene, range(request.words.stop, next(following, request.words).stop)))


def _in_this_take(
    scene: Scene, request: Wish, marked: set[int], is_all: bool, before: list[int], after: list[int]
) -> set[int]:
    """With nothing marked, the sentence before; but after a mere caption, what follows."""
    told = [s for s in sentences(scene.words) if s.start <= before[-1] and s.stop > before[0]]
    opens_with_caption = not request.is_scratch and not scene.record.takes and marked.isdisjoint(told[0])
    if is_all:
        return set(before) - set(told[0] if opens_with_caption and told[1:] else ())
    is_in_its_sentence = request.words.start in told[-1] and not (opens_with_caption and not told[1:])
    if not is_in_its_sentence and not marked.isdisjoint([*before, *after]):
        return set()
    if opens_with_caption and not told[1:] and after:
        return set(after)
    return set(before) & set(told[-1]) if marked.isdisjoint(told[-1]) else set()


def _in_the_last_take(scene: Scene, request: Wish, marked: set[int], is_all: bool, gone: Withdrawn) -> None:
    """The last one that told something, with any "Oh dear" since. A first take may keep its caption."""
    told = [take for take in scene.record.takes if told_words(take)]
    last = max((n for n, take in enumerate(told) if not _is_an_exclamation(told_words(take))), default=0)
    is_marked = any(index < scene.tagged.new.start for index in marked)
    if is_marked and not request.is_scratch and not (is_all and last):
        return
    if request.is_scratch:
        marked -= set(range(scene.tagged.new.start))
    for take in told[last:]:
        words = split_words(take.text)
        caption = len(sentences(words)[0])
        has_more = caption < len(words) or len(request.words) >= LONG_REQUEST
        keeps_caption = take is scene.record.takes[0] and has_more and not request.is_scratch and not is_all
        gone.add(take, words[caption * keeps_caption :])


def _is_an_exclamation(words: list[Word]) -> bool:
    """ "Oh dear", "No, wait"."""
    is_empty = (is_function_word(word.key) or word.key in roles.listed("exclamations") for word in words)
    return len(words) <= LONGEST_EXCLAMATION and all(is_empty)


def _sentences_about(scene: Scene, topic: frozenset[str], gone: Withdrawn) -> set[int]:
    """ "Leave out about the farm": the sentences that speak of it, unless they only name who is in view."""
    names = roles.stems_of(
        key for f in scene.tagged.mentions if f.shown > LIKELY for key in scene.keys(f.words)
    )
    topic -= names
    found: set[int] = set()
    for sentence in sentences(scene.words):
        if topic & roles.stems_of(scene.words[index].key for index in _story(scene, sentence)):
            found.update(_story(scene, sentence))
    for take in scene.record.takes if topic else ():  # also further back than the model reads
        words = split_words(take.text)
        for sentence in sentences(words):
            if topic & roles.stems_of(word.key for word in words[sentence.start : sentence.stop]):
                gone.add(take, words[sentence.start : sentence.stop])
    return found


def is_hushed(record: Record, previous: Record | None) -> bool:
    """Whether her last take, on this photo or the one before, said that the next is private."""
    takes = record.takes or (previous.takes if previous else [])
    for take in reversed(takes):
        if take.reading and any(clause.purpose == "private-next" for clause in take.reading.clauses):
            return True
        if not take.reading or not take.reading.clauses or told_words(take) or not take.text.strip():
            return False
    return False
