import json
import random
import unicodedata
from contextlib import suppress
from pathlib import Path

import pytest
from click.testing import CliRunner

from foci_voice.cli.main import main
from foci_voice.errors import FociError
from foci_voice.visit.gedcom import read_tree
from foci_voice.visit.introducing import introduce_all
from foci_voice.visit.relatives import NotInTreeError, Relative, list_relatives, typed
from tests.support import make_scan

TREE = Path(__file__).parent / "tree.ged"
TEXT = TREE.read_text("utf-8")
NORA = Relative("Nora", born=1944)
HER_RELATIVES = [
    Relative("Arthur Bell", "husband", 1941),
    Relative("Zoë Müller", "daughter", 1970, ("Zoë Bell",)),
    Relative("Thomas Pryce", "father"),
    Relative("Ivy Marsh", "mother", None, ("Ivy Pryce",)),
    Relative("Margaret Cole", "sister", None, ("Margaret Pryce", "Peggy Cole", "Peggy Pryce")),
    Relative("Felix Müller", "grandson"),
]


def relatives_in(tmp_path, data, her=NORA, say=lambda line: None):
    (tmp_path / "tree.ged").write_bytes(data)
    return [found._replace(events=()) for found in list_relatives(read_tree(tmp_path / "tree.ged"), her, say)]


def tree_with(*records, hers=""):
    her = f"0 @I1@ INDI\n1 NAME Nora /Bell/\n1 SEX F\n1 BIRT\n2 DATE 1944\n{hers}"
    return "\n".join(["0 HEAD", her, *records, "0 TRLR"]).encode()


def foci(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture
def folder(tmp_path):
    for name in ("a.jpg", "b.jpg"):
        make_scan(tmp_path / "scans" / name)
    foci("init", tmp_path / "scans", "--narrator", "Nora", "--born", 1944)
    return tmp_path / "scans"


def people_on(photo, words=None):
    command = ("describe", photo, "--text", words) if words else ("show", photo)
    return json.loads(foci(*command, "--json"))["people"]


SAVED_AS = {
    "utf-8": TEXT.encode(),
    "utf-16": TEXT.replace("UTF-8", "UNICODE").encode("utf-16"),
    "ansel": unicodedata.normalize("NFD", TEXT.replace("UTF-8", "ANSEL")).encode("gedcom"),
    "ansi": TEXT.replace("UTF-8", "ANSI").encode("cp1252"),
    "version 7": TEXT.replace("5.5.1\n1 CHAR UTF-8", "7.0").replace("married", "MARRIED").encode(),
    "saved again as utf-8": TEXT.replace("UTF-8", "ANSEL").encode(),
    "windows": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": TEXT.replace("\n", "\r").encode(),
    "indented, with gaps": TEXT.replace("\n1", "\n\n  1").encode(),
    "a broken note": TEXT.replace("2 CONT and", "and").encode(),
    "other dates": TEXT.replace("3 MAR 1944", "03/03/1944").replace("MAR 1970", "1970-03-09").encode(),
}


@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_a_tree_gives_the_same_relatives_however_it_was_saved(tmp_path, saved_as):
    assert relatives_in(tmp_path, SAVED_AS[saved_as]) == HER_RELATIVES


@pytest.mark.parametrize(
    ("written", "year"),
    [("9 APR 1970", 1970), ("April 9, 1970", 1970), ("BEF 1970", None), ("BET 1969 AND 1972", None)],
)
def test_only_an_exact_birth_gives_a_year(tmp_path, written, year):
    assert relatives_in(tmp_path, TEXT.replace("MAR 1970", written).encode())[1].born == year


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a GEDCOM file"),
        (b"Name,Relation\nArthur,husband\n", "not a GEDCOM file"),
        (TEXT[:400].encode(), "cut short"),
        (TEXT.encode("cp1252"), "choosing UTF-8"),
    ],
)
def test_a_bad_tree_is_refused_with_the_cause(tmp_path, data, cause):
    with pytest.raises(FociError, match=cause):
        relatives_in(tmp_path, data)


def test_a_mangled_tree_is_refused_or_read(tmp_path):
    chance, read = random.Random(1), 0
    for _ in range(150):
        lines = TEXT.encode().split(b"\n")
        for at in chance.sample(range(len(lines)), 3):
            lines[at] = chance.choice([b"", chance.randbytes(9), lines[at][:6], chance.choice(lines)])
        with suppress(FociError):
            read += all(relative.name for relative in relatives_in(tmp_path, b"\n".join(lines)))
    assert read > 50


@pytest.mark.parametrize("name", ["nora", "Eleanor Pryce", "Nora Bell", "Eleanor Jane Bell"])
def test_she_is_found_by_any_of_her_names(tmp_path, name):
    assert relatives_in(tmp_path, TEXT.encode(), Relative(name)) == HER_RELATIVES


@pytest.mark.parametrize(
    ("name", "shown", "also"),
    [
        ("Dr. Walter /Finch/\n2 NPFX Dr.", "Walter Finch", ("Dr. Finch",)),
        ("Rev Walter /Finch/", "Walter Finch", ("Rev Finch",)),
        ("/Finch/\n2 GIVN Walter", "Walter Finch", ()),
        ("John Walter /Finch/\n2 _RUFNAME Walter", "Walter Finch", ("John Finch",)),
        ("John Walter* /Finch/", "Walter Finch", ("John Finch",)),
    ],
)
def test_titles_and_call_names(tmp_path, name, shown, also):
    tree = tree_with(f"0 @I2@ INDI\n1 NAME {name}\n1 SEX M", "0 @F1@ FAM\n1 HUSB @I2@\n1 WIFE @I1@")
    assert relatives_in(tmp_path, tree) == [Relative(shown, "husband", None, also)]


