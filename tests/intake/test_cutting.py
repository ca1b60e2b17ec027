"""Sheets of prints and PDFs, made into photos."""

import io
from importlib.resources import files

import numpy as np
import pikepdf
import pytest
from PIL import Image, ImageOps

from bench.made_sheets import BACKINGS, is_cut_right, make_sheet
from foci_voice.intake import cutting
from foci_voice.intake.prints import find_prints
from foci_voice.sitting.live import Sitting
from tests.desk import wait_for
from tests.flow import notice, run
from tests.support import make_scan

SCENES = [
    Image.open(io.BytesIO(path.read_bytes())) for path in sorted(files("foci_voice.demo").rglob("*.jpg"))
]
COLOURS = [(200, 40, 40), (40, 160, 60), (50, 60, 190)]


def three_prints():
    """Tilted, with borders a shade off the lid; each has a black corner at its top left."""
    sheet = Image.new("RGB", (900, 1200), (250, 250, 250))
    for colour, place, tilt in zip(COLOURS, [(30, 60), (470, 30), (200, 650)], [7, -4, 12], strict=True):
        picture = Image.new("RGBA", (320, 220), colour)
        picture.paste("black", (0, 0, 60, 60))
        paper = ImageOps.expand(picture, 20, (244, 244, 240)).rotate(tilt, Image.Resampling.BICUBIC, True)
        sheet.paste(paper, place, paper)
    return sheet


def assert_are_the_three(paths):
    for path, colour in zip(paths, COLOURS, strict=True):
        with Image.open(path) as photo:
            assert photo.size == pytest.approx((360, 260), abs=10)
            assert photo.getpixel((330, 35)) == pytest.approx(colour, abs=12)
            assert max(photo.getpixel((45, 45))) < 20 and min(photo.getpixel((330, 12))) > 230


def names_in(folder):
    return {path.name for path in folder.iterdir()}


def test_prints_are_found_on_every_backing_and_nine_in_ten_are_cut_right():
    verdicts = []
    for seed, backing in enumerate(BACKINGS):
        sheet, laid = make_sheet(seed, SCENES, backing)
        found = find_prints(sheet)
        assert len(found) == len(laid), backing
        verdicts += [any(is_cut_right(one, outline) for outline in found) for one in laid]
    assert np.mean(verdicts) >= 0.9


def test_prints_that_lie_border_to_border_are_parted():
    sheet = Image.new("RGB", (900, 700), "black")
    for left, scene in zip((50, 450), SCENES, strict=False):
        sheet.paste(ImageOps.expand(ImageOps.fit(scene, (360, 260), bleed=0.1), 20, "ivory"), (left, 100))
    assert [outline.x for outline in find_prints(sheet)] == pytest.approx([250, 650], abs=6)


def test_neither_the_scanners_frame_nor_a_rim_of_borders_misleads():
    """Cream borders fill the rim, the lamp is uneven, and a dark line runs along two sides."""
    sheet = Image.fromarray(np.linspace([240] * 3, [252] * 3, 400)[None].repeat(500, 0).astype(np.uint8))
    for place, colour in zip([(3, 0), (220, 0), (3, 270), (220, 267)], COLOURS * 2, strict=False):
        sheet.paste(ImageOps.expand(Image.new("RGB", (156, 206), colour), 12, (238, 236, 228)), place)
    sheet.paste("black", (0, 0, 3, 500))
    sheet.paste("black", (0, 497, 400, 500))
    sizes = [(outline.width, outline.height) for outline in find_prints(sheet)]
    assert sizes == [pytest.approx((180, 230), abs=7)] * 4


def test_ordinary_photos_are_left_alone(tmp_path):
    bordered = ImageOps.expand(SCENES[0], 40, "white")
    for number, photo in enumerate(
        [*SCENES, bordered, Image.new("L", (800, 600), 255), Image.new("L", (900, 2))]
    ):
        photo.save(tmp_path / f"{number}.jpg")
    assert "nothing to cut" in run("cut", tmp_path, "--yes").stdout


