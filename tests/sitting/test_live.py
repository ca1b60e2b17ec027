"""A sitting, driven as the screens drive it."""

import signal
import sys

import pytest
from PIL import Image
from pypdf import PdfReader

from foci_voice import log
from foci_voice.errors import FociError
from foci_voice.sitting.live import Sitting
from tests.desk import wait_for
from tests.flow import card_of, describe, holders_of, notice, privately, speak
from tests.support import make_scan, needs
from tests.tui.pseudo_terminal import PseudoTerminal


def test_it_opens_at_the_first_photo_still_to_do_from_where_she_stopped(tmp_path, folder, settings):
    make_scan(folder / "scan10.jpg")
    describe(folder / "scan1.jpg", "A boat.")
    with Sitting.open(folder, settings) as sitting:
        view = sitting.view()
        assert (view.file, view.position, view.total, view.described) == ("scan2.jpg", 2, 4, 1)
        sitting.move(2)
    with Sitting.open(folder, settings) as sitting:
        assert sitting.view().file == "scan10.jpg"
        sitting.skip()
    with Sitting.open(folder, settings) as sitting:
        assert sitting.view().file == "scan2.jpg"


def test_a_new_scan_appears_in_its_place_once_it_is_completely_written(tmp_path, folder, settings):
    whole = make_scan(tmp_path / "new.jpg", (900, 600)).read_bytes()
    with Sitting.open(folder / "scan3.jpg", settings) as sitting:
        (folder / "scan0.jpg").write_bytes(whole[: len(whole) // 2])
        make_scan(folder / "later" / "scan4.jpg")
        wait_for(lambda: sitting.view().total > 3)
        assert (sitting.view().position, sitting.view().total) == (3, 4)
        (folder / "scan0.jpg").write_bytes(whole)
        wait_for(lambda: sitting.view().total == 5)
        assert (sitting.view().file, sitting.view().position) == ("scan3.jpg", 4)


def test_she_keeps_her_place_when_the_photo_in_view_is_renamed(folder, settings):
    describe(folder / "scan1.jpg", "A boat.")
    with Sitting.open(folder / "scan1.jpg", settings) as sitting:
        (folder / "scan1.jpg").rename(folder / "the boat.jpg")
        wait_for(lambda: sitting.view().file == "the boat.jpg" and sitting.view().card)
        assert sitting.view().card.story == "A boat."


def test_corrections_stay_with_their_photos_when_the_box_is_renumbered(folder, settings):
    describe(folder / "scan2.jpg", "A boat.")
    describe(folder / "scan3.jpg", "A dog in the long grass.")
    with Sitting.open(folder / "scan2.jpg", settings) as sitting:
        (folder / "scan3.jpg").rename(folder / "scan4.jpg")
        (folder / "scan2.jpg").rename(folder / "scan3.jpg")
        wait_for(lambda: sitting.view().file == "scan3.jpg")
        sitting.edit("place", "Staithes", "scan2.jpg")  # from a panel opened before
        sitting.edit("date", "1950")
        make_scan(folder / "scan5.jpg")
        wait_for(lambda: sitting.view().total == 4)
        assert sitting.view().file == "scan3.jpg"
    card = card_of(folder / "scan3.jpg")
    assert (card["story"], card["place"], card["date"]["edtf"]) == ("A boat.", "Staithes", "1950")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_closing_the_window_ends_the_sitting_in_good_order(folder):
    with PseudoTerminal(folder) as terminal:
        terminal.await_output(b"1 of 3")
        terminal.send(b" ")
        terminal.hang_up()
        assert terminal.process.wait(120) == 128 + signal.SIGHUP
    assert (folder / "Foci/bookmark").read_text() == "scan1.jpg"
    assert not (log.folder() / "foci-voice.log").exists()


def test_backs_rescans_and_turning(folder, settings):
    describe(folder / "scan1.jpg", "A boat.")
    with Image.open(folder / "scan1.jpg") as picture:
        picture.resize((600, 400)).save(folder / "scan2.jpg")
    make_scan(folder / "scan2_b.jpg", (200, 100))

    def shape():
        if shown := sitting.view().preview:
            with Image.open(shown) as picture:
                return round(picture.width / picture.height, 1)
        return None

    with Sitting.open(folder, settings) as sitting:
        assert (sitting.view().total, sitting.view().side) == (3, "front")
        wait_for(lambda: "looks like number 1" in notice(sitting))
        sitting.rotate()
        wait_for(lambda: shape() == 0.7)
        sitting.flip()
        wait_for(lambda: shape() == 2)  # the back has its own way up
        sitting.rotate()
        wait_for(lambda: shape() == 0.5)
        sitting.flip()
        wait_for(lambda: shape() == 0.7)


def test_a_picture_that_cannot_be_shown_says_why(folder, settings):
    (folder / "scan1.jpg").write_bytes(b"")
    with Sitting.open(folder, settings) as sitting:
        assert "empty" in wait_for(lambda: sitting.view().picture_trouble)


def test_searching_narrows_the_box_until_it_is_ended(folder, settings):
    for name in ("scan1.jpg", "scan3.jpg"):
        describe(folder / name, "A boat.")
    with Sitting.open(folder, settings) as sitting:
        sitting.search("boat")
        wait_for(lambda: sitting.view().total == 2)
        sitting.move(1)
        sitting.search("")
        wait_for(lambda: sitting.view().total == 3)
        assert (sitting.view().file, sitting.view().position) == ("scan3.jpg", 3)


def test_a_correction_is_checked_at_once_and_reaches_the_photo_and_the_book(folder, settings):
    with Sitting.open(folder, settings) as sitting:
        with pytest.raises(FociError):
            sitting.edit("date", "the twelfth of never")
        sitting.edit("place", "Staithes")
        sitting.print_catalogue()
        wait_for(lambda: "ready to print" in notice(sitting))
    assert "scan1.jpg" in holders_of("Staithes", folder)
    assert "Staithes" in "".join(
        page.extract_text() for page in PdfReader(folder / "Foci/Catalogue.pdf").pages
    )


@needs("espeak-ng")
def test_takes_stay_with_their_photos_while_she_moves_on_and_undo_waits_for_its_take(
    tmp_path, folder, settings
):
    describe(folder / "scan2.jpg", "A boat.")
    said = {"scan1.jpg": "This is my sister in London.", "scan2.jpg": "This was taken in Paris."}
    samples = {file: speak(text, tmp_path / f"{file}.wav") for file, text in said.items()}
    with Sitting.open(folder, settings, samples) as sitting:
        sitting.play_sample()
        sitting.move(1)
        sitting.play_sample()
        sitting.undo()
        wait_for(lambda: "Undone" in notice(sitting))
    assert card_of(folder / "scan1.jpg")["place"] == "London"
    assert card_of(folder / "scan2.jpg")["story"] == "A boat."
    assert (len(list(folder.glob("Foci/voice/*.wav"))), len(privately("*.wav"))) == (1, 1)


@needs("espeak-ng")
def test_a_dedication_is_dictated_and_stays_off_the_card(tmp_path, folder, settings):
    sample = speak("For my children, with love.", tmp_path / "dedication.wav")
    with Sitting.open(folder, settings, {"scan1.jpg": sample}) as sitting:
        sitting.ask("dedication")
        sitting.play_sample()
        wait_for(lambda: "dedication is" in notice(sitting))
    assert holders_of("children", folder) == ["family.json"]


def test_another_programs_caption_is_the_starting_point(folder, settings):
    (folder / "scan2.jpg.xmp").write_text(
        '<x:xmpmeta xmlns:x="adobe:ns:meta/"><r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        '<r:Description xmlns:e="http://iptc.org/std/Iptc4xmpExt/2008-02-29/"><e:PersonInImage><r:Bag>'
        "<r:li>Ida Marsh</r:li></r:Bag></e:PersonInImage></r:Description></r:RDF></x:xmpmeta>"
    )
    with Sitting.open(folder / "scan2.jpg", settings) as sitting:
        assert wait_for(lambda: sitting.view().card).people == ["Ida Marsh"]
        sitting.toggle_favourite()
        wait_for(lambda: sitting.view().favourite)
        assert sitting.view().card.people == ["Ida Marsh"]
    assert describe(folder / "scan2.jpg", "At Whitby in 1950.")["people"] == ["Ida Marsh"]
