"""The page of a real sitting, in a real browser."""

import re
import shutil
from contextlib import closing, contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from foci_voice.sitting.live import Sitting
from foci_voice.viewer.server import Viewer

LAPTOP = {"width": 1366, "height": 650}  # what a browser leaves of 1366 by 768
LAPTOP_AT_200 = {"width": 683, "height": 325}
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-quic"])


@contextmanager
def page_of(browser, path, settings, size=LAPTOP):
    with (
        Sitting.open(path, settings) as sitting,
        closing(Viewer(sitting)) as viewer,
        browser.new_page(viewport=size) as page,
    ):
        faults = []
        page.on("pageerror", lambda fault: faults.append(fault))
        page.goto(viewer.start())
        expect(page.locator("#photo")).to_be_visible()
        yield page, sitting, viewer
        assert not faults, faults


def click(page, name):
    """By how its name begins, since the talk button's hints name other buttons."""
    page.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first.click()


def check_access(page):
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()
