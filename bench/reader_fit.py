"""Fit the weights of the reader's cues to the labelled narrations, and write data/fitted.txt.

Each decision is a logistic regression that starts from, and is drawn back towards, the weights set by hand.
"""

import random
import textwrap
from collections import Counter, defaultdict

import numpy as np

from bench.reader_scoring import NARRATIONS, has, is_person, narrate
from foci_voice.understand.text.datafiles import DATA
from foci_voice.understand.text.dictionary import is_given_name
from foci_voice.understand.text.weighing import READ_IN_CONTEXT, read_weights
from foci_voice.understand.text.words import key_of

PULL_TO_HAND_SET, PULL_TO_ZERO = 1.0, 5.0  # for named cues, and for neighbouring words
FEWEST_EXAMPLES = 4
# An empty field is better than a wrong one, so these decisions need better than even odds.
CAUTION = {
    "person is pictured": 1.2,
    "subject is pictured": 1.2,
    "place is the photo's": 1.0,
    "date is the photo's": 0.6,
}
# A new narrator uses phrases that no list has, and introduces people in ways that no rule follows.
PHRASES_HIDDEN, INTRODUCTIONS_MISSED_EVERY = 0.15, 2
GUESS = "description is of this person"
ASIDES_COUNT = 3  # an aside printed in the book is worse than a small remark left to the transcript
SMALLEST_WEIGHT = 0.1
PRICE_OF_A_WORD = 1.0  # the L1 penalty, which leaves most words with no weight
STEPS, CURVATURE = 300, 0.1


def is_named_in(labels, text):
    return any(is_person(text, names) or has(" ".join(names), text) for names in labels["people"])


def kind_label(told, text, collection):
    """A name is a person or a place if the labels of this photo, or else of all, have only one."""
    for photos in ([told.labels], collection):
        person = any(is_named_in(photo, text) for photo in photos)
        place = any(key_of(text) == key_of(name) for photo in photos for name in photo["place"] or ())
        if person != place:
            return person
    return None


def pictured_label(told, people):
    """None where the reader may have misnamed someone pictured: that is not this decision's fault."""
    names, wanted = list(filter(None, map(told.scene.known.shown, people))), told.labels["people"]
    if names and all(any(is_person(name, accepted) for accepted in wanted) for name in names):
        return True
    spoken_of = [
        told.scene.known.shown(p)
        for verdict, about in told.scene.decisions
        if "pictured" in verdict.decision
        for p in about
    ]
    all_found = all(any(is_person(name, accepted) for name in spoken_of) for accepted in wanted)
    struck = {item.value for item in told.record.passed_over if item.rule == "not_in_it"}
    return False if names and all_found and struck.isdisjoint(names) else None


def guess_label(told, span, person):
    """The labels speak only of descriptions that are pictured, and not of which is whose."""
    shown = [(v.span, about) for v, about in told.scene.decisions if "pictured" in v.decision and v.score > 0]
    if not any(span.start in listed for listed, _ in shown):
        return None
    is_there = any(is_person(told.scene.known.shown(person), names) for names in told.labels["people"])
    return None if is_there and any(person in ids for at, ids in shown if span.start not in at) else is_there


def word_label(told, text):
    is_place = any(has(name, text) for name in told.labels["place"] or ())
    return (
        True
        if is_place or is_named_in(told.labels, text)
        else None
        if text[0].isupper() and is_given_name(key_of(text))
        else False
    )


def date_label(told, period):
    wanted = told.labels["date"]
    if not wanted or not period.start or not period.end:
        return False
    return period.start.isoformat() <= wanted["to"] and wanted["from"] <= period.end.isoformat()


def time_of_year_label(told, phrase):
    wanted = told.labels["date"]
    if not wanted or any("year" in getattr(about, "levels", ()) for _, about in told.scene.decisions):
        return None
    if wanted["from"].endswith("01-01") and wanted["to"].endswith("12-31"):
        return False
    return (
        None
        if told.record.card.date
        and "," not in told.record.card.date.text
        and len(told.record.card.date.edtf) > 4
        else True
    )


def aside_label(told, text):
    """The labels give only fragments, so a short clause beside a dropped one may go either way."""
    drop = told.labels["drop"]
    if any(has(text, words) or (has(words, text) and " " in text) for words in drop if " " in words):
        return True
    return None if drop and len(text.split()) <= 4 else False


LABELS = {
    "word is a name": word_label,
    "person is pictured": pictured_label,
    "subject is pictured": pictured_label,
    "place is the photo's": lambda told, text: any(
        has(text, name) or has(name, text) for name in told.labels["place"] or ()
    ),
    "date is the photo's": date_label,
    "reckoning is the photo's": date_label,
    "time of year is the photo's": time_of_year_label,
    "occasion is the photo's": lambda told, text: any(
        has(text, w) or has(w, text) for w in told.labels["occasion"] or ()
    ),
    "clause is an aside": aside_label,
}


