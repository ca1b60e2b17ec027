"""Her turns and her confirmed places, from the card to the photo's tags and back."""

import shutil

import pytest
from PIL import Image, ImageOps

from foci_voice.cards.record import FORMAT, Record
from foci_voice.collection.previews import preview, turn_for
from foci_voice.metadata.digest import picture_digest
from foci_voice.metadata.tag_table import GPS, LATITUDE, ORIENTATION, XMP_ORIENTATION
from foci_voice.sitting.publishing import publish
from foci_voice.sitting.shoebox import Shoebox, request_for
from foci_voice.sitting.tag_writing import restore_tags
from foci_voice.understand import gazetteer
from foci_voice.understand.pins import pinning
from foci_voice.understand.positions import position_of
from tests.collection.test_orientation import shown, spot_in, spotted, turn_in, upright
from tests.flow import make_shoebox
from tests.metadata.photos import Photo, card, exif_segment, png_with


def in_other_programs(photo):
    with photo.open("rb") as file, Image.open(file) as picture:
        return spot_in(ImageOps.exif_transpose(picture)).expected


def turn(photo, turns, with_card=None):
    return photo.write(with_card or card(), turn_for(photo.path, turns))


def apply(box, file, action, **details):
    record = box.apply(request_for(file, action, **details)).record
    assert not list(publish(box))
    return record


@pytest.mark.parametrize("ending", ["jpg", "tif", "png"])
@pytest.mark.parametrize(("own", "saved"), [(1, None), (6, None), (5, None), (8, 3), (1, 8)])
def test_a_turn_is_written_and_never_made_twice(tmp_path, ending, own, saved):
    photo = Photo(spotted(tmp_path / f"a.{ending}", own))
    if saved:
        turn_in(photo.sidecar, saved)
    picture = picture_digest(photo.path)
    for turns in (1, 2):
        before = preview(photo.path, turns=turns)
        turn(photo, turns)
        assert preview(photo.path, turns=turns) == preview(photo.path) == before
        before.unlink()
        assert shown(photo.path, turns) == upright(tmp_path, saved or own, turns)
        assert in_other_programs(photo.path) == upright(tmp_path, saved or own, turns)
    assert shown(photo.path, 0) == upright(tmp_path, saved or own)
    turn(photo, 0)
    assert photo.inside(ORIENTATION) == [str(own)]
    assert photo.beside(XMP_ORIENTATION) == ([str(saved)] if saved else [])
    assert picture_digest(photo.path) == picture


def test_a_turned_photo_that_an_editor_saves_upright_is_not_turned_again(tmp_path):
    photo = turn(Photo(spotted(tmp_path / "a.jpg")), 1)
    with Image.open(photo.path) as image:
        edited = ImageOps.exif_transpose(image)
    edited.save(photo.path, xmp=edited.info["xmp"])
    assert shown(photo.path, 1) == upright(tmp_path, 1, 1)
    assert in_other_programs(turn(photo, 2).path) == upright(tmp_path, 1, 2)
    photo.restore()
    assert shown(photo.path, 2) == upright(tmp_path, 1, 2)


def test_a_turn_that_a_photo_manager_makes_after_hers_is_what_she_sees(tmp_path):
    photo = turn(Photo(spotted(tmp_path / "a.jpg")), 1)
    photo.sidecar.write_text(
        photo.sidecar.read_text("utf-8").replace("Orientation>6", "Orientation>3"), "utf-8"
    )
    assert shown(photo.path, 1) == upright(tmp_path, 3)
    assert in_other_programs(turn(photo, 1).path) == upright(tmp_path, 3)


def test_a_png_whose_tags_follow_its_picture(tmp_path):
    data = png_with(tmp_path / "a.png", (b"eXIf", exif_segment({0x0112: 1})[10:])).read_bytes()
    end = data.index(b"IDAT") - 4
    (tmp_path / "a.png").write_bytes(data[:33] + data[end:-12] + data[33:end] + data[-12:])
    with Image.open(preview(turn(Photo(tmp_path / "a.png"), 1).path, turns=2)) as picture:
        assert picture.size == (48, 32)


def test_a_turn_alone_is_written_follows_a_copy_and_is_undone(tmp_path):
    photo = spotted(make_shoebox(tmp_path / "box", 1) / "a.jpg")
    untouched = photo.read_bytes()
    with Shoebox.open(photo.parent) as box:
        apply(box, "a.jpg", "mark", mark="rotate")
        assert in_other_programs(photo) == upright(tmp_path, 1, 1)
        shutil.copy(photo, photo.with_name("b.jpg"))
        assert apply(box, "b.jpg", "mark", mark="rotate").turns == 2
        assert in_other_programs(photo.with_name("b.jpg")) == upright(tmp_path, 1, 2)
        apply(box, "a.jpg", "undo")
        assert photo.read_bytes() == untouched
        apply(box, "a.jpg", "redo")
        assert restore_tags(box, "a.jpg") and not list(publish(box))
        assert photo.read_bytes() == untouched and not Photo(photo).sidecar.exists()


def test_a_turn_that_an_earlier_version_kept_is_owed_unless_the_photo_was_restored():
    record = Record(FORMAT, "a", card(), turns=1)
    assert record.wants_tagging
    record.tagged = record.card_digest
    assert not record.wants_tagging


@pytest.mark.parametrize(
    ("place", "north"),
    [
        ("Whitby, North Yorkshire", 54.49),
        ("the harbour, Tenby, Wales", 51.67),
        ("Minster, Ohio", 40.39),
        ("Whitby", None),
        ("London", None),
        ("Newport, England", None),
        ("Tenby, France", None),
        ("Cornwall, England", None),
    ],
)
def test_only_a_town_that_she_named_with_its_area_has_a_position_without_a_pin(place, north):
    position = position_of(place.split(", "), None, are_sure=True)
    assert (position and round(position.latitude, 2)) == north
    assert position_of(place.split(", "), None, are_sure=False) is None


def test_a_pin_is_less_exact_for_a_city_or_for_the_nearest_town():
    london, tenby = gazetteer.look_up("London")[0], gazetteer.look_up("Tenby")[0]
    pins = [("Tenby", tenby), ("Caldey Island", tenby), ("London", london)]
    assert [position_of([name], pin, False).uncertainty for name, pin in pins] == [2000, 10_000, 38_000]
    assert position_of(["Wales"], gazetteer.look_up("Pembrokeshire")[0], True) is None


def test_a_position_comes_with_a_pin_and_goes_with_the_place(tmp_path):
    photo = Photo(make_shoebox(tmp_path, 1) / "scan1.jpg")
    with Shoebox.open(tmp_path) as box:
        place = box.edit("scan1.jpg", "place", "Tenby").record.place_ids[0]
        assert not list(publish(box)) and not photo.inside(GPS)
        box.teach([pinning(place, gazetteer.look_up("Tenby")[0])])
        assert not list(publish(box)) and photo.inside(GPS) and photo.beside(LATITUDE) == ["51,40.3800N"]
        box.edit("scan1.jpg", "place", "Leeds")
        assert not list(publish(box)) and not photo.inside(GPS) + photo.inside(LATITUDE) + photo.beside(
            LATITUDE
        )
