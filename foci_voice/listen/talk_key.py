"""The talk key's one state machine: hold to talk, or tap to start and tap to stop.

A terminal reports a key going down, and again for each auto-repeat, but never going up. The release
comes from pynput where that works, and is otherwise inferred from the repeats ending.
When in doubt, it keeps recording.
"""

import math
from collections.abc import Callable
from enum import Enum, auto
from typing import Literal, Protocol

State = Literal["idle", "held", "tapped"]

TAP = 0.5  # a shorter press is a tap; stiff fingers are slow
JOIN = 0.4  # a press this soon after letting go continues the same take
USUAL_DELAY = 1.1  # the first repeat nearly always comes within this
LONGEST_DELAY = 2.5  # and always within this
SLOWEST_REPEAT = 0.6
QUICK_REPEAT = 0.15  # no finger presses twice so fast, and ordinary repeats never leave such a gap


class Takes(Protocol):
    def begin(self) -> None: ...
    def show(self, state: State) -> None: ...
    def lift(self) -> None:
        """The key is up. The take may yet be resumed."""

    def resume(self) -> None: ...
    def end(self) -> None: ...


class Phase(Enum):
    IDLE = auto()
    DOWN = auto()  # pressed: a tap or a hold, it is too soon to say
    REPEATING = auto()
    BUTTON = auto()  # held by a source that reports its own release
    TAPPED = auto()
    LIFTED = auto()
    STOPPED = auto()  # lifted by a second press, which may yet turn out to be a hold
    RESTARTING = auto()  # a key soon after that press: a new tap, or the old one repeating?


SHOWN: dict[Phase, State] = {
    Phase.DOWN: "held",
    Phase.REPEATING: "held",
    Phase.BUTTON: "held",
    Phase.TAPPED: "tapped",
}


