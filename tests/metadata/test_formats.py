"""Each kind of file takes the card, keeps all else, and can be put back."""

import hashlib
import os
import re
import struct

import piexif
import pytest
import tifffile
from PIL import Image

from foci_voice.cards.card import Card
from foci_voice.metadata.digest import picture_digest
from tests.metadata import photos
from tests.metadata.photos import CAPTION, MAKERS, Photo, card, exif_segment, jpeg_with, make, segment
from tests.support import make_scan, needs

every_kind = pytest.mark.parametrize("name", MAKERS)
MAY_CHANGE = re.compile(
    r"^(File|ExifTool):|Offset|Start$|Description$|Caption-Abstract|Subject|Keywords|City|DateTimeOriginal"
)


@needs("exiftool")
def test_exiftool_finds_the_card_and_everything_that_was_there(tmp_path):
    made = [make(tmp_path, name) for name in MAKERS]
    before = photos.tags(tmp_path)
    for photo in made:
        assert photo.write(card()).tagging.warning is None
    after = photos.tags(tmp_path)
    for name, old in before.items():
        new = after[name]
        assert {key: new.get(key) for key in old if not MAY_CHANGE.search(key)} == {
            key: value for key, value in old.items() if not MAY_CHANGE.search(key)
        }, name
        assert new["IFD0:ImageDescription"].startswith(CAPTION), name
        assert new["ExifIFD:DateTimeOriginal"] == "1958:07:16 12:00:00", name
        for found in (new, after[f"{name}.xmp"]):
            assert found["XMP-dc:Description"].startswith(CAPTION), name
            assert found["XMP-iptcExt:PersonInImage"] == "Zoë Kowalska", name
            assert found["XMP-exif:DateTimeOriginal"] == "1958:07:16 12:00:00", name


@needs("exiftool")
def test_the_whole_tag_table_as_exiftool_reads_it(tmp_path):
    photo = make(tmp_path, "managed.jpg").write(card())
    caption = f"{CAPTION}\n\nFrom the blue album.\n\nAt the café."
    in_both = {
        "XMP-dc:Title": "Zoë at Tenby",
        "XMP-dc:Description": caption,
        "XMP-dc:Subject": ["album", "café", "Zoë Kowalska", "Tenby", "holiday", "sea wall"],
        "XMP-lr:HierarchicalSubject": [
            *("album", "café", "People|Zoë Kowalska", "Places|Tenby", "Events|holiday", "sea wall")
        ],
        "XMP-digiKam:TagsList": [
            *("album", "café", "People/Zoë Kowalska", "Places/Tenby", "Events/holiday", "sea wall")
        ],
        "XMP-iptcExt:LocationShownLocationName": "Tenby",
        "XMP-iptcCore:Location": "Tenby",
        "XMP-photoshop:City": "Tenby",
        "XMP-photoshop:State": "Pembrokeshire",
        "XMP-photoshop:Country": "United Kingdom",
        "XMP-iptcExt:Event": "holiday",
        "XMP-iptcExt:CircaDateCreated": "July 1958",
    }
    inside = in_both | {
        "XMP-photoshop:DateCreated": "1958:07",
        "IPTC:ObjectName": "Zoë at Tenby",
        "IPTC:Caption-Abstract": f"{CAPTION}\n\nAt the café.\n\nFrom the blue album.",
        "IPTC:Keywords": ["café", "Zoë Kowalska", "Tenby", "holiday", "sea wall"],
        "IPTC:By-line": "Renée",
        "IPTC:City": "Tenby",
        "IPTC:DateCreated": "1958:07:16",
        "JFIF:XResolution": 600,
    }
    beside = in_both | {
        "XMP-photoshop:DateCreated": "1958:07:16 12:00:00",
        "XMP-tiff:ImageDescription": caption,
    }
    found = photos.tags(tmp_path)
    for path, expected in ((photo.path, inside), (photo.sidecar, beside)):
        assert {key: found[path.name].get(key) for key in expected} == expected


@needs("exiftool")
def test_exiftool_validates_the_structure(tmp_path):
    made = [make(tmp_path, name) for name in MAKERS]

    def faults():
        lines = photos.exiftool("-validate", "-warning", "-a", "-s3", tmp_path).decode().splitlines()
        # Tags that are demanded of cameras: a made-up resolution or colour space would overrule the true one.
        return {line for line in lines if not re.match(r"OK|\d+ Warning|.*Missing required", line)}

    before = faults()
    for photo in made:
        photo.write(card())
    assert faults() <= before


