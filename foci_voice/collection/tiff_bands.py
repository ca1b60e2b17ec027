"""Decoding a TIFF a band of rows at a time: whole, a 1200 dpi A4 scan takes over half a gigabyte."""

import io
import itertools
import math
from collections.abc import Iterator

from PIL import ExifTags, Image
from PIL.TiffImagePlugin import ImageFileDirectory_v2, TiffImageFile

Tag = ExifTags.Base
DECODING_TAGS = (
    Tag.ImageWidth,
    Tag.BitsPerSample,
    Tag.Compression,
    Tag.PhotometricInterpretation,
    Tag.FillOrder,
    Tag.SamplesPerPixel,
    Tag.Predictor,
    Tag.ColorMap,
    Tag.ExtraSamples,
    Tag.SampleFormat,
)
SIMPLE_COMPRESSIONS = ("raw", "tiff_lzw", "tiff_adobe_deflate", "tiff_deflate", "packbits")


def picture_spans(image: TiffImageFile) -> list[tuple[int, int]]:
    """The offset and size of each strip or tile."""
    tags = image.tag_v2
    offsets = tags.get(Tag.StripOffsets) or tags[Tag.TileOffsets]
    sizes = tags.get(Tag.StripByteCounts) or tags.get(Tag.TileByteCounts) or (1 << 40,)
    return list(zip(offsets, sizes, strict=False))


def is_in_simple_strips(image: TiffImageFile) -> bool:
    tags = image.tag_v2
    return (
        image.info["compression"] in SIMPLE_COMPRESSIONS
        and {Tag.StripOffsets, Tag.StripByteCounts} <= tags.keys()
        and tags.get(Tag.PlanarConfiguration, 1) == 1
        and tags.get(Tag.PhotometricInterpretation) != 6  # YCbCr rows come in blocks
    )


def tiff_bands(image: TiffImageFile, rows: int, factor: int) -> Iterator[Image.Image]:
    """Top to bottom as stored, each about `rows` high; all but the last a multiple of `factor`."""
    tags = image.tag_v2
    height = tags[Tag.ImageLength]
    spans, strip_rows = picture_spans(image), min(tags.get(Tag.RowsPerStrip, height), height)
    if image.info["compression"] == "raw":
        spans, strip_rows = _single_rows(image, spans, strip_rows), 1
    step = math.lcm(strip_rows, factor)
    rows = step * math.ceil(rows / step)
    for top in range(0, height, rows):
        strips = spans[top // strip_rows : (top + rows) // strip_rows]
        yield _decode(image, strips, strip_rows, min(rows, height - top))


def _single_rows(image: TiffImageFile, spans: list[tuple[int, int]], rows: int) -> list[tuple[int, int]]:
    """Scanners often save one huge strip, which can be cut anywhere when it is not compressed."""
    tags = image.tag_v2
    bits = tags.get(Tag.BitsPerSample, (1,))[0] * tags.get(Tag.SamplesPerPixel, 1)
    size = math.ceil(tags[Tag.ImageWidth] * bits / 8)
    each_row = ((start + row * size, size) for start, _ in spans for row in range(rows))
    return list(itertools.islice(each_row, tags[Tag.ImageLength]))


def _decode(image: TiffImageFile, spans: list[tuple[int, int]], strip_rows: int, height: int) -> Image.Image:
    """Hand Pillow a small TIFF that holds only these strips."""
    assert image.fp
    strips = []
    for start, size in spans:
        image.fp.seek(start)
        strips.append(image.fp.read(size))
    if image.info["compression"] == "raw":
        strips, strip_rows = [b"".join(strips)], height
    tags = ImageFileDirectory_v2(prefix=image.tag_v2.prefix)
    tags.update({tag: image.tag_v2[tag] for tag in DECODING_TAGS if tag in image.tag_v2})
    tags[Tag.ImageLength], tags[Tag.RowsPerStrip] = height, strip_rows
    tags[Tag.StripByteCounts] = sizes = tuple(map(len, strips))
    tags[Tag.StripOffsets] = tuple(itertools.accumulate(sizes[:-1], initial=0))  # saving adds its own length
    file = io.BytesIO()
    tags.save(file)
    file.writelines(strips)
    file.seek(0)
    band = TiffImageFile(file)
    band.load()
    return band
