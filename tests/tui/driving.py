"""The screen on a real sitting, with a keyboard whose clock the test controls."""

import asyncio
import time
from contextlib import asynccontextmanager

from textual import events

from foci_voice.sitting.live import Sitting
from foci_voice.tui.app import SittingApp
from foci_voice.tui.key_guard import ALONE
from foci_voice.tui.terminal import Terminal

CHARACTERS = {"space": " ", "slash": "/"}


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app, self.sitting = pilot, pilot.app, pilot.app.sitting
        self._clock = 0.0

    @property
    def view(self):
        return self.sitting.view()

    @property
    def text(self):
        """Everything on the screen."""
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    def send(self, name, after):
        self._clock += after
        event = events.Key(name, CHARACTERS.get(name, name if len(name) == 1 else None))
        event.time = self._clock
        self.app.post_message(event)

    async def settle(self):
        await self.pilot.pause()
        await self.pilot.pause(ALONE + 0.03)

    async def press(self, *names):
        """Deliberately, one at a time."""
        for name in names:
            self.send(name, after=2)
            await self.pilot.pause()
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
            await asyncio.sleep(0.02)

    async def shows(self, *texts):
        await self.until(lambda: all(text in self.text for text in texts))


@asynccontextmanager
async def screen_of(path, settings, samples={}, open_page=str):  # noqa: B006
    with Sitting.open(path, settings, samples) as sitting:
        async with SittingApp(sitting, open_page, Terminal()).run_test(size=(80, 24)) as pilot:
            yield Driver(pilot)
