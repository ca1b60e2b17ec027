"""Laying out the sample shoebox, without harming anything that is not the demo's."""

import shutil
from pathlib import Path

from foci_voice.collection.layout import CATALOGUE, FAMILY, HOME, RECORD_SUFFIX, SIDECAR_SUFFIX, top_folder
from foci_voice.collection.scans import PICTURE_SUFFIXES
from foci_voice.errors import FociError
from foci_voice.files import TEMPORARY_SUFFIX
from foci_voice.metadata.digest import picture_digest
from foci_voice.settings import cache_folder
from foci_voice.sitting.family import set_up
from foci_voice.sitting.opening import open_collection

SHOEBOX = Path(__file__).parent / "shoebox"
MARKER = f"{HOME}/demo"
DESKTOP_LITTER = (".DS_Store", "Thumbs.db", "desktop.ini")


def samples() -> dict[str, Path]:
    """Each photo's name and its recording, in box order."""
    photos = sorted(SHOEBOX.glob("*/*.jpg"))
    return {photo.relative_to(SHOEBOX).as_posix(): photo.with_suffix(".opus") for photo in photos}


def lay_out(folder: Path | None) -> Path:
    """A folder that is named keeps the cards of an earlier demo; the demo's own starts afresh."""
    top = (folder or cache_folder() / "demo").resolve()
    _check_is_free(top)
    if folder is None and (top / MARKER).exists():
        with open_collection(top, writing=True):
            pass  # this refuses while a demo is open in another window
        (top / CATALOGUE).unlink(missing_ok=True)  # first, since Windows refuses while a viewer has it open
        shutil.rmtree(top)
    if not (top / MARKER).exists():
        (top / HOME).mkdir(parents=True)
        (top / MARKER).touch()
    for file in samples():
        if not (top / file).exists():
            (top / file).parent.mkdir(exist_ok=True)
            shutil.copyfile(SHOEBOX / file, top / file)
    with open_collection(top, writing=True) as collection:
        if not collection.family.narrators:
            collection.family.title = "Nora’s Shoebox"
            collection.family.dedication = "For Lucy and Martin, who always asked who everybody was."
            set_up(collection, "Nora", 1944, "York, England", "en")
    return top


def _check_is_free(top: Path) -> None:
    advice = "Name a new folder for it: foci-voice demo FOLDER"
    nearest = next(folder for folder in (top, *top.parents) if folder.exists())
    if (collection := top_folder(nearest)) != top and (collection / FAMILY).exists():
        raise FociError(f"The demo cannot go inside the collection in {collection}. {advice}")
    is_demo = (top / MARKER).exists()
    if stranger := next((path for path in top.rglob("*") if not (is_demo and _is_ours(path, top))), None):
        raise FociError(f"{stranger} is not the demo’s, so I have left that folder alone. {advice}")


def _is_ours(path: Path, top: Path) -> bool:
    name = path.relative_to(top).as_posix()
    if name in samples():
        return picture_digest(path) == picture_digest(SHOEBOX / name)
    return (
        path.is_dir()
        or (name.startswith(f"{HOME}/") and not name.lower().endswith(PICTURE_SUFFIXES))
        or name.endswith((TEMPORARY_SUFFIX, *DESKTOP_LITTER))
        or name.removesuffix(RECORD_SUFFIX).removesuffix(SIDECAR_SUFFIX) in samples()
    )
