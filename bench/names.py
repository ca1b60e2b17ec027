"""Errors on names that memory knows, with and without hints to Whisper and mending by sound.

    uv run --with piper-tts python -m bench.names VOICE.onnx [--heard FILE]

The sentences are spoken by a Piper voice. `--heard` keeps the transcripts, so that a change to the
mending can be scored without transcribing again.
"""

import argparse
import json
import tempfile
import wave
from itertools import cycle
from pathlib import Path

from bench.reader_scoring import has
from foci_voice.cards.card import Card
from foci_voice.cards.family import Family
from foci_voice.cards.reading import Fact
from foci_voice.cards.record import FORMAT, Record, Take
from foci_voice.listen.transcriber import Transcriber
from foci_voice.settings import Settings
from foci_voice.understand.memory import Memory, introduce
from foci_voice.understand.reader import derive

PEOPLE = [
    "Gwilym Prosser",
    "Maud Threlfall",
    "Shaun Kinsella",
    "Katharine Ormerod",
    "Tadeusz Wrobel",
    "Ione Haverty",
    "Alun Beynon",
    "Marjory Sprake",
    "Lorcan Tighe",
    "Philippa Garrod",
    "Emlyn Tranter",
    "Zillah Cope",
]
PLACES = [
    "Llanidloes",
    "Mytholmroyd",
    "Happisburgh",
    "Tywyn",
    "Ballyvaughan",
    "Kirkcudbright",
    "Oswaldtwistle",
    "Wymondham",
]
FRAMES = (
    "That's {person} outside the chapel at {place}, in a borrowed hat.",
    "Here is {person} with the new bicycle. We were staying in {place} that summer.",
    "This one was taken at {place}. {person} is holding the baby.",
)
# Names that memory does not have, some close to ones that it has: they must be left alone.
STRANGERS = (
    "That's Alan Bennett and Marjorie Blake on the pier at Brighton.",
    "Here is Shane Kinsey with Philip Garrett, in Tewkesbury.",
    "That's Maude's friend Emily Trent, at Windermere, with a cup of tea.",
    "We couldn't cope with the heat, so we all sat in the garage.",
)
STRANGE_NAMES = (
    "Bennett",
    "Blake",
    "Brighton",
    "Shane",
    "Kinsey",
    "Philip",
    "Garrett",
    "Emily",
    "Trent",
    "Windermere",
    "garage",
)


def sentences():
    told = zip(PEOPLE * 2, cycle(PLACES), cycle(FRAMES), strict=False)
    return [
        (frame.format(person=person, place=place), [*person.split(), place]) for person, place, frame in told
    ]


def transcripts(voice_file, texts, hints):
    from piper import PiperVoice

    voice, transcriber = PiperVoice.load(voice_file), Transcriber(Settings(), "en", lambda *_: None)
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.wav") for number in range(len(texts))]
        for text, path in zip(texts, paths, strict=True):
            with wave.open(str(path), "wb") as sound:
                voice.synthesize_wav(text, sound)
        return {
            "no_hints": list(transcriber.transcribe_files(paths, lambda: ())),
            "hints": list(transcriber.transcribe_files(paths, lambda: hints)),
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("voice")
    parser.add_argument("--heard", type=Path)
    asked = parser.parse_args()
    facts = [fact for name in PEOPLE for fact in introduce(name)] + [Fact("place", place) for place in PLACES]
    memory, known = Memory(Family(FORMAT), facts), sentences()
    if asked.heard and asked.heard.exists():
        heard = json.loads(asked.heard.read_bytes())
    else:
        heard = transcripts(asked.voice, [*(text for text, _ in known), *STRANGERS], memory.hints())
    if asked.heard:
        asked.heard.write_text(json.dumps(heard))

    def mended(text):
        return derive(
            Record(FORMAT, "", Card("", 1), [Take("", "", text, recording="take.wav")]), memory
        ).card.story

    heard |= {f"{way}_mended": list(map(mended, texts)) for way, texts in heard.items()}
    errors = {
        way: sum(
            not has(text, name) for text, (_, names) in zip(texts, known, strict=False) for name in names
        )
        for way, texts in heard.items()
    }
    strangers_lost = {
        way: sum(not has(" ".join(texts[len(known) :]), name) for name in STRANGE_NAMES)
        for way, texts in heard.items()
    }
    removed = round(100 - 100 * errors["hints_mended"] / errors["no_hints"])
    print(
        json.dumps(
            {
                "names": 3 * len(known),
                "errors": errors,
                "strangers_lost": strangers_lost,
                "percent_removed": removed,
            }
        )
    )


if __name__ == "__main__":
    main()
