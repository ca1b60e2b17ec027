"""Tagged copies for uploading, and the family tree."""

import pytest
from ged4py.parser import GedcomReader

from foci_voice.cards.card import Card, CardDate
from foci_voice.errors import FociError
from foci_voice.export.households import households_of
from foci_voice.export.lives import Life, Link
from foci_voice.export.tagged_copies import name_for
from foci_voice.sitting.lives import surname_in
from foci_voice.visit.gedcom import read_tree
from tests.export.shoebox import catalogue, entry, write, year
from tests.flow import describe, holders_of, make_shoebox, run

AWKWARD = "Write to nan@home, @I1@ or @@.\n0 TRLR\n1 NAME Nobody /Else/\n" + "Żółć e\u0301 " * 90 + "x" * 500


def names_in(folder):
    return sorted(path.name for path in folder.iterdir() if not path.name.startswith("."))


@pytest.mark.parametrize(
    ("title", "date", "name"),
    [
        ("Zoë at Tenby", CardDate("", "", "1958-07-01", "1958-07-31"), "1958-07 Zoë at Tenby"),
        ("", CardDate("", "", "1958-07-12", "1958-07-12"), "1958-07-12"),
        ("Summer", CardDate("", "", "1958-06-01", "1958-08-31", approx=True), "1958 or so Summer"),
        ("Den", CardDate("", "", "1950-01-01", "1959-12-31"), "1950s Den"),
        ("Den", CardDate("", "", "1950-01-01", "1953-12-31"), "1950-1953 Den"),
        ("Den", CardDate("", "", None, "1949-12-31"), "1949 or earlier Den"),
        ('../A "who?"\n\u202eC:\\*.', None, "Undated A who C"),
        ("Long " * 40, None, "Undated" + " Long" * 14),
        ("🙂" * 99, None, "Undated " + "🙂" * 52),
    ],
)
def test_a_copys_name_is_readable_and_fits_any_drive(title, date, name):
    assert name_for(Card("a.jpg", 7, title, date=date)) == f"{name} (No. 7)"


def test_exporting_copies_again_touches_only_those_that_changed(tmp_path):
    out, same = tmp_path / "Upload", entry(tmp_path, 1, title="Boat", date=year(1958))
    others = [
        entry(tmp_path, 2, title="Boat"),
        entry(tmp_path, 3, record={"omitted": True}),
        entry(tmp_path, 4),
    ]
    others[-1].photo.unlink()
    [warning] = write(catalogue(same, *others), out, copies=True).warnings
    assert warning.startswith("No. 4 (scan4.jpg) has no copy.")
    assert names_in(out) == ["1958 Boat (No. 1).jpg", "Undated Boat (No. 2).jpg"]
    (out / "mine.jpg").write_bytes(b"hers")
    before = (out / "1958 Boat (No. 1).jpg").stat().st_ino
    write(catalogue(same, entry(tmp_path, 2, title="Pier")), out, copies=True)
    assert names_in(out) == ["1958 Boat (No. 1).jpg", "Undated Pier (No. 2).jpg", "mine.jpg"]
    assert (out / "1958 Boat (No. 1).jpg").stat().st_ino == before


def test_copies_go_neither_into_a_file_nor_among_other_things(tmp_path):
    photos = catalogue(entry(tmp_path, 1))
    with pytest.raises(FociError, match="go into a folder"):
        write(photos, tmp_path / "a.pdf", copies=True)
    with pytest.raises(FociError, match="already holds other things"):
        write(photos, tmp_path, copies=True)


