import pytest

from bench.telling import Telling, card_of
from foci_voice.understand import gazetteer


def located(card):
    return card.place, card.region, card.country


@pytest.mark.parametrize(
    ("words", "where"),
    [
        ("Dad at Tenby.", ("Tenby", "Pembrokeshire", "GB")),
        ("Dad in Dayton, Ohio.", ("Dayton", "Ohio", "US")),
        ("Dad in Newport.", ("Newport", None, None)),
        ("Dad on Snowdon.", ("Snowdon", None, None)),
        ("Dad at Nether Wallowby.", ("Nether Wallowby", None, None)),
        ("dad at whitley bay", ("Whitley Bay", "North Tyneside", "GB")),
        ("That's Dad. He came from Leeds.", (None, None, None)),
    ],
)
def test_a_region_is_given_only_when_sure(words, where):
    assert located(card_of(words)) == where


@pytest.mark.parametrize(("home", "region"), [("Shropshire", "Shropshire"), ("Vermont", "Vermont")])
def test_home_chooses_between_namesakes(home, region):
    assert Telling(home=home).photo("Dad in Ludlow.").region == region


def test_the_next_three_share_a_place_unless_she_says_otherwise():
    box = Telling()
    assert box.photo("Dad at Whitby. The next three are all Tenby.").story == "Dad at Whitby."
    places = [box.photo(words).place for words in ("Mum.", "Mum at Filey.", "Ken.", "Paul.")]
    assert places == ["Tenby", "Filey", "Tenby", None]


def test_the_gazetteer_is_built_whole_where_it_is_missing(tmp_path, monkeypatch):
    monkeypatch.setenv("FOCI_MODELS_DIR", str(tmp_path))
    assert not gazetteer.is_prepared()
    gazetteer.prepare()
    assert gazetteer.is_prepared()
    assert not list(tmp_path.glob(".*"))
