"""Full-size copies for a phone: the card and the picture, and nothing else."""

import pytest
from PIL import Image, ImageOps

from foci_voice.cards.faces import Area, Region
from foci_voice.cards.record import FORMAT, Edit, Record
from foci_voice.errors import FociError
from foci_voice.export.catalogue import Entry
from foci_voice.metadata.digest import picture_digest
from foci_voice.sitting.tagged_copy import tagged_copy
from tests.metadata.photos import (
    CAMERA,
    CAPTION,
    MAKERS,
    SECRET,
    Photo,
    card,
    exif_segment,
    jpeg_with,
    make,
    pixels,
    segment,
    tags,
)
from tests.metadata.test_position import LEEDS, MARCH_2019, SYDNEY, TENBY, located, spot_of
from tests.support import make_scan, needs


def copied(photo, folder, shown=None, **fields):
    record = Record(FORMAT, "a", shown or card(), edits=[Edit("", "story", "")], **fields)
    copy = tagged_copy(Entry(record, photo))
    folder.mkdir(exist_ok=True)
    (path := folder / f"{photo.name}{copy.suffix}").write_bytes(copy.data)
    return path


@needs("exiftool")
def test_a_copy_has_the_card_and_the_very_picture_but_none_of_the_files_own_tags(tmp_path):
    photos = [make(tmp_path, name).write(card(story=SECRET)).path for name in MAKERS]
    photos.append(
        jpeg_with(tmp_path / "comment.jpg", segment(0xFE, SECRET.encode()), trailer=SECRET.encode())
    )
    copies = {photo: copied(photo, tmp_path / "out") for photo in photos}
    found = tags(tmp_path / "out")
    for photo, copy in copies.items():
        assert found[copy.name]["XMP-dc:Description"] == CAPTION
        assert found[copy.name]["ExifIFD:DateTimeOriginal"] == "1958:07:16 12:00:00"
        assert not [key for key in found[copy.name] if "GPS" in key or "Warning" in key or "Make" in key]
        assert b"zanzibar" not in copy.read_bytes()
        assert photo.suffix == ".tif" or picture_digest(copy) == picture_digest(photo)
    assert "ICC_Profile:ProfileDescription" in found["camera.jpg.jpg"]
    assert {"jpeg-named.png.jpg", "48-bit.tif.jpg", "bare.png.png"} < found.keys()


@needs("exiftool")
@pytest.mark.parametrize(("name", "orientation", "x"), [("a.jpg", 6, 0.25), ("a.tif", 1, 0.9)])
def test_a_turned_copy_is_upright_and_its_faces_stay_on_their_owners(tmp_path, name, orientation, x):
    faces = [Region("Zoë Kowalska", Area(0.25, 0.1, 0.2, 0.1), (300, 200))]
    copy = copied(make_scan(tmp_path / name), tmp_path / "out", card(faces=faces), turns=1)
    with Image.open(copy) as image:
        assert ImageOps.exif_transpose(image).size == (200, 300)
    found = tags(copy)
    assert (found["IFD0:Orientation"], float(found["XMP-mwg-rs:RegionAreaX"])) == (orientation, x)


def test_a_damaged_photo_is_named(tmp_path):
    photo = make_scan(tmp_path / "a.png")
    photo.write_bytes(photo.read_bytes()[:-200])
    with pytest.raises(FociError, match=r"a\.png cannot be copied, because it is damaged"):
        copied(photo, tmp_path / "out")


@pytest.mark.parametrize(
    ("shown", "spot"),
    [
        (card(), None),
        (card(date=None), None),
        (card(position=TENBY), (51.673, -4.704)),
        (card(date=MARCH_2019), LEEDS),
    ],
)
def test_a_copy_has_a_phones_position_only_if_the_phone_took_the_photo_itself(tmp_path, shown, spot):
    photo = located(tmp_path / "a.jpg", LEEDS).write(card(position=SYDNEY))
    assert spot_of(Photo(copied(photo.path, tmp_path / "out", shown, tagging=photo.tagging))) == spot


@pytest.mark.parametrize("options", [{}, {"lossless": True}, {"exif": exif_segment(**CAMERA)[4:]}])
def test_a_webp_is_not_saved_again_unless_it_is_turned(tmp_path, options):
    Image.radial_gradient("L").resize((50, 31)).save(photo := tmp_path / "a.webp", **options)
    copy = Photo(copied(photo, tmp_path / "out"))
    assert (copy.path.suffix, pixels(copy.path)) == (".webp", pixels(photo))
    assert copy.inside("dc:description") == copy.inside("EXIF:ImageDescription") == [CAPTION]
    assert not copy.holds("Acme")
    assert copied(photo, tmp_path / "out", turns=1).suffix == ".jpg"