class TalkKey:
    """Not thread-safe. `tick` must be called once the clock passes `deadline`."""

    def __init__(self, takes: Takes, clock: Callable[[], float]) -> None:
        self._takes, self._clock = takes, clock
        self._phase = Phase.IDLE
        self.deadline = math.inf
        self._pressed_at = self._key_at = self._released_at = self._tapped_at = -math.inf
        self._delay = TAP  # before this keyboard's first repeat, once one has been seen
        self._keys = 0  # since the press, itself included
        self._has_repeated = self._is_joined = self._awaits_release = self._is_unreleased = False

    def key(self) -> None:
        """Our terminal saw the talk key: a press or a repeat."""
        now = self.tick()
        gap, self._key_at = now - self._key_at, now
        self._keys += 1
        if now - self._released_at < QUICK_REPEAT and self._phase is Phase.LIFTED:
            # Probably a repeat that was already on its way. If it was a new press, more will follow.
            self.deadline = max(self.deadline, now + self._delay + QUICK_REPEAT)
            return
        match self._phase:
            case Phase.IDLE:
                self._begin(Phase.DOWN)
            case Phase.DOWN | Phase.REPEATING:
                self._key_while_held(gap)
            case Phase.TAPPED if now - self._tapped_at > JOIN:  # sooner is a tremor
                self._stop()
            case Phase.LIFTED:
                self._join(Phase.DOWN)
            case Phase.STOPPED | Phase.RESTARTING if gap < QUICK_REPEAT:
                self._takes.resume()  # that was no second tap, but a hold
                self._repeat(gap)
            case Phase.STOPPED if now - self._pressed_at > JOIN:
                self._enter(Phase.RESTARTING, now + QUICK_REPEAT)

    def key_up(self) -> None:
        """The talk key came up, in whichever window."""
        now = self._released_at = self.tick()
        # A tapped take with no release so far was really held, with repeats off or brushed away.
        is_down = self._phase is Phase.TAPPED and self._is_unreleased
        if is_down or self._phase in (Phase.DOWN, Phase.REPEATING):
            self._let_go(now)
        elif self._phase in (Phase.STOPPED, Phase.RESTARTING):
            self._enter(Phase.LIFTED, max(now, self._pressed_at + JOIN))

    def lose_releases(self) -> None:
        """No more `key_up` will come, so the repeats decide from now on."""
        self._released_at, self._awaits_release = -math.inf, False
        if self._phase in (Phase.DOWN, Phase.REPEATING):
            self._hold(self._phase, USUAL_DELAY)

    def other_key(self) -> None:
        """Another key stops the repeats, though the talk key may still be down."""
        now = self.tick()
        if self._phase is Phase.RESTARTING:
            self._enter(Phase.LIFTED, now)
        elif self._phase in (Phase.DOWN, Phase.REPEATING) and not self._awaits_release:
            self._enter(Phase.TAPPED)

    def press(self) -> None:
        now = self.tick()
        match self._phase:
            case Phase.IDLE:
                self._begin(Phase.BUTTON)
            case Phase.LIFTED | Phase.STOPPED | Phase.RESTARTING:
                self._join(Phase.BUTTON)
            case Phase.TAPPED | Phase.DOWN | Phase.REPEATING if now - self._tapped_at > JOIN:
                self._is_joined = True  # a tap or a hold, its release ends the take
                self._go_down(Phase.BUTTON)

    def release(self) -> None:
        now = self.tick()
        if self._phase is Phase.BUTTON:
            self._let_go(now)

    def finish(self) -> None:
        """End any take in hand now, so that no later press joins it."""
        if self._phase is not Phase.IDLE:
            self._enter(Phase.IDLE)
            self._takes.end()

    def tick(self) -> float:
        while (now := self._clock()) >= self.deadline:
            self._time_out()
        return now

    def _time_out(self) -> None:
        due = self.deadline
        match self._phase:
            case Phase.STOPPED if self._awaits_release:  # it is still down, with repeats off
                self._takes.resume()
                self._is_joined = True
                self._enter(Phase.DOWN)
            case Phase.LIFTED | Phase.STOPPED:
                self.finish()
            case Phase.RESTARTING:
                self.finish()
                self._begin(Phase.TAPPED)
            case Phase.DOWN if not self._has_repeated:
                self._enter(Phase.TAPPED)
            case _:
                self._lift(due)

    def _key_while_held(self, gap: float) -> None:
        if gap > LONGEST_DELAY:  # the release that we awaited was lost, and this is a new press
            self.lose_releases()
            self._stop()
        elif self._keys > 2 and gap < SLOWEST_REPEAT:
            self._repeat(gap)
        elif self._phase is Phase.DOWN:
            self._delay = min(gap, USUAL_DELAY)
            self._hold(Phase.DOWN, USUAL_DELAY)

    def _begin(self, phase: Phase) -> None:
        self._takes.begin()
        self._has_repeated = self._is_joined = False
        self._go_down(phase)

    def _join(self, phase: Phase) -> None:
        self._takes.resume()
        self._is_joined = True
        self._go_down(phase)

    def _go_down(self, phase: Phase) -> None:
        self._note_press()
        self._keys = 1
        self._is_unreleased = phase is Phase.DOWN
        if phase is Phase.DOWN:
            self._hold(phase, USUAL_DELAY)
        else:
            self._enter(phase)

    def _note_press(self) -> None:
        now = self._pressed_at = self._clock()
        # Just after a release, this key may be a stale repeat or a quick tap, and no release will follow.
        self._awaits_release = USUAL_DELAY < now - self._released_at < math.inf

    def _repeat(self, gap: float) -> None:
        self._has_repeated = True
        self._hold(Phase.REPEATING, max(QUICK_REPEAT, min(2.5 * gap, USUAL_DELAY)))

    def _hold(self, phase: Phase, patience: float) -> None:
        self._enter(phase, math.inf if self._awaits_release else self._key_at + patience)

    def _let_go(self, now: float) -> None:
        self._is_unreleased = False
        if now - self._pressed_at < TAP and not (self._is_joined or self._has_repeated):
            self._tapped_at = now
            self._enter(Phase.TAPPED)
        else:
            self._lift(now)

    def _stop(self) -> None:
        """The take stays open until the key would have begun to repeat."""
        self._note_press()
        self._takes.lift()
        self._enter(Phase.STOPPED, self._pressed_at + USUAL_DELAY + QUICK_REPEAT)

    def _lift(self, when: float) -> None:
        self._takes.lift()
        self._enter(Phase.LIFTED, when + JOIN)

    def _enter(self, phase: Phase, deadline: float = math.inf) -> None:
        was, self._phase, self.deadline = self._phase, phase, deadline
        if SHOWN.get(phase) != SHOWN.get(was):
            self._takes.show(SHOWN.get(phase, "idle"))
