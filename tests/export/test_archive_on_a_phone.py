"""A real collection's archive, used as a relative would use it."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from foci_voice.cards.faces import Area, Face
from foci_voice.export import archive_page
from foci_voice.export.addresses import link_to
from foci_voice.export.catalogue import Clip
from foci_voice.sitting.exporting import catalogue_of
from foci_voice.sitting.searching import search
from foci_voice.sitting.shoebox import Shoebox, request_for
from tests.export.phones import SCREEN, Chromium, firefox
from tests.export.shoebox import SAID, catalogue, entry, record_tone, write, year
from tests.flow import run
from tests.support import make_scan, needs
from tests.viewer.driving import browser, check_access  # noqa: F401

pytestmark = needs("chromium")
HOSTILE = "</script><img src=x onerror=alert(1)> {{ 7 * 7 }}"
TAKES = [
    "That's my husband Dennis Bebb at Tenby in 1970.",
    "That's my sister Hilary at Bishop's Castle in the early sixties. Dennis never liked her hat.",
    "That's me at Clun in 1975.",
    "That's Dennis at Borth in 1983.",
    "A boat.",
]
TITLES = ["Dennis at Tenby", "Hilary at Bishop's Castle", "Maureen at Clun", "Dennis at Borth", HOSTILE]
ANSWERS = {
    "1970": [1],
    "1970s": [1, 3],
    "the 1970’s": [1, 3],
    "1962": [2],
    "No. 4": [4],
    "no 04": [4],
    "#4": [4],
    "Wales": [1, 4],
    "Dennis in the UK": [1, 2, 4],
    "Bishops Castle": [2],
    "BISHOP’S CAST": [2],
    "Maureen": [3],
    "Maureen's sister": [2],
    "Grandad": [1, 4],
    "granddad 1983": [4],
    "Nan": [3],
    "show me photos of our hubby": [1, 4],
    "my aunt": [],
    "no date yet": [5],
    "zolkiewska strasse": [5],
    "Żółkiewska Straße ΟΔΟΣ": [5],
    "上海": [5],
    "st ives": [5],
    "ennis": [],
    "constructor": [],
    "the": [2],
    "?": [],
}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    top = tmp_path_factory.mktemp("archives") / "USB stick #1"
    with pytest.MonkeyPatch.context() as patch:
        for name in ("FOCI_CONFIG_DIR", "FOCI_CACHE_DIR"):
            patch.setenv(name, str(top / name))
        files = [make_scan(top / "scans" / f"{number}.jpg").name for number in range(1, 6)]
        run("init", top / "scans", "--narrator", "Maureen Bebb", "--born", 1945, "--home", "Ludlow, England")
        with Shoebox.open(top / "scans") as box:
            dennis, *_ = (
                box.tell(file, box.new_take(text)).record for file, text in zip(files, TAKES, strict=True)
            )
            face = Face("his", Area(0.25, 0.3, 0.2, 0.2), (300, 200), person=dennis.person_ids[0])
            box.apply(request_for("1.jpg", "faces", faces=(face,)))
            box.apply(request_for("1.jpg", "mark", mark="rotate"))
            box.edit("5.jpg", "title", HOSTILE)
            box.edit("5.jpg", "story", f"奶奶在上海 Żółkiewska Straße οδος Saint Ives {HOSTILE}")
            box.spread()
            whole = catalogue_of(box)
            voice = [Clip(record_tone(top / "voice.wav", seconds=0.3), SAID, [(0, 7)])]
            whole = replace(whole, entries=[replace(one, clips=voice) for one in whole.entries])
            for name in ("web", "nan.html"):
                assert write(whole, top / name).warnings == []
            found = {query: search(box.collection, query, box.glossary) for query in ANSWERS}
    for path in (top / "web/pages/slideshow.js", top / "nan.html"):  # it need not linger on each slide
        path.write_bytes(path.read_bytes().replace(b"AFTER_VOICE = 1500", b"AFTER_VOICE = 10"))
    urls = {"folder": (top / "web/index.html").as_uri(), "file": (top / "nan.html").as_uri()}
    return SimpleNamespace(urls=urls, found=found, records=[one.record for one in whole.entries])


@pytest.fixture
def page(browser):  # noqa: F811
    with browser.new_page(viewport=SCREEN) as page:
        troubles = []
        page.on("request", lambda asked: asked.url.startswith(("file:", "data:")) or troubles.append(asked))
        page.on("pageerror", lambda fault: troubles.append(fault))
        page.on("dialog", lambda dialog: (troubles.append(dialog), dialog.dismiss()))
        yield page
        assert not troubles


def check_answers(phone, made):
    """Positions are in order of date."""
    numbers = [2, 1, 3, 4, 5]
    found = phone.ask(f"{json.dumps([*ANSWERS])}.map((query) => find(query, loaded.terms).photos)")
    in_archive = {query: sorted(numbers[at] for at in one) for query, one in zip(ANSWERS, found, strict=True)}
    by_command = {query: [int(Path(file).stem) for file in files] for query, files in made.found.items()}
    assert in_archive == by_command == ANSWERS


def look_round(phone, made, url, check=lambda: None):
    phone.open(url)
    phone.sees("h1", ["Family Photographs"])
    check()
    phone.tap("Search", "Search")
    phone.until("document.activeElement.id === 'words'")
    check_answers(phone, made)
    phone.type("Grandad")
    phone.sees("#found strong", [TITLES[0], TITLES[3]])
    check()
    phone.tap("Maureen's husband", "Dennis Bebb")
    phone.sees(".tiles strong", [TITLES[0], TITLES[3], TITLES[1]])  # the last only speaks of him
    check()

    # Next keeps to his photographs, and passes over the one of 1975.
    phone.tap(TITLES[0], TITLES[0])
    phone.sees(".up a", ["Back to Dennis Bebb"])
    phone.sees(".tag", ["Dennis Bebb"])
    check()
    phone.tap("Next", TITLES[3])
    phone.sees(".turn a", ["Previous", "Slideshow"])
    phone.tap("Back to", "Dennis Bebb")
    phone.until(f"document.activeElement.textContent.includes('{TITLES[3]}')")

    # The slideshow moves on by itself once she has been heard.
    phone.tap("Slideshow")
    phone.until("byId('slide').naturalWidth")
    if (
        phone.until(
            "byId('slide-voice').played.length || byId('slide-pause').textContent === 'Play' && 'asks'"
        )
        == "asks"
    ):
        phone.tap("Play")
    phone.sees("h1, .controls button:enabled", [TITLES[3], "Previous", "Again"])
    assert phone.ask("byId('slide-voice').ended")
    check()
    phone.tap("Close", "Dennis Bebb")
    phone.tap("Wife", "Maureen Bebb")

    phone.tap("Places", "Places")
    check()
    phone.tap("Bishop's Castle +1", "Bishop's Castle and around")
    phone.tap("Clun", "Clun")

    phone.open(link_to(made.records[4], url))
    phone.sees("h1", [HOSTILE])
    phone.open(f"{url}#photo-gone")
    phone.until("byId('lost').getClientRects().length")


def test_the_one_file_in_chromium(page, made):
    look_round(Chromium(page), made, made.urls["file"], lambda: check_access(page))


def test_the_folder_in_chromium(page, made):
    look_round(Chromium(page), made, made.urls["folder"])


@needs("firefox-esr")
def test_the_one_file_in_firefox(made, tmp_path):
    with firefox(tmp_path / "profile") as phone:
        look_round(phone, made, made.urls["file"])


def test_with_no_scripts_every_picture_story_and_voice_is_there(browser, made):  # noqa: F811
    with browser.new_page(viewport=SCREEN, java_script_enabled=False) as page:
        page.goto(made.urls["file"])
        for part in (".print img", "audio", "p[dir]"):
            expect(page.locator(f"article {part} >> visible=true")).to_have_count(5)
        expect(page.get_by_role("link", name="Search")).to_have_count(0)
        picture, tag = page.get_by_alt_text("Dennis Bebb. Tenby."), page.locator(".tag")
        frame, name = (
            picture.bounding_box(),
            tag.bounding_box(),
        )  # the picture is turned, and his face with it
        assert (name["x"] + name["width"] / 2 - frame["x"]) / frame["width"] == pytest.approx(0.7, abs=0.02)
        assert (name["y"] - frame["y"]) / frame["height"] == pytest.approx(0.35, abs=0.02)
        expect(page.locator("#people img")).to_have_count(1)  # his portrait
        page.get_by_text("names", exact=True).click()
        expect(tag).to_be_hidden()


def test_back_finds_her_place_far_down_a_search_and_one_voice_stops_another(page, tmp_path):
    voice = [record_tone(tmp_path / "voice.wav", seconds=0.3)]
    fields = {"story": "A boat.", "size": (12, 8)}
    boats = [entry(tmp_path, n, recordings=voice * (n > 61), **fields) for n in range(1, 64)]
    write(catalogue(*boats), tmp_path / "nan.html")
    phone = Chromium(page)
    phone.open((tmp_path / "nan.html").as_uri())
    phone.tap("Search", "Search")
    page.get_by_role("searchbox").fill("boat")
    phone.tap("Show more")
    top = page.get_by_role("link", name="Photograph 62").bounding_box()["y"]
    phone.tap("Photograph 62", "Photograph 62")
    playing = "[...document.querySelectorAll('article audio')].map((audio) => !audio.paused).join()"
    for which, expected in (("#photo-id63 audio", "false,true"), ("#photo-id62 audio", "true,false")):
        page.locator(which).evaluate("(audio) => Object.assign(audio, { loop: true }).play()")
        phone.until(f"{playing} === '{expected}'")
    page.go_back()
    phone.until(f"{playing} === 'false,false' && scrollY > 0")
    assert page.get_by_role("link", name="Photograph 62").bounding_box()["y"] == pytest.approx(top, abs=20)


def test_a_code_in_the_book_reaches_its_photo_from_any_volume(page, tmp_path, monkeypatch):
    monkeypatch.setattr(archive_page, "VOLUME_BYTES", 1)
    entries = [entry(tmp_path, number, date=year(1960 + number)) for number in (1, 2, 3)]
    write(catalogue(*entries), tmp_path / "Nan #1.html")
    phone = Chromium(page)
    phone.open(link_to(entries[2].record, (tmp_path / "Nan #1-volume-2.html").as_uri()))
    phone.sees("h1", ["Photograph 3"])
    phone.tap("Volume 1", "Family Photographs")
