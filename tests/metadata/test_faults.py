"""Crashes, refusals by the disk, and files damaged at random."""

import errno
import itertools
import os
import random
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foci_voice.errors import FociError
from foci_voice.metadata.digest import picture_digest
from foci_voice.metadata.splices import Splice
from foci_voice.metadata.text import cleaned
from foci_voice.metadata.tiff_file import TiffFile
from tests.metadata import photos
from tests.metadata.photos import CAPTION, MAKERS, Photo, card, indiscreet_card, make, read_prior
from tests.metadata.test_position import SYDNEY, TENBY


class Crash(BaseException):
    pass


@pytest.fixture(autouse=True)
def quick_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)


def write_until(step, photo, card, monkeypatch):
    """Die just before or just after the nth keeping or replacing, tidying nothing away."""
    steps = itertools.count()

    def fatal(action):
        def act(*arguments):
            if next(steps) == step:
                raise Crash
            action(*arguments)
            if next(steps) == step:
                raise Crash

        return act

    with monkeypatch.context() as patch, pytest.raises(Crash):
        patch.setattr(Path, "replace", fatal(Path.replace))
        patch.setattr(Path, "unlink", lambda *_, **__: None)
        patch.setattr(photo, "keep", fatal(photo.keep))
        photo.write(card)


@pytest.mark.parametrize("name", ["managed.jpg", "managed.tif"])
@pytest.mark.parametrize("is_first_take", [True, False])
@pytest.mark.parametrize("step", range(7))
def test_after_a_crash_at_any_step_the_next_write_is_right(
    tmp_path_factory, monkeypatch, name, is_first_take, step
):
    calm, photo = (make(tmp_path_factory.mktemp("box"), name) for _ in range(2))
    before = photo.path.read_bytes()
    if not is_first_take:
        photo.write(card())
    write_until(step, photo, indiscreet_card(), monkeypatch)
    assert not photo.write(card()).holds("zanzibar")
    assert photo.path.read_bytes() == calm.write(card()).path.read_bytes()
    assert photo.sidecar.read_bytes() == calm.sidecar.read_bytes()
    photo.restore()
    assert photo.path.read_bytes() == before


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EACCES])
@pytest.mark.parametrize("suffix", [".jpg", ".xmp"])
def test_a_full_disk_or_a_lock_is_raised_once_the_other_file_is_written(tmp_path, monkeypatch, code, suffix):
    photo, real = make(tmp_path, "bare.jpg").write(indiscreet_card()), Path.replace

    def refuse(source, target):
        if target.suffix == suffix:
            raise OSError(code, os.strerror(code))
        real(source, target)

    with monkeypatch.context() as patch, pytest.raises(OSError, match=os.strerror(code)):
        patch.setattr(Path, "replace", refuse)
        photo.write(card())
    assert (photo.beside if suffix == ".jpg" else photo.inside)("dc:description") == [CAPTION]
    assert sorted(tmp_path.iterdir()) == [photo.path, photo.sidecar]
    assert not photo.write(card()).holds("zanzibar")


def test_a_read_only_photo_is_left_alone_and_caught_up_later(tmp_path):
    photo = make(tmp_path, "bare.jpg").write(indiscreet_card())
    photo.path.chmod(0o444)
    before = photo.path.read_bytes()
    assert photo.write(card()).tagging.warning == "bare.jpg was left alone because it is read-only."
    assert photo.beside("dc:description") == [CAPTION]
    with pytest.raises(FociError, match="read-only"):
        photo.restore()
    assert photo.path.read_bytes() == before
    photo.path.chmod(0o644)
    assert not photo.write(card()).holds("zanzibar")
    assert photo.tagging.warning is None


def test_a_copy_whose_picture_differs_never_takes_the_originals_place(tmp_path, monkeypatch):
    photo, splices = make(tmp_path, "48-bit.tif"), TiffFile.splices
    before = photo.path.read_bytes()
    monkeypatch.setattr(TiffFile, "splices", lambda self: [*splices(self), Splice(1000, 1004, b"oops")])
    assert "did not read back" in photo.write(card()).tagging.warning
    assert photo.path.read_bytes() == before


def mutated(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice([1, 1, 2, 8])):
        at = chance.randrange(min(len(data), chance.choice([120, 600, len(data)])) or 1)
        match chance.randrange(8):
            case 0:
                del data[at : at + chance.choice([1, 4, 10**6])]
            case 1:
                data[at:at] = chance.randbytes(chance.randint(1, 4))
            case 2:
                data[at : at + 4] = chance.choice([b"\0\0\0\0", b"\xff\xff\xff\xff", b"\x08\0\0\0"])
            case _:
                data[at : at + 1] = chance.randbytes(1)
    return bytes(data)


def pixels_if_any(path):
    with suppress(Exception):
        return photos.pixels(path)
    return None


@pytest.mark.filterwarnings("ignore:::PIL")
@pytest.mark.parametrize("name", MAKERS)
def test_a_mutated_file_is_refused_or_keeps_its_picture(tmp_path, name):
    photo, chance, outcomes = make(tmp_path, name), random.Random(name), set()
    seeds = photo.path.read_bytes(), photo.write(card(story="Earlier.", position=SYDNEY)).path.read_bytes()
    for _ in range(int(os.environ.get("FOCI_MUTATIONS", 40))):
        photo = Photo(photo.path)
        photo.path.write_bytes(before := mutated(chance.choice(seeds), chance))
        photo.sidecar.write_bytes(mutated(photos.THEIR_XMP, chance))
        picture, digest = pixels_if_any(photo.path), picture_digest(photo.path)
        read_prior(photo.path)
        is_refused = f"{name} was left alone" in (photo.write(card(position=TENBY)).tagging.warning or "")
        outcomes.add(is_refused)
        assert (photo.path.read_bytes() == before) == is_refused
        assert picture_digest(photo.path) == digest
        assert picture is None or pixels_if_any(photo.path) == picture
    assert outcomes == {True, False}


words = st.text(st.characters() | st.sampled_from("<>&\"'\0\r\n\x1b.|/\ud800\uf7e9\ufffe "), max_size=30)


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(name=st.sampled_from(["managed.jpg", "managed.tif"]), story=words, other=words)
def test_any_words_are_written_and_taken_out_again(tmp_path_factory, name, story, other):
    photo = make(tmp_path_factory.mktemp("box"), name)
    before = photo.path.read_bytes()
    photo.write(card(story=story, title=other, people=[other], place=other, occasion=other, keywords=[other]))
    assert photo.tagging.warning is None
    assert cleaned(story) in photo.beside("dc:description")[0]
    photo.restore()
    assert photo.path.read_bytes() == before
    assert not photo.sidecar.exists()
