"""The page in a real browser, on a real sitting."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from foci_voice.sitting.live import Sitting
from foci_voice.viewer.server import Viewer
from tests.desk import wait_for
from tests.flow import describe, with_a_question
from tests.support import needs

pytestmark = needs("chromium")
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-quic"])


@pytest.fixture
def opened(browser, folder, settings):
    describe(folder / "scan1.jpg", "That's my husband Dennis at Tenby in 1983.")
    with Sitting.open(folder / "scan1.jpg", settings) as sitting, browser.new_page() as page:
        viewer, faults = Viewer(sitting), []
        page.on("pageerror", lambda fault: faults.append(fault))
        page.goto(viewer.start())
        expect(page.locator("#photo")).to_be_visible()
        yield page, sitting, viewer
        viewer.close()
        assert not faults


def hold(page, key):
    for _ in range(5):
        page.keyboard.down(key)


def test_it_follows_the_sitting_and_her_text_stays_text(opened):
    page, sitting, viewer = opened
    expect(page.locator("dl")).to_have_text("Who Dennis Where Tenby When 1983", use_inner_text=True)
    sitting.edit("title", "<img src=x onerror=alert(1)> Zoë")
    expect(page.locator("#described h2")).to_have_text("<img src=x onerror=alert(1)> Zoë")
    hold(page, "ArrowRight")
    expect(page.locator("h1")).to_have_text("2 of 3")
    expect(page.get_by_text("Tell me about this photo")).to_be_visible()
    page.get_by_role("button", name="Back").click()
    expect(page.locator("h1")).to_have_text("1 of 3")

    hold(page, "u")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Undo").click()
    page.keyboard.press("Enter")
    expect(page.locator("#described h2")).to_contain_text("Dennis")

    viewer.close()
    expect(page.get_by_text("This sitting has ended")).to_be_visible()
    assert "Dennis" not in page.content()


@pytest.mark.parametrize("ending", ["key up", "lost focus", "mouse up elsewhere"])
def test_talking_lasts_as_long_as_she_holds(opened, ending):
    page, sitting, _ = opened
    if ending == "mouse up elsewhere":
        page.locator("#talk").hover()
        page.mouse.down()
    else:
        page.get_by_role("button", name="Next").focus()  # Space must not press it
        hold(page, "Space")
    expect(page.locator("#talk")).to_contain_text("Listening. Let go")
    page.keyboard.press("u")
    expect(page.locator("dialog")).to_be_hidden()
    if ending == "key up":
        page.keyboard.up("Space")
    elif ending == "lost focus":
        page.evaluate("dispatchEvent(new Event('blur'))")
    else:
        page.mouse.move(50, 200)
        page.mouse.up()
    wait_for(lambda: sitting.view().talk != "held")
    assert sitting.view().position == 1


def test_zooming_fetches_the_larger_picture_and_dragging_cannot_lose_it(opened):
    page, _, _ = opened
    photo, stage = page.locator("#photo"), page.locator("#stage").bounding_box()
    photo.dblclick()
    assert photo.bounding_box()["width"] == pytest.approx(3 * stage["width"])
    assert "zoomed/" in photo.get_attribute("src")
    page.mouse.down()
    page.mouse.move(9000, 300)
    page.mouse.up()
    assert -2 * stage["width"] / 3 < photo.bounding_box()["x"] <= stage["x"] + 1
    page.keyboard.press("Escape")
    assert photo.bounding_box() == pytest.approx(stage)


@pytest.mark.parametrize("by", ["key", "click"])
def test_a_question_is_answered_by_number_key_or_click(browser, folder, settings, by):
    with Sitting.open(with_a_question(folder), settings) as sitting, browser.new_page() as page:
        viewer = Viewer(sitting)
        page.goto(viewer.start())
        expect(page.locator("#choices button")).to_have_text(["1Mary Firth", "2Mary Dyson", "0None of those"])
        page.keyboard.press("2") if by == "key" else page.get_by_role("button", name="Mary Dyson").click()
        expect(page.locator("[data-field=people]")).to_have_text("Mary Dyson")
        expect(page.locator("#question")).to_be_hidden()
        viewer.close()
