"""The page in a real browser, in the room that 200% zoom leaves on a 1366 by 768 screen."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from foci_voice.loopback import Loopback
from tests.support import needs
from tests.viewer.driving import LAPTOP_AT_200, check_access

pytestmark = needs("chromium")


@pytest.fixture
def page(browser, proofs):
    with (
        closing(Loopback(proofs.routes.answer)) as server,
        browser.new_page(viewport=LAPTOP_AT_200) as page,
    ):
        faults = []
        page.on("pageerror", lambda fault: faults.append(fault))
        page.goto(f"{server.start()}review/")
        yield page
        assert not faults


def arrive(page, heading):
    expect(page.locator("main h2")).to_contain_text(heading)


def check(page):
    check_access(page)
    assert page.evaluate(
        "[...document.querySelectorAll('body, main, .panel')].every(e => e.scrollWidth <= e.clientWidth)"
    )


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def open_tab(page, name):
    page.get_by_role("navigation").get_by_role("button", name=name).press("Enter")


def test_an_hour_by_keyboard_alone(page, proofs):
    expect(page.locator("main mark")).to_have_text("Zorvanth")
    check(page)
    with page.expect_response("**/sound?*"):
        press(page, "p")
    press(page, "t")
    page.keyboard.type("Aislaby\n")
    arrive(page, "No question is open")
    press(page, "ArrowRight")
    arrive(page, "the same person?")
    press(page, "1")
    arrive(page, "listed twice")
    press(page, "u")
    arrive(page, "the same person?")

    open_tab(page, "Places")
    page.get_by_role("button", name="Pin… Newport").press("Enter")
    expect(page.get_by_label("Pin to")).to_be_focused()
    page.get_by_label("Pin to").fill("Newport, Isle of Wight")
    expect(page.locator(".results button")).to_have_count(1)
    check(page)
    press(page, "Tab", "Enter")
    expect(page.get_by_text("Pinned to Newport, Isle of Wight")).to_be_visible()
    expect(page.get_by_label("Name of Newport")).to_be_focused()

    open_tab(page, "Private")
    arrive(page, "mean this to be private?")
    press(page, "1")
    arrive(page, "want this printed?")
    check(page)
    page.get_by_role("checkbox", name="We went home.").press("Space")
    press(page, "2")
    arrive(page, "Nothing is held back")

    open_tab(page, "Photos")
    page.get_by_label("Choose scan7.jpg").press("Shift+ArrowRight")
    expect(page.get_by_text("2 photos chosen")).to_be_visible()
    check(page)
    press(page, "t")
    page.keyboard.type("1975\n")
    expect(page.get_by_label("Choose Card 8")).to_be_focused()
    press(page, "Enter")
    arrive(page, "Card 8")
    check(page)
    page.get_by_label("Title").fill("<img src=x onerror=alert(1)>")
    press(page, "PageUp")
    arrive(page, "Card 7")
    press(page, "Escape")
    expect(page.get_by_label("Choose Card 7")).to_be_focused()
    assert (proofs.card(2).place, proofs.card(7).date.text) == ("Aislaby", "1975")
    assert (proofs.card(8).title, proofs.card(6).story) == (
        "<img src=x onerror=alert(1)>",
        "It rained all week.",
    )


def test_by_mouse_a_double_click_answers_once_and_a_refused_date_is_kept_to_mend(page, proofs):
    open_tab(page, "Private")
    page.get_by_role("button", name="Leave it out").dblclick()
    arrive(page, "want this printed?")

    open_tab(page, "People")
    page.get_by_label("Name of Kathryn Bell").fill("<b>Kate</b> Bell")
    page.get_by_role("button", name="2 photos Dennis").click()
    arrive(page, "2 photos with Dennis Marsh")
    page.get_by_role("button", name="Show all").click()
    expect(page.get_by_role("button", name="Card 6")).to_contain_text("<b>Kate</b> Bell")
    page.locator(".tiles .frame").nth(1).click()
    page.locator(".tiles .frame").nth(3).click(modifiers=["Shift"])
    page.get_by_role("textbox", name="Date").fill("whenever")
    page.get_by_role("button", name="Set").click()
    expect(page.locator("#message")).to_contain_text("I can't read “whenever” as a date")
    expect(page.get_by_role("textbox", name="Date")).to_have_value("whenever")
    page.get_by_role("button", name="Leave out of the book").click()
    expect(page.locator(".badge")).to_have_count(3)
    assert proofs.get("count", queue="private") == "1"
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".badge")).to_have_count(0)
