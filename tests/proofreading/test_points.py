"""What is open, and settling it."""

import io
import wave

import pytest

from foci_voice.collection.delicate import delicate_in
from foci_voice.collection.terms import words_in
from foci_voice.errors import FociError
from foci_voice.sitting.shoebox import Shoebox, request_for
from tests.flow import cards_in, holders_of, make_shoebox, run, with_a_question
from tests.proofreading.conftest import DELICATE, HELD, SECONDS_A_WORD, Proofs


def seconds(sound):
    with wave.open(io.BytesIO(sound)) as clip:
        return clip.getnframes() / clip.getframerate()


def test_json_lists_each_open_point_once_and_no_held_word(folder):
    result = run("review", folder, "--json")
    points = cards_in(result)
    assert [(point["kind"], sorted(point["files"])) for point in points if point["kind"] != "lacking"] == [
        ("question", ["scan1.jpg"]),
        ("twins", ["scan5.jpg", "scan6.jpg"]),
        ("date", ["scan4.jpg"]),
        ("held", ["scan3.jpg"]),
        ("delicate", ["scan6.jpg"]),
    ]
    assert [(point["text"], *point["files"]) for point in points if point["kind"] == "lacking"] == [
        ("no date yet", "scan6.jpg"),
        ("no place yet", "scan6.jpg"),
        ("not described yet", "scan7.jpg"),
        ("not described yet", "scan8.jpg"),
    ]
    assert points[0]["words"] == "That's me at Zorvanth in 1968."
    assert "grocer" not in result.output


def test_a_misheard_name_is_played_and_mended_on_every_card_and_tag(proofs, folder):
    point = proofs.point("questions")
    assert [part["text"] for part in point["passages"] if part.get("is_marked")] == ["Zorvanth"]
    assert 1 < seconds(proofs.fetch("sound", **point["sound"])) < 7 * SECONDS_A_WORD
    proofs.do(point["blank"]["order"], value="Aislaby")
    assert [(proofs.card(n).place, proofs.card(n).doubtful) for n in (1, 2)] == [("Aislaby", [])] * 2
    assert "Aislaby" in (folder / "scan2.jpg.xmp").read_text("utf-8")
    assert proofs.point("questions") is None
    proofs.undo()
    assert proofs.point("questions") == point
    assert "Aislaby" not in (folder / "scan2.jpg.xmp").read_text("utf-8")


def test_a_doubtful_name_with_no_question_is_raised_and_confirmed(proofs):
    proofs.box.apply(request_for("scan1.jpg", "undo"))
    proofs.box.spread()
    point = proofs.point("questions")
    assert (point["kind"], point["text"]) == ("doubtful", "Is the place “Zorvanth”?")
    proofs.choose(point, "Zorvanth")
    assert (proofs.card(2).doubtful, proofs.point("questions")) == ([], None)


def test_yes_confirms_a_name_with_no_rival_and_a_second_yes_changes_nothing(proofs):
    point = proofs.point("questions")
    assert [one["label"] for one in point["options"]] == ["Yes", "Leave it for her"]
    proofs.choose(point, "Yes")
    before = proofs.box.collection.read("scan1.jpg")
    assert (before.card.place, before.card.question, before.card.doubtful) == ("Zorvanth", None, [])
    with pytest.raises(FociError, match="changed since"):
        proofs.choose(point, "Yes")
    assert proofs.box.collection.read("scan1.jpg") == before


def test_what_is_left_for_her_stays_on_her_card_and_is_not_raised_in_a_later_run(proofs, folder):
    proofs.choose(proofs.point("questions"), "Leave it for her")
    assert proofs.card(1).question
    assert {"question", "doubtful"}.isdisjoint(p["kind"] for p in cards_in(run("review", folder, "--json")))


def test_which_of_two_is_asked_with_her_words_and_answered_once(tmp_path):
    with_a_question(make_shoebox(tmp_path / "marys"))
    with Shoebox.open(tmp_path / "marys") as box:
        point = (proofs := Proofs(box)).point("questions")
        assert "".join(part["text"] for part in point["passages"]) == "That's Mary at Whitby in 1968."
        proofs.choose(point, "Mary Dyson")
        with pytest.raises(FociError, match="changed since"):
            proofs.choose(point, "Mary Firth")
        assert proofs.card(1).people == ["Mary Dyson"]
        proofs.undo()
        assert proofs.point("questions") == point


def test_someone_never_named_is_given_a_name_by_typing(proofs):
    proofs.box.tell("scan7.jpg", proofs.box.new_take("That's my sister at Whitby in 1968."))
    point = proofs.point("questions", 1)
    assert point["text"] == "What is the name of Edith's sister?"
    proofs.do(point["blank"]["order"], value="Hazel")
    assert (proofs.card(7).people, proofs.card(7).question) == (["Hazel"], None)


def test_a_held_passage_is_shown_and_heard_only_until_it_is_called_private(proofs, folder):
    point = proofs.point("private")
    assert HELD in point["passages"][0]["text"]
    assert seconds(proofs.fetch("sound", **point["sound"])) > 1
    proofs.choose(point, "Put it in")
    assert HELD in proofs.card(3).story
    proofs.undo()
    assert holders_of("grocer", folder) == []
    proofs.choose(proofs.point("private"), "Leave it out")
    assert proofs.point("private")["kind"] == "delicate"
    with pytest.raises(FociError, match="no recording"):
        proofs.fetch("sound", **point["sound"])


def test_a_delicate_sentence_is_taken_out_of_every_file_or_kept(proofs, folder):
    point = proofs.point("private", 1)
    assert [part["text"].strip() for part in point["passages"] if part.get("is_marked")] == [DELICATE]
    proofs.choose(point, "Take out")
    assert (proofs.card(6).story, holders_of("prison", folder)) == ("It rained all week. We went home.", [])
    proofs.undo()
    proofs.choose(proofs.point("private", 1), "Keep")
    assert (DELICATE in proofs.card(6).story, proofs.get("count", queue="private")) == (True, "1")
    longer = {"value": f"{DELICATE} He was a drunkard.", "was": proofs.card(6).story}
    proofs.do(longer, do="correct", file="scan6.jpg", field="story")
    assert proofs.get("count", queue="private") == "2"


@pytest.mark.parametrize(
    ("story", "found"),
    [
        ("They divorced, and she doesn't know.", ["divorc", "doesnt know"]),
        ("The secretary had a lovely garden by the willow.", []),
        ("", []),
    ],
)
def test_delicate_words_are_whole_words_unless_starred(story, found):
    assert delicate_in(words_in(story)) == found


def test_dates_outside_a_life(proofs):
    def raised_by(date):
        proofs.do(do="correct", file="scan4.jpg", field="date", value=date)
        return (proofs.point("dates") or {}).get("text")

    assert raised_by("2001") == "This is dated 2001, but Dennis Marsh died in 1999."
    assert [raised_by(date) for date in ("1950", "1999", "about 1949", "1945/1955")] == [None] * 4
    assert raised_by("1949") == "This is dated 1949, but Dennis Marsh was born in 1950."
    proofs.choose(proofs.point("dates"), "Dennis Marsh is not in it")
    assert (proofs.card(4).people, proofs.point("dates")) == ([], None)
    assert raised_by("1820") == "This is dated 1820. There were no photographs yet."
