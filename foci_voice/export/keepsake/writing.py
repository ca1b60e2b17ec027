"""Making a keepsake or an album: Typst measures the words, the pages are shared out, and Typst sets them."""

from pathlib import Path

import msgspec

from foci_voice.errors import FociError
from foci_voice.export.captions import main_narrator_of
from foci_voice.export.catalogue import Options
from foci_voice.export.chores import Chores, blank_frame
from foci_voice.export.keepsake import sheet as measures
from foci_voice.export.keepsake.bands import BETWEEN_PASSAGES, HEADING, UNDER_PICTURE, Band, Measures, Subject
from foci_voice.export.keepsake.cover import Cover, cover_of
from foci_voice.export.keepsake.family_tree import tree_of
from foci_voice.export.keepsake.paging import CONTINUED, Page, pages_of
from foci_voice.export.keepsake.pictures import (
    PPI,
    SMALLEST_FRAME,
    Frames,
    PictureFrame,
    Source,
    has_writing,
    source_of,
)
from foci_voice.export.keepsake.plates import Plate, plate_of
from foci_voice.export.keepsake.portraits import portrait_of
from foci_voice.export.keepsake.sheet import INCH, MM, PrintSheet
from foci_voice.export.press import Press
from foci_voice.export.qr_codes import write_codes
from foci_voice.export.volume import Volume, counted
from foci_voice.export.wording import listed

BACK_HEIGHT = 42 * MM
THUMBNAIL = 30 * MM, 20 * MM
MOST_THUMBNAILS = 10  # chapters, for the contents to have pictures
MOST_NUMBERS = 12  # in a warning


