"""Times the real program's screen: launch, the next photo, idling, and drawing sixels.

    python -m bench.screen

It runs on a pseudo-terminal of 120x36 that asks for sixels, so the terminal's own painting is left out.
The microphone is that of tests/desk.sh (Linux), and the speech model is the default one.
"""

import json
import os
import shlex
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import psutil
from PIL import Image, ImageChops, ImageStat
from textual_image._sixel import image_to_sixels

from foci_voice.tui import sixel
from tests.desk import Desk
from tests.support import make_scan
from tests.tui.pseudo_terminal import RIGHT, SIXEL_END, PseudoTerminal
from tests.tui.sixel_reader import read_sixels

SCANS = {"jpeg_12mp": ("jpg", (4000, 3000)), "tiff_50mb": ("tif", (5000, 3400))}
PHOTOS = 7
LAUNCHES = 5
PAUSE = 1.5  # between photos: far less than it takes to say anything about one
IDLE_SECONDS = 10


def grainy_scan(path, size):
    with Image.open(make_scan(path, size)) as smooth:
        grain = Image.effect_noise((size[0] // 4, size[1] // 4), 40).resize(size).convert("RGB")
        picture = Image.blend(smooth, grain, 0.25)
    picture.save(path)
    return picture


@contextmanager
def on_desk(scratch):
    desk = Desk(str(scratch / "desk"))
    desk("start")
    try:
        os.environ.update(setting.split("=", 1) for setting in shlex.split(desk("env")) if "=" in setting)
        yield
    finally:
        desk("stop")


def launch(folder, cache):
    """Seconds to the photo, and to the listening state with the talk key pressed at once."""
    started, seen = time.perf_counter(), {}
    with PseudoTerminal(folder, FOCI_CACHE_DIR=str(cache)) as terminal:
        terminal.await_output(b"\x1b[?1049h")
        terminal.send(b" ")
        while len(seen) < 2 and time.perf_counter() - started < 30:
            terminal.read(0.01)
            for sign in (SIXEL_END, b"to finish"):
                if sign not in seen and sign in terminal.output:
                    seen[sign] = time.perf_counter() - started
    for recording in folder.rglob("*.wav"):
        recording.unlink()  # or the next launch would catch up with it
    return seen[SIXEL_END], seen[b"to finish"]


def await_rest(terminal):
    process = psutil.Process(terminal.process.pid)
    for _ in range(60):
        process.cpu_percent()
        terminal.watch(1)
        if process.cpu_percent() < 15:
            break
    return process


def leaf_and_idle(folder, cache):
    waits = []
    with PseudoTerminal(folder, FOCI_CACHE_DIR=str(cache)) as terminal:
        process = await_rest(terminal)
        for _ in range(PHOTOS - 1):
            started = time.perf_counter()
            terminal.send(RIGHT)
            terminal.await_output(SIXEL_END)
            waits.append(1000 * (time.perf_counter() - started))
            terminal.watch(PAUSE)
        process.cpu_percent()
        terminal.watch(IDLE_SECONDS)
        idle = process.cpu_percent()
    return {"next_ms": round(median(waits)), "next_worst_ms": round(max(waits)), "idle_percent": idle}


def time_sitting(scratch, name):
    suffix, size = SCANS[name]
    folder = scratch / name
    for number in range(PHOTOS):
        grainy_scan(folder / f"scan{number}.{suffix}", size)
    cold = launch(folder, scratch / "cache")
    photo, key = zip(*(launch(folder, scratch / "cache") for _ in range(LAUNCHES)), strict=True)
    return {
        "first_photo_no_cache_s": round(cold[0], 2),
        "first_photo_s": round(median(photo), 2),
        "listening_s": round(median(key), 2),
        **leaf_and_idle(folder, scratch / "empty-cache"),
    }


def compare_encoders(scratch):
    picture = grainy_scan(scratch / "sample.png", (936, 700))
    results = {}
    for name, encode in {"ours": sixel.encode, "textual_image": image_to_sixels}.items():
        times = []
        for _ in range(5):
            started = time.process_time()
            encoded = encode(picture)
            times.append(time.process_time() - started)
        error = ImageStat.Stat(ImageChops.difference(picture, read_sixels(encoded))).mean
        results[name] = {"ms": round(1000 * median(times), 1), "mean_error": round(sum(error) / 3, 1)}
    return results | {"x": round(results["textual_image"]["ms"] / results["ours"]["ms"], 1)}


def main():
    with tempfile.TemporaryDirectory() as name, on_desk(scratch := Path(name)):
        os.environ["FOCI_CONFIG_DIR"] = str(scratch / "config")
        results = {name: time_sitting(scratch, name) for name in SCANS}
        print(json.dumps(results | {"sixel": compare_encoders(scratch)}))


if __name__ == "__main__":
    main()
