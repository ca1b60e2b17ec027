"""Photos like those that scanners, cameras and photo managers make, and a way to write to them."""

import io
import json
import struct
import subprocess
import zlib

import msgspec
import numpy as np
import piexif
import tifffile
from PIL import Image, ImageCms, ImageSequence

from foci_voice.cards.card import Card, CardDate
from foci_voice.cards.tagging import Tagging
from foci_voice.metadata.containers import Sidecar, photo_container, sidecar_of
from foci_voice.metadata.recognising import FoundTags
from foci_voice.metadata.tag_table import texts_in
from foci_voice.metadata.tagged_file import TaggedFile
from foci_voice.metadata.writer import restore, write_card
from tests.support import make_scan

JULY_1958 = CardDate("July 1958", "1958-07", "1958-07-01", "1958-07-31")
STORY = "We’d had fish & chips <twice> that day."
CAPTION = f"Zoë Kowalska. Tenby. July 1958.\n\n{STORY}"
SECRET = "She owed the zanzibar woman money."
XMP_HEADER = b"http://ns.adobe.com/xap/1.0/\0"


def card(**changes):
    fields = {
        "title": "Zoë at Tenby",
        "people": ["Zoë Kowalska"],
        "place": "Tenby",
        "region": "Pembrokeshire",
        "country": "GB",
        "date": JULY_1958,
        "occasion": "holiday",
        "keywords": ["sea wall"],
        "story": STORY,
    }
    return Card("photo", 1, **fields | changes)


def indiscreet_card():
    return card(
        story=f"{STORY} {SECRET}", keywords=["sea wall", "zanzibar"], title="Zoë and the zanzibar woman"
    )


class Photo:
    """Keeps the tagging as a record does: through JSON."""

    def __init__(self, path):
        self.path, self.sidecar, self.tagging = path, sidecar_of(path), None

    def keep(self, tagging):
        self.tagging = msgspec.json.decode(msgspec.json.encode(tagging), type=Tagging)

    def write(self, card, turn=None):
        self.keep(write_card(self.path, card, self.tagging, self.keep, turn))
        return self

    def restore(self):
        restore(self.path, self.tagging)

    def inside(self, tag):
        with TaggedFile(self.path, photo_container) as file:
            return texts_in([file.values], tag)

    def beside(self, tag):
        with TaggedFile(self.sidecar, Sidecar) as file:
            return texts_in([file.values], tag)

    def holds(self, word):
        """Anywhere in the folder's bytes, or in the tagging."""
        data = [path.read_bytes() for path in self.path.parent.iterdir()] + [
            msgspec.json.encode(self.tagging)
        ]
        return any(word.encode(encoding) in part for part in data for encoding in ("utf-8", "utf-16-le"))


def exiftool(*arguments):
    command = ["exiftool", "-q", "-m", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, check=True).stdout


def edit(*arguments):
    exiftool("-overwrite_original", *arguments)


def tags(path):
    """What exiftool finds in a file, or in each file of a folder."""
    listing = json.loads(exiftool("-j", "-G1", "-a", "-n", "-e", "-b", "-u", "--System:all", path))
    found = {entry.pop("SourceFile").rpartition("/")[2]: entry for entry in listing}
    return found if path.is_dir() else found[path.name]


def pixels(path):
    with Image.open(path) as image:
        return [frame.tobytes() for frame in ImageSequence.Iterator(image)]


def jpeg_bytes(size=(48, 32)):
    file = io.BytesIO()
    Image.radial_gradient("L").resize(size).save(file, "JPEG", dpi=(600, 600))
    return file.getvalue()


def segment(marker, payload):
    return bytes([0xFF, marker]) + (len(payload) + 2).to_bytes(2) + payload


def jpeg_with(path, *segments, trailer=b""):
    data = jpeg_bytes()
    path.write_bytes(data[:20] + b"".join(segments) + data[20:] + trailer)
    return path


def exif_segment(main=None, exif=None, padding=b"", **others):
    return segment(0xE1, piexif.dump({"0th": main or {}, "Exif": exif or {}, **others}) + padding)


def packet(descriptions, rdf="rdf"):
    namespaces = (
        f'xmlns:{rdf}="http://www.w3.org/1999/02/22-rdf-syntax-ns#" '
        'xmlns:dc="http://purl.org/dc/elements/1.1/" '
        'xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:photoshop="http://ns.adobe.com/photoshop/1.0/"'
    )
    return (
        '<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?><x:xmpmeta xmlns:x="adobe:ns:meta/">'
        f'<{rdf}:RDF {namespaces}>{descriptions}</{rdf}:RDF></x:xmpmeta><?xpacket end="w"?>'
    )


def iptc(*datasets):
    records = [(0, b"\0\4"), *datasets]
    return b"".join(struct.pack(">BBBH", 0x1C, 2, number, len(value)) + value for number, value in records)


def resource(number, value):
    return b"8BIM" + struct.pack(">HHI", number, 0, len(value)) + value + bytes(len(value) % 2)