@pytest.mark.parametrize(
    ("hers", "link", "relations"),
    [
        ("1 FAMC @F1@\n2 PEDI birth", "", ["father", "mother"]),
        ("1 FAMC @F1@\n2 PEDI foster", "", ["foster father", "foster mother"]),
        ("1 FAMC @F1@\n2 PEDI ADOPTED", "", ["adoptive father", "adoptive mother"]),
        ("1 ADOP\n2 FAMC @F1@\n3 ADOP HUSB", "", ["adoptive father", "mother"]),
        ("1 FAMC @F1@\n2 PEDI stepchild", "2 _FREL Step\n2 _MREL Natural", ["stepfather", "mother"]),
    ],
)
def test_step_foster_and_adoptive_parents(tmp_path, hers, link, relations):
    couple = "0 @I2@ INDI\n1 NAME Cyril /Marsh/\n1 SEX M\n0 @I3@ INDI\n1 NAME Olive /Reed/\n1 SEX F"
    tree = tree_with(couple, f"0 @F1@ FAM\n1 HUSB @I2@\n1 WIFE @I3@\n1 CHIL @I1@\n{link}", hers=hers)
    assert [relative.relation for relative in sorted(relatives_in(tmp_path, tree))] == relations


def test_marriages_deaths_and_places_reach_memory(folder, tmp_path):
    him = "0 @I2@ INDI\n1 NAME Arthur /Bell/\n1 SEX M\n1 DEAT\n2 DATE 3 MAY 2009\n2 PLAC Leeds, England"
    (tree := tmp_path / "tree.ged").write_bytes(
        tree_with(him, "0 @F1@ FAM\n1 HUSB @I2@\n1 WIFE @I1@\n1 MARR\n2 DATE 1966\n2 PLAC Muker")
    )
    (husband,) = list_relatives(read_tree(tree), NORA, print)
    assert husband.events == (("died", 2009, "Leeds"), ("married", 1966, "Muker"))
    foci("setup", folder, "--names", tree)
    card = json.loads(
        foci("describe", folder / "a.jpg", "--text", "That's the house, the year we married.", "--json")
    )
    assert (card["date"]["edtf"], "Muker" in foci("places", folder)) == ("1966", True)


def test_she_is_never_guessed(tmp_path):
    with pytest.raises(NotInTreeError, match="Nobody"):
        relatives_in(tmp_path, TEXT.encode(), Relative("Nora", born=1950))
    with pytest.raises(NotInTreeError, match="2 people"):
        relatives_in(tmp_path, TEXT.replace("1821", "1990").encode(), Relative("Nora"))


def test_distant_relatives_are_left_out(tmp_path):
    ancestors = "".join(
        f"0 @A{n}@ INDI\n1 NAME Mary /Number{n}/\n1 SEX F\n"
        f"0 @G{n}@ FAM\n1 WIFE @A{n}@\n1 CHIL @{f'A{n - 1}' if n else 'I6'}@\n"
        for n in range(2000)
    )
    said = []
    found = relatives_in(tmp_path, TEXT.replace("0 TRLR", f"{ancestors}0 TRLR").encode(), say=said.append)
    assert found == [*HER_RELATIVES, Relative("Mary Number0", "grandmother")]
    assert "2,001" in said[-1]


@pytest.mark.parametrize(
    "line",
    ["Arthur Bell, husband, 1941", "Arthur  Bell; her husband; born 1941", "Arthur Bell (husband) 1941"],
)
def test_a_typed_line(line):
    assert typed(line) == Relative("Arthur Bell", "husband", 1941)


@pytest.mark.parametrize(
    "line", ["1941", "Arthur, Hazel, Lucy", "Arthur, 41", "Arthur, 1941, 2003", "Al, 9141"]
)
def test_an_unclear_line_is_refused(line):
    with pytest.raises(FociError, match="one person a line"):
        typed(line)


def test_the_tree_names_people_on_cards(folder):
    foci("setup", folder, "--names", TREE)
    words = "That's my husband with Peggy and our daughter."
    assert people_on(folder / "a.jpg", words) == ["Arthur Bell", "Margaret Cole", "Zoë Müller"]


def test_people_already_spoken_of_are_not_doubled(folder):
    assert people_on(folder / "a.jpg", "My husband Arthur, Mum, and my friend Felix.") == [
        "Arthur",
        "Mum",
        "Felix",
    ]
    foci("setup", folder, "--names", TREE)
    assert people_on(folder / "a.jpg") == ["Arthur Bell", "Ivy Marsh", "Felix"]
    assert people_on(folder / "b.jpg", "That's my husband.") == ["Arthur Bell"]

    before = (folder / "Foci/family.json").read_bytes()
    assert "nobody new" in foci("setup", folder, "--names", TREE)
    assert (folder / "Foci/family.json").read_bytes() == before


def test_typing_someone_again_corrects_the_year(folder):
    for line in ("Arthur Bell, husband, 1914", "Arthur Bell, husband, 1941", "Arthur"):
        introduce_all(folder, [typed(line)])
    people = [json.loads(line) for line in foci("people", folder, "--json").splitlines()]
    assert [(person["name"], person["born"]) for person in people] == [("Arthur Bell", 1941), ("Nora", 1944)]
