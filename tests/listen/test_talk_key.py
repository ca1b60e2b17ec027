"""The talk key against a pretend keyboard, which repeats and reports releases as real ones do."""

import math
from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foci_voice.listen.talk_key import JOIN, TalkKey


@dataclass
class Keyboard:
    delay: float = 0.5  # math.inf: repeats are off
    interval: float = 0.033
    pynput: bool = False
    lag: float = 0.0  # from the key to our terminal

    def press(self, down, up, brushed_at=math.inf):
        events, moment = [(down + self.lag, "key")], down + self.delay
        while moment < min(up, brushed_at):
            events.append((moment + self.lag, "key"))
            moment += self.interval
        if brushed_at < up:
            events.append((brushed_at + self.lag, "other_key"))
        return events + [(up, "key_up")] * self.pynput


class Desk:
    """Plays events to a TalkKey, and notes each take as [start, last key-up]."""

    def __init__(self, *events):
        self.now, self.takes, self.states, self.is_open, self.is_lifted = 0.0, [], [], False, False
        self.key = TalkKey(self, lambda: self.now)
        for moment, name in sorted(event for some in events for event in some):
            self.wait_until(moment)
            getattr(self.key, name)()
        self.wait_until(self.now + 60)

    def wait_until(self, moment):
        while self.key.deadline <= moment:
            self.now = max(self.now, self.key.deadline)
            self.key.tick()
        self.now = moment

    def begin(self):
        assert not self.is_open
        self.is_open, self.is_lifted = True, False
        self.takes.append([self.now, None])

    def show(self, state):
        self.states.append(state)

    def lift(self):
        assert self.is_open and not self.is_lifted
        self.is_lifted, self.takes[-1][1] = True, self.now

    def resume(self):
        assert self.is_open and self.is_lifted
        self.is_lifted, self.takes[-1][1] = False, None

    def end(self):
        assert self.is_open
        self.is_open, self.takes[-1][1] = False, self.takes[-1][1] or self.now


def about(*takes, within=0.25):
    return [pytest.approx(take, abs=within) for take in takes]


USED_BEFORE = [(0, "key_up")]  # pynput has shown that it works
REPEATING = [
    Keyboard(delay, interval, pynput, lag)
    for delay, interval in [(0.25, 0.033), (0.5, 0.033), (0.66, 0.04), (1.0, 0.09)]
    for pynput in (False, True)
    for lag in (0.0, 0.05)
]
SLOW_TO_REPEAT = [Keyboard(2.0), Keyboard(2.0, pynput=True)]
REPEATS_OFF = Keyboard(math.inf)
EXACT_WITHOUT_REPEATS = Keyboard(math.inf, pynput=True)


@pytest.mark.parametrize("keyboard", [*REPEATING, *SLOW_TO_REPEAT, EXACT_WITHOUT_REPEATS], ids=str)
def test_each_hold_is_one_take(keyboard):
    desk = Desk(keyboard.press(10, 15), keyboard.press(17, 77))
    assert desk.takes == about([10, 15], [17, 77], within=0.3)
    assert desk.states[-1] == "idle"


@pytest.mark.parametrize(
    "keyboard", [*REPEATING, *SLOW_TO_REPEAT, REPEATS_OFF, EXACT_WITHOUT_REPEATS], ids=str
)
@pytest.mark.parametrize("length", [0.03, 0.24])
def test_a_tap_starts_and_a_tap_stops(keyboard, length):
    desk = Desk(*(keyboard.press(moment, moment + length) for moment in (10, 30, 40, 42)))
    assert desk.takes == about([10, 30], [40, 42])
    assert desk.states == ["held", "tapped", "idle"] * 2


@pytest.mark.parametrize("keyboard", [*REPEATING, EXACT_WITHOUT_REPEATS], ids=str)
def test_a_hold_after_a_tap_that_she_did_not_mean_goes_on_with_that_take(keyboard):
    assert Desk(keyboard.press(10, 10.2), keyboard.press(14, 20)).takes == about([10, 20], within=0.3)


@pytest.mark.parametrize("dies_at", [5, 12, 15.5])
def test_a_hold_still_ends_when_pynput_has_died(dies_at):
    desk = Desk(USED_BEFORE, [(dies_at, "lose_releases")], Keyboard().press(10, 15), Keyboard().press(20, 25))
    assert desk.takes == about([10, 15], [20, 25], within=1.2)


def test_very_slow_repeats_are_still_one_hold():
    assert Desk(Keyboard(1.0, 0.5).press(10, 20)).takes == about([10, 20], within=1.1)


def test_with_pynput_the_take_ends_at_the_very_release():
    assert Desk(Keyboard(pynput=True).press(10, 15.01)).takes == [[10, 15.01]]


@pytest.mark.parametrize("pynput", [False, True])
def test_a_short_hold_for_one_word_is_a_take(pynput):
    assert Desk(Keyboard(pynput=pynput).press(10, 10.7)).takes == about([10, 10.7])


