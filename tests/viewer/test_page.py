"""The page in a real browser, on a real sitting."""

import pytest
from playwright.sync_api import expect

from foci_voice.sitting.key_card import KEYS
from tests.desk import wait_for
from tests.flow import describe, run, with_a_question
from tests.support import needs
from tests.viewer.driving import LAPTOP_AT_200, check_access, click, page_of

pytestmark = needs("chromium")


@pytest.fixture
def opened(browser, folder, settings):
    describe(folder / "scan1.jpg", "That's my husband Dennis at Tenby in 1983. It rained all week.")
    with page_of(browser, folder / "scan1.jpg", settings) as opened:
        yield opened


def hold(page, key):
    for _ in range(5):
        page.keyboard.down(key)


def foot_of(part):
    box = part.bounding_box()
    return box["y"] + box["height"]


def test_it_follows_the_sitting_and_her_text_stays_text(opened):
    page, sitting, viewer = opened
    expect(page.locator("#facts button")).to_have_text(["Who Dennis", "Where Tenby", "When 1983"])
    sitting.edit("title", "<img src=x onerror=alert(1)> Zoë")
    sitting.tell("Its own address", is_for_page=False)
    expect(page.locator("#title")).to_have_text("<img src=x onerror=alert(1)> Zoë")
    assert "own address" not in page.content()
    hold(page, "ArrowRight")
    expect(page.locator("#position")).to_have_text("2 of 3")
    expect(page.get_by_text("Tell me about this photo")).to_be_visible()
    click(page, "Next")
    expect(page.locator("#position")).to_have_text("3 of 3")
    page.locator("#back").dblclick()  # two quick clicks are two photos
    expect(page.locator("#title")).to_contain_text("Zoë")

    hold(page, "u")
    page.keyboard.press("Escape")
    click(page, "Undo")
    page.keyboard.press("Enter")
    expect(page.locator("#title")).to_contain_text("Dennis")

    viewer.close()
    expect(page.get_by_text("This sitting has ended")).to_be_visible()
    assert "Dennis" not in page.content()


def test_talking_lasts_as_long_as_she_holds(opened):
    page, sitting, _ = opened
    page.locator("#talk").click(button="right")
    click(page, "Help")  # it would do nothing during a take
    expect(page.get_by_role("dialog")).to_be_visible()
    for ending in ("key up", "lost focus", "mouse up elsewhere"):
        if ending == "mouse up elsewhere":
            page.locator("#talk").hover()
            page.mouse.down()
        else:
            page.locator("#next").focus()  # Space must not press it
            hold(page, "Space")
        expect(page.locator("#talk")).to_contain_text("Let go to finish")
        page.keyboard.press("u")
        expect(page.get_by_role("dialog")).to_be_hidden()
        if ending == "key up":
            page.keyboard.up("Space")
        elif ending == "lost focus":
            page.evaluate("dispatchEvent(new Event('blur'))")
        else:
            page.mouse.move(300, 200)
            page.mouse.up()
        wait_for(lambda: sitting.view().talk != "held")
        sitting.end_take()
        expect(page.locator("#talk")).to_contain_text("Hold Space")
        page.keyboard.up("Space")
    assert sitting.view().position == 1


def test_her_own_key_talks_and_no_take_outlives_escape_or_the_page(browser, folder, settings, mouth):
    settings.talk_key, mouth.is_plugged_in = "f9", False
    with page_of(browser, folder, settings) as (page, sitting, _):
        talk = page.locator("#talk")
        click(page, "Next")
        expect(page.locator("#position")).to_have_text("2 of 3")
        expect(talk).to_contain_text("can't find a microphone")
        page.keyboard.down("F9")
        expect(talk).to_contain_text("CANNOT HEAR YOU")
        check_access(page)
        mouth.is_plugged_in = True
        expect(talk).to_contain_text("LISTENING")
        page.reload()
        expect(talk).to_contain_text("Hold F9 and talk")

        sitting.key()
        sitting.other_key()  # as if tapped
        expect(talk).to_contain_text("Tap F9 to finish")
        page.keyboard.press("Escape")
        expect(talk).to_contain_text("Hold F9 and talk")

        page.route("**/events*", lambda route: route.abort())
        page.reload()
        expect(page.get_by_text("is not answering")).to_be_visible()
        page.unroute("**/events*")
        expect(talk).to_be_visible()


