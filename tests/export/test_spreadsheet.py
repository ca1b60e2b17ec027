import csv
import zipfile
from datetime import date

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook
from xlsxwriter import Workbook

from foci_voice.cards.card import CardDate
from foci_voice.errors import FociError
from foci_voice.export.corrections import Corrections, read_corrections
from tests.export.shoebox import catalogue, entry, write, year

FIRST_OF_FEBRUARY = CardDate("1 February 1964", "1964-02-01", "1964-02-01", "1964-02-01")
OCTOBER = CardDate("October 1925", "1925-10", "1925-10-01", "1925-10-31")
CHRISTMAS = CardDate("Christmas 1974", "1974-12", "1974-12-01", "1974-12-31")


class Sheet:
    """An exported CSV, edited as in a spreadsheet: row 2 is the first photo."""

    def __init__(self, box, path):
        write(box, path, order="box")
        self.box, self.path = box, path
        with path.open(encoding="utf-8-sig", newline="") as file:
            self.rows = list(csv.reader(file))

    def cell(self, row, column):
        return self.rows[row - 1][self.rows[0].index(column)]

    def set(self, row, column, value):
        self.rows[row - 1][self.rows[0].index(column)] = value

    def read(self, encoding="utf-8", above=(), **dialect):
        with self.path.open("w", encoding=encoding, errors="replace", newline="") as file:
            csv.writer(file, **dialect).writerows([*above, *self.rows])
        return read_corrections(self.path, self.box)

    def changes(self, **saving):
        found = self.read(**saving)
        assert (found.faults, found.set_aside) == ([], [])
        return [(change.file, change.field, change.new) for change in found.changes]


@pytest.fixture
def sheet(tmp_path):
    box = catalogue(
        entry(tmp_path, 1, who=["p1", "p4"], date=FIRST_OF_FEBRUARY, story='She said "no, no";\nand left.'),
        entry(tmp_path, 2, date=OCTOBER, title="October 1925", story='=HYPERLINK("x")', transcript="unsaid"),
        entry(tmp_path, 1203, date=year(1964), story="'Twas cold", keywords=["007"]),
        entry(tmp_path, 4, date=CHRISTMAS, story="The regretted remark."),
    )
    return Sheet(box, tmp_path / "cards.csv")


def test_the_file_suits_excel(sheet):
    data = sheet.path.read_bytes()
    assert data.startswith(b"\xef\xbb\xbfdc:identifier,dc:source,dc:title,")
    assert data.endswith(b"\r\n") and b"unsaid" not in data
    assert sheet.cell(2, "foaf:depicts") == "Harold Finch; Łucja Żółkiewska"
    assert sheet.cell(3, "dc:description") == '\'=HYPERLINK("x")'
    assert (sheet.cell(3, "dc:title"), sheet.cell(4, "dc:subject")) == ("'October 1925", "'007")
    assert (sheet.cell(5, "dc:date"), sheet.cell(5, "dcterms:created")) == ("Christmas 1974", "1974-12")


@settings(max_examples=60, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.text("=+-@'\"\t\r\n ,;1e.aé\u0301\u00a0", max_size=8))
def test_any_text_is_no_formula_and_comes_back_unchanged(tmp_path_factory, text):
    folder = tmp_path_factory.mktemp("box")
    sheet = Sheet(catalogue(entry(folder, 1, title=text, story=text)), folder / "cards.csv")
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in sheet.rows[1])
    assert sheet.read() == Corrections()


@pytest.mark.parametrize(
    "saving",
    [
        {"delimiter": ";", "encoding": "utf-8-sig"},
        {"delimiter": "\t", "lineterminator": "\n"},
        {"quoting": csv.QUOTE_ALL, "above": [["Our photos, corrected"], [], ["", "", ""]]},
        {"encoding": "ascii"},
    ],
)
def test_however_it_was_saved_only_the_edit_counts(sheet, saving):
    sheet.set(5, "dcterms:spatial", " Whitby ")
    sheet.set(3, "dc:description", '=HYPERLINK("x")')
    sheet.set(4, "dc:identifier", "1,203")
    sheet.rows = [["notes", *reversed(row)] for row in sheet.rows] + [[], ["Checked by Poppy"]]
    assert sheet.changes(**saving) == [("scan4.jpg", "place", "Whitby")]


