"""Decoding any scan to a small, upright sRGB picture, in bounded memory."""

import hashlib
import io
import logging
import math
import threading
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from PIL import (
    ExifTags,
    Image,
    ImageChops,
    ImageFile,
    JpegImagePlugin,
    TiffImagePlugin,
    UnidentifiedImageError,
)

from foci_voice.cards.faces import Size
from foci_voice.collection.orientation import BY_TAG, Lying, Orientation
from foci_voice.collection.tiff_bands import is_in_simple_strips, picture_spans, tiff_bands
from foci_voice.errors import FociError
from foci_voice.metadata.block import Values
from foci_voice.metadata.containers import photo_container
from foci_voice.metadata.splices import FileBytes, UnsafeError
from foci_voice.metadata.tag_table import ORIENTATION, XMP_ORIENTATION
from foci_voice.metadata.turns import orientation_in, turn_in

MAX_PIXELS = 250_000_000  # an A4 page at 1200 dpi has 139 million
MAX_SIDE = 65_535
LARGE_PIXELS = 40_000_000
BAND_PIXELS = 1_000_000
COMMON_FORMATS = ("JPEG", "TIFF", "PNG")
OTHER_FORMATS = ("WEBP", "GIF", "BMP", "JPEG2000", "AVIF", "HEIF", "PPM")

Tag = ExifTags.Base
WHITE_IS_ZERO, REDUCED_COPY, SIGNED = 0, 1, 2  # values of TIFF's tags
MOST_THUMBNAILS = 16
END_OF_JPEG = b"\xff\xd9"
UNREACHED = {(127, 127), (128, 128)}  # the least and most of the grey with which a short JPEG is filled

# Pillow can unpack these greys, but lists them for only one byte order or one polarity.
for _order, _sixteen in ((TiffImagePlugin.II, "I;16"), (TiffImagePlugin.MM, "I;16B")):
    for _polarity in (0, 1):
        TiffImagePlugin.OPEN_INFO.setdefault((_order, _polarity, (1,), 1, (12,), ()), ("I;16", "I;12"))
        TiffImagePlugin.OPEN_INFO.setdefault((_order, _polarity, (1,), 1, (16,), ()), (_sixteen, _sixteen))
Image.MAX_IMAGE_PIXELS = None  # Pillow's own limit is below an A4 scan; `opened` applies ours
warnings.filterwarnings("ignore", module=r"PIL\.")  # its remarks on odd files would spoil the screen
logging.getLogger("PIL").addHandler(logging.NullHandler())
_one_large_picture = threading.Lock()


@contextmanager
def opened(photo: Path) -> Iterator[ImageFile.ImageFile]:
    """The photo with only its header read. Whatever goes wrong with it becomes a FociError."""
    try:
        if photo.stat().st_size == 0:
            raise FociError(f"{photo.name} is empty. Please scan it again.")
        with photo.open("rb") as file, _identify(file) as image:
            _pass_thumbnails(image)
            if image.width * image.height > MAX_PIXELS or max(image.size) > MAX_SIDE:
                raise FociError(
                    f"{photo.name} is too large: {image.width:,} by {image.height:,} dots. The limit is "
                    f"{MAX_PIXELS // 1_000_000} million in all, and {MAX_SIDE:,} along one side."
                )
            yield image
    except FociError:
        raise
    except UnidentifiedImageError as fault:
        raise FociError(f"{photo.name} is not a picture that Foci can read, or is damaged.") from fault
    except Exception as fault:  # decoders raise nearly anything for a damaged file
        if isinstance(fault, OSError) and fault.filename:
            raise FociError(f"{photo.name} cannot be opened: {fault.strerror}.") from fault
        raise FociError(f"{photo.name} is damaged or was cut short. Please scan it again.") from fault


def _identify(file: io.BufferedReader) -> ImageFile.ImageFile:
    with suppress(UnidentifiedImageError):
        return Image.open(file, formats=COMMON_FORMATS)
    import pi_heif

    pi_heif.register_heif_opener()
    return Image.open(file, formats=OTHER_FORMATS)


