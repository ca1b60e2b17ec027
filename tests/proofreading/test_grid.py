"""Changing many photos at once."""

import errno

import httpx
import pytest

from foci_voice.errors import FociError
from foci_voice.loopback import Call
from tests.flow import card_of, run

SOME = ["scan1.jpg", "scan5.jpg", "scan8.jpg"]


def test_many_are_filled_in_and_one_undo_takes_it_all_back(proofs, folder):
    before = [proofs.card(n) for n in (1, 5)]
    said = proofs.do(do="fill", files=SOME, date="summer 1964", place="Tenby", person="Olwen Pugh")
    assert said == "3 photos changed: Tenby; summer 1964; with Olwen Pugh, who is new."
    assert [proofs.card(n).caption for n in (5, 8)] == [
        "Dennis Marsh, Catherine Bell, Olwen Pugh. Tenby. Summer 1964.",
        "Olwen Pugh. Tenby. Summer 1964.",
    ]
    assert proofs.get("files", thing=proofs.named("people", "Olwen Pugh")["id"]) == SOME
    assert "Olwen" in (folder / "scan8.jpg.xmp").read_text("utf-8")
    proofs.undo()
    assert ([proofs.card(n) for n in (1, 5)], proofs.card(8).is_blank) == (before, True)


def test_one_person_takes_the_place_of_another_and_no_doubt_is_settled_by_the_way(proofs):
    dennis = proofs.named("people", "Dennis Marsh")["id"]
    proofs.do(do="fill", files=["scan5.jpg"], person="Dennis Pugh", without=dennis)
    assert proofs.card(5).people == ["Dennis Pugh", "Catherine Bell"]
    with pytest.raises(FociError, match=r"could be Dennis .* or Dennis "):
        proofs.do(do="fill", files=["scan1.jpg"], person="Dennis")
    proofs.do(do="fill", files=["scan1.jpg"], person="my husband")
    assert (proofs.card(1).people[1:], proofs.card(1).doubtful) == (["Dennis Marsh"], ["Zorvanth"])


def test_undo_leaves_a_card_that_she_has_changed_since(proofs):
    proofs.do(do="omit", files=SOME, is_omitted=True)
    proofs.box.edit("scan5.jpg", "title", "Hers")
    assert "I have left 1 card" in proofs.undo()
    assert (proofs.get("files", words="left out"), proofs.card(5).title) == (["scan5.jpg"], "Hers")


def test_a_full_disk_is_told_and_what_was_saved_can_be_undone(proofs, monkeypatch):
    save = proofs.box.collection.save

    def fill_up(record):
        if record.card.file == SOME[1]:
            raise OSError(errno.ENOSPC, "")
        save(record)

    with monkeypatch.context() as patch, pytest.raises(FociError, match="disk is full"):
        patch.setattr(proofs.box.collection, "save", fill_up)
        proofs.do(do="fill", files=SOME, date="1964")
    assert [proofs.card(n).date.text for n in (1, 5)] == ["1964", "1972"]
    proofs.undo()
    assert proofs.card(1).date.text == "1968"


def test_bad_orders_change_nothing(proofs, folder):
    def files():
        return {path: path.read_bytes() for path in folder.parent.rglob("*.json")}

    before = files()
    for order, cause in [
        ({"do": "fill", "files": SOME, "date": "whenever", "place": "Tenby"}, "can't read"),
        ({"do": "fill", "files": SOME, "date": " "}, "Type a date"),
        ({"do": "fill", "files": [*SOME, "../elsewhere.jpg"], "date": "1964"}, "changed since"),
        ({"do": "correct", "file": "scan1.jpg", "field": "number"}, "cannot read"),
        ({"do": "rename", "thing": proofs.named("places", "Whitby")["id"], "value": " "}, "one letter"),
        ({"do": "rename", "thing": "nobody", "value": "Ann"}, "changed since"),
        ({"do": "drop", "file": "scan6.jpg", "sentences": ["It snowed."]}, "changed since"),
        ({"do": "correct", "file": "scan1.jpg", "field": "story", "was": "That's me."}, "changed since"),
        ({"do": "unmerge", "thing": proofs.named("people", "Edith Marsh")["id"]}, "changed since"),
        ({"do": "revert", "change": 1}, "changed since"),
    ]:
        with pytest.raises(FociError, match=cause):
            proofs.do(order)
    with pytest.raises(FociError, match="no longer there"):
        proofs.fetch("picture", file="Foci/family.json")
    assert proofs.routes.answer(Call("GET", "review/change", {})) is None
    assert files() == before


def test_the_command_serves_the_page_until_finish_and_leaves_the_tags_written(folder, monkeypatch):
    def browse(address):
        with httpx.Client(base_url=address, trust_env=False) as client:
            order = {"do": "correct", "file": "scan7.jpg", "field": "place", "value": "Tenby"}
            assert client.post("change", json=order).status_code == 403
            client.headers["Origin"] = f"http://127.0.0.1:{client.base_url.port}"
            for reply in (client.get(""), client.post("change", json=order), client.post("finish")):
                reply.raise_for_status()

    monkeypatch.setattr("foci_voice.desktop.open_on_desktop", browse)
    assert "Every change is saved" in run("review", folder).output
    assert card_of(folder / "scan7.jpg")["place"] == "Tenby"
    assert b"Tenby" in (folder / "scan7.jpg").read_bytes()
    assert "Which folder" in run("review", exit_code=1).output
