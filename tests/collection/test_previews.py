import io
import os
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import tifffile
from PIL import Image, ImageCms, ImageOps

from foci_voice.cards.card import Card
from foci_voice.collection import pictures
from foci_voice.collection.previews import check_picture, preview
from foci_voice.errors import FociError
from foci_voice.metadata.writer import write_card
from tests.support import make_scan


def levels(path):
    with Image.open(path) as image:
        assert (image.format, image.mode) == ("JPEG", "RGB")
        return np.asarray(image, dtype=float)


def looks_like(path, expected):
    found = levels(path)
    return np.abs(found - np.asarray(expected.convert("RGB").resize(found.shape[1::-1]))).mean() < 6


@pytest.fixture
def scene(tmp_path):
    with Image.open(make_scan(tmp_path / "scene.png", (600, 400))) as image:
        return image.copy()


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        *[(kind, "RGB") for kind in ("JPEG", "TIFF", "PNG", "WEBP", "BMP", "AVIF")],
        *[("JPEG", "CMYK"), ("JPEG", "L"), ("TIFF", "CMYK"), ("TIFF", "P"), ("PNG", "P"), ("PNG", "LA")],
    ],
)
def test_any_picture_whatever_its_name(tmp_path, scene, kind, mode):
    picture = scene.convert(mode, palette=Image.Palette.ADAPTIVE)
    picture.save(tmp_path / "misnamed.gif", kind)
    check_picture(tmp_path / "misnamed.gif")
    small = preview(tmp_path / "misnamed.gif", 150)
    assert levels(small).shape == (100, 150, 3)
    assert looks_like(small, picture)


@pytest.mark.parametrize("mode", ["L", "RGB"])
@pytest.mark.parametrize(
    "layout",
    [
        {},
        {"byteorder": ">", "rowsperstrip": 7},
        {"compression": "zlib", "predictor": True, "rowsperstrip": 7},
        {"compression": "zlib", "tile": (64, 64)},
        {"bigtiff": True},
    ],
)
def test_sixteen_bit_tiffs_band_by_band(tmp_path, monkeypatch, scene, mode, layout):
    monkeypatch.setattr(pictures, "BAND_PIXELS", 20_000)
    tifffile.imwrite(tmp_path / "a.tif", np.asarray(scene.convert(mode), dtype="uint16") * 257, **layout)
    assert looks_like(preview(tmp_path / "a.tif", 190), scene.convert(mode))


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize(
    ("name", "options"), [("a.jpg", {}), ("a.png", {}), ("a.tif", {}), ("a.tif", {"compression": "jpeg"})]
)
def test_it_is_upright_and_bare(tmp_path, scene, orientation, name, options):
    scene.getexif()[0x112] = orientation
    scene.save(tmp_path / name, exif=scene.getexif(), comment="private", **options)
    small = preview(tmp_path / name, 150)
    assert looks_like(small, ImageOps.exif_transpose(scene))
    assert b"Exif" not in small.read_bytes()
    assert b"private" not in small.read_bytes()


def test_heic():
    found = levels(preview(Path(__file__).parents[2] / "fixtures/pictures/red-and-blue.heic"))
    assert found.shape == (32, 64, 3)
    assert (found[16, 8].argmax(), found[16, 56].argmax()) == (0, 2)


def test_turns_are_clockwise(tmp_path, scene):
    assert looks_like(preview(tmp_path / "scene.png", turns=1), scene.transpose(Image.Transpose.ROTATE_270))


def test_transparency_lies_on_white(tmp_path):
    Image.new("RGBA", (9, 9)).save(tmp_path / "a.png")
    assert levels(preview(tmp_path / "a.png")).min() == 255


def test_a_colour_profile_is_applied_and_a_damaged_one_ignored(tmp_path):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")
    swapped = swapped.replace("sRGB".encode("utf-16-be"), "Swap".encode("utf-16-be"))
    for profile, colour in ((swapped, "blue"), (b"nonsense", "red")):
        Image.new("RGB", (9, 9), "red").save(tmp_path / "a.jpg", icc_profile=profile)
        assert looks_like(preview(tmp_path / "a.jpg"), Image.new("RGB", (9, 9), colour))