@pytest.mark.parametrize("suffix", [".jpg", ".tif"])
def test_a_sheet_is_offered_then_cut_and_gives_way_to_its_prints(folder, suffix):
    three_prints().save(sheet := folder / f"sheet{suffix}", dpi=(300, 300))
    before, names = (sheet.read_bytes(), sheet.stat().st_mtime_ns), names_in(folder)
    assert f"3 photos, sheet_print1{suffix} to" in run("cut", folder, "--dry-run").stdout
    assert "--yes" in run("cut", folder, exit_code=1).stderr
    assert names_in(folder) == names

    run("cut", folder, "--yes")
    assert_are_the_three(prints := sorted(folder.glob(f"sheet_print*{suffix}")))
    with Image.open(prints[0]) as first:
        assert first.info["dpi"] == (300, 300)
    assert (sheet.read_bytes(), sheet.stat().st_mtime_ns) == before
    assert "Photos in it: 6" in run("init", folder).stdout
    assert "nothing to cut" in run("cut", folder, "--yes").stdout

    run("others", folder, "--unfold", sheet)
    assert "Photos in it: 7" in run("init", folder).stdout


def test_no_file_is_written_over_and_a_new_scan_of_the_same_name_is_not_hidden(folder):
    three_prints().save(folder / "sheet.png")
    hers = make_scan(folder / "sheet_print2.png").read_bytes()
    run("cut", folder / "sheet.png", "--yes")
    assert (folder / "sheet_print2.png").read_bytes() == hers
    assert_are_the_three(sorted(folder.glob("sheet (2)_print*")))
    make_scan(folder / "sheet.png")
    assert "Photos in it: 8" in run("init", folder).stdout


def test_a_full_disk_leaves_none_of_a_sheets_prints(folder, monkeypatch):
    def write_one(path, content):
        if "print2" in path.name:
            raise OSError(28, "No space left on device")
        path.write_bytes(content)

    three_prints().save(folder / "sheet.jpg")
    names = names_in(folder)
    monkeypatch.setattr(cutting, "write_atomically", write_one)
    assert "disk is full" in run("cut", folder, "--yes", exit_code=1).stderr
    assert names_in(folder) == names


def test_each_page_of_a_tiff_is_a_photo(tmp_path):
    SCENES[0].save(tmp_path / "a.tif", save_all=True, append_images=[three_prints()])
    run("cut", tmp_path, "--yes")
    with Image.open(tmp_path / "a_page1.tif") as first:
        assert first.tobytes() == SCENES[0].tobytes()
    assert_are_the_three(sorted(tmp_path.glob("a_page2_print*.tif")))


def as_jpeg(picture):
    picture.save(saved := io.BytesIO(), "JPEG", quality=90)
    return saved.getvalue()


def write_pdf(path, placed, rotate=0, in_form=False, **saving):
    """One page of 400 by 400 points, with each picture at its matrix."""
    with pikepdf.new() as pdf:
        page, drawing, images = pdf.add_blank_page(page_size=(400, 400)), "", {}
        for number, (picture, matrix) in enumerate(placed):
            image = images[f"/I{number}"] = pdf.make_stream(as_jpeg(picture), Filter=pikepdf.Name.DCTDecode)
            image.Subtype, image.ColorSpace = pikepdf.Name.Image, pikepdf.Name.DeviceRGB
            image.Width, image.Height, image.BitsPerComponent = *picture.size, 8
            drawing += f"q {matrix} cm /I{number} Do Q "
        if in_form:
            form = pdf.make_stream(drawing.encode(), Subtype=pikepdf.Name.Form, BBox=[0, 0, 400, 400])
            form.Resources = {"/XObject": images}
            drawing, images = "0.5 0 0 0.5 100 50 cm /F Do", {"/F": form}
        page.obj.Resources, page.obj.Rotate = {"/XObject": images}, rotate
        page.obj.Contents = pdf.make_stream(drawing.encode())
        pdf.save(path, **saving)