def png_with(path, *chunks):
    data = make_scan(path, (48, 32)).read_bytes()
    made = [
        len(body).to_bytes(4) + kind + body + zlib.crc32(kind + body).to_bytes(4) for kind, body in chunks
    ]
    path.write_bytes(data[:33] + b"".join(made) + data[33:])
    return path


def raw_profile(name, data):
    text = b"\n%b\n%8d\n%b\n" % (name, len(data), data.hex("\n", -36).encode())
    return b"zTXt", b"Raw profile type " + name + b"\0\0" + zlib.compress(text)


def tiff(path, pages=1, **options):
    levels = np.random.default_rng(1).integers(0, 65535, (pages, 16, 24, 3), dtype="uint16")
    with tifffile.TiffWriter(path, byteorder=options.pop("byteorder", "<")) as writer:
        for page in levels:
            writer.write(page, photometric="rgb", metadata=None, **options)
    return path


THEIR_XMP = packet(
    '<rdf:Description rdf:about="" xmp:Rating="4" photoshop:City="Leeds">'
    '<dc:description><rdf:Alt><rdf:li xml:lang="x-default">From the blue album.</rdf:li></rdf:Alt>'
    "</dc:description>"
    "<dc:subject><rdf:Bag><rdf:li>album</rdf:li></rdf:Bag></dc:subject></rdf:Description>"
).encode()
THEIR_IPTC = iptc((25, b"caf\xe9"), (80, b"Ren\xe9e"), (120, b"At the caf\xe9."))
CAMERA = {
    "main": {piexif.ImageIFD.Make: b"Acme", piexif.ImageIFD.ImageDescription: b"OLYMPUS DIGITAL CAMERA   "},
    "exif": {
        piexif.ExifIFD.DateTimeOriginal: b"2019:03:04 05:06:07",
        piexif.ExifIFD.OffsetTimeOriginal: b"+01:00",
        piexif.ExifIFD.MakerNote: b"Acme notes " * 20,
    },
    "GPS": {piexif.GPSIFD.GPSAltitude: (12, 1)},
    "1st": {piexif.ImageIFD.Compression: 6},
    "thumbnail": jpeg_bytes((8, 8)),
}
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def _stereo(path):
    """Two pictures under MPF, with Photoshop's resources after its index."""
    first, second = Image.radial_gradient("L"), Image.linear_gradient("L")
    first.save(path, "MPO", save_all=True, append_images=[second])
    data, extra = path.read_bytes(), segment(0xED, b"Photoshop 3.0\0" + resource(0x404, THEIR_IPTC))
    base, tables, offset = data.index(b"MPF\0") + 4, data.index(b"\xff\xdb"), data.rindex(b"\xff\xd8\xff")
    old, new = ((offset - base + growth).to_bytes(4, "little") for growth in (0, len(extra)))
    path.write_bytes(data[:tables].replace(old, new) + extra + data[tables:])
    return path


MAKERS = {
    "bare.jpg": jpeg_with,
    "jpeg-named.png": jpeg_with,
    "camera.jpg": lambda path: jpeg_with(
        path, exif_segment(**CAMERA), segment(0xE2, b"ICC_PROFILE\0\1\1" + SRGB), trailer=b"a maker's trailer"
    ),
    "two-exif-blocks.jpg": lambda path: jpeg_with(path, exif_segment(**CAMERA), exif_segment(**CAMERA)),
    "stray-bytes.jpg": lambda path: jpeg_with(path, exif_segment(**CAMERA), b"\0\0\xff\xff"),
    "managed.jpg": lambda path: jpeg_with(
        path,
        segment(0xE1, XMP_HEADER + THEIR_XMP + b"\0"),
        segment(0xED, b"Photoshop 3.0\0" + resource(0x40A, b"\1") + resource(0x404, THEIR_IPTC)),
    ),
    "xmp-in-exif.jpg": lambda path: jpeg_with(
        path, exif_segment({piexif.ImageIFD.XMLPacket: tuple(THEIR_XMP)})
    ),
    "stereo.jpg": _stereo,
    "48-bit.tif": tiff,
    "big-endian-pages.tif": lambda path: tiff(
        path, pages=6, byteorder=">", compression="zlib", tile=(16, 16)
    ),
    "managed.tif": lambda path: tiff(
        path,
        description="From the blue album.",
        extratags=[(700, 7, len(THEIR_XMP), THEIR_XMP), (33723, 7, 48, THEIR_IPTC.ljust(48, b"\0"))],
    ),
    "bare.png": png_with,
    "managed.png": lambda path: png_with(
        path,
        (b"eXIf", exif_segment(**CAMERA)[10:]),
        (b"iTXt", b"XML:com.adobe.xmp" + bytes(5) + THEIR_XMP),
    ),
    "imagemagick.png": lambda path: png_with(
        path,
        raw_profile(b"exif", exif_segment(**CAMERA)[4:]),
        raw_profile(b"xmp", THEIR_XMP),
        raw_profile(b"iptc", resource(0x404, THEIR_IPTC)),
    ),
}


def make(folder, name):
    return Photo(MAKERS[name](folder / name))


def read_prior(photo):
    """As the program reads a photo that it has never written."""
    return FoundTags(photo).prior(set())
