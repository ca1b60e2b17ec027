"""Taking words out of takes and typed corrections. Nothing here touches the disk."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from foci_voice.cards.heard import Span
from foci_voice.cards.reading import Doubt, Reading, blanked, overlap
from foci_voice.cards.record import Edit, Record, Take
from foci_voice.collection.terms import words_in
from foci_voice.understand.summing.story import story_text
from foci_voice.understand.text.dictionary import is_function_word

Spans = dict[str, list[Span]]  # by take
SENTENCE = re.compile(r"""[^\W_].*?(?:[.!?…]["'”’)]*(?=\s)|[。！？]|(?=\s\s\s)|$)""", re.DOTALL)
INSTRUCTIONS = {"rename", "spell", "always", "ahead"}  # purposes of clauses
WORDS_QUOTED = 40


def privacy_doubts(take: Take) -> tuple[Doubt, ...]:
    return tuple(doubt for doubt in (take.reading or Reading()).doubts if doubt.kind.startswith("private"))


def without_privacy_doubts(take: Take) -> Take:
    if not take.reading:
        return take
    doubts = tuple(doubt for doubt in take.reading.doubts if doubt not in privacy_doubts(take))
    return replace(take, reading=replace(take.reading, doubts=doubts))


def without_words(take: Take, gone: Sequence[Span]) -> Take:
    if not gone:
        return take
    reading = (without_privacy_doubts(take).reading or Reading()).without(gone)
    text = blanked(take.text, gone)
    return replace(
        take,
        text=text,
        reading=replace(reading, doubts=reading.doubts + privacy_doubts(take)),
        times=tuple(word for word in take.times if not overlap([word.span], gone)),
        recording=take.recording if has_words(text) else None,
        is_cut=True,
    )


def has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


def has_effect(take: Take) -> bool:
    reading = take.reading or Reading()
    effects = (reading.claims, reading.swaps, reading.lessons, reading.doubts, reading.carries)
    is_remembered = any(clause.purpose in ("private-next", "answer") for clause in reading.clauses)
    return any(effects) or is_remembered or has_words(story_text(take))


def is_a_correction(take: Take) -> bool:
    """It changes this card or others, or tries to, and neither tells a story nor answers a question."""
    reading = take.reading or Reading()
    purposes = {clause.purpose for clause in reading.clauses}
    changes = (reading.claims, reading.swaps, reading.lessons, reading.carries, purposes & INSTRUCTIONS)
    return any(changes) and "answer" not in purposes and not has_words(story_text(take))


def sentences_in(takes: Iterable[Take], spans: Spans | None = None) -> list[tuple[Take, Span]]:
    """The sentences within `spans`, or all. Of a take that has story, only its story counts."""
    found = []
    for take in takes:
        text = story_text(take) if has_words(story_text(take)) else take.text
        for start, end in sorted(spans.get(take.id, ())) if spans is not None else [(0, len(text))]:
            found += [(take, sentence.span()) for sentence in SENTENCE.finditer(text, start, end)]
    return found


def quoted(sentences: list[tuple[Take, Span]]) -> str:
    """Of a long passage, where it starts and where it ends."""
    words = " ".join(take.text[start:end] for take, (start, end) in sentences).split()
    if len(words) <= WORDS_QUOTED:
        return f"“{' '.join(words)}”"
    half = WORDS_QUOTED // 2
    return f"{len(words):,} words, from “{' '.join(words[:half])}” to “{' '.join(words[-half:])}”"


def spans_less(spans: Spans, take: Take, kept: Span) -> Spans:
    pieces = [
        piece
        for start, end in spans[take.id]
        for piece in ((start, min(end, kept[0])), (max(start, kept[1]), end))
        if has_words(take.text[piece[0] : piece[1]])
    ]
    return spans | {take.id: pieces}


def gone_from(source: Record, twin: Record) -> Spans:
    """The words of a copied record that the record it was copied from no longer has."""
    texts = {take.id: take.text for take in source.takes}
    return {
        take.id: [
            word.span()
            for word in re.finditer(r"\S+", take.text)
            if not texts.get(take.id, "")[slice(*word.span())].strip()
        ]
        for take in twin.takes
        if take.id in source.receipts
    }


def edits_repeating(record: Record, left: list[Take], since: str) -> dict[Edit, str]:
    """A correction holds its whole field, so one typed after a take may repeat words now withdrawn.

    Gives what is left of each: the other sentences of a story, and nothing of any other field.
    """
    before, after = (set(words_in(" ".join(take.text for take in takes))) for takes in (record.takes, left))
    telling = {word for word in before - after if not is_function_word(word)}
    found = {}
    for edit in record.edits:
        if edit.at > since and telling & set(words_in(edit.value)):
            sentences = SENTENCE.findall(edit.value) if edit.field == "story" else []
            found[edit] = " ".join(text for text in sentences if not telling & set(words_in(text)))
    return found
