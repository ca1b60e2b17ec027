"""What people wrote in a photo or its sidecar with other programs."""

import re
from collections.abc import Iterable, Set
from contextlib import suppress
from datetime import datetime, time
from pathlib import Path

from foci_voice.cards.tagging import Prior
from foci_voice.metadata.block import Values
from foci_voice.metadata.boilerplate import is_boilerplate, is_typed_comment
from foci_voice.metadata.bookkeeping import TagTree, is_nobody
from foci_voice.metadata.containers import Sidecar, photo_container, plain_sidecar_of, sidecar_of
from foci_voice.metadata.dates import NOON, moment_in
from foci_voice.metadata.exif import Exif
from foci_voice.metadata.ownership import sentence_marks
from foci_voice.metadata.regions import MICROSOFT, MWG, TaggedRegion
from foci_voice.metadata.splices import UnsafeError
from foci_voice.metadata.tag_table import (
    ADDRESS,
    CAPTION_COPIES,
    CAPTIONS,
    CIRCA,
    DIGITIZED,
    TAKEN,
    TITLES,
    tag_of,
    texts_in,
    translations_in,
)
from foci_voice.metadata.tagged_file import TaggedFile
from foci_voice.metadata.text import is_plain_text, joined, readable, sentences
from foci_voice.metadata.xmp import Xmp

FIRST_PHOTOGRAPH, FIRST_HOME_SCANS = 1826, 1995
PRINTS_COPIED_BY_CAMERA = 2010  # from then on, a camera's date is too often the day that a print was copied
UNSET_CLOCKS = (
    "1899-12-30",
    "1899-12-31",
    "1900-01-01",
    "1904-01-01",
    "1969-12-31",
    "1970-01-01",
    "1980-01-01",
)


def tagged_files(photo: Path) -> list[TaggedFile]:
    """Those that can be read. A sidecar outranks the photo's own tags, so it comes first."""
    files = []
    for path in (sidecar_of(photo), plain_sidecar_of(photo), photo):
        with (
            suppress(OSError, UnsafeError),
            TaggedFile(path, photo_container if path == photo else Sidecar) as file,
        ):
            files.append(file)
    return files


def prior_in(files: list[TaggedFile], theirs: list[Values], ours: Set[str] = frozenset()) -> Prior | None:
    """None if nobody has written anything."""
    found = _Found(files, theirs)
    people = _unique(found.people())
    prior = Prior(
        title=found.first_written(TITLES),
        caption=joined(found.first_written(CAPTIONS), _comments(files, theirs, ours)),
        people=people,
        place=found.place(),
        date=found.date(),
        keywords=tuple(word for word in _unique(found.keywords()) if word not in people),
    )
    return prior if prior != Prior() else None


def _comments(files: list[TaggedFile], theirs: list[Values], ours: Set[str]) -> list[str]:
    """Less any sentences of ours that another program has copied there."""
    found = [
        text for values in theirs for key in values if tag_of(key) in CAPTION_COPIES for text in values[key]
    ]
    found += [text for file in files for text in file.comments]
    typed = filter(is_typed_comment, map(readable, filter(is_plain_text, found)))
    return [_without(text, ours) for text in typed]


def _without(text: str, ours: Set[str]) -> str:
    parts = sentences(text)
    left = [part for part in parts if not sentence_marks(part) <= ours]
    return text if left == parts else "".join(left).strip()


class _Found:
    def __init__(self, files: list[TaggedFile], values: list[Values]) -> None:
        self._values = values
        blocks = [block for file in files for block in file.blocks]
        self._packets = [block.rdf for block in blocks if isinstance(block, Xmp)]
        self._is_from_camera = any(isinstance(block, Exif) and block.is_from_camera for block in blocks)
        self._tree = TagTree(self.texts("lr:hierarchicalSubject", "digiKam:TagsList"))

    def texts(self, *tags: str) -> list[str]:
        return texts_in(self._values, *tags)

    def first_written(self, tags: tuple[str, ...]) -> str:
        texts = self.texts(*tags) + translations_in(self._values, tags[0])
        return next((text for text in texts if not is_boilerplate(text)), "")

    def place(self) -> str:
        lines = [(*ADDRESS[0], "Iptc4xmpExt:LocationShown"), *ADDRESS[1:-1]]
        return ", ".join(_unique(text for tags in lines for text in self.texts(*tags)[:1]))

    def _named(self) -> list[str]:
        regions = map(TaggedRegion.read, self.texts(MICROSOFT, MWG))
        faces = [region.name for region in regions if region.name and region.kind in ("", "Face")]  # no pets
        return self.texts("Iptc4xmpExt:PersonInImage") + faces + self._tree.people

    def people(self) -> list[str]:
        return [name for name in self._named() if not (is_boilerplate(name) or is_nobody(name))]

    def keywords(self) -> list[str]:
        nobodies = set(filter(is_nobody, self._named()))
        words = self.texts("dc:subject", "IPTC:Keywords", "EXIF:XPKeywords")
        return [word for word in words if word not in nobodies and self._tree.is_keyword(word)]

    def date(self) -> str:
        stamps = self.texts(*TAKEN)
        moments = list(filter(None, map(moment_in, stamps)))
        if self.texts(CIRCA) and any(moment.time() == NOON for moment in moments):
            return ""  # padded for sorting, as we do it
        digitized = self.texts(*DIGITIZED) + [
            text for rdf in self._packets for text in rdf.find("xmp:CreateDate")
        ]
        scanned = min(filter(None, map(moment_in, digitized)), default=None)
        return next(filter(None, (self._date_in(stamp, scanned) for stamp in stamps)), "")

    def _date_in(self, stamp: str, scanned: datetime | None) -> str:
        moment = moment_in(stamp)
        if moment is None:  # no clock gives just a year or a month
            partial = re.match(
                r"(18[2-9]\d|19\d\d|20\d\d)(?:[-:]?(0[1-9]|1[0-2]))?(?:$|[-:]?(?:00|  ))", stamp
            )
            return "-".join(filter(None, partial.groups())) if partial else ""
        day = moment.date().isoformat()
        if moment.year < FIRST_PHOTOGRAPH or day in UNSET_CLOCKS:
            return ""
        if moment.year < FIRST_HOME_SCANS or (scanned and (scanned - moment).days > 365):
            is_padded = moment.day == 1 and (moment.time() in (time(), NOON) or moment.month == 1)
            return day[: 10 if not is_padded else 4 if moment.month == 1 else 7]
        is_cameras_own = self._is_from_camera and moment.year < PRINTS_COPIED_BY_CAMERA
        return day if is_cameras_own and not day.endswith("01-01") else ""


def _unique(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(texts))
