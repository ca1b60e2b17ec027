import random
import re
import subprocess
from contextlib import closing

import cv2
import pikepdf
import pypdfium2
import pytest
from msgspec.structs import replace
from PIL import Image, ImageDraw

from bench.fullness import chapter_ends, emptiness
from foci_voice.cards.card import Row
from foci_voice.cards.faces import Area, Region
from foci_voice.cards.record import Take
from foci_voice.errors import FociError
from foci_voice.export.keepsake import sheet
from foci_voice.export.keepsake.plates import LONGEST_PASSAGE, parted
from foci_voice.export.qr_codes import check_address
from tests.export.shoebox import catalogue, entry, write, year
from tests.export.test_book import is_archival, sentences, squeezed
from tests.flow import describe, make_shoebox, run
from tests.support import needs

SIZES = [(1800, 1200), (1200, 1800), (1050, 1050), (2100, 700), (900, 640)]
GROUP, BACKED, BLANK_BACKED, TINY, RETOLD, FAVOURITE = 3, 4, 6, 7, 8, 10


def texts_of(path):
    with closing(pypdfium2.PdfDocument(path)) as pdf:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]


def page_with(words, pages):
    [number] = [number for number, page in enumerate(pages, 1) if words in page]
    return number


def with_back(made, writing):
    back = Image.new("RGB", (900, 600), "ivory")
    ImageDraw.Draw(back).text((200, 250), writing, fill="grey", font_size=60)
    back.save(path := made.photo.with_stem(f"{made.photo.stem}_b"))
    return replace(made, back=path)


def family_box(folder):
    rng, entries = random.Random(2), {}
    for number in range(1, 21):
        entries[number] = entry(
            folder,
            number,
            who=["p1"] if number in (2, 15) else [],
            size={TINY: (300, 200), FAVOURITE: (2400, 1500), GROUP: SIZES[0]}.get(number, rng.choice(SIZES)),
            record={
                "favourite": number == FAVOURITE,
                "takes": [Take("t", "", "", "Harold Finch" if number == RETOLD else "Edna Finch")],
            },
            title=f"Picture{number}x",
            date=year(1950 + number // 2),
            story=" ".join(sentences(number, 110 if number == 5 else rng.randint(1, 9))),
        )
    group = entries[GROUP].record.card
    group.people = ["Ann", "Bea", "Cy", "Dot", "Eve"]
    group.rows = [Row("back row", ["Ann", None, "Bea"]), Row("front row", ["Cy", "Dot", "Eve"])]
    places = [(0.3, 0.3), (0.7, 0.3), (0.3, 0.6), (0.5, 0.6), (0.7, 0.6)]
    group.faces = [
        Region(n, Area(*at, 0.1, 0.15), SIZES[0]) for n, at in zip(group.people, places, strict=True)
    ]
    entries[BACKED] = with_back(entries[BACKED], "Whitby 1952")
    entries[BLANK_BACKED] = with_back(entries[BLANK_BACKED], "")
    entries[1].record.card.story += " #panic() $x$ *bold* @ref <label>"
    return catalogue(*entries.values())


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keepsake")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FOCI_CACHE_DIR", str(folder / "cache"))
        box = family_box(folder)
        outcome = write(box, folder / "Nan.pdf", layout="keepsake", archive="https://example.org/nan/")
    return box, folder / "Nan.pdf", outcome, texts_of(folder / "Nan.pdf")


def assert_every_story_is_whole(box, pages):
    running = r"(?i)no\. \d+, continued|(the 19\d0s|undated) \d+$|\d+ (the 19\d0s|undated)$"
    printed = squeezed("".join(re.sub(running, "", page) for page in pages))
    for made in box.entries:
        assert squeezed(made.record.card.story) in printed
        assert all(squeezed(name) in printed for name in made.record.card.people)


