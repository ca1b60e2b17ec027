"""How much a request takes back. When that is unsure, it takes more."""

from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.words import split_words, without, written
from foci_voice.understand.withdrawing import hints
from foci_voice.understand.withdrawing.requests import FEW_WORDS, Request, is_a_label, names_a_fact, stems


def in_this_take(passage: Passage, request: Request, standing: list[str]) -> tuple[set[int], bool]:
    """The words to remove from the take that holds the request, and whether it reaches further back."""
    span, takes = request.span, list(filter(None, standing))
    earlier = Passage(passage.words[: span.start])
    if request.looks_forward:
        return set(range(span.start, len(passage))), False
    # "He's been clean forty years. Lose that part." is about the take before, if that was an afterthought.
    follows_a_secret = len(takes) > 1 and (
        not request.is_scratch or Passage(split_words(takes[-1])).has("delicate")
    )
    if takes and (is_only_a_preamble(earlier) or (follows_a_secret and not earlier.has("delicate"))):
        return set(range(span.stop)), True
    if request.is_scratch:
        return {*span, *(earlier.sentences()[-1] if earlier.words else ())}, False
    is_elsewhere = bool(request.topic) and not request.topic & stems(earlier, range(len(earlier)))
    return {*span, *private_part(earlier, request.topic, is_caption=not takes)}, is_elsewhere


def is_only_a_preamble(earlier: Passage) -> bool:
    """ "Oh dear me", "No he didn't", "Her girls will be reading this": nothing that could be the secret."""

    def is_idle(sentence: range) -> bool:
        is_slight = len(sentence) <= FEW_WORDS and not earlier.has("subject", sentence)
        is_a_regret = len(hints.other_words(earlier, sentence)) <= 1 and any(
            earlier.has(name, sentence) for name in ("bidding", "her-own-words", "a-secret")
        )
        is_empty = (is_slight or is_a_regret) and not names_a_fact(earlier, sentence)
        return earlier.has("explaining", sentence) or is_empty

    sentences = earlier.sentences()
    denies = len(sentences) <= 2 and earlier.has("second-thoughts", range(min(FEW_WORDS, len(earlier))))
    return earlier.has("secrecy") or (
        not earlier.has("delicate") and (denies or all(map(is_idle, sentences)))
    )


def in_earlier_takes(standing: list[str], request: Request) -> list[str]:
    """What is left of them: it falls on the last, unless only an earlier one is on the topic."""
    takes = {number: Passage(split_words(text)) for number, text in enumerate(standing) if text}
    on_topic = [number for number, take in takes.items() if request.topic & stems(take, range(len(take)))]
    is_last_delicate = len(takes) > 1 and takes[max(takes)].has("delicate")
    left = list(standing)
    for number in on_topic[-1:] if on_topic and not is_last_delicate else list(takes)[-1:]:
        gone = private_part(takes[number], request.topic, is_caption=number == min(takes))
        left[number] = "" if request.is_scratch else written(without(takes[number].words, gone))
    return left


def private_part(take: Passage, topic: frozenset[str], is_caption: bool) -> set[int]:
    """The whole of a later take. Of a photo's first, everything from where the delicate matter begins.

    With nothing to show where that is, only the sentences that say who, where and when are kept.
    """
    sentences = take.sentences()
    delicate = {sentence for sentence in sentences if take.has("delicate", sentence)}
    on_topic = {sentence for sentence in sentences[1:] if topic & stems(take, sentence)}
    marked = delicate | on_topic
    if not is_caption or len(sentences) < 2 or (not marked and topic & stems(take, sentences[0])):
        return set(range(len(take)))

    def may_stay(sentence: range) -> bool:
        is_another_matter = bool(on_topic) and not take.has("leads-on", sentence)
        return sentence not in marked and (is_a_label(take, sentence) or is_another_matter)

    doubtful = marked or [s for s in sentences[1:] if not is_a_label(take, s)] or sentences[-1:]
    first = min(sentence.start for sentence in doubtful)
    gone = (s for s in sentences if s.start == first or (s.start > first and not may_stay(s)))
    return {index for sentence in gone for index in sentence}
