"""A collection that version 0.1.0 made opens whole."""

import itertools
import json
import shutil
import sys
from pathlib import Path

import pytest

from foci_voice.sitting.shoebox import Shoebox
from tests.flow import card_of, cards_in, describe, holders_of, run

FIXTURE = Path(__file__).parents[2] / "fixtures" / "format-1"
CARDS = [json.loads(line) for line in (FIXTURE / "cards.jsonl").read_text("utf-8").splitlines()]


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(FIXTURE / "shoebox", tmp_path / "shoebox")


def shown(folder):
    return [{key: card[key] for key in CARDS[0]} for card in cards_in(run("show", folder, "--json"))]


def test_cards_and_photos_stay_as_they_were_and_the_batch_is_not_applied_twice(old):
    assert shown(old) == CARDS
    run("batch", old, "--from", FIXTURE / "takes.jsonl")
    assert shown(old) == CARDS
    assert all(
        photo.read_bytes() == (FIXTURE / "shoebox" / photo.name).read_bytes() for photo in old.glob("*.jpg")
    )
    assert {json.loads(path.read_text("utf-8"))["format"] for path in old.rglob("*.json")} == {2}


def test_every_card_is_the_sum_of_its_new_readings(old):
    for card in CARDS:
        describe(old / card["file"], "Rotate.")
    assert shown(old) == CARDS


def test_withdrawn_words_leave_the_folder_and_undo_still_finds_them(old):
    run("batch", old)
    assert holders_of("pawned", old) == []
    run("undo", old / "scan3.jpg")
    assert card_of(old / "scan3.jpg")["story"].endswith("He pawned the clock.")
    run("redo", old / "scan3.jpg")
    assert holders_of("pawned", old) == []


def test_memory_numbers_marks_and_voice_carry_on(old, tmp_path):
    card = describe(old / "scan5.jpg", "That's my husband again.")
    assert (card["people"], card["number"]) == (["Walter Marsh"], 5)
    assert [card["number"] for card in cards_in(run("search", old, "favourites", "--json"))] == [2]
    run("export", old, "-o", tmp_path / "web")
    assert [path.name[0] for path in tmp_path.glob("web/voice/*.mp3")] == ["4"]


def test_an_old_place_is_a_thing_that_can_be_respelt_everywhere(old):
    run("places", old, "--rename", "Whitby", "Whitbye")
    first, second, *_ = shown(old)
    assert (first["place"], second["place"], "Whitbye" in first["story"]) == ("Whitbye", "Whitbye", True)


def test_old_words_can_be_withdrawn_from_borrowers_and_from_copies(old):
    shutil.copy(old / "scan1.jpg", old / "copy.jpg")
    for _ in range(2):
        run("undo", old / "scan1.jpg")
    assert holders_of("Whitby", old) == holders_of("proud", old) == []


@pytest.mark.parametrize("writes", range(0, 6, 2))
def test_a_kill_only_delays_it(old, monkeypatch, writes):
    count, rename = itertools.count(), Path.replace
    with monkeypatch.context() as crash, pytest.raises(SystemExit):
        crash.setattr(Path, "replace", lambda *paths: sys.exit() if next(count) > writes else rename(*paths))
        with Shoebox.open(old):
            pass
    run("batch", old)
    assert (shown(old), holders_of("pawned", old)) == (CARDS, [])
    assert "pawned" in run("undo", old / "scan3.jpg").stdout
