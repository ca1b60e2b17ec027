"""A new collection, from its first photo to its book, with only the page and her voice."""

from playwright.sync_api import expect
from pypdf import PdfReader

from foci_voice.cards.faces import Area
from tests.desk import SPEECH
from tests.faces.groups import FRONT, area_at, draw_group, regions_in
from tests.support import needs
from tests.viewer.driving import check_access, click, page_of

pytestmark = needs("chromium", "exiftool")


def say(page, mouth, name):
    page.keyboard.down("Space")
    expect(page.locator("#talk")).to_contain_text("Let go to finish")
    mouth.say(SPEECH / f"{name}.wav")
    page.keyboard.up("Space")
    expect(page.locator("#talk")).not_to_contain_text("Let go")
    page.keyboard.press("Escape")  # so quick a hold may have been a tap
    expect(page.locator("#talk")).to_contain_text("You can say", timeout=120_000)
    expect(page.locator("#number")).to_contain_text("No.")
    expect(page.locator("#draft")).to_be_hidden()


def test_from_the_first_photo_to_the_book(browser, folder, settings, mouth):
    draw_group().save(folder / "scan2.jpg")
    with page_of(browser, folder, settings) as (page, sitting, _):
        check_access(page)
        say(page, mouth, "name")  # Lyndsey, whom nobody could spell by ear
        expect(page.locator("[data-field=people]")).to_contain_text("Who L")
        page.locator("[data-field=people]").click()
        page.get_by_role("textbox").fill("Lyndsey")
        click(page, "Save")
        expect(page.locator("#story")).to_contain_text("Lyndsey")

        click(page, "Next")
        expect(page.locator("#position")).to_have_text("2 of 3")
        say(page, mouth, "holiday")
        click(page, "Who is who")
        expect(page.locator(".face-frame")).to_have_count(5)
        page.locator(".face-frame").nth(3).click()
        page.locator(".face-names").get_by_role("button", name="Dennis").click()
        expect(page.get_by_role("button", name="Face 4: Dennis")).to_be_visible()
        check_access(page)

        click(page, "Find")
        page.keyboard.type("Lyndsey\n")
        expect(page.locator("#position")).to_have_text("1 of 1")
        click(page, "Show all")
        expect(page.locator("#position")).to_have_text("1 of 3")

        click(page, "Proof-read")
        click(page, "People")
        page.get_by_label("Name of Lyndsey").fill("Lyndsey Pugh")
        page.keyboard.press("Enter")
        expect(page.locator("#message")).to_contain_text("Lyndsey Pugh")
        page.get_by_role("link", name="Back to talking").click()
        expect(page.locator("[data-field=people]")).to_have_text("Who Lyndsey Pugh")

        click(page, "Print")
        expect(page.locator("#panel canvas")).to_have_count(4)
        expect(page.get_by_role("button", name="Catalogue (Enter)")).to_be_focused()
        click(page, "Album")
        expect(page.locator("#notice")).to_contain_text("ready to print")
        click(page, "Print")
        expect(page.get_by_role("button", name="Album (Enter)")).to_be_focused()
        page.keyboard.press("Escape")
        click(page, "Finish")
        click(page, "Yes")
        expect(page.get_by_text("This sitting has ended")).to_be_visible()
        assert sitting.view().is_finished

    book = " ".join(leaf.extract_text() for leaf in PdfReader(folder / "Foci/Catalogue.pdf").pages)
    assert "Lyndsey Pugh" in book
    assert "Dennis" in book
    [region] = regions_in(folder / "scan2.jpg")[0]["RegionList"]
    assert region["Name"] == "Dennis"
    assert Area(*(region["Area"][measure] for measure in "XYWH")).is_on(area_at(*FRONT[0]))
