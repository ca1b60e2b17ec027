"""The photograph on its way to each kind of terminal."""

import random
import re
import sys
import zlib
from base64 import b64decode

import httpx
import pytest
from PIL import Image, ImageChops, ImageStat

from foci_voice.tui import sixel
from foci_voice.tui.drawing import KITTY_ERASE, Frame, draw
from foci_voice.tui.terminal import Terminal, terminal_of
from tests.desk import wait_for
from tests.support import make_scan
from tests.tui.pseudo_terminal import RIGHT, SIXEL_END, SIXEL_START, PseudoTerminal
from tests.tui.sixel_reader import read_sixels

needs_pty = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


def error_between(one, other):
    return max(ImageStat.Stat(ImageChops.difference(one, other)).mean)


@pytest.mark.parametrize("seed", range(20))
def test_sixels_put_every_dot_in_its_place(seed):
    chance = random.Random(seed)
    size = chance.choice([(1, 1), (1200, 2), (chance.randint(1, 90), chance.randint(1, 40))])
    colours = [bytes(chance.choices([0, 128, 255], k=3)) for _ in range(4)]
    dots = chance.choices(colours, weights=[20, 5, 2, 1], k=size[0] * size[1])
    picture = Image.frombytes("RGB", size, b"".join(dots))
    assert read_sixels(sixel.encode(picture)).tobytes() == picture.tobytes()


def test_a_picture_fills_its_frame_one_way_and_is_centred_the_other(tmp_path):
    preview = make_scan(tmp_path / "tall.jpg", (200, 400))
    sixels, kitty, blocks = (
        draw(preview, Frame(each, 50, 20, (10, 20))) for each in ("sixel", "kitty", "blocks")
    )
    assert {(drawing.left, drawing.top) for drawing in (sixels, kitty, blocks)} == {(15, 0)}
    assert (len(blocks.blocks[0]), len(blocks.blocks)) == (20, 20)
    chunks = re.findall(r"\x1b_G[^;]*;([^\x1b]*)\x1b\\", kitty.graphic)
    assert max(map(len, chunks)) == 4096
    assert kitty.graphic.count("q=2") == len(chunks)
    with Image.open(preview) as picture:
        assert zlib.decompress(b64decode("".join(chunks))) == picture.tobytes()
        assert error_between(read_sixels(sixels.graphic), picture) < 15


@pytest.mark.parametrize(
    ("reply", "terminal"),
    [
        ("", Terminal()),
        ("\x1b[?4;6c", Terminal()),  # the first number is the model, not a feature
        ("  \x1b[6;23;12t \x1b[?63;1;4;22c ", Terminal("sixel", (12, 23))),  # she is already holding Space
        ("\x1b_Gi=1;OK\x1b\\\x1b[6;0;0t\x1b[?62;c", Terminal("kitty")),
        ("\x1b_Gi=1;ENOTSUPPORTED\x1b\\\x1b[?62;22c", Terminal()),
    ],
)
def test_the_terminals_reply_is_understood(reply, terminal):
    assert terminal_of(reply) == terminal


@pytest.mark.parametrize(
    ("window", "cell"),
    [
        ((26, 91, 1100, 650), (12, 24)),  # dragged to a size that is no whole number of cells
        ((26, 91, 0, 0), (12, 24)),
        ((20, 60, 1100, 645), (18, 30)),  # larger type
    ],
)
def test_the_cell_is_never_taken_for_larger_than_it_is(window, cell):
    assert Terminal("sixel", (12, 24)).cell_in(*window) == cell


@needs_pty
def test_the_photo_is_sent_once_and_bytes_that_are_not_utf8_do_not_stop_the_keys(folder):
    with PseudoTerminal(folder) as terminal:
        terminal.await_output(SIXEL_END)
        terminal.send(b"e")
        terminal.await_output(b"put right")
        assert SIXEL_START not in terminal.output
        terminal.send(b" ")
        terminal.await_output(b"Tap Space")
        assert SIXEL_START not in terminal.output
        terminal.send(b"\xff\x80\xed\xa0\x80\xe9" + RIGHT)
        terminal.await_output(SIXEL_END)
        terminal.watch(0.5)
        assert terminal.output.count(SIXEL_START) == 1
        terminal.send(b"s")  # a key that waits to see whether it was brushed
        terminal.await_output(b"3 of 3")


@needs_pty
def test_a_kitty_picture_makes_way_for_a_panel_and_comes_back(folder):
    with PseudoTerminal(folder, "kitty") as terminal:
        terminal.await_output(b"\x1b_Ga=T")
        terminal.send(b"h")
        terminal.await_output(KITTY_ERASE.encode())
        terminal.send(b"\x1b")
        terminal.await_output(b"\x1b_Ga=T")


@needs_pty
def test_a_terminal_with_only_blocks_is_given_the_page(tmp_path, folder):
    opened = tmp_path / "opened"
    for opener in (tmp_path / "open", tmp_path / "xdg-open"):
        opener.write_text(f'#!/bin/sh\necho "$1" > "{opened}"')
        opener.chmod(0o755)
    with PseudoTerminal(folder, "blocks", WAYLAND_DISPLAY="none", PATH=str(tmp_path)) as terminal:
        terminal.await_output("▀".encode())
        address = wait_for(lambda: opened.exists() and opened.read_text().strip())
        assert "Foci Voice" in httpx.get(address, trust_env=False).text
        terminal.send(b"\x03")
        while terminal.process.poll() is None:
            terminal.read(0.1)
        assert terminal.process.returncode == 0
