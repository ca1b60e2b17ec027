"""What goes in which tag, and what becomes of what was there."""

import piexif
import pytest

from foci_voice.cards.card import CardDate
from tests.metadata import photos
from tests.metadata.photos import CAPTION, Photo, card, exif_segment, jpeg_with, make, packet
from tests.support import needs


def with_caption(folder, caption):
    return Photo(jpeg_with(folder / "a.jpg", exif_segment({piexif.ImageIFD.ImageDescription: caption})))


def with_sidecar(folder, data):
    photo = make(folder, "bare.jpg")
    photo.sidecar.write_bytes(data)
    return photo


@pytest.mark.parametrize(
    "stock",
    [
        b"",
        b"     ",
        b"SONY DSC",
        b"Exif_JPEG_PICTURE",
        b"<Samsung D60>",
        b"000015",
        b"IMG_0042.JPG",
        b"default",
    ],
)
def test_boilerplate_is_replaced(tmp_path, stock):
    assert with_caption(tmp_path, stock).write(card()).inside("dc:description") == [CAPTION]


@pytest.mark.parametrize(
    ("written", "read"),
    [(b"MUM AT WHITBY", "MUM AT WHITBY"), (b"1958", "1958"), (b"Ren\xe9e", "Renée"), ("李".encode(), "李")],
)
def test_a_persons_caption_follows_ours(tmp_path, written, read):
    photo = with_caption(tmp_path, written).write(card()).write(card(story="Later."))
    expected = [f"Zoë Kowalska. Tenby. July 1958.\n\nLater.\n\n{read}"]
    assert photo.inside("EXIF:ImageDescription") == photo.inside("dc:description") == expected
    assert photo.beside("dc:description") == expected


def test_a_persons_title_stays_and_is_not_hidden_by_ours(tmp_path):
    title = tuple("The long summer\0".encode("utf-16-le"))
    photo = Photo(jpeg_with(tmp_path / "a.jpg", exif_segment({piexif.ImageIFD.XPTitle: title}))).write(card())
    assert (
        photo.inside("EXIF:XPTitle")
        == photo.inside("dc:title")
        == photo.beside("dc:title")
        == ["The long summer"]
    )


def test_their_keyword_stays_when_the_same_one_leaves_the_card(tmp_path):
    photo = make(tmp_path, "managed.jpg").write(card(keywords=["album", "sea wall"])).write(card(keywords=[]))
    assert photo.inside("dc:subject") == ["album", "café", "Zoë Kowalska", "Tenby", "holiday"]


def test_the_scan_date_moves_aside_and_comes_back_when_the_date_leaves(tmp_path):
    photo = make(tmp_path, "camera.jpg").write(card())
    assert photo.inside("EXIF:DateTimeDigitized") == ["2019:03:04 05:06:07"]
    assert photo.inside("EXIF:OffsetTimeOriginal") == []
    photo.write(card(date=None))
    assert photo.inside("EXIF:DateTimeOriginal") == ["2019:03:04 05:06:07"]
    assert photo.inside("EXIF:OffsetTimeOriginal") == ["+01:00"]
    assert photo.inside("EXIF:DateTimeDigitized") == []
    assert not photo.holds("1958")


def test_their_place_comes_back_when_ours_leaves(tmp_path):
    photo = make(tmp_path, "managed.jpg").write(card())
    photo.write(card(place=None, region=None, country=None, title=""))
    assert photo.inside("photoshop:City") == ["Leeds"]
    assert not photo.holds("Tenby")


def test_a_place_that_is_no_town_leaves_their_town_alone(tmp_path):
    photo = make(tmp_path, "managed.jpg").write(card(place="the back garden", region=None, country=None))
    assert photo.inside("photoshop:City") == ["Leeds"]
    assert photo.inside("Iptc4xmpCore:Location") == ["the back garden"]


def test_an_exact_date_within_hers_stays(tmp_path):
    photo = make(tmp_path, "camera.jpg").write(
        card(date=CardDate("2019", "2019", "2019-01-01", "2019-12-31"))
    )
    assert photo.inside("EXIF:DateTimeOriginal") == ["2019:03:04 05:06:07"]
    assert photo.inside("EXIF:OffsetTimeOriginal") == ["+01:00"]
    assert photo.beside("exif:DateTimeOriginal") == ["2019-03-04T05:06:07"]