PHOTO = ImageOps.fit(SCENES[1], (600, 400), bleed=0.1)
WHOLE = "300 0 0 200 50 50"
STRIPS = [(PHOTO.crop((0, top, 600, top + 80)), f"300 0 0 40 0 {160 - top / 2}") for top in range(0, 400, 80)]


@pytest.mark.parametrize("in_form", [False, True])
def test_a_jpeg_comes_out_of_a_pdf_byte_for_byte(tmp_path, in_form):
    logo = PHOTO.resize((60, 40)), "30 0 0 20 10 370"
    write_pdf(tmp_path / "scan.PDF", [(PHOTO, WHOLE), logo], in_form=in_form)
    run("cut", tmp_path, "--yes")
    assert [path.read_bytes() for path in tmp_path.glob("*.jpg")] == [as_jpeg(PHOTO)]
    assert "already cut" in run("others", tmp_path).stdout


@pytest.mark.parametrize(
    ("placed", "rotate"),
    [
        (STRIPS, 0),
        ([(ImageOps.flip(PHOTO), "300 0 0 -200 50 250")], 0),
        ([(PHOTO.rotate(90, expand=True), "200 0 0 300 50 50")], 90),
    ],
)
def test_a_scan_comes_out_of_a_pdf_as_a_viewer_shows_it(tmp_path, placed, rotate):
    write_pdf(tmp_path / "scan.pdf", placed, rotate)
    run("cut", tmp_path, "--yes")
    with Image.open(tmp_path / "scan_page1.jpg") as photo:
        assert photo.size == PHOTO.size
        assert np.abs(np.asarray(photo, float) - PHOTO).mean() < 3


def test_sheets_in_a_pdf_are_cut_too_unless_whole_pages_are_asked_for(tmp_path):
    PHOTO.save(tmp_path / "album.pdf", save_all=True, append_images=[three_prints()], quality=92)
    assert "2 photos" in run("cut", tmp_path, "--whole-pages", "--dry-run").stdout
    run("cut", tmp_path, "--yes")
    assert (tmp_path / "album_page1.jpg").exists()
    assert_are_the_three(sorted(tmp_path.glob("album_page2_print*")))


def test_a_bad_pdf_is_named_and_the_rest_go_on(tmp_path):
    write_pdf(tmp_path / "good.pdf", [(PHOTO, WHOLE)])
    write_pdf(tmp_path / "locked.pdf", [(PHOTO, WHOLE)], encryption=pikepdf.Encryption(user="x", owner="y"))
    write_pdf(tmp_path / "letter.pdf", [])
    (tmp_path / "empty.pdf").touch()
    said = run("cut", tmp_path, "--yes", exit_code=1).stderr
    assert "locked.pdf has a password" in said and "empty.pdf is not a PDF" in said
    assert "letter.pdf has no scanned picture" in said
    assert [path.name for path in tmp_path.glob("*.jpg")] == ["good_page1.jpg"]


def test_describe_and_batch_point_to_cut(folder):
    three_prints().save(folder / "sheet.jpg")
    write_pdf(folder / "album.pdf", [(PHOTO, WHOLE)])
    assert "3 prints. `foci-voice cut`" in run("describe", folder / "sheet.jpg", "--text", "A boat.").stderr
    assert "album.pdf: a PDF. `foci-voice cut`" in run("batch", folder).stderr
    assert "foci-voice cut" not in run("describe", folder / "scan1.jpg", "--text", "A boat.").stderr


def test_a_sitting_points_to_cut_and_takes_in_what_it_makes(folder, settings):
    three_prints().save(folder / "sheet.jpg")
    with Sitting.open(folder / "sheet.jpg", settings) as sitting:
        wait_for(lambda: "sheet.jpg seems to hold 3 prints" in notice(sitting))
        run("cut", folder, "--yes")
        wait_for(lambda: sitting.view().total == 6)
        sitting.move(-1)
        write_pdf(folder / "album.pdf", [(PHOTO, WHOLE)])
        wait_for(lambda: "album.pdf: a PDF" in notice(sitting))