def test_every_story_is_whole_and_few_pages_are_empty(made):
    box, book, _, pages = made
    assert_every_story_is_whole(box, pages)
    first, last = page_with("Picture1x", pages), page_with("Picture20x", pages)
    shares, ends = emptiness(book), chapter_ends(book)
    inner = [shares[number - 1] for number in range(first, last) if number not in ends]
    assert len(inner) > 10 and max(inner) < 0.5
    assert sum(share > 1 / 3 for share in inner) <= 2


def test_a_shop_gets_bleed_enough_pages_and_a_cover_that_fits(made):
    _, book, outcome, _ = made
    with pikepdf.open(book) as pdf, pikepdf.open(book.with_name("Nan-cover.pdf")) as cover:
        assert len(pdf.pages) == 32
        assert {(*page.mediabox, *page.trimbox) for page in pdf.pages} == {(0, 0, 630, 630, 9, 9, 621, 621)}
        assert [float(side) / 72 for side in cover.pages[0].mediabox] == pytest.approx(
            [0, 0, 17.25 + 32 / 444 + 0.06, 8.75], abs=0.001
        )
        assert pdf.get_warnings() == []
    assert is_archival(book)
    assert "paperback, 8.5 by 8.5 inches, of 32 pages" in outcome.for_the_shop


@needs("pdftotext")
def test_words_keep_clear_of_the_trim_and_the_gutter(made):
    boxes = subprocess.run(["pdftotext", "-bbox", made[1], "-"], capture_output=True, encoding="utf-8").stdout
    for number, page in enumerate(boxes.split("<page ")[1:], 1):
        words = re.findall(r'xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)"', page)
        left, top, right, bottom = zip(*(map(float, word) for word in words), strict=True)
        inside, outside = (min(left), 630 - max(right))[:: 1 if number % 2 else -1]
        assert inside > 9 + 68 and min(outside, min(top), 630 - max(bottom)) > 9 + 36


@needs("pdfimages")
def test_pictures_have_300_ppi_unless_the_scan_is_tiny(made):
    _, book, outcome, pages = made
    listing = subprocess.run(["pdfimages", "-list", book], capture_output=True, encoding="utf-8").stdout
    rows = [line.split() for line in listing.splitlines()[2:]]
    coarse = [(int(row[0]), int(row[3])) for row in rows if min(int(row[12]), int(row[13])) < 300]
    assert coarse == [(page_with(f"Picture{TINY}x", pages), 300)]
    assert max(int(row[3]) for row in rows) > 2200  # the favourite, to the edge of the page
    [warning] = outcome.warnings
    assert f"No. {TINY}." in warning


def test_a_group_has_a_key_a_written_back_is_shown_and_a_second_narrator_is_named(made):
    pages = made[3]
    group = squeezed(pages[page_with(f"Picture{GROUP}x", pages) - 1]).lower()
    assert "backrow1ann,someoneunknown,2bea" in group and "frontrow3cy,4dot,5eve" in group
    assert page_with("On the back", pages) == page_with(f"Picture{BACKED}x", pages)
    assert "".join(pages).count("On the back") == 1
    assert page_with("Told by", pages) == page_with(f"Picture{RETOLD}x", pages)
    assert "Told by Harold Finch" in "".join(pages)


def test_the_whos_who_and_the_tree_are_there(made):
    pages = made[3]
    shown = [page_with(f"Picture{number}x", pages) for number in (2, 15)]
    whos_who = pages[page_with("As they were spoken of", pages) - 1]
    assert (
        f"Husband of Edna Finch. Spoken of as the signalman. Also called Hal. Pages {shown[0]}, {shown[1]}"
        in whos_who
    )
    assert "m. Harold Finch, born 1938" in pages[page_with("Parents stand", pages) - 1]


def test_a_printed_code_leads_to_its_own_photograph(made):
    _, book, _, pages = made
    with closing(pypdfium2.PdfDocument(book)) as pdf:
        page = pdf[page_with(f"Picture{FAVOURITE}x", pages) - 1].render(3, grayscale=True).to_numpy()
        found = cv2.QRCodeDetectorAruco().detectAndDecodeMulti(page)[1]
    assert f"https://example.org/nan/#photo-id{FAVOURITE}" in found


