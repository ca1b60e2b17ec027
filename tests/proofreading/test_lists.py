"""People and places: twins, renaming, merging, parting and pinning."""

import pytest

from foci_voice.proofreading.lists import names_of
from foci_voice.proofreading.twins import alike_pairs, are_twins
from foci_voice.sitting.shoebox import Shoebox
from foci_voice.understand.memory import introduce
from foci_voice.understand.pins import pin_of


def test_twins_are_merged_parted_and_not_suggested_again(proofs):
    proofs.choose(proofs.point("twins"), "Yes, call both Kathryn")
    kathryn = proofs.named("people", "Kathryn Bell")
    assert (kathryn["photos"], proofs.card(5).people[1]) == (2, "Kathryn Bell")
    proofs.do(do="unmerge", thing=kathryn["id"])
    assert (proofs.card(5).people[1], proofs.point("twins")) == ("Catherine Bell", None)
    proofs.undo()
    assert proofs.card(5).people[1] == "Kathryn Bell"
    proofs.undo()
    assert proofs.card(5).people[1] == "Catherine Bell"
    proofs.choose(proofs.point("twins"), "No")
    assert proofs.point("twins") is None


def test_who_is_taken_for_a_twin(proofs):
    twins = [("Idris Giddens", "Idris Giddins"), ("Bill Hughes", "William Hughes"), ("Maud", "Maud Platt")]
    others = ["Jean Holt", "Joan Holt", "Mary Firth", "Mary Dyson", "Mr Ash", "Mrs Ash"]
    facts = [fact for name in (*(n for pair in twins for n in pair), *others) for fact in introduce(name)]
    facts += [*introduce("Tom Reed", born=1901), *introduce("Tom Reed", born=1930)]
    facts += [*introduce("Ann Lee", "my aunt"), *introduce("Anne Lee", "my daughter")]
    proofs.box.teach(facts)
    proofs.do(do="fill", files=["scan5.jpg"], person="Kathryn Bell")  # now both are in one photo
    with proofs.box.memory() as memory:
        index = proofs.box.collection.index
        pairs = alike_pairs(tuple(names_of(memory, "people")), "people")
        found = [pair for pair in pairs if are_twins(memory, index, *pair)]
        assert {frozenset(map(memory.shown, pair)) for pair in found} == set(map(frozenset, twins))


def test_a_rename_reaches_the_tags_and_its_undoing_outlasts_the_run(proofs, folder):
    family = (folder / "Foci/family.json").read_bytes()
    proofs.do(do="rename", thing=proofs.named("people", "Dennis Marsh")["id"], value="Denys <Marsh>")
    assert "Denys &lt;Marsh" in (folder / "scan4.jpg.xmp").read_text("utf-8")
    assert [thing["photos"] for thing in proofs.get("names", kind="people", find="deny")["things"]] == [2]
    proofs.undo()
    assert (proofs.card(4).people, (folder / "Foci/family.json").read_bytes()) == (["Dennis Marsh"], family)


def test_a_pin_is_kept_and_moves_cards_unless_her_words_say_otherwise(proofs, folder):
    newport, unpinned = proofs.named("places", "Newport")["id"], proofs.card(4)
    [entry] = proofs.get("entries", thing=newport, find="Newport, Isle of Wight")
    proofs.do(entry["order"])
    assert [(proofs.card(n).region, proofs.card(n).country) for n in (4, 5)] == [
        ("Isle of Wight", "GB"),
        ("Rhode Island", "US"),
    ]
    assert "Isle of Wight" in (folder / "scan4.jpg.xmp").read_text("utf-8")
    with Shoebox(proofs.box.collection).memory() as afresh:
        pin = pin_of(afresh, newport)
    assert (pin.latitude, pin.longitude) == pytest.approx((50.7, -1.3), abs=0.05)
    proofs.do(do="pin", thing=newport, entry=None)
    assert proofs.card(4) == unpinned