@every_kind
def test_the_picture_is_untouched(tmp_path, name):
    photo = make(tmp_path, name)
    before = photos.pixels(photo.path), picture_digest(photo.path)
    photo.write(card())
    assert photo.inside("dc:description")[0].startswith(CAPTION)
    assert (photos.pixels(photo.path), picture_digest(photo.path)) == before


@every_kind
def test_withdrawn_words_leave_and_the_file_does_not_grow(tmp_path, name):
    photo = make(tmp_path, name).write(card())
    first = photo.path.read_bytes(), photo.sidecar.read_bytes()
    for _ in range(3):
        assert photo.write(photos.indiscreet_card()).holds("zanzibar")
        assert not photo.write(card()).holds("zanzibar")
    assert (photo.path.read_bytes(), photo.sidecar.read_bytes()) == first


@every_kind
@pytest.mark.parametrize("undo", [Photo.restore, lambda photo: photo.write(Card("photo", 1))])
def test_restore_or_a_blank_card_gives_back_the_very_bytes(tmp_path, name, undo):
    photo = make(tmp_path, name)
    before = photo.path.read_bytes()
    undo(photo.write(card(date=None)).write(photos.indiscreet_card()))
    assert photo.path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [photo.path]


def test_an_unchanged_card_replaces_nothing(tmp_path):
    photo = make(tmp_path, "camera.jpg").write(card())
    before = photo.path.stat().st_ino, photo.sidecar.stat().st_ino
    photo.write(card())
    assert (photo.path.stat().st_ino, photo.sidecar.stat().st_ino) == before


def test_a_full_exif_block_gives_up_its_padding(tmp_path):
    room = 0xFFFF + 2 - len(exif_segment(**photos.CAMERA))
    photo = Photo(jpeg_with(tmp_path / "a.jpg", exif_segment(**photos.CAMERA, padding=b"\xff" * room)))
    assert photo.write(card()).inside("EXIF:ImageDescription") == [CAPTION]
    assert (
        piexif.load(str(photo.path))["thumbnail"]
        == piexif.load(exif_segment(**photos.CAMERA)[4:])["thumbnail"]
    )


@pytest.mark.parametrize(("note", "longest"), [(100, 8000), (61_000, 2000), (64_500, 500)])
def test_a_long_story_is_cut_at_a_sentence_and_the_sidecar_keeps_it_all(tmp_path, note, longest):
    photo = Photo(jpeg_with(tmp_path / "a.jpg", exif_segment(exif={piexif.ExifIFD.MakerNote: b"n" * note})))
    story = " ".join(f"Sentence {number} is about Łódź." for number in range(3000))
    (inside,) = photo.write(card(story=story)).inside("EXIF:ImageDescription")
    assert longest - 40 < len(inside.encode()) <= longest
    assert inside.endswith("Łódź.")
    assert photo.beside("dc:description")[0].endswith(story)


@needs("exiftool")
def test_a_preview_that_the_makernote_points_to_is_still_found(tmp_path):
    preview = photos.jpeg_bytes((20, 20))

    def minolta(offset):
        note = struct.pack(">HHHIIHHIII", 2, 0x88, 4, 1, offset, 0x89, 4, 1, len(preview), 0)
        return exif_segment({piexif.ImageIFD.Make: b"Minolta Co., Ltd."}, {piexif.ExifIFD.MakerNote: note})

    offset = len(photos.jpeg_bytes()) + len(minolta(0)) - 30
    photo = Photo(jpeg_with(tmp_path / "a.jpg", minolta(offset), trailer=preview))
    before = photo.path.read_bytes()
    assert photos.exiftool("-b", "-PreviewImage", photo.write(card()).path) == preview
    photo.restore()
    assert photo.path.read_bytes() == before


def test_extended_xmp_is_left_as_it_is(tmp_path):
    extension = segment(
        0xE1, b"http://ns.adobe.com/xmp/extension/\0" + b"A" * 32 + bytes(8) + photos.THEIR_XMP
    )
    photo = Photo(jpeg_with(tmp_path / "a.jpg", extension)).write(card())
    assert extension in photo.path.read_bytes()
    assert photo.inside("dc:description") == [CAPTION]


