"""The screen on a real sitting, with a keyboard whose clock the test controls."""

import asyncio
import time
from contextlib import asynccontextmanager

from textual import events
from textual.widgets import OptionList

from foci_voice.sitting.live import Sitting
from foci_voice.tui.app import SittingApp
from foci_voice.tui.key_guard import ALONE
from foci_voice.tui.panel import Panel
from foci_voice.tui.terminal import Terminal

CHARACTERS = {"space": " ", "slash": "/"}
SET_OFF_BY_KEYS = (
    events.Key,
    events.Mount,
    events.Focus,
    Panel.Entered,
    Panel.Done,
    OptionList.OptionMessage,
)


class Driver:
    def __init__(self, app):
        self.pilot, self.app, self.sitting = None, app, app.sitting
        self._clock, self._waiting, self._stirrings = 0.0, [], 0
        app.after_quiet = lambda seconds, act: self._waiting.append(act)

    def note(self, message):
        self._stirrings += isinstance(message, SET_OFF_BY_KEYS)

    @property
    def view(self):
        return self.sitting.view()

    @property
    def text(self):
        """Everything on the screen."""
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    def send(self, name, after):
        self._clock += after
        if after >= ALONE:
            self.app.call_later(self._end_waits)
        event = events.Key(name, CHARACTERS.get(name, name if len(name) == 1 else None))
        event.time = self._clock
        self.app.post_message(event)

    async def _end_waits(self):
        while self._waiting:
            await self._waiting.pop(0)()

    async def settle(self):
        """The keyboard falls quiet, and all that its keys set off is done."""
        self.app.call_later(self._end_waits)
        counts = []
        while counts[-3:] != [self._stirrings] * 3:  # a message can be between two widgets for one round
            counts.append(self._stirrings)
            await self.pilot.pause(0)

    async def press(self, *names):
        """Deliberately, one at a time."""
        for name in names:
            self.send(name, after=2)
            await self.settle()

    async def hold(self, name, repeats=20):
        self.send(name, after=2)
        await self.settle()
        for repeat in range(repeats):
            self.send(name, after=0.033 if repeat else 0.5)
        await self.settle()

    def type(self, text):
        """Faster than the screen can keep up with."""
        for character in text:
            self.send("space" if character == " " else character, after=0.15)

    def place_of(self, text):
        row, line = next((row, line) for row, line in enumerate(self.text.splitlines()) if text in line)
        return line.index(text), row

    async def click(self, text):
        await self.shows(text)
        await self.pilot.click(offset=self.place_of(text))

    async def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, self.text
            self.app.call_later(self._end_waits)
            await asyncio.sleep(0.02)

    async def shows(self, *texts):
        await self.until(lambda: all(text in self.text for text in texts))


@asynccontextmanager
async def screen_of(path, settings, samples={}, open_page=str):  # noqa: B006
    with Sitting.open(path, settings, samples) as sitting:
        driver = Driver(SittingApp(sitting, open_page, Terminal()))
        async with driver.app.run_test(size=(80, 24), message_hook=driver.note) as driver.pilot:
            yield driver
