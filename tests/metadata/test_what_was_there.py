"""What other programs left is neither garbled, hidden, lost nor mistaken for fact."""

import os

import pytest
from piexif import ExifIFD, ImageIFD

from foci_voice.cards.tagging import Prior
from foci_voice.metadata.prior import read_prior
from tests.metadata import photos
from tests.metadata.photos import CAPTION, Photo, card, exif_segment, jpeg_with, make, segment
from tests.support import needs


@needs("exiftool")
@pytest.mark.parametrize(
    "tags",
    [
        ["-TagsList=People/Ignored", "-RegionName=Ignored", "-Subject=Ignored"],
        [
            "-TagsList=Personen/Unbestätigt",
            "-Subject=Unbestätigt",
            "-RegionPersonDisplayName=ffffffffffffffff",
        ],
        ["-HierarchicalSubject=People|Marshes", "-HierarchicalSubject=People|Marshes|Di", "-Subject=Marshes"],
        ["-HierarchicalSubject=darktable|format|jpg", "-Subject=darktable", "-Subject=jpg"],
        ["-TagsList=People/Friends", "-PersonInImage=Unknown Person 2"],
    ],
)
def test_bookkeeping_is_no_person_and_no_keyword(tmp_path, tags):
    photo = make(tmp_path, "bare.jpg").path
    photos.edit(*tags, "-TagsList=People/Di", "-Subject=People", "-Subject=pier", photo)
    assert read_prior(photo) == Prior(people=("Di",), keywords=("pier",))


def with_old_caption(folder, caption):
    iptc = photos.resource(0x404, photos.iptc((25, caption[:60]), (120, caption)))
    exif = exif_segment({ImageIFD.ImageDescription: caption})
    return Photo(jpeg_with(folder / "a.jpg", exif, segment(0xED, b"Photoshop 3.0\0" + iptc)))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Käthe in Zürich", "mac-roman"),
        ("At the café", "mac-roman"),
        ("Mum’s hat", "mac-roman"),
        ("España", "mac-roman"),
        ("Бабушка на даче", "cp1251"),
        ("Бабушка", "koi8-r"),
        ("Η γιαγιά", "cp1253"),
        ("Wałęsa", "cp1250"),
        ("祖母の家", "shift-jis"),
        ("外婆的家", "gbk"),
    ],
)
def test_text_in_another_code_page_is_left_where_it_is(tmp_path, text, encoding):
    photo = with_old_caption(tmp_path, text.encode(encoding))
    assert read_prior(photo.path) is None
    photo.write(card()).write(card())
    assert photo.inside("dc:description") == photo.beside("dc:description") == [CAPTION]
    assert photo.inside("dc:subject") == ["Zoë Kowalska", "Tenby", "holiday", "sea wall"]
    assert photo.path.read_bytes().count(text.encode(encoding)) == 3


@pytest.mark.parametrize("text", ["Größe, Zürich", "Mum’s “best” hat – £2", "Été à São João", "¿Dónde?"])
def test_western_text_in_latin_1_is_read(tmp_path, text):
    assert read_prior(with_old_caption(tmp_path, text.encode("cp1252")).path).caption == text


@pytest.mark.parametrize("name", ["bare.jpg", "managed.tif", "bare.png"])
def test_restore_brings_back_the_files_times(tmp_path, name):
    photo, then = make(tmp_path, name), 896_702_400
    photo.sidecar.write_bytes(photos.THEIR_XMP)
    for path in (photo.path, photo.sidecar):
        os.utime(path, (then, then))
    photo.write(card()).write(card(story="Later."))
    assert photo.path.stat().st_mtime > then
    photo.restore()
    assert photo.path.stat().st_mtime == photo.sidecar.stat().st_mtime == then


@needs("exiftool")
@pytest.mark.parametrize(
    "detail", [{ExifIFD.SubSecTimeDigitized: b"123"}, {ExifIFD.OffsetTimeDigitized: b"+01:00"}]
)
def test_her_date_outranks_the_day_that_a_phone_copied_the_print(tmp_path, detail):
    copied = dict.fromkeys((ExifIFD.DateTimeOriginal, ExifIFD.DateTimeDigitized), b"2024:03:09 15:20:11")
    photo = Photo(jpeg_with(tmp_path / "a.jpg", exif_segment(exif=copied | detail)))
    before = photos.tags(photo.path)
    photo.write(card()).write(card(story="Later."))
    assert photos.exiftool("-s3", "-SubSecDateTimeOriginal", photo.path).startswith(b"1958:07")
    photo.restore()
    assert photos.tags(photo.path) == before