class Keepsake:
    def __init__(
        self, volume: Volume, options: Options, sheet: PrintSheet, press: Press, chores: Chores
    ) -> None:
        self._volume, self._options, self._sheet = volume, options, sheet
        self._press, self._chores = press, chores
        self._frames = Frames(volume.entries, press.folder)
        found = chores.each(self._scans_of, range(len(volume.entries)))
        scans = [both or (Source(at), None, "") for at, both in enumerate(found)]
        self._sources = [front for front, _, _ in scans]
        chores.warnings += [warning for _, _, warning in scans if warning]
        codes, self._code_side = write_codes(volume.entries, options.archive, press.folder)
        narrator = main_narrator_of(volume.entries)
        self._plates: list[Plate] = [
            plate_of(entry, front, narrator, self._back(back), code)
            for entry, (front, back, _), code in zip(volume.entries, scans, codes, strict=True)
        ]
        self.cover: Cover | None = None

    def write(self, common: dict[str, object], out: Path) -> int:
        """Gives the number of pages."""
        volume, options = self._volume, self._options
        manuscript = common | self._design() | {"entries": self._plates}
        heights = msgspec.json.decode(self._press.measure("measure.typ", manuscript), type=list[Measures])
        chapters = self._chapters(heights)
        ranked = self._best_first(list(range(len(volume.entries))))
        tree, across, down = tree_of(volume.lives), self._sheet.across, self._sheet.down
        manuscript |= {
            "pages": [[[self._placed(*pair) for pair in page] for page in pages] for pages in chapters],
            "frontispiece": self._fitted(ranked[:1], across, 0.66 * down),
            "dedicated_picture": self._fitted(ranked[1:2] * bool(volume.dedication), across, 0.7 * down),
            "thumbnails": [
                self._fitted(self._best_first(chapter.members), *THUMBNAIL)
                for chapter in (volume.chapters if len(chapters) <= MOST_THUMBNAILS else [])
            ],
            "portraits": [
                portrait_of(one, volume.entries, self._sources, self._frames) for one in volume.people
            ],
            "tree": tree,
            "fewest_pages": 0,
        }
        if options.layout == "keepsake":
            at_most = (
                sum(map(len, chapters)) + 12 + (len(volume.people) + len(tree.lines if tree else [])) // 5
            )
            self._sheet = measures.for_print_shop(options.size, at_most)
            manuscript |= {"sheet": self._sheet, "fewest_pages": measures.FEWEST_PAGES[options.binding]}
            self.cover = cover_of(ranked, self._sheet, self._frames)
            self._warn_of_small_scans()
        self._frames.make(self._chores)
        self._press.pictures |= self._frames.made
        return self._press.write("keepsake.typ", manuscript, out)

    def _scans_of(self, position: int) -> tuple[Source, Source | None, str]:
        """Its front, its back if that is written on, and any warning about the back."""
        entry = self._volume.entries[position]
        try:
            front = source_of(position, entry.photo, entry.record.turns)
        except FociError as fault:
            raise blank_frame(entry, fault) from fault
        try:
            if entry.back and has_writing(entry.back):
                return front, source_of(position, entry.back, entry.record.back_turns), ""
        except FociError as fault:
            return front, None, f"No. {entry.record.card.number} is without its back. {fault}"
        return front, None, ""

    def _back(self, back: Source | None) -> PictureFrame | None:
        if not back:
            return None
        width = back.fit(self._sheet.columns["third"], BACK_HEIGHT)
        return self._frames.add(back, width, "The back of the print")

    def _design(self) -> dict[str, object]:
        sheet = self._sheet
        spaces = {
            "gap": measures.COLUMN_GAP,
            "under": UNDER_PICTURE,
            "passages": BETWEEN_PASSAGES,
            "heading": HEADING,
            "continued": CONTINUED,
        }
        return {
            "sheet": sheet,
            "widths": sheet.columns | {"story": sheet.story_width},
            "spaces": spaces,
            "code_side": self._code_side,
        }

    def _chapters(self, heights: list[Measures]) -> list[list[Page]]:
        subjects = [
            Subject(
                source, height, entry.record.favourite, plate.is_group, sum(bool(p.names) for p in plate.rest)
            )
            for source, height, entry, plate in zip(
                self._sources, heights, self._volume.entries, self._plates, strict=True
            )
        ]
        chapters, page = [], 3 + bool(self._volume.dedication)  # after the title and the contents
        for chapter in self._volume.chapters:
            chapters.append(pages_of([subjects[at] for at in chapter.members], self._sheet, page))
            page += len(chapters[-1])
        return chapters

    def _placed(self, space: float, band: Band) -> dict[str, object]:
        frames = [
            self._frames.add(
                self._sources[cell.position], cell.width, self._plates[cell.position].caption.alt
            )
            for cell in band.cells
            if band.style != "passage"
        ]
        return msgspec.structs.asdict(band) | {"space": space, "frames": frames}

    def _best_first(self, positions: list[int]) -> list[Source]:
        """For a cover or a chapter: favourites, then those sharp enough, then those with people in."""

        def merit(source: Source) -> tuple[bool, ...]:
            record = self._volume.entries[source.position].record
            return (
                record.favourite,
                max(source.size) >= 4 * PPI,
                0.5 < source.shape < 2,
                bool(record.card.people),
            )

        return sorted(
            (self._sources[at] for at in positions if self._sources[at].path), key=merit, reverse=True
        )

    def _fitted(self, ranked: list[Source], width: float, height: float) -> PictureFrame | None:
        for source in ranked:
            return self._frames.add(
                source, source.fit(width, height), self._plates[source.position].caption.alt
            )
        return None

    def _warn_of_small_scans(self) -> None:
        fewest = round(SMALLEST_FRAME * PPI / INCH)
        small = [s.position for s in self._sources if s.path and max(s.size) < fewest]
        numbers = sorted(self._volume.entries[at].record.card.number for at in small)
        if numbers:
            some = [*map(str, numbers[:MOST_NUMBERS]), *["others"] * (len(numbers) > MOST_NUMBERS)]
            self._chores.warnings.append(
                f"{counted(len(numbers))} will print small and a little blurred, having under {fewest} dots "
                f"along the longer side: No. {listed(some)}. Scanning again at 600 dpi would mend that."
            )
