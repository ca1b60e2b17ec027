"""A confirmed place as GPS, and the positions that it does and does not replace."""

import piexif
import pytest
from piexif import GPSIFD, ExifIFD

from foci_voice.cards.card import CardDate, Position
from foci_voice.metadata import gps
from foci_voice.metadata.tag_table import GPS, LATITUDE
from tests.metadata.photos import MAKERS, Photo, card, edit, exif_segment, jpeg_with, make, pixels, tags
from tests.support import needs

TENBY, SYDNEY = Position(51.673, -4.704, 2000), Position(-33.868, 151.207, 30_000)
LEEDS, TENBY_PIER = (53.8, -1.55), (51.675, -4.7)
MARCH_2019 = CardDate("March 2019", "2019-03", "2019-03-01", "2019-03-31")


def located(path, spot, by_phone=True):
    north, west = ((round(abs(degrees) * 1000), 1000) for degrees in spot)
    exif = {ExifIFD.DateTimeOriginal: b"2019:03:04 05:06:07"}
    exif |= {ExifIFD.FNumber: (2, 1), ExifIFD.FocalLength: (4, 1)} if by_phone else {}
    position = {GPSIFD.GPSLatitudeRef: "N", GPSIFD.GPSLongitudeRef: "W", GPSIFD.GPSAltitude: (40, 1)}
    position |= {GPSIFD.GPSLatitude: (north, (0, 1), (0, 1)), GPSIFD.GPSLongitude: (west, (0, 1), (0, 1))}
    return Photo(jpeg_with(path, exif_segment(exif=exif, GPS=position)))


def spot_of(photo):
    return next((pytest.approx(gps.spot_in(text)) for text in photo.inside(GPS)), None)


@needs("exiftool")
def test_every_kind_of_file_takes_a_position_changes_it_and_gives_it_back(tmp_path):
    photos = [make(tmp_path, name) for name in MAKERS]
    before = {photo: (pixels(photo.path), photo.inside(GPS)) for photo in photos}
    for photo in photos:
        size = photo.write(card(position=TENBY)).write(card(position=SYDNEY)).path.stat().st_size
        photo.write(card(position=SYDNEY, story="Rain.")).write(card(position=SYDNEY))
        assert photo.path.stat().st_size == size
    found = tags(tmp_path)
    for photo in photos:
        inside = {key: str(value) for key, value in found[photo.path.name].items() if key.startswith("GPS:")}
        assert inside == {
            "GPS:GPSVersionID": "2 3 0 0",
            "GPS:GPSLatitudeRef": "S",
            "GPS:GPSLatitude": "33.868",
            "GPS:GPSLongitudeRef": "E",
            "GPS:GPSLongitude": "151.207",
            "GPS:GPSMapDatum": "WGS-84",
            "GPS:GPSProcessingMethod": "MANUAL",
            "GPS:GPSHPositioningError": "30000",
        }
        beside = found[photo.sidecar.name]
        assert (beside["XMP-exif:GPSLatitude"], beside["XMP-exif:GPSHPositioningError"]) == (-33.868, 30000)
        photo.write(card())
        assert (pixels(photo.path), photo.inside(GPS)) == before[photo]
    assert not any(map(photos[0].holds, ("51,40", "33,52", "MANUAL")))


@pytest.mark.parametrize(
    ("spot", "by_phone", "date", "stays"),
    [
        (LEEDS, True, card().date, False),
        (TENBY_PIER, True, card().date, False),  # the print was copied in the same town
        (LEEDS, True, None, False),
        (TENBY_PIER, True, None, True),
        (LEEDS, True, MARCH_2019, True),  # no print: the phone was there
        (TENBY_PIER, False, card().date, True),  # somebody put the scan on a map
        (LEEDS, False, card().date, False),
    ],
)
def test_which_positions_give_way_and_that_restore_brings_them_back(tmp_path, spot, by_phone, date, stays):
    photo = located(tmp_path / "a.jpg", spot, by_phone)
    untouched = photo.path.read_bytes()
    photo.write(card(position=TENBY, date=date))
    assert spot_of(photo) == (spot if stays else (TENBY.latitude, TENBY.longitude))
    assert photo.beside(LATITUDE) == ([] if stays else ["51,40.3800N"])
    photo.restore()
    assert photo.path.read_bytes() == untouched


@needs("exiftool")
def test_ours_is_known_after_another_program_saves_it_and_their_correction_stands(tmp_path):
    saved, moved = (
        located(tmp_path / name, LEEDS).write(card(position=TENBY)) for name in ("a.jpg", "b.jpg")
    )
    edit("-n", "-GPSLatitude=51.673", "-GPSLongitude#=-4.704", "-GPSAltitude=3", saved.sidecar)
    edit("-n", "-GPSLatitude=51.673", "-GPSDOP=2", saved.path)
    edit("-n", "-GPSLatitude=52.5", moved.path)
    assert spot_of(saved.write(card(position=TENBY, story="Rain."))) == (51.673, -4.704)
    assert (spot_of(saved.write(card())), saved.beside(LATITUDE)) == (LEEDS, [])
    assert spot_of(moved.write(card(position=TENBY, story="Rain."))) == (52.5, -4.704)
    assert spot_of(moved.write(card(position=SYDNEY))) == (-33.868, 151.207)


def test_a_damaged_gps_directory_is_left_and_the_card_is_still_written(tmp_path):
    photo = located(tmp_path / "a.jpg", LEEDS)
    data = photo.path.read_bytes()
    pointer = data.index(piexif.ImageIFD.GPSTag.to_bytes(2)) + 8
    photo.path.write_bytes(data[:pointer] + b"\x7f\0\0\0" + data[pointer + 4 :])
    photo.write(card(position=TENBY))
    assert (photo.tagging.warning, photo.inside(LATITUDE)) == (None, ["51,40.3800N"])


@needs("exiftool")
def test_immich_takes_a_date_that_somebody_set_by_hand_and_she_bears_out(tmp_path):
    exif = {ExifIFD.DateTimeOriginal: b"1958:07:02 10:00:00", ExifIFD.SubSecTimeDigitized: b"123"}
    exif[ExifIFD.DateTimeDigitized] = b"2019:03:04 05:06:07"
    found = tags(Photo(jpeg_with(tmp_path / "a.jpg", exif_segment(exif=exif))).write(card()).path)
    assert found["ExifIFD:DateTimeOriginal"] == "1958:07:02 10:00:00"
    assert int(found["ExifIFD:SubSecTimeOriginal"]) == 0
