"""Passes a share of the takes through a synthetic voice and Whisper, and carries their labels across.

`python -m training.hearing NAME` writes `takes/heard-NAME.txt`, with NAME as its seed. It needs piper-tts.
"""

import argparse
import random
import re
import tempfile
import wave
from difflib import SequenceMatcher
from itertools import groupby
from pathlib import Path

import onnxruntime
from huggingface_hub import hf_hub_download
from piper import PiperVoice

from foci_voice.listen.archive import hear_files
from foci_voice.listen.models import ensure_model
from foci_voice.listen.passages import PassageHearer
from foci_voice.listen.whisper import Whisper
from foci_voice.understand.text.words import split_words
from training.markup import (
    HEARD,
    TAKES,
    Photo,
    Piece,
    Take,
    check_photo,
    read_file,
    text_of,
    words_by_piece,
    written,
)

VOICES = ("en_US-john-medium", "en_US-ljspeech-medium")
LONGEST = 60  # words of a photo
LEAST_ALIKE = 0.5


def load_voice(name: str) -> PiperVoice:
    path = f"en/{name.replace('-', '/')}/{name}.onnx"
    hf_hub_download("rhasspy/piper-voices", f"{path}.json")
    voice, options = (
        PiperVoice.load(model := hf_hub_download("rhasspy/piper-voices", path)),
        onnxruntime.SessionOptions(),
    )
    options.intra_op_num_threads = 1  # several runs side by side are quicker than one with threads
    voice.session = onnxruntime.InferenceSession(model, options)
    return voice


def hear(text: str, voice: PiperVoice, hearer: PassageHearer) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        with wave.open(f"{scratch}/take.wav", "wb") as out:
            voice.synthesize_wav(re.sub(r"\b(1[89])([1-9]\d)\b", r"\1 \2", text), out)
        [(_, passages)] = hear_files(hearer, {"take": Path(scratch, "take.wav")}, hints=())
    return re.sub(r"[][{}|#]", "", " ".join(word.text for words in passages for word in words))


def carried_across(take: Take, heard: str) -> Take | None:
    """Each word heard belongs to the piece of the word that it lines up with."""
    said = [(index, word) for index, words in words_by_piece(take) for word in words]
    words = split_words(heard)
    matcher = SequenceMatcher(None, [word.key for _, word in said], [word.key for word in words], False)
    if matcher.ratio() < LEAST_ALIKE:
        return None
    owners = []
    for _, start, end, first, last in matcher.get_opcodes():
        places = (start + (n - first) * (end - start) // (last - first) for n in range(first, last))
        owners += [said[min(place, len(said) - 1)][0] for place in places]
    pieces = []
    for index, group in groupby(zip(owners, words, strict=True), lambda pair: pair[0]):
        own, piece = [word for _, word in group], take[index]
        start, end = own[0].span[0], own[-1].span[1]
        pieces += [Piece(own[0].head, piece.purpose), Piece(heard[start:end], piece.purpose, piece.label)]
        pieces.append(Piece(own[-1].tail, piece.purpose))
    return [piece for piece in pieces if piece.text]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name")
    parser.add_argument("--takes", type=Path, default=TAKES)
    parser.add_argument("--photos", type=int, default=300)
    parser.add_argument("--model", default="base")
    given = parser.parse_args()
    rng = random.Random(given.name)
    hearer = PassageHearer(
        Whisper(ensure_model(given.model, "en", lambda *_: None), "en", "cpu", threads=1, lanes=1)
    )
    voices = list(map(load_voice, VOICES))
    photos = [
        p
        for path in sorted(given.takes.glob("*.txt"))
        if not path.name.startswith(HEARD)
        for p in read_file(path)
    ]
    photos = [photo for photo in photos if sum(len(text_of(take).split()) for take in photo.takes) <= LONGEST]
    photos = [photo for photo in photos if any(piece.label for take in photo.takes for piece in take)]
    with (given.takes / f"{HEARD}{given.name}.txt").open("w", encoding="utf-8") as out:
        for photo in rng.sample(photos, given.photos):
            voice = rng.choice(voices)
            takes = [carried_across(take, hear(text_of(take), voice, hearer)) for take in photo.takes]
            try:
                check_photo(Photo(photo.source, list(filter(None, takes))))
            except ValueError:  # what a label depends on was not heard
                continue
            if all(takes):
                print(f"# {photo.source}", *map(written, takes), "", sep="\n", file=out, flush=True)


if __name__ == "__main__":
    main()
