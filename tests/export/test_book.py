import random
import re
import subprocess

import pikepdf
import pytest
from msgspec.structs import replace
from PIL import Image
from pypdf import PdfReader

from foci_voice.cards.tagging import Prior
from foci_voice.errors import FociError
from foci_voice.export import book
from foci_voice.export.catalogue import Options
from foci_voice.export.printable import printable
from foci_voice.export.writer import export
from tests.export.shoebox import PEOPLE, catalogue, entry, write, year
from tests.support import needs

PLACES = ["Whitby", "Ødegård", "the allotment", "Aberfeldy"]


def pages_of(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def squeezed(text):
    return re.sub(r"\s", "", text)


def is_archival(path):
    with pikepdf.open(path) as pdf:
        return pdf.open_metadata().pdfa_status == "2B"


def sentences(number, count):
    return [f"In story {number} the part numbered {part} went on like this." for part in range(count)]


def mixed_box(folder):
    """Every shape of entry, with a 2,000-word story and a class photograph whose names outgrow a page."""
    rng = random.Random(6)
    entries = [
        entry(
            folder,
            number,
            who=rng.sample(sorted(PEOPLE), rng.randint(0, 2)),
            size=rng.choice([(300, 200), (200, 300), (900, 100), (100, 900)]),
            record={"favourite": number % 7 == 0},
            title=f"Picture{number}x",
            place=rng.choice([*PLACES, None]),
            date=rng.choice([year(rng.randint(1948, 1975)), None]) if number % 3 else year(1960),
            story=" ".join(sentences(number, 200 if number in (5, 14) else rng.randint(0, 9))),
        )
        for number in range(1, 41)
    ]
    entries[2].record.card.people += [f"Pupil{index:03} Longsurname" for index in range(150)]
    return catalogue(*entries)


def listed_pages(index, name):
    runs = re.search(rf"{re.escape(name)} ((?:\d+(?:– ?\d+)?(?:, )?)+)", index)[1]
    ends = [[int(end) for end in run.split("–")] for run in runs.split(", ")]
    return {page for run in ends for page in range(run[0], run[-1] + 1)}


@pytest.mark.parametrize("layout", ["compact", "large"])
def test_every_sentence_is_on_a_page_and_every_index_points_to_the_right_ones(tmp_path, layout):
    box = mixed_box(tmp_path)
    assert write(box, tmp_path / "book.pdf", layout=layout).warnings == []
    pages = pages_of(tmp_path / "book.pdf")
    footer = r"(?i)(the 19\d0s|undated|who’s who|index of \w+|photographs by number) ?{}$"
    bodies = [re.sub(footer.format(number), "", page) for number, page in enumerate(pages, 1)]
    assert all(body != page and body for body, page in list(zip(bodies, pages, strict=True))[2:])

    cards = [made.record.card for made in box.entries]
    back = next(number for number, page in enumerate(pages) if "As they were spoken of" in page)
    printed = squeezed("".join(bodies[:back]))
    for card in cards:
        assert squeezed(card.story) in printed
        assert all(squeezed(name) in printed for name in card.people)

    page_of = {
        int(found): number
        for number, page in enumerate(pages, 1)
        for found in re.findall(r"Picture(\d+)x", page)
    }
    index = " ".join(" ".join(bodies[back:]).split()).partition("Index of people")[2]
    for person in PEOPLE.values():
        name = f"{person.name} ({printable(person.relation)})" if person.relation else person.name
        shown = [made.record.card.number for made in box.entries if person.id in made.record.person_ids]
        assert listed_pages(index, name) == {page_of[number] for number in shown}
    for place in PLACES:
        assert listed_pages(index, place[1:]) == {
            page_of[card.number] for card in cards if card.place == place
        }
    for card in cards:
        assert f"{card.number} {card.file} {page_of[card.number]}" in index
    first_of_sixties = min(page_of[card.number] for card in cards if card.text_of("date").startswith("196"))
    assert re.search(rf"The 1960s[ .]*{first_of_sixties}\b", pages[1])


@needs("pdftotext")
@pytest.mark.parametrize("layout", ["compact", "large"])
def test_no_word_runs_off_the_page(tmp_path, layout):
    box = mixed_box(tmp_path)
    box.entries[0].record.card.story += " " + "long" * 60
    write(box, tmp_path / "book.pdf", layout=layout, paper="letter", dedication="For you all. " * 300)
    boxes = subprocess.check_output(["pdftotext", "-bbox", tmp_path / "book.pdf", "-"], encoding="utf-8")
    corners = [(float(x), float(y)) for x, y in re.findall(r'xMax="([\d.]+)" yMax="([\d.]+)"', boxes)]
    assert max(x for x, _ in corners) < 612 - 40
    assert max(y for _, y in corners) < 792 - 25
    assert boxes.count(">you<") == 300


def test_the_book_is_archival_and_holds_the_real_pictures_the_way_she_turned_them(tmp_path):
    entries = [entry(tmp_path, 1, size=(1000, 500)), entry(tmp_path, 2, record={"turns": 1})]
    Image.new("RGB", (1000, 500), "red").save(entries[0].photo)
    write(catalogue(*entries), tmp_path / "book.pdf")
    pictures = [image.image for image in PdfReader(tmp_path / "book.pdf").pages[2].images]
    assert [picture.size for picture in pictures] == [(800, 400), (200, 300)]
    assert pictures[0].getpixel((400, 200)) == pytest.approx((255, 0, 0), abs=3)
    assert is_archival(tmp_path / "book.pdf")


def test_her_text_is_never_markup_and_the_transcript_is_never_printed(tmp_path):
    story = "#panic() $x$ *bold* @ref <label> \\ // = Żółć\x07"
    prior = {"prior": Prior(caption="Written on the back")}
    made = entry(tmp_path, 1, who=["p1"], record=prior, story=story, transcript="um unsaid")
    assert write(catalogue(made, undescribed=["b.jpg"]), tmp_path / "book.pdf", title="#Ours").warnings == []
    cover, contents, *rest = pages_of(tmp_path / "book.pdf")
    assert all(words in cover for words in ("#Ours", "as told by Edna Finch", "For Poppy, who asked."))
    assert "not in this book: 1 photograph." in contents
    assert squeezed(story[:-1]) in squeezed(rest[0])
    assert "Earlier caption: Written on the back" in rest[0]
    assert "Born in 1938. Husband of Edna Finch. Spoken of as the signalman." in rest[1]
    assert not re.search(r"unsaid|b\.jpg", "".join(rest))


def test_letters_are_printed_or_else_named_in_a_warning(tmp_path):
    names = entry(tmp_path, 1, story="王小明")
    warnings = write(catalogue(names), tmp_path / "book.pdf").warnings
    printed = "王小明" in squeezed(pages_of(tmp_path / "book.pdf")[2]) and is_archival(tmp_path / "book.pdf")
    assert printed != ("王" in "".join(warnings))

    [warning] = write(
        catalogue(entry(tmp_path, 2, story="Odd \U000e0fff\U0003fff0")), tmp_path / "odd.pdf"
    ).warnings
    assert "No font on this computer has" in warning
    assert not is_archival(tmp_path / "odd.pdf")


def test_a_missing_or_damaged_picture_gets_a_frame_and_a_warning(tmp_path):
    entries = [entry(tmp_path, number, story="Still told.", record={"favourite": True}) for number in (1, 2)]
    entries[0].photo.unlink()
    entries[1].photo.write_bytes(b"not a picture")
    outcome = write(catalogue(*entries), tmp_path / "book.pdf")
    assert [warning[:17] for warning in outcome.warnings] == ["No. 1 (scan1.jpg)", "No. 2 (scan2.jpg)"]
    page = pages_of(tmp_path / "book.pdf")[2]
    assert page.count("Picture not available") == page.count("Still told.") == 2


def test_nine_short_entries_share_a_compact_page(tmp_path):
    entries = [
        entry(tmp_path, n, who=["p1"], title=f"Picture{n}x", place="Whitby", story=" ".join(sentences(n, 2)))
        for n in range(1, 19)
    ]
    write(catalogue(*entries), tmp_path / "book.pdf", paper="letter")
    assert pages_of(tmp_path / "book.pdf")[3].count("Picture") == 9


def test_box_order_has_a_chapter_for_each_folder_and_an_index_of_decades(tmp_path):
    entries = [
        entry(tmp_path, 1, "tin/a.jpg", date=year(1975)),
        entry(tmp_path, 2, "trunk/b.jpg", date=year(1931)),
    ]
    box = catalogue(*entries, undescribed=["tin/c.jpg"])
    write(box, tmp_path / "book.pdf", order="box", layout="large", list_undescribed=True)
    pages = pages_of(tmp_path / "book.pdf")
    assert [page.split()[0] for page in pages[2:4]] == ["tin", "trunk"]
    assert "The 1930s 4 The 1970s 3" in " ".join(pages[4:])
    assert "tin/c.jpg" in " ".join(pages[4:])


@pytest.mark.parametrize(("language", "height"), [("en_US.UTF-8", 792), ("en_GB.UTF-8", 842), ("C", 842)])
def test_paper_goes_by_locale(tmp_path, monkeypatch, language, height):
    monkeypatch.setenv("LC_ALL", language)
    write(catalogue(entry(tmp_path, 1)), tmp_path / "book.pdf")
    assert round(PdfReader(tmp_path / "book.pdf").pages[0].mediabox.height) == height


def test_progress_runs_to_the_end_and_an_interrupted_export_keeps_the_earlier_book(tmp_path):
    box, out, steps = catalogue(entry(tmp_path / "box", 1)), tmp_path / "out" / "book.pdf", []
    export(box, out, Options(), lambda *step: steps.append(step))
    assert steps == [(1, 3), (2, 3), (3, 3)]
    earlier = out.read_bytes()

    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        export(box, out, Options(), interrupt)
    assert [path.read_bytes() for path in out.parent.iterdir()] == [earlier]


def test_too_big_a_book_is_refused_with_advice(tmp_path):
    box = catalogue(entry(tmp_path, 1))
    with pytest.raises(FociError, match="in volumes"):
        write(replace(box, entries=box.entries * (book.MOST_ENTRIES + 1)), tmp_path / "book.pdf")


def test_quotes_are_curled():
    assert printable("""In '64 he said "it's 'the best' yet".""") == "In ’64 he said “it’s ‘the best’ yet”."
