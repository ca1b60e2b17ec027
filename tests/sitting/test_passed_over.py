import json
import shutil

from PIL import Image

from tests.flow import describe, run
from tests.support import make_scan


def listed(folder):
    others = map(json.loads, run("others", folder, "--json").stdout.splitlines())
    return {other["file"]: other["kind"] for other in others}


def photos_in(folder):
    return int(run("init", folder).stdout.rpartition(" ")[2].strip(".\n"))


def test_scans_of_other_kinds_are_counted_and_listed(folder):
    pdfs = [f"page{number}.PDF" for number in range(1, 11)]
    for name in [*pdfs, "slide.dng", "touched.psd", "notes.txt", "._page1.PDF"]:
        (folder / name).touch()
    assert "page5.PDF and 5 more). `foci-voice cut`" in run("init", folder).stderr
    said = run("overview", folder).stderr
    assert f"10 ({', '.join(pdfs)})" in said and "2 (slide.dng, touched.psd)" in said
    assert "in all: 13 (other files: 1)" in said


def test_everything_that_is_no_photo_is_listed_except_takes_litter_and_our_own(folder, tmp_path):
    describe(folder / "scan1.jpg", "It rained.")
    for export in ("book.pdf", "cards.xlsx"):
        run("export", folder, "-o", folder / export)
    for name in ("scan2.m4a", "SCAN3.JPG.txt", "Thumbs.db", "~$cards.xlsx", ".DS_Store", "._scan1.jpg"):
        (folder / name).touch()
    assert listed(folder) == {} and "assed over" not in run("overview", folder).stderr

    for name in ("scan1_b.jpg", "scan1_a.jpg", ".shy.jpg"):
        make_scan(folder / name)
    for name in ("Gran talking.MOV", "scan2.pdf", "more.zip"):
        (folder / name).touch()
    (folder / "elsewhere").symlink_to(tmp_path)
    Image.new("L", (9, 9)).save(folder / "two.tif", save_all=True, append_images=[Image.new("L", (9, 9))])
    assert listed(folder) == {
        ".shy.jpg": "hidden",
        "elsewhere": "link",
        "Gran talking.MOV": "recording",
        "more.zip": "other",
        "scan1_a.jpg": "enhanced",
        "scan1_b.jpg": "back",
        "scan2.pdf": "pdf",
        "two.tif": "pages",
    }
    assert "scan1_b.jpg: the back of scan1.jpg." in run("others", folder).stdout


def test_a_back_is_unfolded_and_folded_again_wherever_its_folder_goes(folder):
    for name in ("twins.jpg", "twins_a.jpg", "twins_b.jpg", "old.ppm"):
        make_scan(folder / "1950s" / name)
    assert photos_in(folder) == 4
    run("others", folder, "--unfold", "1950s/twins_b.jpg", "--unfold", folder / "1950s/old.ppm")
    shutil.move(folder / "1950s", folder / "fifties")
    assert (photos_in(folder), listed(folder)) == (6, {"fifties/twins_a.jpg": "enhanced"})

    run("others", folder, "--fold", "fifties/twins_b.jpg")
    assert photos_in(folder) == 5
    describe(folder / "fifties/old.ppm", "A boat.")
    assert "has a card" in run("others", folder, "--fold", "fifties/old.ppm", exit_code=1).stderr


def test_what_cannot_be_shown_is_not_unfolded(folder):
    for name, reason in {"slide.cr3": "not a picture that Foci can read", "a.pdf": "foci-voice cut"}.items():
        (folder / name).write_text("not a picture")
        assert reason in run("others", folder, "--unfold", name, exit_code=1).stderr
    assert photos_in(folder) == 3
