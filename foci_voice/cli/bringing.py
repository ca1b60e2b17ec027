"""What people bring: a recording of a whole album, sheets of prints, PDFs, and whatever else is there."""

import re
import textwrap
from contextlib import ExitStack, closing
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from foci_voice.cli.asking import agrees
from foci_voice.cli.cards import reading, writing
from foci_voice.cli.output import PATH, say, warn
from foci_voice.cli.progress import lines_if_many, progress_bar, report_progress
from foci_voice.cli.sit import has_terminal
from foci_voice.cli.takes import run_lines
from foci_voice.collection.folding import read_folding
from foci_voice.collection.layout import is_under
from foci_voice.collection.store import Collection
from foci_voice.desktop import open_on_desktop
from foci_voice.errors import FociError, explain
from foci_voice.settings import cache_folder, load_settings
from foci_voice.sitting import passed_over
from foci_voice.sitting.opening import is_open_elsewhere

if TYPE_CHECKING:
    from foci_voice.intake.cutting import CutOffer
    from foci_voice.intake.split import Split
    from foci_voice.sitting.album import AlbumRecording

SHOWN = 60  # letters at each end of a photo's words
PICTURE_SIDE = 640

yes_option = click.option("-y", "--yes", is_flag=True, help="Go ahead without asking.")
dry_run_option = click.option("--dry-run", is_flag=True, help="Only show what would be done.")


@click.command()
@click.argument("folder", type=PATH)
@click.argument("recording", type=PATH)
@click.option("--first", metavar="PHOTO", type=PATH, help="The photo that the recording begins with.")
@click.option("--last", metavar="PHOTO", type=PATH, help="The photo that it ends with.")
@click.option("--skip", metavar="PHOTO", type=PATH, multiple=True, help="A photo of which nothing was said.")
@click.option(
    "--start", metavar="PHOTO TIME", type=(PATH, str), multiple=True, help="Where a photo begins: a.jpg 4:05."
)
@click.option("--afresh", is_flag=True, help="Forget how the split was moved before.")
@yes_option
@dry_run_option
def split(
    folder: Path,
    recording: Path,
    first: Path | None,
    last: Path | None,
    skip: tuple[Path, ...],
    start: tuple[tuple[Path, str], ...],
    afresh: bool,
    yes: bool,
    dry_run: bool,
) -> None:
    """Share one long recording or video among the photos, in order."""
    from foci_voice.sitting.album import AlbumRecording, photos_between

    if recording.is_dir() and folder.is_file():
        folder, recording = recording, folder
    if folder.is_file() or not recording.is_file():
        raise FociError(f"Name a folder of photos and a recording. I was given {folder} and {recording}.")
    with reading(folder) as collection:
        if not dry_run and is_open_elsewhere(collection.top):
            raise FociError(f"Foci Voice is open on {collection.top}. Close it, and then run this again.")

        def named(photo: Path) -> str:
            return collection.name_of(_within(folder, photo))

        photos = photos_between(collection, folder, *(named(it) if it else None for it in (first, last)))
        skipped, starts = list(map(named, skip)), [(named(photo), _seconds(time)) for photo, time in start]
        album = AlbumRecording(recording, collection, load_settings(), report_progress)
        album.save(plan := album.split_among(photos))
        texts = [] if plan.is_agreed and yes and not dry_run else album.texts_of(plan)
        if afresh:
            plan.pins, plan.skipped = {}, set()
        for file in (file for file in skipped if file not in plan.skipped):
            plan.skip(file)
        for file, seconds in starts:
            plan.start(file, plan.remark_near(seconds))
        album.save(plan)
        _show_split(plan, texts)
        if dry_run or not (yes or _agrees_to_split(collection, album, plan, texts)):
            return
    with writing(folder) as box, progress_bar("Cataloguing") as progress:
        album.check_not_split_otherwise(box.collection, plan)
        plan.is_agreed = True
        album.save(plan)
        with album.as_lines(plan.parts()) as lines:
            if failures := run_lines(box, lines, False, progress):
                raise FociError(f"{failures} could not be done, as listed above. The rest are saved.")
        album.note_done()


def _within(folder: Path, file: Path) -> Path:
    """A file may be named from its folder, or from where the command was typed."""
    for path in (folder / file, file):
        if path.is_file():
            return path
    raise FociError(f"There is no file called {file} in {folder}.")


def _seconds(time: str) -> float:
    if not re.fullmatch(r"\d{1,5}(:[0-5]\d){1,2}(\.\d+)?", time):
        raise FociError(f"“{time}” is not a time. Give minutes and seconds, such as 4:05, or 1:04:05.")
    return reduce(lambda total, part: total * 60 + float(part), time.split(":"), 0.0)


