import pytest
from pypdf import PdfReader

from foci_voice.cards.family import Narrator
from foci_voice.sitting.key_card import key_card
from foci_voice.visit.printed_card import SAYINGS, write_key_card
from tests.flow import describe, make_shoebox


@pytest.mark.parametrize("locale", ["en_GB.UTF-8", "en_US.UTF-8"])
def test_every_key_is_on_one_page(tmp_path, monkeypatch, locale):
    monkeypatch.setenv("LC_ALL", locale)
    name = "#Nora *Bell* $Featherstonehaugh-Cholmondeley of Łódź"
    write_key_card(tmp_path / "card.pdf", "ctrl+f12", Narrator(name))
    [page] = PdfReader(tmp_path / "card.pdf").pages
    text = " ".join(page.extract_text().split())
    assert name in text and "Ctrl+F12" in text
    assert [does for _, does in key_card("ctrl+f12")[1:] if does not in text] == []


@pytest.mark.parametrize("words", [words for words, _ in SAYINGS[1:]])
def test_the_commands_on_the_card_are_understood(tmp_path, words):
    photo = make_shoebox(tmp_path / "shoebox") / "scan1.jpg"
    describe(photo, "That is Arthur.")
    assert describe(photo, words)["story"] in ("", "That is Arthur.")
