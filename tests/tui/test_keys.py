"""Keys that are held, brushed or pressed by mistake."""

import asyncio
import random

import pytest

from foci_voice.sitting.key_card import KEYS, RESERVED, SAMPLE_KEY, key_card
from foci_voice.sitting.live import Sitting
from foci_voice.tui.app import SittingApp
from foci_voice.tui.learn_key import LearnKeyApp
from foci_voice.tui.parts import TalkButton
from tests.flow import describe
from tests.support import make_scan
from tests.tui.driving import screen_of


def test_every_key_is_its_own_and_does_something():
    assert len({key.name for key in KEYS}) == len(KEYS)
    for key in (*KEYS, SAMPLE_KEY):
        assert hasattr(SittingApp, f"action_{key.intent}") != hasattr(Sitting, key.intent), key


def test_a_pedal_that_types_a_letter_takes_that_key_over_on_the_card():
    assert [does for label, does in key_card("f") if label == "F"] == [key_card("space")[0][1]]


async def test_a_held_key_acts_once_and_a_second_press_acts_again(folder, settings):
    for number in range(4, 9):
        make_scan(folder / f"scan{number}.jpg")
    async with screen_of(folder, settings) as screen:
        await screen.hold("right")
        assert screen.view.position == 2
        await screen.hold("s")
        assert screen.view.position == 3
        await screen.press("right")
        screen.send("right", after=0.5)
        await screen.shows("5 of 8")
        await screen.press("F")  # with Caps Lock on
        await screen.shows("★ Favourite")


async def test_keys_that_land_together_or_while_she_talks_change_nothing(folder, settings):
    async with screen_of(folder, settings) as screen:
        screen.send("s", after=2)
        screen.send("d", after=0.03)
        await screen.settle()
        for name in "eds":  # typing before she has chosen a field
            await screen.press(name)
        await screen.press("escape")
        screen.send("f", after=2)
        screen.send("space", after=0.05)
        await screen.shows("LISTENING")
        for name in "sdfuqe":
            await screen.press(name)
        assert (screen.view.position, screen.view.favourite, screen.app.panel) == (1, False, None)
        await screen.shows("Tap Space to finish")
        await screen.press("escape")
        await screen.shows("Hold Space and talk")


async def test_undo_and_quit_ask_first_and_holding_the_key_is_no_answer(folder, settings):
    describe(folder / "scan1.jpg", "A boat on the river.")
    describe(folder / "scan1.jpg", "It sank.")
    async with screen_of(folder / "scan1.jpg", settings) as screen:
        await screen.shows("It sank.")
        await screen.hold("u")
        await screen.shows("Undo what you said last")
        await screen.press("escape")
        await screen.shows("It sank.")
        await screen.press("u")
        await screen.hold("enter")
        await screen.until(lambda: "sank" not in screen.view.card.story)
        await screen.shows("A boat on the river.")
        await screen.hold("q")
        assert screen.app.return_code is None
        screen.send("enter", after=2)
        await screen.until(lambda: screen.app.return_code == 0)


async def test_escape_and_the_talk_key_leave_every_panel(folder, settings):
    async with screen_of(folder, settings) as screen:
        for name in ("h", "w", "o", "i", "e", "slash", "u", "p", "y", "q"):
            for way_out in ("escape", "space"):
                screen.send(name, after=2)
                await screen.until(lambda: screen.app.panel)
                screen.send(way_out, after=2)
                await screen.until(lambda: not screen.app.panel)
                assert (screen.view.talk != "idle") == (way_out == "space"), name
            screen.sitting.move(0)  # ends the take


async def test_the_mouse_talks_even_if_it_slips_off_the_button_and_clicks_the_keys(folder, settings):
    async with screen_of(folder, settings) as screen:
        await screen.pilot.click(TalkButton, button=3)
        assert screen.view.talk == "idle"
        await screen.pilot.mouse_down(TalkButton)
        await screen.shows("LISTENING", "Let go to finish")
        await screen.pilot.mouse_up(offset=(5, 5))
        await screen.until(lambda: screen.view.talk != "held")
        await screen.pilot.click(offset=screen.place_of("→  Next"), times=2)
        await screen.shows("3 of 3")
        await screen.click("H  Help")
        await screen.shows("The keys")


@pytest.mark.parametrize(
    ("presses", "learnt"), [(["f9", "f9"], "f9"), ([RESERVED[1], "B"], "b"), (["escape"], None)]
)
async def test_learning_her_key(presses, learnt):
    app = LearnKeyApp()
    async with app.run_test() as pilot:
        await pilot.press(*presses)
        while app.return_code is None:
            await asyncio.sleep(0.05)
    assert app.return_value == learnt


async def test_no_run_of_keys_and_window_sizes_stops_the_screen(folder, settings):
    describe(folder / "scan1.jpg", "That's my husband Dennis at Tenby in 1983.")
    chance = random.Random(1)
    names = [*"uezrtfsdowihy", "slash", "tab", "backspace", "pagedown", "ctrl+z", *RESERVED[:6] * 2]
    async with screen_of(folder, settings) as screen:
        for _ in range(200):
            screen.send(chance.choice(names), after=chance.choice([0.03, 0.5, 2, 2]))
            await asyncio.sleep(chance.choice([0, 0, 0, 0.002, 0.01]))
            if chance.random() < 0.02:
                await screen.pilot.resize_terminal(chance.choice([5, 80, 200]), chance.choice([3, 24, 60]))
        await screen.pilot.resize_terminal(80, 24)
        await screen.press("escape", "h")
        await screen.shows("The keys")
