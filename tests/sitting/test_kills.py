"""Two hundred kills at random moments."""

import json
import multiprocessing
import os
import random
import signal
import subprocess
import sys
import time
import wave
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from foci_voice.listen.models import ensure_model
from foci_voice.settings import Settings, save_settings
from tests.desk import needs_desk
from tests.flow import cards_in, holders_of, make_shoebox, privately, run, speak
from tests.sitting import victim
from tests.support import make_scan, needs

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and process groups")

KILLS_WHILE_WRITING = 160
ROOMS, KILLS_IN_EACH = 4, 10
HOLD = 2.5
PATTER = (
    "We went down to the harbour every morning and my brother carried the basket while mother talked to "
    "the fishermen about the weather and the price of bread and whether the new road would ever be finished"
)


@pytest.fixture
def start():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([victim.__name__])

    def started(program, *arguments):
        process = context.Process(target=program, args=(dict(os.environ), *arguments))
        process.start()
        return process

    return started


def pixels(photo):
    with Image.open(photo) as picture:
        return picture.tobytes()


def test_killed_while_writing_every_photo_is_whole_and_every_take_applied_once(folder, start):
    chance = random.Random(1)
    photos = [make_scan(folder / f"print.{ending}", (900, 600)) for ending in ("jpg", "tif", "png")]
    pictures = list(map(pixels, photos))
    listing = folder.parent / "takes.jsonl"
    run("describe", folder / "scan1.jpg", "--text", "That's Walter at Whitby.")
    kills = rounds = 0
    while kills < KILLS_WHILE_WRITING:
        rounds += 1
        texts = [f"We had kipper{rounds}x for tea.", f"He hid the bottle{rounds}x.", "Scratch that."]
        lines = [{"photo": photo.name, "text": text} for photo in photos for text in texts]
        listing.write_text("\n".join(map(json.dumps, lines)))
        patience = 0.1
        while True:
            process = start(victim.run_batch, folder, listing)
            process.join(chance.uniform(0, patience))
            process.kill()
            process.join()
            assert list(map(pixels, photos)) == pictures
            if process.exitcode != -signal.SIGKILL:
                break
            kills, patience = kills + 1, patience * 1.2
        assert process.exitcode == 0

    stories = [card["story"] for card in cards_in(run("show", folder, "--json")) if "print" in card["file"]]
    assert stories == [" ".join(f"We had kipper{n}x for tea." for n in range(1, rounds + 1))] * 3
    assert all(photo.name in holders_of(f"kipper{rounds}x", folder) for photo in photos)
    assert holders_of("bottle", folder) == []


@needs_desk
@needs("espeak-ng")
@pytest.mark.usefixtures("desk")
def test_killed_while_recording_or_transcribing_her_speech_is_catalogued_next_time(tmp_path, start):
    save_settings(Settings(model="tiny", sounds=False))
    ensure_model("tiny", "en", lambda *progress: None)
    folders = [make_shoebox(tmp_path / f"room{n}", KILLS_IN_EACH) for n in range(ROOMS)]

    def kill_sittings(folder):
        chance, spoken = random.Random(folder.name), {}
        for photo in sorted(folder.glob("*.jpg")):
            heard_from, tell = multiprocessing.Pipe()
            process = start(victim.talk, photo, HOLD, tell)
            assert heard_from.poll(60)
            since = heard_from.recv()
            time.sleep(chance.uniform(1, HOLD + 2))
            spoken[photo] = min(time.monotonic() - since, HOLD)
            os.killpg(process.pid, signal.SIGKILL)
            process.join()
        return spoken

    patter = speak(" ".join([PATTER] * 40), tmp_path / "patter.wav")
    with subprocess.Popen(["paplay", "--device=mouth", patter]) as mouth, ThreadPoolExecutor(ROOMS) as rooms:
        try:
            outcomes = list(rooms.map(kill_sittings, folders))
        finally:
            mouth.kill()

    transcribed = 0
    for folder, spoken in zip(folders, outcomes, strict=True):
        run("batch", folder)
        assert list((folder / "Foci/inbox").iterdir()) == []
        for photo, seconds in spoken.items():
            record = json.loads(photo.with_name(f"{photo.name}.foci.json").read_text("utf-8"))
            # Half a second of speech may hold no word, or only a command. Its sound is then kept privately.
            (take_id,) = record["receipts"]
            (kept,) = [*folder.glob(f"Foci/voice/{take_id}.wav"), *privately(f"{take_id}.wav")]
            with wave.open(str(kept)) as recording:
                assert recording.getnframes() / recording.getframerate() > seconds - 1
            assert record["card"]["settled"] and (not record["card"]["story"] or record["tagged"])
            transcribed += bool(record["card"]["transcript"])
            assert pixels(photo) == pixels(make_scan(tmp_path / photo.name))
    assert transcribed >= 0.75 * ROOMS * KILLS_IN_EACH
