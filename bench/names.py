"""How well names, spellings and answers are heard.

    uv run --with piper-tts python -m bench.names FOLDER [NARRATIONS.json... --voice A.onnx --voice B.onnx]

Narrations are spoken and heard once, and kept in the folder with every weighing, so later runs take seconds.
Half of the collections are for fitting the weights in names.txt, and the other half for scoring.
"""

import argparse
import pickle
import re
import time
from collections import Counter
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np

from bench.name_takes import hear_answers, hear_collection, hear_spellings
from foci_voice.cards.record import Take
from foci_voice.listen.models import ensure_model
from foci_voice.listen.passages import PassageHearer
from foci_voice.listen.relistening import SettledTake
from foci_voice.listen.whisper import Whisper
from foci_voice.understand.names import hearing
from foci_voice.understand.names.answers import hear_choice
from foci_voice.understand.names.candidates import Familiar
from foci_voice.understand.names.spelling import find_spelling
from foci_voice.understand.text.datafiles import meanings
from foci_voice.understand.text.words import key_of, split_words

PHOTOS = 10
PULL = 0.7  # of each weight towards its present value, so that a rare sign stays sensible


class RememberingEar:
    def __init__(self, take, memory):
        self._take, self._known = take, memory.setdefault((take.text, take.times), {})

    def weigh(self, span, wordings):
        new = [wording for wording in wordings if (span, wording) not in self._known]
        self._known.update(zip([(span, one) for one in new], self._take.weigh(span, new), strict=False))
        return [self._known[span, wording] for wording in wordings if (span, wording) in self._known]

    def guesses(self, span):
        return self._remember(self._take.guesses, span)

    def letters(self, span):
        return self._remember(self._take.letters, span)

    def _remember(self, method, span):
        if (method.__name__, span) not in self._known:
            self._known[method.__name__, span] = method(span)
        return self._known[method.__name__, span]


def span_of(case, text):
    """Where the name is in Whisper's text, by lining that up with what was said."""
    said = re.sub(r"\W", "_", case.said.lower())
    start = re.search(rf"\b{re.escape(case.wanted)}\b", case.said).start()
    end = start + len(case.wanted)
    matched = set()
    for _, a, b, c, d in SequenceMatcher(None, said, re.sub(r"\W", "_", text.lower()), False).get_opcodes():
        pairs = ((a + (n - c) * (b - a) / (d - c), n) for n in range(c, d))
        matched |= {n for at, n in pairs if start <= at < end}
    words = [
        word for word in split_words(text) if 2 * len(matched & set(range(*word.span))) >= len(word.text)
    ]
    if not words:
        return None
    is_owner = words[-1].text.endswith("'s") and not case.wanted.endswith("s")
    return words[0].span[0], words[-1].span[1] - 2 * is_owner


def mark(case, take, ear):
    """Counts for one case, and what to show of it."""
    familiar, wanted = Familiar(*case.familiar), key_of(str(case.wanted))
    if case.kind == "answer":
        got = hear_choice(take, ["Staithes", "Stainton", "State's", "Stays"], ear)
        return {"right": got == case.wanted}, got
    if case.kind == "spelling":
        got, plain = (find_spelling(take, [], familiar, one) for one in (ear, None))
        is_right, was_right = (bool(one) and key_of(one.name) == wanted for one in (got, plain))
        return {"right": is_right, "right as written": was_right}, got
    if not (span := span_of(case, take.text)):
        return {"right": False}, None
    got = hearing.hear_name(take, span, case.kind, familiar, ear)
    is_right = key_of(got.choices[0]) == wanted
    return {
        "right as written": key_of(take.text[slice(*span)]) == wanted,
        "right": is_right,
        "offered": wanted in map(key_of, got.choices),
        "wrong and sure": got.is_sure and not is_right,
        "right and asked": is_right and not got.is_sure,
    }, (take.text[slice(*span)], got)


def examples(case, take, ear):
    """For each part of the name: the signs of every candidate, and which is right."""
    span = span_of(case, take.text)
    parts = hearing.name_parts(take, span, case.kind, Familiar(*case.familiar)) if span else []
    wanted = case.wanted.split() if case.kind == "person" else [case.wanted]
    for (where, candidates), right in zip(parts, wanted if len(wanted) == len(parts) else [], strict=False):
        signs = hearing.weighed(take, where, candidates, ear)
        keys = list(map(key_of, signs))
        if len(keys) > 1:
            yield list(signs.values()), keys.index(key_of(right) if key_of(right) in keys else "")


def fit(lessons):
    """A conditional logit, by gradient descent."""
    weights = meanings("names.txt", "weights")
    first = np.array([float(weight) for weight in weights.values()])
    tables = [
        (np.array([[one.get(sign, 0) for sign in weights] for one in all]), right) for all, right in lessons
    ]
    now = first.copy()
    for _ in range(400):
        slope = PULL * (first - now)
        for table, right in tables:
            odds = np.exp(table @ now)
            slope += table[right] - odds @ table / odds.sum()
        now += 3 * slope / len(tables)
    print(", ".join(f"{sign} = {weight:.1f}" for sign, weight in zip(weights, now, strict=True)))


def record(hearer, folder, narrations, voice_files):
    from piper import PiperVoice

    voices = [PiperVoice.load(file) for file in voice_files]
    for number, voice in enumerate(voices):
        (folder / f"answers-{number}.pickle").write_bytes(pickle.dumps(hear_answers(hearer, voice)))
    for number, path in enumerate(narrations):
        voice = voices[number // 2 % len(voices)]
        cases = hear_collection(hearer, voice, path, PHOTOS)
        cases += hear_spellings(hearer, voice, cases)
        (folder / f"{path.stem}.pickle").write_bytes(pickle.dumps(cases))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("narrations", type=Path, nargs="*")
    parser.add_argument("--voice", action="append")
    parser.add_argument("--half", choices=["fitting", "scoring"], default="scoring")
    parser.add_argument("--fit", action="store_true", help="print weights fitted to the fitting half")
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--deaf", action="store_true", help="without listening again")
    args = parser.parse_args()
    whisper = Whisper(ensure_model(None, "en", lambda *_: None), "en", "cpu", threads=1)
    if args.narrations:
        args.folder.mkdir(parents=True, exist_ok=True)
        record(PassageHearer(whisper), args.folder, args.narrations, args.voice)
    weighings = args.folder / "weighings"
    memory = pickle.loads(weighings.read_bytes()) if weighings.exists() else {}
    files = sorted(args.folder.glob("*.pickle"))[args.half == "scoring" and not args.fit :: 2]
    tallies, lessons, started = {}, [], time.process_time()
    for case in (case for file in files for case in pickle.loads(file.read_bytes())):
        settled = SettledTake(whisper, [case.words])
        take = Take("take", "", settled.text, recording="take.wav", times=settled.times)
        ear = None if args.deaf else RememberingEar(settled, memory)
        marks, got = mark(case, take, ear)
        tallies.setdefault(case.kind, Counter()).update({"cases": 1} | {k: int(v) for k, v in marks.items()})
        if args.misses and (not marks["right"] or marks.get("right and asked")):
            print(case.wanted, "|", got if case.kind in ("person", "place") else (take.text, got))
        if args.fit and case.kind in ("person", "place"):
            lessons += examples(case, take, ear)
    weighings.write_bytes(pickle.dumps(memory))
    for kind, tally in tallies.items():
        print(kind, dict(tally))
    print(f"{time.process_time() - started:.0f} s of processor time")
    if args.fit:
        fit(lessons)


if __name__ == "__main__":
    main()