def test_adobes_iptc_digest_goes_on_matching(tmp_path):
    old = photos.iptc((120, b"Plain."))
    resources = photos.resource(0x404, old) + photos.resource(0x425, hashlib.md5(old).digest())
    photo = Photo(jpeg_with(tmp_path / "a.jpg", segment(0xED, b"Photoshop 3.0\0" + resources)))
    with Image.open(photo.write(card(people=["Łucja"])).path) as image:
        new, digest = image.info["photoshop"][0x404], image.info["photoshop"][0x425]
    assert digest == hashlib.md5(new).digest()
    assert b"\x1b%G" in new
    assert "Łucja".encode() in new


def test_latin1_iptc_leaves_out_a_keyword_that_it_cannot_spell(tmp_path):
    photo = make(tmp_path, "managed.jpg").write(card(people=["Łucja"], keywords=["k" * 65]))
    assert photo.inside("IPTC:Keywords") == ["café", "Tenby", "holiday"]
    assert "Łucja" in photo.inside("dc:subject")


def test_a_microscopes_description_stays(tmp_path):
    photo = Photo(photos.tiff(tmp_path / "a.tif", description="ImageJ=1.54\nunit=micron")).write(card())
    assert photo.inside("EXIF:ImageDescription") == ["ImageJ=1.54\nunit=micron"]
    assert photo.inside("dc:description") == [CAPTION]


def _cut_short(path):
    path.write_bytes(path.read_bytes()[:-200])
    return path


def _bigtiff(path):
    tifffile.imwrite(path, shape=(8, 8), dtype="uint8", bigtiff=True)
    return path


REFUSED = {
    "a.webp": (make_scan, "only inside JPEG"),
    "big.tif": (_bigtiff, "only inside JPEG"),
    "raw.tif": (lambda path: photos.tiff(path, extratags=[(50706, 1, 4, b"\1\4\0\0")]), "raw file"),
    "short.tif": (lambda path: _cut_short(photos.tiff(path)), "cut short"),
    "short.png": (lambda path: _cut_short(photos.png_with(path)), "cut short"),
    "exif.jpg": (lambda path: jpeg_with(path, segment(0xE1, b"Exif\0\0II*\0\xff\xff\0\0")), "damaged"),
    "xmp.jpg": (lambda path: jpeg_with(path, segment(0xE1, photos.XMP_HEADER + b"<a><b></a>")), "XMP"),
    "full.jpg": (lambda path: jpeg_with(path, exif_segment(exif={37500: b"n" * 65_400})), "full"),
    "afcp.jpg": (lambda path: jpeg_with(path, trailer=b"AXS!" + bytes(8)), "AFCP"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_that_is_not_safe_gets_a_sidecar_and_a_reason(tmp_path, name):
    maker, reason = REFUSED[name]
    photo = Photo(maker(tmp_path / name))
    before = photo.path.read_bytes()
    assert re.match(f"{name} was left alone because .*{reason}", photo.write(card()).tagging.warning)
    assert photo.path.read_bytes() == before
    assert photo.beside("dc:description") == [CAPTION]
    photo.restore()
    assert not photo.sidecar.exists()


def test_the_sidecar_of_a_webp_carries_the_caption_inside_it(tmp_path):
    Image.new("RGB", (8, 8)).save(tmp_path / "a.webp", xmp=photos.THEIR_XMP)
    assert Photo(tmp_path / "a.webp").write(card()).beside("dc:description")[0].endswith("the blue album.")


@pytest.mark.skipif(not hasattr(os, "setxattr"), reason="needs extended attributes")
def test_permissions_extended_attributes_and_links_are_kept(tmp_path):
    original = make(tmp_path, "bare.jpg").path
    original.chmod(0o640)
    os.setxattr(original, "user.xdg.tags", b"family")
    (tmp_path / "link.jpg").symlink_to(original)
    assert Photo(tmp_path / "link.jpg").write(card()).path.is_symlink()
    assert Photo(original).inside("dc:description") == [CAPTION]
    assert original.stat().st_mode & 0o777 == 0o640
    assert os.getxattr(original, "user.xdg.tags") == b"family"


def test_different_pictures_have_different_digests(tmp_path):
    names = [f"{name}.{kind}" for name in "ab" for kind in ("jpg", "png", "tif", "webp")]
    assert len({picture_digest(make_scan(tmp_path / name)) for name in names}) == len(names)
