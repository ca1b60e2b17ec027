from bench.telling import Telling
from foci_voice.cards.second_pass import Proposal, SecondPass
from foci_voice.cards.tagging import Prior


def test_an_edit_outranks_earlier_takes_and_stands_until_she_corrects_it():
    box = Telling()
    box.photo("Ken at Filey, 1963.")
    box.edit("date", "1965")
    box.edit("people", "Paul and Anne")
    card = box.say("That's Mum behind. We moved in 1970.")
    assert (card.people, card.date.edtf) == (["Paul", "Anne", "Mum"], "1965")
    assert box.say("No, it was 1966.").date.edtf == "1966"
    assert box.say("Anne's not in this one.").people == ["Paul", "Mum"]


def test_a_corrected_date_corrects_what_memory_dates_by_it():
    box = Telling()
    box.photo("Me and my husband Ken on our wedding day, 1966.")
    box.edit("date", "1967")
    assert box.photo("The flat, the year we married.").date.edtf == "1967"


def test_an_empty_edit_clears_the_field():
    box = Telling()
    box.photo("Ken at Filey.")
    card = box.edit("place", "")
    assert (card.place, card.title) == (None, "Ken")


def test_a_later_take_is_added_to_an_edited_story():
    box = Telling()
    box.photo("Ken at Filey.")
    box.edit("story", "Ken, looking cross.")
    assert box.say("It had rained all week.").story == "Ken, looking cross. It had rained all week."


def test_what_another_program_wrote_is_a_starting_point():
    box = Telling()
    prior = Prior(
        caption="Seaside", people=("Birch, Sam",), place="Filey", date="1963-07", keywords=("beach",)
    )
    card = box.photo(prior=prior)
    assert (card.people, card.place, card.date.text, card.story) == (
        ["Birch, Sam"],
        "Filey",
        "July 1963",
        "Seaside",
    )
    card = box.say("That's at Whitby.")
    assert (card.place, card.date.text, card.keywords) == ("Whitby", "July 1963", ["beach"])


def test_only_accepted_proposals_count_and_never_over_an_edit():
    box = Telling()
    box.photo("That's Ken, laughing.")
    box.edit("occasion", "holiday")
    proposals = [
        Proposal("date", "1970~", "then"),
        Proposal("place", "Rome", refusal="unsaid"),
        Proposal("occasion", "party"),
    ]
    box.last.second_pass = SecondPass("model", "", "", proposals)
    card = box.derive()
    assert (card.date.text, card.place, card.occasion) == ("about 1970", None, "holiday")