def label_of(told, verdict, about, collection):
    if verdict.decision == "name is a person":
        return kind_label(told, about, collection)
    if verdict.decision == GUESS:
        return guess_label(told, verdict.span, about)
    if "runs_on_from_an_aside" in verdict.cues and not any(
        has(about, words) for words in told.labels["keep"]
    ):
        return aside_label(told, about) or None
    return LABELS[verdict.decision](told, about) if verdict.decision in LABELS else None


def answers_of(verdict, about):
    """What a mention would establish; two mentions with one answer are rivals for being the example."""
    if "pictured" in verdict.decision:
        return about
    return [(verdict.decision, repr(about), verdict.span.start if "name" in verdict.decision else 0)]


def examples(paths, weights, misses_every=0):
    """For each decision, pairs of cues and the right answer.

    The labels say who is pictured, not which mention shows it. Of several mentions of a right answer,
    the likeliest and any that the hand-set weights accept are examples, and the rest are left out.
    """
    found = defaultdict(list)
    for path in paths:
        photos = list(narrate(path, weights, misses_every=misses_every))
        collection = [told.labels for told in photos]
        for told in photos:
            labelled = [
                (verdict, about, label_of(told, verdict, about, collection))
                for verdict, about in told.scene.decisions
            ]
            rows = {
                (v.decision, tuple(v.cues), label)
                for v, _, label in labelled
                if label is False or (label and v.score > 0)
            }
            likeliest = {}
            for verdict, about, label in labelled:
                for answer in answers_of(verdict, about) if label else ():
                    likeliest[answer] = max(likeliest.get(answer, verdict), verdict, key=lambda v: v.score)
            rows |= {(verdict.decision, tuple(verdict.cues), True) for verdict in likeliest.values()}
            for decision, cues, label in sorted(rows):
                found[decision] += [(cues, label)] * (
                    ASIDES_COUNT if label and decision == "clause is an aside" else 1
                )
    return found


def regress(rows, hand_set):
    """By accelerated proximal gradient descent (FISTA), over the cues that are present."""
    counts = Counter(cue for cues, _ in rows for cue in cues)
    names = [
        *hand_set,
        *(cue for cue in sorted(counts) if cue not in hand_set and counts[cue] >= FEWEST_EXAMPLES),
    ]
    column = {cue: number for number, cue in enumerate(names)}
    row, col = np.array(
        [(n, column[cue]) for n, (cues, _) in enumerate(rows) for cue in cues if cue in column]
    ).T
    answers = np.array([answer for _, answer in rows])
    start = np.array([hand_set.get(cue, 0) for cue in names])
    is_a_word = np.array([" " in cue for cue in names])
    pull = np.where(is_a_word, PULL_TO_ZERO, PULL_TO_HAND_SET)
    step = 1 / (CURVATURE * np.bincount(col, np.bincount(row)[row], len(names)) + pull)
    weights = ahead = start
    for n in range(STEPS):
        chance = 1 / (1 + np.exp(-np.bincount(row, ahead[col], len(rows))))
        moved = ahead - step * (
            np.bincount(col, (chance - answers)[row], len(names)) + pull * (ahead - start)
        )
        moved = np.sign(moved) * np.maximum(abs(moved) - step * PRICE_OF_A_WORD * is_a_word, 0)
        weights, ahead = moved, moved + n / (n + 3) * (moved - weights)
    return {
        cue: round(float(w), 1) for cue, w in zip(names, weights, strict=True) if abs(w) >= SMALLEST_WEIGHT
    }


def with_phrases_hidden(rows):
    """Each example twice, each time without some of its phrase cues, so that the other cues earn weight."""
    chance = random.Random(1)
    return [
        ([cue for cue in cues if ":" not in cue or chance.random() > PHRASES_HIDDEN], answer)
        for cues, answer in rows * 2
    ]


def fit(paths):
    hand_set = read_weights("cues.txt")
    found = examples(paths, hand_set)
    found[GUESS] += examples(paths[::2], hand_set, INTRODUCTIONS_MISSED_EVERY)[GUESS]
    found |= {decision: with_phrases_hidden(found[decision]) for decision in READ_IN_CONTEXT}
    fitted = {decision: regress(rows, hand_set[decision]) for decision, rows in found.items()}
    for decision, caution in CAUTION.items():
        fitted[decision]["always"] = round(fitted[decision].get("always", 0) - caution, 1)
    return fitted


def main():
    lines = ["# Made by `python -m bench.reader_fit`. Change cues.txt, not this file."]
    for decision, weights in sorted(fit(sorted(NARRATIONS.glob("*/*.json"))).items()):
        entries = ", ".join(f"{cue} = {weight}".replace(" ", "\0") for cue, weight in weights.items())
        lines += [
            "",
            f"[{decision}]",
            *(
                line.rstrip(",").replace("\0", " ")
                for line in textwrap.wrap(entries, 120, break_on_hyphens=False)
            ),
        ]
    (DATA / "fitted.txt").write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()