def _show_split(plan: "Split", texts: list[str]) -> None:
    from foci_voice.intake.split import clock

    parts = plan.parts()
    for part in parts:
        words = " ".join(texts[part.remarks.start : part.remarks.stop])
        if len(words) > 2 * SHOWN:
            opening = textwrap.shorten(words, SHOWN, placeholder="")
            words = f"{opening} … {words[-SHOWN:].partition(' ')[2]}"
        name = part.file + " (set by hand)" * (part.file in plan.pins)
        say(f"{clock(part.began):>7}  {name}" + f"  “{words}”" * bool(words))
    for file in (file for file in plan.photos if file in plan.skipped):
        say(f"Skipped: {file}")
    if rest := plan.spoken_of[len(parts) :]:
        say(f"The recording seems to end before {rest[0]}. Photos that get nothing: {len(rest):,}.")
        warn(["The split is surer if --last names the photo that it ends with."])


def _agrees_to_split(
    collection: Collection, album: "AlbumRecording", plan: "Split", texts: list[str]
) -> bool:
    from foci_voice.collection.previews import preview
    from foci_voice.intake.split_page import SplitPage
    from foci_voice.loopback import Loopback

    with ExitStack() as stack:
        if has_terminal():
            page = SplitPage(
                plan,
                texts,
                lambda file: preview(collection.top / file, PICTURE_SIDE),
                lambda: album.save(plan),
            )
            address = stack.enter_context(closing(Loopback(page.answer))).start()
            warn([f"See it beside the photos, and move it, at {address}"])
            open_on_desktop(address)
        else:
            warn(["To move the split, add --start PHOTO TIME or --skip PHOTO."])
        return agrees("Give each photo its part?")


@click.command()
@click.argument("paths", metavar="FOLDER_OR_FILE...", type=PATH, nargs=-1, required=True)
@click.option("--whole-pages", is_flag=True, help="Take each page of a PDF or TIFF as it is.")
@yes_option
@dry_run_option
def cut(paths: tuple[Path, ...], whole_pages: bool, yes: bool, dry_run: bool) -> None:
    """Make photos from sheets of several prints, and from PDFs."""
    from foci_voice.intake import cutting

    sources = list(dict.fromkeys(source for path in paths for source in _sources_in(path)))
    offers, faults, progress = [], [], lines_if_many("Looking")
    for done, source in enumerate(sources, 1):
        try:
            if offer := cutting.offer_for(source, whole_pages):
                offers.append(offer)
            elif source.suffix.lower() == ".pdf":
                warn([f"{source} has no scanned picture in it."])
        except (FociError, OSError) as fault:
            faults.append(explain(fault))
        progress(done, len(sources))
    warn(faults)
    if not offers:
        say("I found nothing to cut.")
    elif _agrees_to_cut(offers, yes, dry_run):
        made = sum(len(cutting.cut(offer)) for offer in offers)
        say(f"New photos: {made:,}. The files that they came from are untouched.")
    raise SystemExit(bool(faults))


def _sources_in(path: Path) -> list[Path]:
    """In a folder, all that was not cut or unfolded before."""
    if path.is_file():
        folding = read_folding(path.parent)
        if folding.is_used(path):
            warn([f"{path} was cut before. This would make its photos a second time."])
        return [path]
    with reading(path) as collection:
        pdfs = [other.file for other in passed_over.others_in(collection) if other.kind == "pdf"]
        within = collection.name_of(path)
        sources = [collection.top / file for file in (*collection.photos, *pdfs) if is_under(file, within)]
    notes = {folder: read_folding(folder) for folder in {source.parent for source in sources}}
    return [
        it for it in sources if not (notes[it.parent].is_used(it) or it.name in notes[it.parent].unfolded)
    ]


def _agrees_to_cut(offers: "list[CutOffer]", yes: bool, dry_run: bool) -> bool:
    from foci_voice.intake.cutting import write_sketches

    for offer in offers:
        first, *rest = (path.name for path in offer.new_files())
        say(
            f"{offer.source}: "
            + (f"{len(rest) + 1:,} photos, {first} to {rest[-1]}" if rest else f"1 photo, {first}")
        )
    if yes and not dry_run:
        return True
    write_sketches(offers, sketches := cache_folder() / "To be cut.pdf")
    warn([f"See where they would be cut in {sketches}"])
    if has_terminal() and not dry_run:
        open_on_desktop(str(sketches))
    return not dry_run and agrees("Make these photos?")


@click.command()
@click.argument("folder", type=PATH)
@click.option("--unfold", metavar="FILE", type=PATH, multiple=True, help="Make it a photo of its own.")
@click.option("--fold", metavar="FILE", type=PATH, multiple=True, help="Undo --unfold.")
@click.option("--json", "as_json", is_flag=True, help="Print each as a line of JSON.")
def others(folder: Path, unfold: tuple[Path, ...], fold: tuple[Path, ...], as_json: bool) -> None:
    """List what is passed over, or folded in as a back or a copy."""
    with reading(folder) as collection:
        for change, files in ((passed_over.unfold, unfold), (passed_over.fold, fold)):
            for file in files:
                say(change(collection, _within(folder, file)))
        if unfold or fold:
            return
        within = collection.name_of(folder)
        found = [*passed_over.others_in(collection), *passed_over.with_more_pages(collection)]
        found = [other for other in found if is_under(other.file, within)]
        for other in found:
            say(msgspec.json.encode(other._asdict()).decode() if as_json else other.explanation)
        warn([f"Passed over or folded in: {len(found):,}."])
