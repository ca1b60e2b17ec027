"""The faces on the page, in a real browser."""

from msgspec.structs import replace
from playwright.sync_api import expect

from foci_voice.cards.card import Question
from foci_voice.sitting.shoebox import take_request
from tests.desk import wait_for
from tests.faces.groups import BACK, area_at
from tests.support import needs
from tests.viewer.driving import LAPTOP_AT_200, check_access, click, page_of

pytestmark = needs("chromium")
NAME = "<i>Zed</i> & n"


def test_a_row_opens_the_faces_and_they_are_named_by_mouse_and_keyboard(
    browser, group, settings, one_face_missed
):
    with page_of(browser, group, settings, LAPTOP_AT_200) as (page, sitting, _):
        wait_for(lambda: sitting.view().faces)
        page.reload()  # so that the page has surely seen the photo with no rows
        expect(page.locator("#photo")).to_be_visible()
        take = sitting.box.new_take("Front row, left to right, Bill and Mary.")
        sitting.box.apply(take_request(group.name, take))
        sitting.changed()
        expect(page.locator(".face-frame.proposed")).to_have_text(["3Bill?", "4Mary?"])
        for name in (
            "Face 3: Bill?",
            "Face 4: Mary?",
            "Yes, these are right",
            "Closer",
            "You can say: “Yes”",
        ):
            expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=0.99)
        check_access(page)
        click(page, "Yes, these are right")
        expect(page.locator(".face-frame.named")).to_have_count(2)

        missed, picture = area_at(*BACK[1]), page.locator(".face-picture")
        box = picture.bounding_box()
        picture.click(position={"x": missed.x * box["width"], "y": missed.y * box["height"]})
        page.get_by_role("textbox", name="Or type the name").press_sequentially(NAME)
        check_access(page)
        page.keyboard.press("Enter")
        expect(page.locator(".face-frame.named").first).to_have_text(f"2{NAME}")
        wait_for(lambda: any(r.name == NAME and r.area.is_on(missed) for r in sitting.view().card.faces))

        page.get_by_role("button", name="Face 1: no name yet").press("Enter")
        page.get_by_role("button", name="I don’t know", exact=True).press("Enter")
        expect(page.get_by_role("button", name="Face 1: Not known")).to_be_visible()
        question = Question("Is “Bill” right?", "people")
        click(page, "Face 4: Bill")
        expect(page.get_by_text("Who is number 4?")).to_be_in_viewport()
        seen = sitting.view
        sitting.view = lambda: replace(seen(), question=question)
        click(page, "Cancel")
        expect(page.get_by_text("Who is who?")).to_be_attached()
        expect(
            page.get_by_role("button", name="1 Yes")
        ).to_be_in_viewport()  # or "Yes" would answer it unseen
        page.keyboard.press("Escape")
        expect(page.locator(".face-frame")).to_have_count(0)
