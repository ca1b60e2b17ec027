"""What other programs left is neither garbled, hidden, lost nor mistaken for fact."""

import os

import pytest
from piexif import ExifIFD, ImageIFD

from foci_voice.cards.tagging import Prior
from foci_voice.metadata.ownership import sentence_marks
from foci_voice.metadata.recognising import FoundTags
from tests.metadata import photos
from tests.metadata.photos import CAPTION, Photo, card, exif_segment, jpeg_with, make, read_prior, segment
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


@needs("exiftool")
@pytest.mark.parametrize(
    ("name", "tag"),
    [("bare.jpg", tag) for tag in ("XPComment", "XPSubject", "UserComment", "XMP:UserComment", "Comment")]
    + [("bare.png", "PNG:Comment"), ("bare.png", "PNG:Description"), ("48-bit.tif", "UserComment")],
)
def test_a_comment_follows_the_earlier_caption(tmp_path, name, tag):
    photo = make(tmp_path, name).path
    photos.edit(f"-{tag}=Tante Käthe, 1931", "-XMP:Description=On the pier.", photo)
    assert read_prior(photo).caption == "On the pier.\n\nTante Käthe, 1931"


@pytest.mark.parametrize(
    "comment",
    [
        b"CREATOR: gd-jpeg v1.0 (using IJG JPEG v62), quality = 90\n",
        b"Lavc58.54.100\0",
        b"Optimized by JPEGmini 3.14",
        b"Intel(R) JPEG Library, version 1,5,4,36",
        b"filter: 0; fileterIntensity: 0.0;",
        b"Ab\1\2\3 cd",
        "Бабушка".encode("cp1251"),
    ],
)
def test_a_programs_comment_is_no_caption(tmp_path, comment):
    assert read_prior(jpeg_with(tmp_path / "a.jpg", segment(0xFE, comment))) is None


def test_our_words_in_a_comment_are_not_taken_for_theirs(tmp_path):
    photo = jpeg_with(tmp_path / "a.jpg", segment(0xFE, f"{photos.SECRET} Flo took it.".encode()))
    assert FoundTags(photo).prior(sentence_marks(photos.SECRET)).caption == "Flo took it."


@pytest.mark.parametrize("name", ["bare.xmp", "bare.XMP"])
def test_our_sidecar_does_not_hide_a_plain_one(tmp_path, name):
    photo, plain = make(tmp_path, "bare.jpg"), tmp_path / name
    more = b'xmlns:t="http://ns.adobe.com/tiff/1.0/" t:Orientation="6" '
    more += b'xmlns:e="http://ns.adobe.com/exif/1.0/" e:GPSLatitude="51,12.0N" xmp:Rating'
    plain.write_bytes(theirs := photos.THEIR_XMP.replace(b"xmp:Rating", more))
    photo.write(photos.indiscreet_card()).write(card()).write(card(place=None, region=None, country=None))
    assert photo.beside("dc:description")[0].endswith(f"{photos.STORY}\n\nFrom the blue album.")
    assert "album" in photo.beside("dc:subject")
    carried = ("xmp:Rating", "tiff:Orientation", "exif:GPSLatitude", "photoshop:City")
    assert [photo.beside(tag) for tag in carried] == [["4"], ["6"], ["51,12.0N"], ["Leeds"]]
    assert not photo.holds("zanzibar")
    photo.restore()
    assert not photo.sidecar.exists()
    assert plain.read_bytes() == theirs


def test_a_rating_changed_in_our_sidecar_stands(tmp_path):
    photo = make(tmp_path, "bare.jpg")
    (tmp_path / "bare.xmp").write_bytes(photos.THEIR_XMP)
    photo.write(card())
    photo.sidecar.write_bytes(photo.sidecar.read_bytes().replace(b">4</xmp:Rating", b">2</xmp:Rating"))
    photo.write(card(story="Later.")).restore()
    assert photo.beside("xmp:Rating") == ["2"]


def test_withdrawn_words_do_not_come_back_from_a_plain_sidecar(tmp_path):
    photo = make(tmp_path, "bare.jpg").write(photos.indiscreet_card())
    (tmp_path / "bare.xmp").write_bytes(photo.sidecar.read_bytes())
    photo.write(card()).write(card(story="Later."))
    assert b"zanzibar" not in photo.sidecar.read_bytes()
