"""Another program edits the photo or its sidecar between two takes: both sets of changes survive."""

import numpy as np
import pytest
import tifffile

from foci_voice.cards.card import CardDate
from foci_voice.metadata.digest import picture_digest
from foci_voice.metadata.writer import write_card
from tests.metadata import photos
from tests.metadata.photos import CAPTION, Photo, card, edit, indiscreet_card, make
from tests.support import make_scan, needs


@needs("exiftool")
@pytest.mark.parametrize("name", ["camera.jpg", "managed.tif", "bare.png"])
def test_their_changes_stay_through_a_take_and_a_restore_while_withdrawn_words_go(tmp_path, name):
    photo = make(tmp_path, name).write(indiscreet_card())
    digest = picture_digest(photo.path)
    edit(
        *("-XMP-dc:Subject+=pier", "-XMP-dc:Title=Her best", "-XMP:Rating=5", "-Artist=Sam"),
        *("-XMP-dc:Description<$XMP-dc:Description Scanned by Sam.", "-XPComment<XMP-dc:Description"),
        *("-XMP-dc:Description-en<XMP-dc:Description", "-IPTC:Caption-Abstract<XMP-dc:Description"),
        *(photo.path, photo.sidecar),
    )
    photo.write(card())
    assert not photo.holds("zanzibar")
    assert picture_digest(photo.path) == digest
    for read in (photo.inside, photo.beside):
        (caption,) = read("dc:description")
        assert caption.startswith(CAPTION)
        assert caption.count("Scanned by Sam.") == caption.count("Tenby") == 1
        assert {"pier", "Tenby"} <= set(read("dc:subject"))
        assert read("dc:title") == ["Her best"]

    photo.restore()
    assert not photo.holds("Tenby")
    for found in photos.tags(tmp_path).values():
        assert (found["XMP-xmp:Rating"], found["XMP-dc:Title"]) == (5, "Her best")
        assert found["XMP-dc:Description"].endswith("Scanned by Sam.")
        assert "pier" in found["XMP-dc:Subject"]


@needs("exiftool")
def test_a_sidecar_that_is_only_ours_goes_though_exiftool_rewrote_it(tmp_path):
    photo = make(tmp_path, "bare.jpg").write(card())
    edit("-XMP-dc:Subject-=holiday", photo.sidecar)
    photo.restore()
    assert not photo.sidecar.exists()


def replace_in(path, old, new):
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


def test_their_correction_of_the_date_stands_until_she_gives_another(tmp_path):
    photo = make(tmp_path, "camera.jpg").write(card())
    replace_in(photo.path, "1958:07:16", "1960:05:05")
    photo.write(card(story="More.")).write(card(story="Still more."))
    assert photo.inside("EXIF:DateTimeOriginal") == ["1960:05:05 12:00:00"]
    photo.write(card(date=CardDate("1961", "1961", "1961-01-01", "1961-12-31")))
    assert photo.inside("EXIF:DateTimeOriginal") == ["1961:07:02 12:00:00"]
    assert photo.inside("EXIF:DateTimeDigitized") == ["2019:03:04 05:06:07"]


def test_our_date_is_still_ours_in_darktables_spelling(tmp_path):
    photo = make(tmp_path, "bare.jpg").write(card())
    replace_in(photo.sidecar, "1958-07-16T12:00:00", "1958:07:16 12:00:00.000")
    assert not photo.write(card(date=None)).holds("1958")


def test_an_old_copy_written_back_does_not_make_withdrawn_words_theirs(tmp_path):
    photo = make(tmp_path, "bare.jpg").write(card(story=photos.SECRET))
    stale = photo.sidecar.read_bytes()
    photo.write(card()).sidecar.write_bytes(stale)
    assert photo.write(card()).beside("dc:description") == [CAPTION]


def test_a_fresh_scan_saved_over_the_old_one_takes_the_card(tmp_path):
    photo = make(tmp_path, "bare.jpg").write(card())
    photos.MAKERS["camera.jpg"](photo.path)
    assert photo.write(card()).inside("EXIF:DateTimeOriginal") == ["1958:07:16 12:00:00"]


def test_a_page_added_after_our_tags_is_kept(tmp_path):
    photo = make(tmp_path, "48-bit.tif").write(indiscreet_card())
    back = np.arange(64, dtype="uint8").reshape(8, 8)
    tifffile.imwrite(photo.path, back, append="force", metadata=None)
    assert not photo.write(card()).holds("zanzibar")
    photo.restore()
    assert not photo.holds("Tenby")
    assert (tifffile.imread(photo.path, key=1) == back).all()


def test_our_tags_are_wiped_where_another_program_left_them_behind(tmp_path):
    photo = make(tmp_path, "48-bit.tif").write(indiscreet_card())
    with tifffile.TiffFile(photo.path, mode="r+") as file:
        file.pages[0].tags["ImageDescription"].overwrite("Theirs. " * 50, erase=False)
    assert not photo.write(card()).holds("zanzibar")
    assert photo.inside("dc:description")[0].endswith("Theirs.")


def test_our_tags_are_wiped_when_libtiff_has_moved_the_directory_past_them(tmp_path):
    photo = make(tmp_path, "48-bit.tif").write(indiscreet_card())
    data = photo.path.read_bytes()
    data += bytes(len(data) % 2)
    first = int.from_bytes(data[4:8], "little")
    directory = data[first : first + 6 + 12 * data[first]]
    photo.path.write_bytes(data[:4] + len(data).to_bytes(4, "little") + data[8:] + directory)
    assert not photo.write(card()).holds("zanzibar")
    assert photo.inside("EXIF:DateTimeOriginal") == ["1958:07:16 12:00:00"]
    photo.restore()
    assert not photo.holds("Tenby")


def test_a_file_that_shrinks_while_we_copy_it_is_read_again(tmp_path):
    photo = Photo(make_scan(tmp_path / "a.tif"))

    def rescan(_tagging):
        photos.tiff(photo.path)

    assert write_card(photo.path, card(), None, rescan).warning is None
    assert photo.inside("dc:description") == [CAPTION]
    assert tifffile.imread(photo.path).shape == (16, 24, 3)


def test_a_change_between_our_read_and_our_replace_is_not_lost(tmp_path):
    photo = make(tmp_path, "managed.jpg")

    def meddle(_tagging):
        if not photo.sidecar.exists():
            replace_in(photo.path, "blue album", "gold album")
            photo.sidecar.write_bytes(photos.THEIR_XMP.replace(b">album<", b">pier<"))

    assert write_card(photo.path, card(), None, meddle).warning is None
    assert photo.inside("dc:description") == [f"{CAPTION}\n\nFrom the gold album.\n\nAt the café."]
    assert {"pier", "Tenby"} <= set(photo.beside("dc:subject"))
