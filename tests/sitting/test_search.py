import pytest

from tests.flow import cards_in, describe, run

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
        "100%": [1],
        "%' OR 1=1 --": [],
        "?": [],
    }
    for query, numbers in expected.items():
        found = cards_in(run("search", described, query, "--json"))
        assert [card["number"] for card in found] == numbers, query


def test_search_sees_a_record_that_has_gone(described):
    run("search", described, "boat")
    run("restore", described / "scan3.jpg")
    (described / "scan3.jpg.foci.json").unlink()
    assert "found nothing" in run("search", described, "boat").stderr
    assert run("search", described, "not described yet").stdout == "scan3.jpg\n"


def test_overview(described):
    lines = [" ".join(line.split()) for line in run("overview", described).stdout.splitlines()]
    assert lines[:4] == ["shoebox: 3 of 3", "1 1950s", "1 1960s", "1 no date yet"]