@pytest.mark.parametrize(
    ("start", "end", "sorted_as", "known_as"),
    [
        ("1885-01-01", "1885-12-31", "1885:07:02", "1885"),
        ("1953-06-02", "1953-06-02", "1953:06:02", "1953-06-02"),
        ("1950-01-01", "1959-12-31", "1955:01:01", "1955"),
        (None, "1949-12-31", "1949:12:31", "1949"),
        ("1951-01-01", None, "1951:01:01", "1951"),
    ],
)
def test_dates(tmp_path, start, end, sorted_as, known_as):
    photo = make(tmp_path, "camera.jpg").write(card(date=CardDate("as she said it", "", start, end)))
    assert photo.inside("EXIF:DateTimeOriginal") == [f"{sorted_as} 12:00:00"]
    assert photo.inside("photoshop:DateCreated") == [known_as]
    assert photo.beside("photoshop:DateCreated") == [f"{sorted_as.replace(':', '-')}T12:00:00"]
    assert photo.beside("Iptc4xmpExt:CircaDateCreated") == ["as she said it"]


SPELLINGS = {
    "attributes": packet(
        "<rdf:Description rdf:about=\"uuid:1\" photoshop:City='Leeds' "
        'xmp:Label="a &gt; b\nc" dc:description="Theirs."/>'
    ),
    "several descriptions": packet(
        '<rdf:Description about=""><dc:description>Theirs.</dc:description></rdf:Description><!-- a note -->'
        '<rdf:Description about=""><dc:subject><rdf:Seq><rdf:li>album</rdf:li></rdf:Seq></dc:subject>'
        "<photoshop:City/></rdf:Description>"
    ),
    "odd prefixes": packet(
        '<R:Description R:about="" xmlns:d="http://purl.org/dc/elements/1.1/" xmlns:exif="urn:other">'
        "<d:description><R:Alt><R:li>Theirs.</R:li></R:Alt></d:description><exif:DateTimeOriginal>x"
        "</exif:DateTimeOriginal><d:subject><R:Bag><R:li>album</R:li></R:Bag></d:subject></R:Description>",
        rdf="R",
    ),
    "nodes": packet(
        '<rdf:Bag rdf:nodeID="n"><rdf:li>album</rdf:li></rdf:Bag>'
        '<rdf:Description rdf:about="" dc:description="Theirs."><dc:subject rdf:nodeID="n"/>'
        "</rdf:Description>"
    ),
    "languages": packet(
        '<rdf:Description rdf:about=""><dc:description><rdf:Alt><rdf:li xml:lang="en">Theirs.</rdf:li>'
        '<rdf:li xml:lang="de">Ihres.</rdf:li></rdf:Alt></dc:description></rdf:Description>'
    ),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_each_spelling_of_xmp_is_merged_and_put_back_as_typed(tmp_path, spelling):
    photo = with_sidecar(tmp_path, SPELLINGS[spelling].encode()).write(photos.indiscreet_card()).write(card())
    assert photo.beside("dc:description") == [f"{CAPTION}\n\nTheirs."]
    assert photo.beside("photoshop:City") == ["Tenby"]
    assert not photo.holds("zanzibar")
    photo.restore()
    expected = SPELLINGS[spelling].replace("'Leeds'", '"Leeds"').replace("City/>", "City></photoshop:City>")
    assert photo.sidecar.read_bytes().decode() == expected


@needs("exiftool")
def test_exiftool_reads_the_card_from_each_spelling(tmp_path):
    for name, text in SPELLINGS.items():
        photo = Photo(jpeg_with(tmp_path / f"{name}.jpg"))
        photo.sidecar.write_bytes(text.encode())
        photo.write(card())
    found = photos.tags(tmp_path)
    for name in SPELLINGS:
        assert found[f"{name}.jpg.xmp"]["XMP-dc:Description"] == f"{CAPTION}\n\nTheirs."
        assert "Tenby" in found[f"{name}.jpg.xmp"]["XMP-dc:Subject"]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32", "utf-8-sig", "iso-8859-1"])
def test_a_sidecar_in_another_encoding(tmp_path, encoding):
    text = photos.THEIR_XMP.decode().replace("blue", "bleué").replace("\ufeff", "")
    text = f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>\r\n{text}'
    photo = with_sidecar(tmp_path, text.encode(encoding)).write(card())
    assert photo.beside("dc:description") == [f"{CAPTION}\n\nFrom the bleué album."]


@pytest.mark.parametrize(
    "data",
    [b"notes", photos.THEIR_XMP[:300], b"<html/>", b'<!DOCTYPE x [<!ENTITY a "b">]>' + photos.THEIR_XMP],
)
def test_a_sidecar_that_cannot_be_read_is_left_alone(tmp_path, data):
    photo = with_sidecar(tmp_path, data).write(card())
    assert photo.tagging.warning == "bare.jpg.xmp was left alone because its XMP cannot be read."
    assert photo.sidecar.read_bytes() == data
    assert photo.inside("dc:description") == [CAPTION]