def test_zooming_fetches_the_larger_picture_and_dragging_cannot_lose_it(opened):
    page, _, _ = opened
    photo, stage = page.locator("#photo"), page.locator("#stage").bounding_box()
    photo.dblclick()
    assert photo.bounding_box()["width"] == pytest.approx(3 * stage["width"], abs=1)
    assert "zoomed/" in photo.get_attribute("src")
    page.mouse.down()
    page.mouse.move(stage["x"] + stage["width"] - 5, 300)
    page.mouse.move(9000, 300)
    page.mouse.up()
    assert page.locator("#layer").bounding_box()["x"] == pytest.approx(stage["x"], abs=1)
    page.keyboard.press("Escape")
    assert photo.bounding_box() == pytest.approx(stage, abs=0.1)


def test_a_question_is_answered_by_number_key_or_click(browser, folder, settings):
    with page_of(browser, with_a_question(folder), settings) as (page, sitting, _):
        choices = page.locator("#choices button")
        expect(choices).to_have_text(["1 Mary Firth", "2 Mary Dyson", "0 None of those"])
        place = choices.first.bounding_box()
        sitting.tell("A notice comes, and moves no choice.")
        expect(page.locator("#notice")).to_be_visible()
        assert choices.first.bounding_box() == place
        page.keyboard.press("2")
        expect(page.locator("[data-field=people]")).to_have_text("Who Mary Dyson")
        expect(page.locator("#question")).to_be_hidden()
        sitting.undo()
        click(page, "1 Mary Firth")
        expect(page.locator("[data-field=people]")).to_have_text("Who Mary Firth")


def test_a_click_mends_a_fact_or_hears_a_sentence_or_makes_it_private(opened, monkeypatch):
    page, sitting, _ = opened
    box, spoken = page.get_by_role("textbox"), []
    click(page, "When 1983")
    box.fill("when ever")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("can't read")
    page.keyboard.press("Escape")
    click(page, "When 1983")
    expect(box).to_have_value("when ever")
    box.fill("1984")
    click(page, "Save")
    expect(page.locator("[data-field=date]")).to_have_text("When 1984")

    monkeypatch.setattr(sitting._listener, "say", lambda text: not spoken.append(text))
    page.get_by_text("It rained all week.").click()
    click(page, "Hear it")
    assert wait_for(lambda: spoken) == ["It rained all week."]
    click(page, "Make it private")
    expect(page.locator("#story")).not_to_contain_text("rained")
    click(page, "Bring some back")
    click(page, "Yes")
    expect(page.locator("#story")).to_contain_text("rained")

    click(page, "Where Tenby")
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.keyboard.type(" Quay")
    expect(box).to_have_value("Tenby Quay")
    page.keyboard.down("Space")  # held, it talks
    page.clock.run_for(1100)
    expect(page.locator("#talk")).to_contain_text("Let go to finish")


def test_a_long_story_at_200_percent_by_keyboard_alone(browser, folder, settings):
    photo = with_a_question(folder)
    run("edit", photo, "story", "It rained all that week, and we stayed in. " * 45 + "The end.")
    with page_of(browser, photo, settings, LAPTOP_AT_200) as (page, sitting, _):
        for part in ("#talk", "#next", "#menu", "#photo", "#choices button >> nth=1"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        check_access(page)
        card, end = page.locator("#reading"), page.get_by_text("The end.")
        wait_for(lambda: page.keyboard.press("ArrowDown") or foot_of(end) <= foot_of(card))

        panels = {"h": KEYS[-1].does, "o": "1960s", "w": "rule:", "e": "Keywords", "/": "Say or type"}
        for key, text in (panels | {"c": "The end.", "u": "Undo the correction"}).items():
            page.keyboard.press(key)
            expect(page.get_by_role("dialog")).to_contain_text(text)
            expect(page.get_by_role("button", name="(Esc)")).to_be_in_viewport(ratio=0.99)
            if key in "ho/":
                check_access(page)
            page.keyboard.press("Escape")
        for key in ("e", "Tab", "Tab", "Enter", "Control+a", *"Filey", "Enter"):
            page.keyboard.press(key)
        wait_for(lambda: sitting.view().card.place == "Filey")