@pytest.mark.parametrize(
    ("row", "respelled"),
    [
        *[(2, day) for day in ("01/02/1964", "2/1/64", "01.02.1964", "1964/2/1", "01-Feb-64", "23408")],
        *[(2, day) for day in ("1964-02-01 00:00:00", "Saturday, February 1, 1964", "1 févr. 1964")],
        *[(3, month) for month in ("Oct-25", "Okt 25", "01/10/1925", "10/1/1925", "paź.25", "1925年10月")],
        *[(4, number) for number in ("1964.0", "1,964", "1 964,00", "1.964E+03")],
    ],
)
def test_a_respelled_date_changes_nothing_even_after_the_card_has_moved_on(sheet, row, respelled):
    sheet.set(row, "dc:date", respelled)
    sheet.set(row, "dcterms:created", respelled)
    assert sheet.read() == Corrections()
    sheet.box.entries[row - 2].record.card.date = year(1980)
    assert sheet.read() == Corrections()


@pytest.mark.parametrize(
    ("column", "typed", "meant"),
    [
        ("dc:date", "25/12/1975", "25 December 1975"),
        ("dc:date", "Jun-65", "June 1965"),
        ("dc:date", "1 December 1974", "1 December 1974"),
        ("dc:date", "summer 1966", "summer 1966"),
        ("dc:date", "", ""),
        ("dcterms:created", "1966-22", "1966-22"),
    ],
)
def test_a_new_date_is_taken(sheet, column, typed, meant):
    sheet.set(5, column, typed)
    assert sheet.changes() == [("scan4.jpg", "date", meant)]


def test_autocorrect_is_no_correction(sheet):
    sheet.set(2, "dc:description", "She said “no, no”;\r\nand left.")
    assert sheet.read() == Corrections()


def test_an_ambiguous_date_names_its_row(sheet):
    sheet.set(5, "dc:date", "01/02/1964")
    [fault] = sheet.read(above=[["A title"]]).faults
    assert fault.startswith("Row 6: the date “01/02/1964” could be 2 January 1964 or 1 February 1964.")


def test_an_old_file_neither_undoes_later_work_nor_brings_back_withdrawn_words(sheet):
    card = sheet.box.entries[3].record.card
    card.story, card.place, card.file = "", "Whitby", "moved/scan4.jpg"
    sheet.set(5, "dc:title", "By the tree")
    assert sheet.changes() == [("moved/scan4.jpg", "title", "By the tree")]
    sheet.set(5, "dc:description", "The regretted remark, with a comma.")
    found = sheet.read()
    assert [change.field for change in found.changes] == ["title"]
    assert "story of moved/scan4.jpg has changed since" in found.set_aside[0]


def test_edits_that_cannot_be_taken_are_named(sheet, tmp_path):
    sheet.set(2, "foci:country", "FR")
    del sheet.box.entries[1]
    assert [reason[:6] for reason in sheet.read().set_aside] == ["Row 2:", "Row 3:"]

    long = Sheet(catalogue(entry(tmp_path, 1, story="word " * 30_000)), tmp_path / "long.csv")
    long.set(2, "dc:description", long.cell(2, "dc:description")[:32_767])
    assert "may have been cut" in long.read().set_aside[0]


def test_muddled_rows_are_faults(sheet):
    sheet.set(2, "dc:source", "scan2.jpg")
    sheet.set(3, "foci:check", "")
    sheet.rows.append(list(sheet.rows[4]))
    sheet.set(5, "dc:title", "One")
    sheet.set(6, "dc:title", "Another")
    assert [fault[:6] for fault in sheet.read().faults] == ["Row 2:", "Row 3:", "Row 6:"]


def test_files_that_cannot_be_trusted_are_refused(sheet):
    with pytest.raises(FociError, match="CSV UTF-8"):
        sheet.read(encoding="cp1250")
    sheet.rows = [row[:-1] for row in sheet.rows]
    with pytest.raises(FociError, match="no foci:check column"):
        sheet.read()
    del sheet.rows[0]
    with pytest.raises(FociError, match="no headings"):
        sheet.read()


