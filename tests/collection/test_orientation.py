"""A turn saved in a sidecar, and where a spot in the stored picture is on the screen."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

from foci_voice.cards.faces import Area
from foci_voice.collection.previews import geometry, preview

SPOT = Area(0.25, 0.125, 0.1, 0.15)
XMP = (
    '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    '<rdf:Description xmlns:t="http://ns.adobe.com/tiff/1.0/"{}</rdf:Description></rdf:RDF></x:xmpmeta>'
)


def spotted(path, tag=1):
    picture, exif = Image.new("RGB", (120, 80)), Image.Exif()
    picture.paste("white", (24, 4, 36, 16))
    exif[0x0112] = tag
    picture.save(path, exif=exif)
    return path


def turn_in(sidecar, tag):
    sidecar.write_text(XMP.format(f' t:Orientation="{tag}">'))


def spot_in(picture):
    """Its middle, and the picture's size."""
    down, across = np.nonzero(np.asarray(picture.convert("L")) > 128)
    return pytest.approx(
        [(across.mean() + 0.5) / picture.width, (down.mean() + 0.5) / picture.height, *picture.size], abs=0.02
    )


def shown(photo, turns=0):
    with Image.open(preview(photo, turns=turns)) as picture:
        return spot_in(picture).expected


def upright(tmp_path, tag, turns=0):
    with Image.open(spotted(tmp_path / "truth.png", tag)) as picture:
        return spot_in(ImageOps.exif_transpose(picture).rotate(-90 * turns, expand=True))


@pytest.mark.parametrize("ending", ["jpg", "tif", "png"])
@pytest.mark.parametrize("own", range(1, 9))
def test_the_sidecars_turn_takes_the_place_of_the_photos_own(tmp_path, ending, own):
    photo = spotted(tmp_path / f"a.{ending}", own)
    for saved in (None, *range(1, 9)):
        if saved:
            turn_in(tmp_path / f"a.{ending}.xmp", saved)
        turns = (own + (saved or 0)) % 4
        assert shown(photo, turns) == upright(tmp_path, saved or own, turns)
        size, orientation = geometry(photo, turns)
        on_screen = orientation.moved(SPOT)
        assert [on_screen.x, on_screen.y] == pytest.approx(shown(photo, turns)[:2], abs=0.02)
        assert (size, orientation.undone().moved(on_screen)) == ((120, 80), SPOT)


@pytest.mark.parametrize("name", ["a.jpg.xmp", "a.xmp", "a.XMP"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_however_the_sidecar_is_named_and_written(tmp_path, name, encoding):
    (tmp_path / name).write_text(XMP.format("><t:Orientation> 6 </t:Orientation>"), encoding)
    assert shown(spotted(tmp_path / "a.jpg")) == upright(tmp_path, 6)


@pytest.mark.parametrize("text", ["", "<x:xmpmeta", XMP.format(' t:Orientation="0">'), XMP.format(">")])
def test_a_sidecar_with_no_turn_leaves_the_photos_own(tmp_path, text):
    (tmp_path / "a.jpg.xmp").write_text(text)
    assert shown(spotted(tmp_path / "a.jpg", 8)) == upright(tmp_path, 8)


def test_a_heic_is_measured_as_it_is_stored():
    photo = Path(__file__).parents[2] / "fixtures/pictures/red-and-blue.heic"
    (width, height), orientation = geometry(photo)
    with Image.open(preview(photo)) as picture:
        assert picture.size == ((height, width) if orientation.turns % 2 else (width, height))