def _pass_thumbnails(image: ImageFile.ImageFile) -> None:
    """Some scanners put a small copy before the picture."""
    if isinstance(image, TiffImagePlugin.TiffImageFile):
        with suppress(EOFError):
            for page in range(MOST_THUMBNAILS):
                image.seek(page)
                if not image.tag_v2.get(Tag.NewSubfileType, 0) & REDUCED_COPY:
                    return
        image.seek(0)


def fingerprint(image: ImageFile.ImageFile) -> str:
    """Of a freshly opened image: changes with the picture, and not with a caption or a turn."""
    assert image.fp
    if isinstance(image, TiffImagePlugin.TiffImageFile):
        spans = picture_spans(image)
    else:
        start = image.fp.tell() if image.format in ("JPEG", "MPO", "PNG") else 0  # past the header
        spans = [(start, image.fp.seek(0, io.SEEK_END) - start)]
    tables = getattr(image, "quantization", None), image.palette and image.palette.palette
    header = as_stored(image)[0], image.mode, image.info.get("icc_profile"), tables
    digest = hashlib.sha256(repr(header).encode())
    for start, size in spans:
        image.fp.seek(start)
        while size > 0 and (block := image.fp.read(min(size, 1 << 20))):
            digest.update(block)
            size -= len(block)
    return digest.hexdigest()[:32]