def test_the_tree_has_the_people_their_photos_and_their_stories_as_text(tmp_path):
    both = entry(tmp_path, 1, who=["p1", "p2"], title="On the pier", story=AWKWARD)
    write(
        catalogue(both, entry(tmp_path, 2, who=["p1"]), entry(tmp_path, 3, who=["p5"])),
        out := tmp_path / "nan.ged",
    )
    lines = out.read_bytes().split(b"\r\n")
    assert max(map(len, lines)) <= 255 and lines.count(b"0 TRLR") == 1
    assert not [line for line in lines if line.endswith(b" ") or b"CONC  " in line]
    with GedcomReader(str(out)) as reader:
        edna, harold, sister, aunt, zena = sorted(
            reader.records0("INDI"), key=lambda person: "EHMZ".index(person.name.given[0])
        )
        assert [photo.sub_tag_value("FILE") for photo in harold.sub_tags("OBJE")] == [
            "nan photos/Undated (No. 2).jpg",
            "nan photos/Undated On the pier (No. 1).jpg",
        ]
        assert (tmp_path / zena.sub_tag_value("OBJE/FILE")).is_file()
        story = sister.sub_tags("NOTE")[-1].value.replace("@@", "@")
        assert story.endswith(AWKWARD.replace("\n", "\n\n"))
        assert (edna.sub_tag("ASSO").xref_id, edna.sub_tag("ASSO", follow=False).sub_tag_value("RELA")) == (
            aunt.xref_id,
            "aunt",
        )
    edna = read_tree(out)[0]
    assert (edna.born, sorted((bond, other.name) for bond, other in edna.kin)) == (
        1944,
        [("sibling", "Mary"), ("spouse", "Harold")],
    )


def test_families_hold_only_what_she_said():
    links = {
        "nan": [
            Link("den", "spouse"),
            Link("mum", "parent"),
            Link("dad", "parent"),
            Link("bert", "parent", "step"),
        ],
        "alison": [Link("nan", "parent")],
        "peter": [Link("nan", "parent", "adoptive"), Link("den", "parent", "adoptive")],
    }
    sexes = {"nan": "female", "mum": "female", "alison": "female"}
    people = [*links, "den", "mum", "dad", "bert"]
    lives = {
        name: Life(name, name, sex=sexes.get(name, "male"), links=tuple(links.get(name, ())))
        for name in people
    }
    assert {home.parents: (home.marriage, home.children) for home in households_of(lives)} == {
        ("den", "nan"): ("", {"peter": "adoptive"}),
        ("dad", "mum"): (None, {"nan": ""}),
        ("nan",): (None, {"alison": ""}),
    }


def test_only_what_is_surely_a_surname_is_marked_as_one():
    names = [
        "Dennis Bebb",
        "Piet van der Berg",
        "Mrs Jones",
        "Mary Ellen",
        "Auntie Bunty",
        "Bebb",
        "Al Bebb Jr.",
    ]
    assert list(map(surname_in, names)) == ["Bebb", "van der Berg", "Jones", "", "", "", ""]


def test_the_familys_own_tree_is_never_written_over(tmp_path):
    (out := tmp_path / "nan.ged").write_text(theirs := "0 HEAD\n1 SOUR Gramps\n0 TRLR\n")
    with pytest.raises(FociError, match="did not make"):
        write(catalogue(entry(tmp_path, 1)), out)
    assert (out.read_text(), names_in(tmp_path)) == (theirs, ["nan.ged", "scan1.jpg"])


def test_both_exports_are_made_again_or_removed_when_she_takes_words_back(tmp_path):
    folder = make_shoebox(tmp_path / "box", 1)
    describe(folder / "scan1.jpg", "That's my husband Walter at Whitby in 1968.")
    describe(folder / "scan1.jpg", "He pawned the clock.")
    assert "index.html" not in run("export", folder, "-o", folder / "Upload", "--copies").stdout
    for tree in ("nan.ged", "deleted.ged"):
        run("export", folder, "-o", tmp_path / tree)
    (tmp_path / "deleted.ged").unlink()
    assert holders_of("pawned", tmp_path).count("1968 Walter at Whitby (No. 1).jpg") == 3
    describe(folder / "scan1.jpg", "Scratch that.")
    assert holders_of("pawned", tmp_path) == []
    assert "Walter" in (tmp_path / "nan.ged").read_text("utf-8")
    assert names_in(folder / "Upload") == ["1968 Walter at Whitby (No. 1).jpg"]
    describe(folder / "scan1.jpg", "Scratch that.")
    assert holders_of("Walter", tmp_path) == [] and not list(tmp_path.rglob("*Walter*"))
