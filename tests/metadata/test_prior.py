import pytest
from piexif import ExifIFD, ImageIFD

from foci_voice.cards.card import CardDate
from foci_voice.cards.tagging import Prior
from tests.metadata import photos
from tests.metadata.photos import card, exif_segment, jpeg_with, make, packet, read_prior
from tests.support import needs

TAKEN, DIGITIZED = ExifIFD.DateTimeOriginal, ExifIFD.DateTimeDigitized
LENS = {ExifIFD.FNumber: (28, 10), ExifIFD.FocalLength: (50, 1)}


@pytest.mark.parametrize("name", ["bare.jpg", "camera.jpg", "48-bit.tif", "bare.png"])
def test_boilerplate_and_scan_dates_are_nobodys_work(tmp_path, name):
    assert read_prior(make(tmp_path, name).path) is None


@pytest.mark.parametrize("name", ["managed.jpg", "managed.tif", "imagemagick.png"])
def test_xmp_and_iptc_inside_the_photo(tmp_path, name):
    expected = Prior(caption="From the blue album.", place="Leeds", keywords=("album", "café"))
    assert read_prior(make(tmp_path, name).path) == expected


@pytest.mark.parametrize("sidecar", ["a.jpg.xmp", "a.xmp"])
def test_a_sidecar_outranks_the_photo(tmp_path, sidecar):
    photo = jpeg_with(tmp_path / "a.jpg", exif_segment({ImageIFD.ImageDescription: b"Older."}))
    (tmp_path / sidecar).write_bytes(photos.THEIR_XMP)
    assert read_prior(photo).caption == "From the blue album."


@needs("exiftool")
def test_people_come_from_faces_and_tags_but_pets_do_not(tmp_path):
    photo = make(tmp_path, "bare.jpg").path
    photos.edit(
        "-RegionInfo={RegionList=[{Name=Ada Byron,Type=Face},{Name=Rex,Type=Pet}]}",
        *("-RegionPersonDisplayName=Bo", "-PersonInImage=Cy", "-HierarchicalSubject=People|Family|Di"),
        *("-Subject=Di", "-Subject=pier", "-Title=Four friends", photo),
    )
    assert read_prior(photo) == Prior(
        "Four friends", people=("Cy", "Bo", "Ada Byron", "Di"), keywords=("pier",)
    )


@pytest.mark.parametrize(
    ("exif", "date"),
    [
        ({TAKEN: b"1958:07:12 00:00:00"}, "1958-07-12"),
        ({TAKEN: b"1885:01:01 00:00:00"}, "1885"),
        ({TAKEN: b"1958:07:01 12:00:00"}, "1958-07"),
        ({TAKEN: b"1958:00:00 00:00:00"}, "1958"),
        ({TAKEN: b"1999:08:11 11:11:00", DIGITIZED: b"2020:02:02 10:00:00"}, "1999-08-11"),
        ({TAKEN: b"2004:05:06 07:08:09", **LENS}, "2004-05-06"),
        ({TAKEN: b"2004:05:06 07:08:09"}, ""),  # a scanner's
        ({TAKEN: b"2021:05:06 07:08:09", **LENS}, ""),  # perhaps a phone's copy of a print
        ({TAKEN: b"2000:01:01 00:00:09", **LENS}, ""),
        ({TAKEN: b"1970:01:01 00:00:00"}, ""),
        ({TAKEN: b"0000:00:00 00:00:00"}, ""),
        ({TAKEN: b"    :  :     :  :  "}, ""),
    ],
)
def test_dates(tmp_path, exif, date):
    assert (read_prior(jpeg_with(tmp_path / "a.jpg", exif_segment(exif=exif))) or Prior()).date == date


def test_a_bare_year_in_xmp(tmp_path):
    photo = make(tmp_path, "bare.jpg")
    photo.sidecar.write_bytes(packet('<rdf:Description photoshop:DateCreated="1962"/>').encode())
    assert read_prior(photo.path) == Prior(date="1962")


def test_our_padded_date_is_never_read_back(tmp_path):
    photo = make(tmp_path, "camera.jpg").write(
        card(date=CardDate("the fifties", "195X", "1950-01-01", "1959-12-31"))
    )
    assert read_prior(photo.path).date == ""
    photo.sidecar.unlink()
    assert read_prior(photo.path).date == ""


def test_a_missing_or_empty_file_has_no_prior(tmp_path):
    assert read_prior(tmp_path / "a.jpg") is None
    (tmp_path / "a.jpg").touch()
    assert read_prior(tmp_path / "a.jpg") is None