def test_with_neither_repeats_nor_pynput_a_hold_records_until_the_next_press():
    desk = Desk(REPEATS_OFF.press(10, 15), REPEATS_OFF.press(20, 20.1))
    assert desk.takes == about([10, 20])
    assert "tapped" in desk.states


@pytest.mark.parametrize("pynput", [False, True])
def test_a_finger_that_rests_on_the_stopping_tap_starts_nothing(pynput):
    keyboard = Keyboard(pynput=pynput)
    assert Desk(keyboard.press(10, 10.1), keyboard.press(20, 21.2)).takes == about([10, 21.2])


@pytest.mark.parametrize("pynput", [False, True])
def test_a_tap_soon_after_the_stopping_tap_starts_a_take(pynput):
    desk = Desk(*(Keyboard(pynput=pynput).press(moment, moment + 0.1) for moment in (10, 20, 20.9, 30)))
    assert desk.takes == about([10, 20], [20.9, 30])


@pytest.mark.parametrize("pynput", [False, True])
def test_a_tremor_on_either_tap_counts_as_one_tap(pynput):
    desk = Desk(*(Keyboard(pynput=pynput).press(moment, moment + 0.08) for moment in (10, 10.2, 20, 20.2)))
    assert desk.takes == about([10, 20])


@pytest.mark.parametrize("pynput", [False, True])
@pytest.mark.parametrize("slip", [0.05, 0.2, JOIN - 0.05])
def test_a_finger_that_slips_off_and_presses_again_continues_the_take(pynput, slip):
    keyboard = Keyboard(pynput=pynput)
    assert Desk(keyboard.press(10, 15), keyboard.press(15 + slip, 20)).takes == about([10, 20])


@pytest.mark.parametrize("pynput", [False, True])
def test_a_bounce_on_letting_go_does_not_leave_it_recording(pynput):
    keyboard = Keyboard(pynput=pynput)
    assert Desk(keyboard.press(10, 15), keyboard.press(15.25, 15.3)).takes == about([10, 15.5], within=1)


@pytest.mark.parametrize("earlier", [[], USED_BEFORE])
def test_brushing_another_key_does_not_end_a_hold_that_pynput_watches(earlier):
    assert Desk(earlier, Keyboard(pynput=True).press(10, 20, brushed_at=12)).takes == about([10, 20])


def test_without_pynput_a_brushed_hold_records_until_the_next_tap():
    desk = Desk(Keyboard().press(10, 20, brushed_at=12), Keyboard().press(25, 25.1))
    assert desk.takes == about([10, 25])
    assert desk.states == ["held", "tapped", "idle"]


def test_a_busy_screen_does_not_split_a_hold_that_pynput_watches():
    events = [event for event in Keyboard(pynput=True).press(10, 20) if not 12 < event[0] < 14]
    assert Desk(USED_BEFORE, events).takes == about([10, 20])


@pytest.mark.parametrize("lag", [0.1, 0.3, 0.8])
def test_repeats_that_arrive_after_the_release_do_not_leave_it_recording(lag):
    desk = Desk(USED_BEFORE, Keyboard(pynput=True, lag=lag).press(10, 20))
    assert desk.takes == about([10 + lag, 20 + lag], within=0.35)


def test_a_lost_release_is_mended_by_the_next_press():
    assert Desk(USED_BEFORE, Keyboard().press(10, 15), Keyboard().press(30, 30.1)).takes == about([10, 30])


def test_typing_in_another_window_neither_starts_nor_stops_a_take():
    typing = [(moment / 3, "key_up") for moment in range(100)]
    assert Desk(typing).takes == []
    keyboard = Keyboard(pynput=True)
    typing = [(12 + moment / 3, "key_up") for moment in range(20)]
    assert Desk(keyboard.press(10, 10.1), typing, keyboard.press(30, 30.1)).takes == about([10, 30])


def test_the_mouse_button_holds_or_taps():
    hold = [(10, "press"), (15, "release")]
    taps = [(20, "press"), (20.1, "release"), (30, "press"), (31, "release")]
    assert Desk(hold, taps).takes == [[10, 15], [20, 31]]


def test_a_take_started_by_the_mouse_can_be_stopped_by_the_key():
    assert Desk([(10, "press"), (10.1, "release"), (20, "key")]).takes == [[10, 20]]


def test_after_moving_on_a_press_is_a_new_take():
    desk = Desk([(10, "press"), (15, "release"), (15.1, "finish"), (15.2, "press"), (18, "release")])
    assert desk.takes == [[10, 15], [15.2, 18]]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    st.lists(
        st.tuples(
            st.sampled_from([0, 0.03, 0.1, 0.2, 0.45, 0.7, 1.2, 3]),
            st.sampled_from(["key", "key", "key", "key_up", "other_key", "press", "release", "finish"]),
        ),
        max_size=30,
    )
)
def test_whatever_happens_takes_nest_properly_and_the_screen_tells_the_truth(steps):
    desk = Desk()
    for wait, name in steps:
        desk.wait_until(desk.now + wait)
        getattr(desk.key, name)()
        assert (desk.states[-1:] not in ([], ["idle"])) == (desk.is_open and not desk.is_lifted)
