import pytest

from foci_voice.collection.store import index_path
from foci_voice.sitting.shoebox import Shoebox
from tests.flow import cards_in, describe, holders_of, run

TAKES = [
    "That's my husband Walter at Whitby in July 1968, with a 100% wool scarf.",
    "That's Zoë at Filey in the late fifties. Walter never liked her hat.",
    "A boat.",
]


@pytest.fixture
def described(folder):
    for number, text in enumerate(TAKES, 1):
        describe(folder / f"scan{number}.jpg", text)
    return folder


def numbers_found(folder, query):
    return [card["number"] for card in cards_in(run("search", folder, query, "--json"))]


def test_people_places_years_and_words(described):
    expected = {
        "walter": [1, 2],
        "photos of my husband": [1],
        "ZOE": [2],
        "Walter at Whit": [1],
        "1958": [2],
        "the 1960's": [1],
        "fifties": [2],
        "no date yet": [3],
        "number 2": [2],
        "No. 2": [2],
        "photo 02": [2],
        "1960": [],
        "1960’s": [1],
        "our hubby": [1],
        "Edith": [],
        "Edith's husband": [1],
        "100%": [1],
        "%' OR 1=1 --": [],
        "?": [],
    }
    for query, numbers in expected.items():
        assert numbers_found(described, query) == numbers, query


def test_what_memory_knows_is_kept_for_the_next_search_until_it_changes(described, monkeypatch):
    describe(described / "scan3.jpg", "That's my lodger Cyril.")
    assert numbers_found(described, "my lodger") == [3]
    with monkeypatch.context() as patch:
        patch.delattr(Shoebox, "glossary")
        assert numbers_found(described, "Grandad") == [1]
    describe(described / "scan3.jpg", "Don't print that.")
    assert holders_of("lodger", described) == []


def test_a_glossary_that_was_overtaken_by_a_change_is_not_kept(described):
    with Shoebox.open(described) as box:

        def overtaken():
            box.edit("scan3.jpg", "title", "The ferry")
            return {"withdrawn": ["@someone"]}

        box.collection.index.glossary("family", overtaken)
        assert box.collection.index.glossary("family", dict) == {}


def test_an_index_from_an_earlier_version_is_replaced(described):
    index = index_path(described)
    earlier = index.rename(index.with_name(f"{index.name.partition('-')[0]}-2.sqlite"))
    assert numbers_found(described, "No. 3") == [3]
    assert not earlier.exists()


def test_search_sees_a_record_that_has_gone(described):
    run("search", described, "boat")
    run("restore", described / "scan3.jpg")
    (described / "scan3.jpg.foci.json").unlink()
    assert "found nothing" in run("search", described, "boat").stderr
    assert run("search", described, "not described yet").stdout == "scan3.jpg\n"


def test_overview(described):
    lines = [" ".join(line.split()) for line in run("overview", described).stdout.splitlines()]
    assert lines[:4] == ["shoebox: 3 of 3", "1 1950s", "1 1960s", "1 no date yet"]