@pytest.mark.parametrize("name", ["a.jpg", "a.tif", "a.png"])
def test_it_outlasts_tagging_and_moving_but_not_retouching(tmp_path, name):
    photo = make_scan(tmp_path / name)
    first = preview(photo)
    write_card(photo, Card(name, 1, story="Tenby."), None, lambda _: None)
    photo = photo.rename(tmp_path / f"moved-{name}")
    assert preview(photo) == first
    status = photo.stat()
    with Image.open(photo) as image:
        retouched = image.copy()
    retouched.putpixel((150, 100), (0, 255, 0))
    retouched.save(photo)
    os.utime(photo, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert preview(photo) != first


def test_smaller_ones_come_from_the_screens(tmp_path):
    photo = make_scan(tmp_path / "a.tif")
    grey = Image.new("RGB", (300, 200), "grey")
    grey.save(preview(photo))
    assert looks_like(preview(photo, 100), grey)
    assert not looks_like(preview(photo, 3200), grey)


def test_many_threads_at_once(tmp_path, scene):
    with ThreadPoolExecutor(8) as pool:
        (small,) = set(pool.map(preview, [tmp_path / "scene.png"] * 16))
    assert looks_like(small, scene)


def png_claiming(width, height):
    file = io.BytesIO()
    Image.new("L", (1, 1)).save(file, "PNG")
    data = file.getvalue()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + zlib.crc32(header).to_bytes(4) + data[33:]


@pytest.mark.parametrize("action", [check_picture, preview])
@pytest.mark.parametrize(
    ("data", "message"),
    [
        (None, "cannot be opened: No such file"),
        (b"", "is empty"),
        (b"a shopping list", "is not a picture"),
        (b"\0\5\26\7\0\2\0\0Mac OS X", "is not a picture"),
        (b"\0\0\0\x18ftypheic" + bytes(40), "is not a picture"),
        (png_claiming(20_000, 20_000), "is too large.*250 million"),
        (png_claiming(70_000, 1), "is too large.*65,535"),
    ],
)
def test_what_is_no_picture_is_named(tmp_path, action, data, message):
    if data is not None:
        (tmp_path / "a.jpg").write_bytes(data)
    with pytest.raises(FociError, match=f"a.jpg {message}"):
        action(tmp_path / "a.jpg")


def test_an_a4_page_at_1200_dpi_is_within_the_limits(tmp_path):
    Image.new("1", (9921, 14031), 1).save(tmp_path / "a.tif", compression="packbits")
    assert levels(preview(tmp_path / "a.tif")).shape == (1600, 1132, 3)


@pytest.mark.parametrize("progressive", [False, True])
@pytest.mark.parametrize("lost", [2, 60])
def test_a_jpeg_that_lacks_only_its_last_bytes_is_shown(tmp_path, lost, progressive):
    Image.radial_gradient("L").convert("RGB").save(photo := tmp_path / "a.jpg", progressive=progressive)
    whole = levels(photo)[:200]
    photo.write_bytes(photo.read_bytes()[:-lost])
    assert abs(levels(preview(photo))[:200] - whole).mean() < 2


@pytest.mark.parametrize("name", ["a.jpg", "a.tif", "a.png"])
def test_a_truncated_picture_is_named(tmp_path, name):
    photo = make_scan(tmp_path / name)
    photo.write_bytes(photo.read_bytes()[: photo.stat().st_size // 2])
    with pytest.raises(FociError, match="cut short"):
        preview(photo)


@pytest.mark.parametrize("side", [190, 600])
@pytest.mark.parametrize(
    ("kind", "white", "options"),
    [
        ("uint16", 65_535, {"photometric": "miniswhite"}),
        ("uint16", 65_535, {"photometric": "miniswhite", "byteorder": ">"}),
        ("uint16", 65_535, {"photometric": "miniswhite", "byteorder": ">", "compression": "zlib"}),
        ("uint8", 255, {"photometric": "miniswhite"}),
        ("float32", 1, {"photometric": "miniswhite"}),
        ("uint32", 2**32 - 1, {}),
    ],
)
def test_greys_of_any_depth_and_polarity(tmp_path, scene, side, kind, white, options):
    grey = np.asarray(scene.convert("L")) / 255
    tifffile.imwrite(tmp_path / "a.tif", ((1 - grey if options else grey) * white).astype(kind), **options)
    assert looks_like(preview(tmp_path / "a.tif", side), scene.convert("L"))


@pytest.mark.parametrize("side", [190, 600])
@pytest.mark.parametrize("order", "<>")
def test_twelve_bit_grey(tmp_path, scene, side, order):
    grey = np.asarray(scene.convert("L"))
    packed = np.packbits(np.pad(np.unpackbits(grey[..., None], axis=2), ((0, 0), (0, 0), (0, 4))))
    tifffile.imwrite(tmp_path / "a.tif", packed.reshape(400, 900), byteorder=order, metadata=None)
    with tifffile.TiffFile(tmp_path / "a.tif", mode="r+b") as file:
        file.pages[0].tags["ImageWidth"].overwrite(600)
        file.pages[0].tags["BitsPerSample"].overwrite(12)
    assert looks_like(preview(tmp_path / "a.tif", side), scene.convert("L"))


@pytest.mark.parametrize("side", [190, 600])
@pytest.mark.parametrize("extra", ["unassalpha", "unspecified"])
def test_infrared_is_not_transparency(tmp_path, scene, side, extra):
    dots = np.dstack([scene, np.full((400, 600), 150)]).astype("uint16") * 257
    tifffile.imwrite(tmp_path / "a.tif", dots, photometric="rgb", extrasamples=[extra])
    assert looks_like(preview(tmp_path / "a.tif", side), scene)


def test_a_clear_tiff_still_lies_on_white(tmp_path):
    Image.new("RGBA", (9, 9)).save(tmp_path / "a.tif")
    assert levels(preview(tmp_path / "a.tif")).min() == 255


@pytest.mark.parametrize(("has_picture", "shape"), [(True, (400, 600, 3)), (False, (40, 60, 3))])
def test_a_thumbnail_is_shown_only_if_there_is_nothing_else(tmp_path, scene, has_picture, shape):
    with tifffile.TiffWriter(tmp_path / "a.tif") as file:
        file.write(np.asarray(scene.resize((60, 40))), subfiletype=1)
        if has_picture:
            file.write(np.asarray(scene))
    assert levels(preview(tmp_path / "a.tif")).shape == shape