def test_export_replaces_its_own_file_but_not_one_with_corrections_waiting(sheet):
    write(sheet.box, sheet.path)
    sheet.set(2, "dc:title", "An evening's work")
    sheet.read()
    with pytest.raises(FociError, match="left alone"):
        write(sheet.box, sheet.path)
    assert b"An evening's work" in sheet.path.read_bytes()


def as_workbook(sheet, path, names=("Photos",), above=()):
    """Saved again, with the numbers and dates that a spreadsheet makes of text."""
    with Workbook(path, {"strings_to_numbers": True, "default_date_format": "mmm-yy"}) as book:
        book.add_worksheet("Notes").write_row(0, 0, ["Ask", "Gran", "about", "these"])
        for name in names:
            table = book.add_worksheet(name)
            for number, row in enumerate([*above, *sheet.rows]):
                table.write_row(number, 1, row)
    return path


def test_a_workbook_holds_text_as_it_is_and_no_formula(sheet, tmp_path):
    write(sheet.box, path := tmp_path / "cards.XLSX", order="box")
    with CalamineWorkbook.from_path(path) as book:
        headings, *rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    second = dict(zip(headings, rows[1], strict=True))
    assert (second["dc:identifier"], second["dc:title"]) == (2, "October 1925")
    assert second["dc:description"] == '=HYPERLINK("x")'
    with zipfile.ZipFile(path) as parts:
        assert b"<f>" not in parts.read("xl/worksheets/sheet1.xml")
    assert read_corrections(path, sheet.box) == Corrections()


@settings(max_examples=30, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(
    st.lists(st.sampled_from([*"='\t\r\n 1é&\x01\ufffe", "_x000D_", "<r>", "</r>"]), max_size=5).map("".join)
)
@example("<r>&</r>")
def test_any_text_comes_back_from_a_workbook_unchanged(tmp_path_factory, text):
    folder = tmp_path_factory.mktemp("box")
    write(box := catalogue(entry(folder, 1, title=text, story=text)), folder / "cards.xlsx")
    assert read_corrections(folder / "cards.xlsx", box) == Corrections()


def test_in_a_workbook_saved_again_only_the_edits_count(sheet, tmp_path):
    sheet.set(2, "dcterms:created", date(1964, 2, 1))
    sheet.set(3, "dc:date", date(1925, 10, 1))
    sheet.set(4, "dc:title", 1964)
    sheet.set(5, "dc:date", date(1975, 2, 1))
    sheet.set(5, "dcterms:spatial", "Łódź")
    sheet.set(3, "dc:description", '\'=HYPERLINK("x")')
    found = read_corrections(as_workbook(sheet, tmp_path / "a.xlsx", above=[[], ["Our photos"]]), sheet.box)
    assert (found.faults, found.set_aside) == ([], [])
    assert [(it.row, it.new) for it in found.changes] == [(6, "1964"), (7, "Łódź"), (7, "February 1975")]
    with pytest.raises(FociError, match="left alone"):
        write(sheet.box, tmp_path / "a.xlsx")


def test_a_formula_that_failed_does_not_empty_the_field(sheet, tmp_path):
    with Workbook(path := tmp_path / "a.xlsx") as book:
        table = book.add_worksheet()
        for number, row in enumerate(sheet.rows):
            table.write_row(number, 0, row)
        table.write_formula(4, sheet.rows[0].index("dc:description"), "=-Ask", None, "#NAME?")
    [fault] = read_corrections(path, sheet.box).faults
    assert fault.startswith("Row 5: its dc:description cell shows #NAME?")


def test_workbooks_that_cannot_be_trusted_are_refused(sheet, tmp_path):
    path = as_workbook(sheet, tmp_path / "a.xlsx", names=("Photos", "Photos (2)"))
    with pytest.raises(FociError, match="several sheets"):
        read_corrections(path, sheet.box)
    path.write_bytes(path.read_bytes()[:900])
    with pytest.raises(FociError, match="cannot be read as a workbook"):
        read_corrections(path, sheet.box)
