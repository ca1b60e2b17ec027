import json

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from foci_voice.cli.main import main
from foci_voice.demo.samples import SHOEBOX, lay_out, samples
from foci_voice.errors import FociError
from foci_voice.settings import Settings, load_settings, save_settings
from foci_voice.sitting.shoebox import Shoebox
from foci_voice.sitting.tag_writing import write_tags
from tests.support import make_scan

FIRST = next(iter(samples()))


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def describe_first(top):
    with Shoebox.open(top) as box:
        box.tell(FIRST, box.new_take("That is Hazel."))
        write_tags(box, FIRST)
    (top / "Foci" / "bookmark").write_text(FIRST)


def test_with_no_terminal_it_hears_the_samples_and_prints_the_book(tmp_path):
    save_settings(Settings(model="tiny.en", last_folder="elsewhere"))
    result = CliRunner().invoke(main, ["demo", str(tmp_path / "new"), "--json"], catch_exceptions=False)
    cards = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == 0 and [card["file"] for card in cards] == list(samples())
    assert cards[0]["people"] == ["Nora", "Hazel"]
    assert (
        cards[1]["date"]["from"] == cards[0]["date"]["from"] == "1951-01-01"
    )  # "when I was seven", "same day"
    assert cards[3]["people"] == ["Arthur"]  # "my husband"
    book = tmp_path / "new" / "Foci" / "Catalogue.pdf"
    assert str(book) in result.stderr
    assert any("month" in page.extract_text() for page in PdfReader(book).pages)
    assert load_settings().last_folder == "elsewhere"


def test_its_own_folder_starts_afresh_and_a_named_one_carries_on(tmp_path):
    for folder, is_kept in ((None, False), (tmp_path, True)):
        describe_first(lay_out(folder))
        top = lay_out(folder)
        assert (top / f"{FIRST}.foci.json").exists() == is_kept
        assert ((top / FIRST).read_bytes() != (SHOEBOX / FIRST).read_bytes()) == is_kept


@pytest.mark.parametrize("name", ["mine.jpg", "Foci/mine.jpg", FIRST])
def test_a_scan_put_in_the_demo_folder_is_never_lost(name):
    top = lay_out(None)
    make_scan(top / name)
    before = contents(top)
    with pytest.raises(FociError, match="not the demo’s"):
        lay_out(None)
    assert contents(top) == before


@pytest.mark.parametrize("within", ["", "new/demo"])
def test_a_real_collection_is_left_alone(tmp_path, within):
    make_scan(tmp_path / FIRST)
    describe_first(tmp_path)
    before = contents(tmp_path)
    with pytest.raises(FociError, match="Name a new folder"):
        lay_out(tmp_path / within)
    assert contents(tmp_path) == before


def test_a_demo_that_is_open_is_not_cleared():
    with Shoebox.open(lay_out(None)), pytest.raises(FociError, match="already open"):
        lay_out(None)
