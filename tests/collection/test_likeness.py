import itertools

import pytest
from PIL import Image, ImageEnhance

from foci_voice.collection.likeness import is_rescan, look_of
from tests.support import make_scan

RESCANS = {
    "larger": lambda scan: scan.resize((900, 600)),
    "faded": lambda scan: ImageEnhance.Contrast(scan).enhance(0.5),
    "grey": lambda scan: scan.convert("L"),
    "cropped": lambda scan: scan.crop((4, 2, 298, 196)),
    "askew": lambda scan: scan.rotate(1.5, Image.Resampling.BICUBIC, fillcolor="white"),
    "on its side": lambda scan: scan.rotate(90, expand=True),
    "upside down": lambda scan: scan.rotate(180),
}


@pytest.mark.parametrize("how", RESCANS)
def test_a_rescan_is_noticed(tmp_path, how):
    first = make_scan(tmp_path / "first.png")
    with Image.open(first) as scan:
        RESCANS[how](scan).save(tmp_path / "again.jpg")
    looks = look_of(first), look_of(tmp_path / "again.jpg")
    assert is_rescan(*looks)
    assert is_rescan(*reversed(looks))


def test_different_photos_are_not_rescans(tmp_path):
    looks = [look_of(make_scan(tmp_path / f"{number}.jpg")) for number in range(40)]
    assert not any(itertools.starmap(is_rescan, itertools.combinations(looks, 2)))


def test_blank_backs_are_not_rescans_of_each_other(tmp_path):
    Image.new("RGB", (300, 200), "ivory").save(tmp_path / "back.jpg")
    look = look_of(tmp_path / "back.jpg")
    assert not is_rescan(look, look)
