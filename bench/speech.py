"""The recogniser beside stock faster-whisper, on the same model and the same real speech.

    uv run python -m bench.speech FOLDER [--takes 3] [--clips 2] [--mode live|batch]

FOLDER holds NAME.flac files and transcripts.tsv (NAME, a tab, the words), as made from LibriSpeech.
A take is some clips joined, and ends 0.3 s after its last word. Live takes are fed in real time, and the
waits run from key-up to the recogniser's reply: saving and showing the card is not included.
Stock decodes the whole take after key-up, with five beams and its voice filter.
"""

import argparse
import json
import re
import tempfile
import time
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue
from statistics import median

import jiwer
from faster_whisper import WhisperModel
from faster_whisper.vad import VadOptions, get_speech_timestamps

from foci_voice.listen.messages import Audio, Begin, KeyChange, Load, Ready, Unusable
from foci_voice.listen.microphone import BLOCK
from foci_voice.listen.models import ensure_model
from foci_voice.listen.phrases import RATE
from foci_voice.listen.plans import load_plans
from foci_voice.listen.recogniser import Recogniser
from foci_voice.listen.talk_key import JOIN
from foci_voice.listen.transcriber import Transcriber
from foci_voice.settings import Settings
from tests.listen.sounds import pcm, plain, save, sound


class Dictaphone:
    """Talks to a live recogniser, as a sitting does."""

    def __init__(self, model):
        self._replies = SimpleQueue()
        self._recogniser = Recogniser(
            Load(model, "en", "cpu", "live", load_plans().one_phrase),
            ["Ivor Tranter"].copy,
            lambda reply: self._replies.put((time.perf_counter(), reply)),
        )
        self.close = self._recogniser.close
        self._recogniser.start()
        while not isinstance(reply := self._replies.get()[1], Ready):
            assert not isinstance(reply, Unusable), reply

    def talk(self, samples, speed=1.0):
        """The wait for the draft and its text, then the same for the settled take."""
        self._recogniser.send(Begin("take"))
        self._play(samples, speed)
        self._recogniser.send(KeyChange("take", "lift"))
        lifted, draft = time.perf_counter(), None
        self._play(sound(JOIN), speed)
        self._recogniser.send(KeyChange("take", "end"))
        while True:
            moment, reply = self._replies.get()
            assert reply.kind != "failed", reply
            if reply.kind != "words":
                draft = draft or (moment - lifted, reply.text)
            if reply.kind == "settled":
                return *draft, moment - lifted, reply.text

    def _play(self, samples, speed):
        started, size = time.perf_counter(), round(BLOCK * RATE)
        for start in range(0, len(samples), size):
            time.sleep(max(0, started + (start + size) / RATE / speed - time.perf_counter()))
            self._recogniser.send(Audio("take", pcm(samples[start : start + size]), RATE))


def read_takes(folder, clips, count):
    """Spread over the whole folder, so that a few takes still have several speakers."""
    rows = [line.split("\t") for line in (folder / "transcripts.tsv").read_text().splitlines()]
    groups = [rows[start : start + clips] for start in range(0, len(rows), clips)]
    for group in groups[:: max(1, len(groups) // count)][:count]:
        samples = sound(*(folder / f"{name}.flac" for name, _ in group), 1)
        end = get_speech_timestamps(samples, VadOptions(speech_pad_ms=0))[-1]["end"]
        yield samples[: end + round(0.3 * RATE)], " ".join(words for _, words in group)


def error_rate(truth, heard):
    def spelt_out(text):
        return re.sub(r"\bmr\b", "mister", plain(text))

    return 100 * jiwer.wer([spelt_out(text) for text in truth], [spelt_out(text) or "-" for text in heard])


def stock(weights, paths):
    model = WhisperModel(str(weights), device="cpu", compute_type="int8")
    for path in paths:
        started = time.perf_counter()
        text = "".join(part.text for part in model.transcribe(str(path), language="en", vad_filter=True)[0])
        yield time.perf_counter() - started, text


def main(scratch):
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--takes", type=int, default=3)
    parser.add_argument("--clips", type=int, default=2)
    parser.add_argument("--mode", choices=["live", "batch"], default="live")
    parser.add_argument("--model")
    args = parser.parse_args()
    weights = ensure_model(args.model, "en", lambda *_: None)
    takes, truth = zip(*read_takes(args.folder, args.clips, args.takes), strict=True)
    paths = [save(scratch / f"{number}.wav", take) for number, take in enumerate(takes)]

    started = time.perf_counter()
    waits, stock_heard = zip(*stock(weights, paths), strict=True)
    stock_seconds, started = time.perf_counter() - started, time.perf_counter()
    if args.mode == "live":
        with closing(Dictaphone(args.model)) as dictaphone:
            first, drafts, settled, heard = zip(*map(dictaphone.talk, takes), strict=True)
        figures = {"stock_s": median(waits), "draft_s": median(first), "settled_s": median(settled)}
        figures |= {"settled_x": median(waits) / median(settled), "draft_wer": error_rate(truth, drafts)}
    else:
        transcriber = Transcriber(Settings(args.model, "cpu"), "en", lambda *_: None)
        heard = [transcript.text for transcript in transcriber.transcribe_files(paths, list)]
        seconds = time.perf_counter() - started
        figures = {"stock_s": stock_seconds, "batch_s": seconds, "batch_x": stock_seconds / seconds}
    figures |= {"wer": error_rate(truth, heard), "stock_wer": error_rate(truth, stock_heard)}
    print(json.dumps({"takes": len(takes)} | {name: round(value, 2) for name, value in figures.items()}))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        main(Path(directory))
