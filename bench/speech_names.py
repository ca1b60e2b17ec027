"""How many errors on known names do hints remove, and do they leak into other speech?

    uv run --with piper-tts python -m bench.speech_names [--model small.en] [--sentences 24]

Piper reads made-up sentences in two voices. Each is transcribed with no hints, and with the whole
family as hints, most of whom it does not mention. The same is done for sentences with no name in them.
"""

import argparse
import json
import random
import re
import tempfile
import wave
from pathlib import Path

import jiwer
from huggingface_hub import hf_hub_download

from foci_voice.listen.transcriber import Transcriber
from foci_voice.settings import Settings

VOICES = ("en/en_GB/cori/high/en_GB-cori-high.onnx", "en/en_US/john/medium/en_US-john-medium.onnx")
PEOPLE = [
    "Glenys Probert",
    "Alun",
    "Marjory Haigh",
    "Dilys",
    "Winnifred Oake",
    "Lyndsey",
    "Ivor Tranter",
    "Shaun",
    "Anneke",
    "Kazimir Novak",
    "Philippa",
    "Errol Sealy",
    "Bronwen",
    "Gwilym",
    "Katharine Loy",
    "Tadeusz",
]
PLACES = ["Clun", "Aberdovey", "Filey", "Pateley Bridge", "Minehead", "Timaru", "Oamaru", "Sandusky"]
FRAMES = (
    "That's {a} on the left with {b}, on the front at {place}.",
    "{a} took us all to {place} that summer, and {b} was sick in the car.",
    "This is {place}. You can just see {a} behind {b}, holding the kite.",
    "Oh, that was when {a} married {b}. They lived near {place} afterwards.",
)
NAMELESS = (
    "Sheep.",
    "Next.",
    "No idea.",
    "Scratch that.",
    "Um, well.",
    "That's the old kitchen, before we had the wall knocked through.",
    "She sewed every one of those dresses herself, and never used a pattern.",
    "We filed into the chapel, and it rained all the way home.",
    "The lawn had just been shorn, and I've a trailer full of it behind me.",
    "He went alone that year, down the mine, and never said a word about it.",
)


def words(text):
    return re.findall(r"[\w']+", text.lower())


def speak(sentences, folder):
    """Recordings are kept between runs, so that every run hears the same ones."""
    paths = [folder / f"{n % 2}-{'-'.join(words(text))}.wav" for n, text in enumerate(sentences)]
    for number, name in enumerate(VOICES):
        if missing := [n for n in range(number, len(paths), 2) if not paths[n].exists()]:
            from piper import PiperVoice

            files = (hf_hub_download("rhasspy/piper-voices", name + suffix) for suffix in ("", ".json"))
            voice = PiperVoice.load(*files)
            for n in missing:
                with wave.open(str(paths[n]), "wb") as file:
                    voice.synthesize_wav(sentences[n], file)
    return paths


def score(sentences, heard):
    known = set(words(" ".join(PEOPLE + PLACES)))
    pairs = [(words(said), words(text)) for said, text in zip(sentences, heard, strict=True)]
    plain = [(said, text) for said, text in pairs if known.isdisjoint(said)]
    return {
        "name_words": sum(word in known for said, _ in pairs for word in said),
        "name_errors": sum(word in known and word not in text for said, text in pairs for word in said),
        "leaks": sum(word in known and word not in said for said, text in pairs for word in text),
        "nameless_wer": round(
            100 * jiwer.wer([" ".join(said) for said, _ in plain], [" ".join(text) for _, text in plain]), 1
        ),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--model")
    parser.add_argument("--sentences", type=int, default=24)
    args = parser.parse_args()
    chance = random.Random(1)
    sentences = list(NAMELESS)
    for n in range(args.sentences):
        a, b = chance.sample(PEOPLE, 2)
        sentences.append(FRAMES[n // 2 % len(FRAMES)].format(a=a, b=b, place=chance.choice(PLACES)))
    folder = Path(tempfile.gettempdir()) / "foci-bench-names"
    folder.mkdir(exist_ok=True)
    paths = speak(sentences, folder)
    transcriber = Transcriber(Settings(model=args.model), "en", lambda *_: None)
    figures = {}
    for label, hints in (("off", []), ("on", PEOPLE + PLACES)):
        heard = list(transcriber.transcribe_files(paths, hints.copy))
        print(f"hints {label}:", *heard, sep="\n  ")
        figures[label] = score(sentences, heard)
    removed = 1 - figures["on"]["name_errors"] / figures["off"]["name_errors"]
    print(json.dumps(figures | {"name_errors_removed": round(100 * removed)}))


if __name__ == "__main__":
    main()
