"""What the screen shows at 80x24, and its panels."""

from foci_voice.cards.card import Card, Question
from foci_voice.sitting.key_card import KEYS
from foci_voice.sitting.printing import last_layout
from foci_voice.sitting.view import View
from tests.desk import SPEECH
from tests.flow import card_of, describe, notice, run, with_a_question
from tests.tui.driving import screen_of

TENBY = "That's my husband Dennis at Tenby in 1983."


async def test_the_card_the_keys_and_all_of_the_help_fit(folder, settings):
    describe(folder / "scan1.jpg", TENBY)
    run("edit", folder / "scan1.jpg", "story", TENBY + " It rained all week." * 40 + " The end.")
    async with screen_of(folder / "scan1.jpg", settings) as screen:
        await screen.shows("1 of 3", "Who    Dennis", "Where  Tenby", "When   1983", "▀" * 40, "Q  Quit")
        assert "end." not in screen.text
        await screen.press(*["down"] * 12)  # enough, whatever room a notice takes
        await screen.shows("end.")
        await screen.press("question_mark")
        await screen.shows(*(key.does for key in KEYS))
        await screen.press("w")
        await screen.shows("Why the card says that", "rule:")


async def test_a_draft_a_question_and_her_latest_words_are_shown(folder, settings):
    async with screen_of(folder, settings) as screen:
        draft = Card("scan1.jpg", 1, people=["Mary", "李小龍"], settled=False, doubtful=["Mary"])
        words, question = "and then " * 500 + "we went home", Question("Is “Mary” right?", "people")
        screen.sitting.view = lambda: View(
            "scan1.jpg", card=draft, question=question, talk="held", words=words
        )
        screen.sitting.tell("The view has changed.")
        await screen.shows(
            "Draft", "Mary (?); 李小龍", "Is “Mary” right?", "1   Y e s", "LISTENING", "went home"
        )


async def test_her_text_is_never_markup_or_an_escape_sequence(folder, settings):
    (folder / "scan1.jpg").rename(folder / "[b]a[red].jpg")
    async with screen_of(folder / "[b]a[red].jpg", settings) as screen:
        screen.sitting.edit("title", "[/] [@click=app.quit]x[/]")
        screen.sitting.edit("story", "wiped\x1b[2J\x9b\x07\u202e end")
        await screen.shows("[b]a[red].jpg", "[/] [@click=app.quit]x[/]", "wiped")
        assert not set(screen.text) & set("\x1b\x9b\x07\u202e")
        await screen.press("e", *["down"] * 5, "enter")
        await screen.shows("wiped")
        assert not set(screen.text) & set("\x1b\x9b\x07\u202e")


async def test_a_correction_is_typed_whole_and_goes_to_the_photo_it_was_opened_on(folder, settings):
    async with screen_of(folder, settings) as screen:
        await screen.press("e", "down", "enter")
        screen.sitting.move(1)
        screen.type("Queen's Quay Swanagex")
        screen.send("backspace", after=0.1)
        screen.send("enter", after=0.1)
        await screen.until(lambda: not screen.app.panel)
        assert (screen.view.talk, screen.view.working) == ("idle", 0)
    assert card_of(folder / "scan1.jpg")["place"] == "Queen's Quay Swanage"
    assert not (folder / "scan2.jpg.foci.json").exists()


async def test_typing_survives_a_refusal_escape_and_holding_the_talk_key(folder, settings):
    async with screen_of(folder, settings) as screen:
        await screen.press("e", "down", "down", "enter")
        screen.type("whenever")
        await screen.press("enter")
        await screen.shows("can't read", "│whenever")
        await screen.press("escape", "e", "down", "down", "enter")
        await screen.shows("│whenever", "not saved")
        await screen.hold("space", repeats=5)
        screen.type("so")
        await screen.shows("│whenever so")
        await screen.hold("space", repeats=30)
        await screen.until(lambda: not screen.app.panel)
        screen.sitting.move(0)  # ends the take
        await screen.press("e", "down", "down", "enter")
        await screen.shows("│whenever so")


async def test_searching_by_typing_and_from_the_overview(folder, settings):
    describe(folder / "scan3.jpg", TENBY)
    async with screen_of(folder, settings) as screen:
        await screen.hold("slash")
        screen.type("Dennis Tenby")
        await screen.press("enter")
        await screen.shows("1 of 1", "“Dennis Tenby”", "scan3.jpg", "Hold Space and talk")
        await screen.press("escape")
        await screen.shows("3 of 3")
        await screen.press("o")
        await screen.shows("not described yet", "1 of 3", "1980s")
        await screen.press("enter")
        await screen.shows("1 of 2", "“not described yet”")


