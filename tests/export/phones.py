"""Chromium and Firefox at the size of a phone, behind the same few actions."""

import json
import re
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count

from playwright.sync_api import Error as PlaywrightError
from websockets.sync.client import connect

SCREEN = {"width": 320, "height": 640}
PATIENCE = 60  # seconds
MIDDLE_OF = """(() => {
  const found = [...document.querySelectorAll("a, button, label")].find(
    (one) => one.getClientRects().length && one.textContent.includes(%s));
  const marker = found?.querySelector(".marker") ?? found;
  if (!marker || !document.documentElement.classList.contains("scripts-run")) return null;
  marker.scrollIntoView({block: "nearest"});
  const box = marker.getClientRects()[0];
  return [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
})()"""
SEES = """JSON.stringify([...document.querySelectorAll(%s)]
  .filter((one) => one.getClientRects().length).map((one) => one.textContent)) === JSON.stringify(%s)
  && document.documentElement.classList.contains("scripts-run")
  && document.documentElement.scrollWidth <= %d"""


class ScriptError(Exception):
    pass


class Phone:
    def until(self, script):
        """Its first value that is true. A page may be on its way out when it is asked."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            with suppress(ScriptError, PlaywrightError):
                if value := self.ask(script):
                    return value
            time.sleep(0.05)
        raise AssertionError(f"Never true at {self.ask('location.href')}: {script}")

    def sees(self, selector, texts):
        self.until(SEES % (json.dumps(selector), json.dumps(texts), SCREEN["width"]))

    def tap(self, words, heading=None):
        self.click(*self.until(MIDDLE_OF % json.dumps(words)))
        if heading:
            self.sees("h1", [heading])


class Chromium(Phone):
    def __init__(self, page):
        self.ask, self.click, self.type = page.evaluate, page.mouse.click, page.keyboard.type
        self.open = partial(page.goto, wait_until="commit")  # it may pass her on before it has loaded


class Firefox(Phone):
    """By WebDriver BiDi, since Playwright drives only a Firefox of its own."""

    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]
        self.send("browsingContext.setViewport", context=self.context, viewport=SCREEN)

    def send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        reply = json.loads(self._socket.recv(PATIENCE))
        if reply["type"] == "error" or reply["result"].get("type") == "exception":
            raise ScriptError(reply)
        return reply["result"]

    def open(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def ask(self, script):
        asked = {"expression": f"JSON.stringify(({script}) ?? null)", "target": {"context": self.context}}
        return json.loads(self.send("script.evaluate", awaitPromise=False, **asked)["result"]["value"])

    def _act(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])

    def click(self, x, y):
        presses = ({"type": step, "button": 0} for step in ("pointerDown", "pointerUp"))
        self._act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *presses])

    def type(self, text):
        self._act("key", [{"type": step, "value": key} for key in text for step in ("keyDown", "keyUp")])


@contextmanager
def firefox(profile):
    profile.mkdir()
    command = [
        shutil.which("firefox-esr"),
        "--headless",
        "--profile",
        profile,
        "--remote-debugging-port",
        "0",
    ]
    with (
        (log := profile / "log").open("w") as said,
        subprocess.Popen(command, stdout=said, stderr=said) as process,
    ):
        try:
            while not (listening := re.search(r"BiDi listening on (ws://\S+)\n", log.read_text())):
                assert process.poll() is None, log.read_text()
                time.sleep(0.05)
            with connect(
                f"{listening[1]}/session", proxy=None, max_size=None, open_timeout=PATIENCE
            ) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