@pytest.mark.parametrize(
    "address", ["example.org/nan", "/media/STICK", "https://a b", "http://[", "", "http://a/" * 30]
)
def test_an_address_that_no_phone_could_open_is_refused(address):
    with pytest.raises(FociError, match="address"):
        check_address(address)


def test_an_album_survives_what_fits_on_no_page_and_has_no_cap_on_its_pictures(tmp_path):
    entries = [
        entry(tmp_path, n, size=size)
        for n, size in enumerate([(2400, 1600), (9, 900), (90, 60), (90, 60)], 1)
    ]
    entries[1].record.card.title = "A title that goes on. " * 250 + "Its end."
    entries[1].record.card.people = [f"Pupil{index:03} Longsurname" for index in range(150)]
    entries[2].record.card.story = "no full stop " * 200 + "long" * 200
    entries[2].photo.write_bytes(entries[2].photo.read_bytes()[:-300])
    entries[3].photo.unlink()
    entries[0].record.favourite = True
    outcome = write(box := catalogue(*entries), book := tmp_path / "album.pdf", layout="album", paper="a4")
    pages = [page.replace("\u200b", "") for page in texts_of(book)]
    assert_every_story_is_whole(box, pages)
    assert "Its end." in " ".join(pages)
    assert sorted(warning[:5] for warning in outcome.warnings) == ["No. 3", "No. 4"]
    assert " ".join(pages).count("Picture not available") == 2
    with pikepdf.open(book) as pdf:
        assert max(image.Width for page in pdf.pages for image in page.images.values()) > 2000
    assert list(tmp_path.glob("*.pdf")) == [book]


@pytest.mark.parametrize("text", ["One. Two. " * 300, "word " * 900, "x" * 3000, "Mr. Pugh came. " * 99, ""])
def test_a_story_is_parted_without_loss(text):
    parts = list(parted(text))
    assert squeezed("".join(parts)) == squeezed(text)
    assert all(len(part) < 1.5 * LONGEST_PASSAGE and not part.endswith("Mr.") for part in parts)


@pytest.mark.parametrize(
    ("pages", "inches"), [(24, 0.25), (86, 0.5), (168, 0.625), (170, 0.688), (800, 2.125)]
)
def test_a_hardbacks_spine_goes_by_steps(pages, inches):
    assert sheet.spine_width(pages, "hardback") / 72 == pytest.approx(inches, abs=0.001)


def test_the_cover_follows_a_withdrawal_and_is_no_stray_file(tmp_path):
    folder = make_shoebox(tmp_path / "box", 2)
    describe(folder / "scan1.jpg", "That's Walter at Whitby in 1968.")
    describe(folder / "scan2.jpg", "That's Maud at Filey in 1931.")
    book, cover = folder / "Nan.pdf", folder / "Nan-cover.pdf"
    said = run("export", folder, "-o", book, "--layout", "keepsake", "--binding", "hardback").output
    assert "Its cover is Nan-cover.pdf" in said
    assert "1931" in texts_of(cover)[0]
    with pikepdf.open(cover) as pdf:
        assert [float(side) / 72 for side in pdf.pages[0].mediabox] == [0, 0, 19, 10.25]
    assert "Nan" not in run("others", folder).output

    describe(folder / "scan2.jpg", "Scratch that.")
    assert not re.search("1931|Maud", "".join(texts_of(cover) + texts_of(book)))
    describe(folder / "scan1.jpg", "Scratch that.")
    assert not book.exists() and not cover.exists()


def test_somebody_elses_file_is_not_taken_for_the_cover(tmp_path):
    (theirs := tmp_path / "Nan-cover.pdf").write_bytes(b"drawn by Poppy")
    box = catalogue(entry(tmp_path, 1, size=(700, 500)))
    [warning] = write(box, tmp_path / "Nan.pdf", layout="keepsake", size="a4").warnings
    assert "No cover was made" in warning
    assert theirs.read_bytes() == b"drawn by Poppy"