async def test_a_sample_becomes_a_card_and_a_dedication_is_asked_for(folder, settings):
    async with screen_of(folder, settings, {"scan1.jpg": SPEECH / "holiday.wav"}) as screen:
        await screen.shows("sample recording", "Tell me about this photo")
        await screen.press("enter")
        await screen.shows("No. 1", "1 described")
        await screen.press("y", "enter")
        await screen.shows("say your dedication")
        await screen.press("escape")
        await screen.shows("Hold Space and talk")


async def test_a_bad_picture_and_an_empty_folder_are_explained(tmp_path, folder, settings):
    (folder / "scan1.jpg").write_bytes(b"")
    async with screen_of(folder, settings) as screen:
        await screen.shows("scan1.jpg is empty")
    (empty := tmp_path / "empty").mkdir()
    run("init", empty)
    async with screen_of(empty, settings) as screen:
        await screen.shows("no photos here yet")
        for name in ("e", "w", "o", "right", "l", "escape"):
            await screen.press(name)
        assert screen.app.return_code is None


async def test_a_question_is_answered_by_number_key_or_click(folder, settings):
    async with screen_of(with_a_question(folder), settings) as screen:
        await screen.shows("Who is “", "  1   M a r y")
        await screen.press("3", "1")
        await screen.until(lambda: screen.view.card.people == ["Mary Firth"])
        screen.sitting.undo()
        await screen.shows("Who is “", "D y s o n")
        await screen.settle()
        place = screen.place_of("D y s o n")
        screen.sitting.tell("A notice comes.\nIt moves no choice.")
        await screen.shows("moves no choice")
        assert screen.place_of("D y s o n") == place
        await screen.click("D y s o n")
        await screen.until(lambda: screen.view.card.people == ["Mary Dyson"])
        await screen.until(lambda: "Who is “" not in screen.text)


async def test_a_typing_box_that_has_just_closed_can_still_be_drawn(folder, settings):
    describe(folder / "scan1.jpg", "That's Mary at Whitby in 1968.")
    async with screen_of(folder / "scan1.jpg", settings) as screen:
        await screen.click("When ")
        await screen.shows("│1968")
        box = screen.app.query_one("TextArea")
        region = box.size.region
        await screen.press("escape", "escape")
        await screen.until(lambda: not box.is_attached)
        assert not "".join(strip.text for strip in box.render_lines(region)).strip()


async def test_undo_and_redo_say_first_what_they_will_do(folder, settings):
    for text in ("A boat.", "He went to prison.", "Scratch that."):
        describe(folder / "scan1.jpg", text)
    async with screen_of(folder / "scan1.jpg", settings) as screen:
        await screen.shows("A boat.")
        await screen.press("u")
        await screen.shows("Put back the words")
        await screen.press("enter")
        await screen.shows("prison")
        await screen.press("g")
        await screen.shows("Redo taking")
        await screen.press("enter")
        await screen.until(lambda: "prison" not in screen.text)


async def test_a_click_mends_a_fact_or_makes_a_sentence_private(folder, settings):
    describe(folder / "scan1.jpg", "That's Mary at Whitby in 1968. It rained all week.")
    async with screen_of(folder / "scan1.jpg", settings) as screen:
        await screen.shows("You can say")
        await screen.click("When ")
        await screen.shows("│1968", "Type it, or hold Space")
        screen.send("backspace", after=2)
        await screen.shows("│196 ")
        screen.type("9")
        screen.send("enter", after=2)
        await screen.shows("When   1969")
        await screen.click("rained")
        await screen.click("Make it private")
        await screen.until(lambda: "rained" not in screen.view.card.story)
        await screen.press("c")
        await screen.shows("Which sentence?")
        await screen.press("enter")
        await screen.shows("Hear it", "“That's Mary")


async def test_a_missing_microphone_stays_on_the_talk_button(folder, settings, mouth):
    mouth.is_plugged_in = False
    async with screen_of(folder, settings) as screen:
        await screen.shows("can't find a microphone")
        await screen.press("right", "space")
        await screen.shows("2 of 3", "CANNOT HEAR YOU", "can't find a microphone")
        mouth.is_plugged_in = True
        await screen.shows("LISTENING")


async def test_p_offers_the_layouts_warns_of_open_points_and_remembers_the_choice(folder, settings):
    with_a_question(folder)
    async with screen_of(folder, settings) as screen:
        await screen.press("p")
        await screen.shows("Which kind of book?", "Keepsake", "───── ─────", "Proof-reading has")
        await screen.press("down", "down")
        await screen.shows("━" * 16)
        await screen.press("down", "enter")
        await screen.until(lambda: "Its cover is Keepsake-cover.pdf" in notice(screen.sitting))
    assert (folder / "Foci/Keepsake-cover.pdf").exists()
    assert last_layout(folder) == "keepsake"