def shrunk(image: ImageFile.ImageFile, longest_side: int) -> Image.Image:
    """Decode an opened image, upright and in sRGB, no larger than it is."""
    scale, orientation = min(1, longest_side / max(image.size)), _orientation(image)
    image.draft(None, (math.ceil(image.width * scale), math.ceil(image.height * scale)))
    with _one_large_picture if image.width * image.height > LARGE_PIXELS else nullcontext():
        if isinstance(image, JpegImagePlugin.JpegImageFile):
            _load_jpeg(image)
        picture = _reduced(image, max(1, max(image.size) // longest_side))
    if max(picture.size) > longest_side:
        width, height = (max(1, round(side * longest_side / max(picture.size))) for side in picture.size)
        picture = picture.resize((width, height), Image.Resampling.HAMMING)
    picture = _in_srgb(picture, image.info.get("icc_profile"))
    if isinstance(
        image, TiffImagePlugin.TiffImageFile
    ):  # Pillow turns one that it loads whole, and drops the tag
        orientation = _orientation(image)
    return turned(picture, BY_TAG.get(str(orientation), Orientation()))


def _load_jpeg(image: JpegImagePlugin.JpegImageFile) -> None:
    """Viewers show one that lacks its last bytes. Pillow's own switch would forgive every short file."""
    file, spare = image.fp, [END_OF_JPEG]

    def load_read(read_bytes: int) -> bytes:
        return (file and file.read(read_bytes)) or (spare.pop() if spare else b"")

    image.load_read = load_read  # type: ignore[method-assign]
    image.load()
    row = image.height * 9 // 10
    if not spare and image.crop((0, row, image.width, row + 1)).getchannel(0).getextrema() in UNREACHED:
        raise OSError("over a tenth of it is missing")


def turned(picture: Image.Image, orientation: Orientation) -> Image.Image:
    if orientation.is_mirrored:
        picture = picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    return picture.rotate(-90 * orientation.turns, expand=True) if orientation.turns else picture


def as_stored(image: ImageFile.ImageFile) -> tuple[Size, Orientation]:
    """Of a freshly opened image: the size of its pixels in the file, and how `shrunk` turns them."""
    if isinstance(image, TiffImagePlugin.TiffImageFile):  # Pillow gives its size as turned
        size = image.tag_v2[Tag.ImageWidth], image.tag_v2[Tag.ImageLength]
    elif applied := BY_TAG.get(str(image.info.get("original_orientation"))):  # by the HEIC decoder
        return (image.height, image.width) if applied.turns % 2 else image.size, applied
    else:
        size = image.size
    return size, BY_TAG.get(str(_orientation(image)), Orientation())


def lying_of(image: ImageFile.ImageFile) -> Lying:
    """Of a freshly opened image, by its own tags."""
    return Lying(as_stored(image)[1], turn_in(_tags_in(image)))


def _tags_in(image: ImageFile.ImageFile) -> Values:
    """From the file as it was opened, since its tags may be rewritten at any moment."""
    file = getattr(image, "fp", None)
    if not file or image.format not in (*COMMON_FORMATS, "MPO") or image.tell():  # we tag only the first page
        return {}
    at = file.tell()
    try:
        container = photo_container(FileBytes(file))
        container.read_blocks()
    except UnsafeError:
        return {}
    finally:
        file.seek(at)
    blocks = [block for outer in container.blocks for block in (outer, *outer.inner)]
    return {tag: texts for block in reversed(blocks) for tag, texts in block.values.items() if texts}


def _orientation(image: ImageFile.ImageFile) -> object:
    if image.format == "PNG" and (tags := _tags_in(image)):  # Pillow sees no tags that follow the picture
        return orientation_in(tags.get(ORIENTATION) or tags.get(XMP_ORIENTATION, []))
    with suppress(Exception):  # damaged tags do not make a damaged picture
        return Image.Image.getexif(image).get(Tag.Orientation, 1)  # PNG's own would decode it all
    return 1


def _reduced(image: ImageFile.ImageFile, factor: int) -> Image.Image:
    """Averaged band by band, so that no second copy is ever made at full size."""
    if factor == 1:
        image.load()
        return _in_eight_bits(image, image)
    rows = factor * math.ceil(BAND_PIXELS / image.width / factor)
    if isinstance(image, TiffImagePlugin.TiffImageFile) and is_in_simple_strips(image):
        bands = tiff_bands(image, rows, factor)
    else:
        image.load()
        width, height = image.size
        bands = (image.crop((0, top, width, min(top + rows, height))) for top in range(0, height, rows))
    parts = [_in_eight_bits(band, image).reduce(factor) for band in bands]
    picture = Image.new(parts[0].mode, (parts[0].width, sum(part.height for part in parts)))
    top = 0
    for part in parts:
        picture.paste(part, (0, top))
        top += part.height
    return picture


def _in_eight_bits(band: Image.Image, whole: ImageFile.ImageFile) -> Image.Image:
    """As L, RGB or CMYK, with anything transparent laid on white."""
    tags = whole.tag_v2 if isinstance(whole, TiffImagePlugin.TiffImageFile) else None
    if band.mode[0] in "IF":
        return _deep_grey(band, tags or {})
    if band.has_transparency_data:
        band = band.convert("RGBA")
        if tags and tags.get(Tag.ExtraSamples) != (1,):
            # Unless it is multiplied in, this may be a scanner's infrared: only wholly clear dots count.
            band.putalpha(band.getchannel("A").point(lambda level: 255 * (level > 0)))
        return Image.alpha_composite(Image.new("RGBA", band.size, "white"), band).convert("RGB")
    return band if band.mode in ("L", "RGB", "CMYK") else band.convert("L" if band.mode == "1" else "RGB")


def _deep_grey(band: Image.Image, tags: Mapping[int, Any]) -> Image.Image:
    """Pillow neither scales nor inverts greys of more than eight bits."""
    if band.mode == "F":
        grey = band.point(lambda level: level * 255).convert("L")
    elif (bits := tags.get(Tag.BitsPerSample, (16,))[0]) == 32 and SIGNED not in tags.get(
        Tag.SampleFormat, ()
    ):
        grey = Image.frombytes("L", band.size, band.tobytes("raw", "I;32S")[3::4])  # Pillow's I is signed
    else:
        white = 2 ** min(bits, 16) - 1
        grey = band.convert("I").point(lambda level: level * (255 / white) + 0.5).convert("L")
    return ImageChops.invert(grey) if tags.get(Tag.PhotometricInterpretation) == WHITE_IS_ZERO else grey


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    if profile:
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError, OSError, TypeError):  # damaged, or meant for other colours
            source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            if not ImageCms.getProfileDescription(source).startswith("sRGB"):
                srgb = ImageCms.createProfile("sRGB")
                picture = ImageCms.profileToProfile(picture, source, srgb, outputMode="RGB") or picture
    return picture if picture.mode == "RGB" else picture.convert("RGB")
