import json

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from foci_voice.cli.main import main
from tests.support import make_scan


def run(*words, answer=None, code=0):
    result = CliRunner().invoke(main, list(map(str, words)), input=answer, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def card(photo):
    return json.loads(run("show", photo, "--json").stdout)


def retype(path, old, new):
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode(), 1))


@pytest.fixture
def box(tmp_path):
    folder = tmp_path / "box"
    for name in ("tin/a.jpg", "b.jpg", "c.jpg"):
        make_scan(folder / name)
    run("init", folder, "--narrator", "Edna Finch")
    run("describe", folder / "tin/a.jpg", "--text", "This is my husband Harold in 1964. He hated that hat.")
    run("describe", folder / "b.jpg", "--text", "That's me in 1975. The kettle had just boiled.")
    return folder


def test_withdrawn_words_are_in_no_export_and_an_archive_in_the_box_is_no_scan(box, tmp_path):
    run("describe", box / "b.jpg", "--text", "He gambled the rent away.")
    run("export", box, "-o", box / "web")
    assert "gambled" in (box / "web/pages/terms.js").read_text("utf-8")
    run("describe", box / "b.jpg", "--text", "Scratch that.")
    for out in (box / "web", tmp_path / "cards.csv", tmp_path / "book.pdf"):
        said = run("export", box, "-o", out).stdout
        assert "Wrote 2 photographs" in said and "Not yet described: 1 photograph." in said
    book = "".join(page.extract_text() for page in PdfReader(tmp_path / "book.pdf").pages)
    web = "".join(
        page.read_text("utf-8") for page in (box / "web").rglob("*") if page.suffix in (".html", ".js")
    )
    for text in (book, web, (tmp_path / "cards.csv").read_text("utf-8")):
        assert "kettle" in text and "gambled" not in text


@pytest.mark.parametrize("part", [("--folder", "tin"), ("--years", "1960s"), ("--person", "Harold")])
def test_a_part(box, tmp_path, part):
    run("export", box, "-o", tmp_path / "part.csv", *part)
    assert [row.split(",")[1] for row in (tmp_path / "part.csv").read_text("utf-8").splitlines()[1:]] == [
        "tin/a.jpg"
    ]


def test_import_shows_then_asks_and_a_second_time_changes_nothing(box, tmp_path):
    sheet = tmp_path / "cards.csv"
    run("export", box, "-o", sheet)
    retype(sheet, ",1975,", ",25/12/1976,")
    assert (
        "b.jpg (row 3), date: “1975” → “25 December 1976”" in run("import", box, sheet, answer="n\n").stdout
    )
    assert "--yes" in run("import", box, sheet, code=1).stderr
    assert card(box / "b.jpg")["date"]["edtf"] == "1975"
    run("import", box, sheet, answer="y\n")
    assert card(box / "b.jpg")["date"]["edtf"] == "1976-12-25"
    assert "1976-12-25" in (box / "b.jpg.xmp").read_text("utf-8")
    assert run("import", box, sheet, "--yes").output == "Nothing to change.\n"


def test_one_unreadable_date_stops_the_whole_import(box, tmp_path):
    sheet = tmp_path / "cards.csv"
    run("export", box, "-o", sheet)
    retype(sheet, "that hat", "that cap")
    retype(sheet, ",1975,", ",banana,")
    assert "Row 3:" in run("import", box, sheet, "--yes", code=1).stderr
    assert "that hat" in card(box / "tin/a.jpg")["story"]
