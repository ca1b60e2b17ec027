"""Putting a card right by voice, when the correction is misheard too."""

import pytest
from rapidfuzz.distance.Levenshtein import distance

from bench.telling import Telling
from foci_voice.cards.heard import WordTime
from tests.understand.test_spelling import Ear


def spoken(box, text, meant=None):
    return box.say(text, recording="take.wav", ear=Ear(meant or text))


def spelt(box, text, letters, decoded=None):
    """The sound fits a spelling the worse, the further that is from `letters`."""
    ear = Ear(text)
    ear.weigh = lambda span, wordings: [-8.0 * distance(one, "-".join(letters)) for one in wordings]
    ear.letters = lambda span: [letters] if decoded is None else decoded
    return box.say(text, recording="take.wav", ear=ear)


def heard(text):
    box = Telling(home="Richmond, North Yorkshire")
    box.photo()
    spoken(box, text)
    return box


@pytest.mark.parametrize("answer", ["Yes.", "That's right.", "Number one."])
def test_a_strange_name_with_no_rival_is_asked_about_without_a_list(answer):
    box = heard("That's the harbour at Zorvanth.")
    assert (box.last.card.question.text, box.last.card.question.choices) == (
        "Is “Zorvanth” right? If not, please spell it.",
        [],
    )
    card = spoken(box, answer)
    assert (card.place, card.doubtful, card.question) == ("Zorvanth", [], None)


def test_saying_what_the_place_is_replaces_all_of_it():
    box = heard("That's Dad at Elm Street in Dayton, Ohio.")
    assert spoken(box, "No, the place is Whitby.").place == "Whitby"


def test_a_misheard_word_for_spelt_is_not_a_place():
    box = heard("That's the house at Kumerakam.")
    card = spoken(box, "Kumarakon is Svelte K. U-M-A-R-A-K-O-M.")
    assert (card.place, card.story) == ("Kumarakom", "That's the house at Kumarakom.")


def test_a_place_that_she_has_spelt_is_not_doubted_when_she_says_it_again():
    box = heard("That's the farm at Esment.")
    spoken(box, "It's spelt E-S-M-O-N-D.")
    box.photo()
    spoken(box, "That's the school at Esmond.")
    card = spoken(box, "No, the place is Esmond.")
    assert (card.place, card.question, card.doubtful) == ("Esmond", None, [])


def test_a_word_that_a_lost_comma_joined_to_a_name_comes_off():
    box = heard("That's my sister Margaret Peggy in the garden.")
    assert spoken(box, "That name's wrong. It should be Margaret.").people == ["Margaret"]


def test_a_shared_surname_does_not_decide_whose_name_is_wrong():
    box = heard("That's me and Carol Bronze.")
    assert spoken(box, "That name's wrong. It should be Carol Tully.").people == ["Joan Tully", "Carol Tully"]


def test_a_name_on_the_card_is_replaced_even_if_it_now_looks_like_a_date():
    box = Telling()
    box.photo("That's Mum and April Sixtus.")
    assert spoken(box, "Not April Sixtus, it's Dale.").people == ["Mum", "Dale"]


@pytest.mark.parametrize("said", ["Peters ain't in this one.", "Peter's not in this photo."])
def test_someone_is_taken_off_however_that_is_heard(said):
    assert spoken(heard("That's Peter and Margaret."), said).people == ["Margaret"]


def test_no_choice_is_offered_twice():
    box = heard("That's Master Keene.")
    for said in ("That name's wrong. It should be Master Kean.", "None of those.", "Not Keene, it's Keen."):
        question = spoken(box, said).question
        assert not question or len(set(question.choices)) == len(question.choices)


class Guessing(Ear):
    def guesses(self, span):
        return ["Zorvannth"]

    def weigh(self, span, wordings):
        return [0.0 if "nn" in wording else -0.5 for wording in wordings]


def test_whispers_other_ways_of_writing_a_strange_name_are_no_choices():
    box = Telling(home="Richmond, North Yorkshire")
    box.photo()
    question = box.say("That's the harbour at Zorvanth.", recording="take.wav", ear=Guessing("")).question
    assert (question.text, question.choices) == ("Is “Zorvanth” right? If not, please spell it.", [])


def test_once_she_has_refused_the_choices_she_is_asked_to_spell_and_not_to_choose_again():
    box = heard("That's my cousin Catherine.")
    assert len(box.last.card.question.choices) > 1
    spoken(box, "None of those.")
    question = spoken(
        box, "That name's wrong. It should be Katrine.", meant="Katrine Katrina Catrin"
    ).question
    assert "spell" in question.text and not question.choices


@pytest.mark.parametrize(
    ("said", "letters"),
    [
        ("Zorvanth is spelt Z-O-R, vee-ay-n-th.", "ZORVANTH"),
        ("Zorvan is spelt Z, O, R, V, A, N, O, R, O, R, O, R.", "ZORVAN"),
    ],
)
def test_letters_that_whisper_lost_or_added_at_an_end_are_put_right(said, letters):
    assert spelt(heard("That's the harbour at Zorvant."), said, letters).place == letters.title()


def test_someone_who_is_added_is_a_person_even_after_a_place_was_mended():
    box = heard("This is on the sands at New Begin. That's my cousin Audrey.")
    spoken(box, "No, the place is Newbiggin.")
    card = spoken(box, "Jean is in it too.")
    assert (card.people, card.place) == (["Audrey", "Jean"], "Newbiggin")


@pytest.mark.parametrize(
    ("told", "mends", "field", "right"),
    [
        ("That's us at Zuckrow Beach.", ["It's spelt Z-U-C-K-R-O-E-B-E-A-C-H."], "place", "Zuckroe Beach"),
        (
            "That's us at Stafford.",
            ["The place has zanced it.", "It's spelt Z-A-N-S-T-E-D."],
            "place",
            "Zansted",
        ),
        ("That's Zabel Hiscock.", ["It's spelt Z-A-B-E-L-L-E-H-I-S-C-O-C-K."], "people", ["Zabelle Hiscock"]),
        ("That's my friend Hi.", ["Hi is spelt H-Y."], "people", ["Hy"]),
        (
            "That's Father Samuel Platt.",
            ["That name's wrong. It should be Samuel Platt."],
            "people",
            ["Samuel Platt"],
        ),
        (
            "That's my brother Dinah Shett.",
            ["It's spelt D-I-N-E-S-H.", "That name's wrong. It should be Dinesh."],
            "people",
            ["Dinesh"],
        ),
    ],
)
def test_a_name_that_was_divided_wrongly_is_put_right(told, mends, field, right):
    box = heard(told)
    for said in mends:
        card = spoken(box, said)
    assert getattr(card, field) == right


def test_choosing_one_word_of_a_name_does_not_vouch_for_a_strange_one():
    question = heard("That's my friend Zorvella Nicolson.").last.card.question
    assert (question.text, question.choices) == ("Is “Zorvella Nicolson” right? If not, please spell it.", [])


@pytest.mark.parametrize(
    ("told", "mend", "people", "place"),
    [
        ("That's Dad at Zooker.", "That name's wrong, it should be Zuker.", ["Dad"], "Zuker"),
        ("That's Zoanna at Whitby.", "That name's Rom, it should be Zowana.", ["Zowana"], "Whitby"),
        ("That's my gran, Ketch-ra-powel.", "Kitchener is spelled K-E-T-U-R-A-H.", ["Keturah"], None),
    ],
)
def test_the_name_that_is_wrong_is_found_by_its_sound(told, mend, people, place):
    card = spoken(heard(told), mend)
    assert (card.people, card.place) == (people, place)


def test_she_can_ask_for_someones_other_name_to_be_shown():
    box = Telling()
    box.photo("That's my son Richard, we called him Ricky.")
    assert spoken(box, "That name's wrong, it should be Ricky.").people == ["Ricky"]


@pytest.mark.parametrize(
    ("said", "people", "place"),
    [
        ("The place should be Filey.", ["Ann Cole", "Tom"], "Filey"),
        ("The place was Filey.", ["Ann Cole", "Tom"], "Filey"),
        ("The place is called Filey.", ["Ann Cole", "Tom"], "Filey"),
        ("The place needs to be Filey.", ["Ann Cole", "Tom"], "Filey"),
        ("The place is wrong, it's Filey.", ["Ann Cole", "Tom"], "Filey"),
        ("You've got the name wrong, it's Ann Kohl.", ["Ann Kohl", "Tom"], "Whitby"),
        ("You've got the name Rahm, it's Ann Kohl.", ["Ann Kohl", "Tom"], "Whitby"),
        ("The place is wrong.", ["Ann Cole", "Tom"], "Whitby"),
        ("The place is still there.", ["Ann Cole", "Tom"], "Whitby"),
        ("The place has changed.", ["Ann Cole", "Tom"], "Whitby"),
        ("Not sure, it's so blurred.", ["Ann Cole", "Tom"], "Whitby"),
        ("Not now, it's too cold.", ["Ann Cole", "Tom"], "Whitby"),
        ("Our dog is in it too.", ["Ann Cole", "Tom"], "Whitby"),
        ("That name is unusual, it's Welsh.", ["Ann Cole", "Tom"], "Whitby"),
    ],
)
def test_a_plain_correction_is_told_from_talk_of_the_same_shape(said, people, place):
    card = Telling().photo("That's Ann Cole and Tom at Whitby in 1950.", said)
    assert (sorted(card.people), card.place) == (people, place)


def test_a_few_letters_of_a_long_name_change_nobody():
    box = heard("That's Ronnie Zallet and Mavis Kerrison.")
    card = spoken(box, "Kerrison is spelled K, he, R, R. I. As-o")
    assert card.people == ["Ronnie Zallet", "Mavis Kerrison"]


def test_a_garbled_spelling_is_mended_by_spelling_again():
    box = heard("That's the church at Postfoik.")
    assert spoken(box, "Postfoik is spelt P-E-U-I-C-K.").place == "Peuick"
    assert spoken(box, "Pestwicky spelt P-O-S-T-W-I-C-K").place == "Postwick"


@pytest.mark.parametrize(
    ("first", "said", "place"),
    [
        ("Stizzkie", "Stiz use the test T, I, Z, Z, K, E, Y.", "Stizzkey"),
        ("Sterrinvale", "It's spelt T-E-R-R-I-N-V-A-L-E.", "Terrinvale"),
    ],
)
def test_a_first_letter_that_ran_into_the_word_before_is_put_back(first, said, place):
    assert spelt(heard(f"That's the church at {first}."), said, place.upper(), decoded=[]).place == place


@pytest.mark.parametrize("said", ["No, no, it's a danting am.", "A place should be tungsted."])
def test_a_garbled_correction_takes_nobody_off(said):
    box = heard("That's Walter and Jethro at Zorvanth.")
    spoken(box, "Not Jethro, it's Percy.")
    assert spoken(box, said).people == ["Walter", "Percy"]


@pytest.mark.parametrize(
    ("first", "said", "letters", "name"),
    [
        ("Dernford", "Dernford is spelled D-U-R-N-F-L-R-D.", "DURNFORD", "Durnford"),
        ("Maccy", "Mackie is spelt M-A-C-K-G-Y.", "MACKEY", "Mackey"),
        ("Smith", "Smith is spelt S-M-Y-T-H.", "SMYTH", "Smyth"),
        ("Crizaniac", "It's spelt K-R-Z-Y-Z-A-N-I-A-K.", "KRZYZANIAK", "Krzyzaniak"),
        ("McEachin", "Mac Echin is spelt M-A-C-E-A-C-H-E-R-N.", "MACEACHERN", "MacEachern"),
    ],
)
def test_a_letter_is_changed_only_if_the_sound_bears_that_out(first, said, letters, name):
    box = heard(f"That's my cousin Ronald {first}.")
    assert spelt(box, said, letters, decoded=[]).people == [f"Ronald {name}"]


@pytest.mark.parametrize(
    ("first", "said", "field", "value"),
    [
        ("the farm at Stiny Creek", "It's spelt S-T-O-N-Y-C-R-E-E-K.", "place", "Stony Creek"),
        ("the dock at Fort Zorchen", "It's spelt P-O-R-T-Z-O-U-R-C-H-O-N.", "place", "Port Zourchon"),
        ("the farm at Grand Zeney", "It's spelt G-R-A-N-D-Z-E-N-I-E-R.", "place", "Grand Zenier"),
        ("the hill at Battling Hope", "It's spelt R-A-T-L-I-N-G-H-O-P-E.", "place", "Ratlinghope"),
        ("my aunt, Savina Keeping", "It's spelt S-E-L-I-N-A-K-E-E-P-I-N-G.", "people", ["Selina Keeping"]),
        ("my friend Fumisakai", "Fumi is spelt F-U-M-I.", "people", ["Fumi Sakai"]),
    ],
)
def test_a_spelling_is_divided_into_words_as_she_said_it(first, said, field, value):
    assert getattr(spoken(heard(f"That's {first}."), said), field) == value


def test_to_spell_one_word_does_not_vouch_for_a_strange_one_beside_it():
    box = heard("That's my wife, Fallasade Kolkarzade.")
    card = spoken(box, "Fallasade is spelt F-O-L-A-S-A-D-E.")
    assert card.doubtful == ["Folasade Kolkarzade"] and "Folasade Kolkarzade" in card.question.text
    assert "Folasade" in box.memory.hints() and "Kolkarzade" not in " ".join(box.memory.hints())


def test_a_word_that_she_has_spelt_stands_when_she_mends_the_other():
    box = heard("That's my gran, Blodwin Zuffden.")
    spoken(box, "Blodwin is spelt B-L-O-D-W-E-N.")
    assert spoken(box, "That name's wrong. It should be Bloodwin Zufton.").people == ["Blodwen Zufton"]


def test_a_couples_surname_is_spelt_once():
    box = heard("That's Percy Zevvason and Edna Zevvason.")
    assert spoken(box, "It's spelt Z-E-V-A-S-O-N.").people == ["Percy Zevason", "Edna Zevason"]


def test_a_worse_garbling_does_not_replace_a_name():
    box = heard("That's my gran, Blodwen Buffden.")
    card = spoken(box, "That name's wrong. It should be blood when buffed in.")
    assert (card.people, "spelt" in card.question.text) == (["Blodwen Buffden"], True)


def test_a_spelling_that_is_lost_is_not_story():
    box = heard("That's my mother, Owen.")
    card = spoken(box, "Hon is spelt oh, altablu, Ian.")
    assert (card.people, card.story) == (["Owen"], "That's my mother, Owen.")
    assert "spell it again" in box.said.message


def test_a_spelling_that_is_like_no_name_changes_nobody():
    box = heard("That's Clovis Zibbodo in his uniform.")
    assert spoken(box, "It's spelt K-E-N-Y-A.").people == ["Clovis Zibbodo"]


def test_a_relative_with_no_name_can_be_given_one_by_spelling():
    assert spoken(heard("That's my sister."), "Dylies. D-I-L-Y-S.").people == ["Dilys"]


@pytest.mark.parametrize("said", ["No, no, it's Josiah Zarwood.", "No, I said Josiah Zarwood."])
def test_a_name_said_again_mends_the_one_that_it_sounds_like(said):
    card = spoken(heard("That's Mavis Kerrison and Josiah Zarr at Whitby."), said)
    assert (card.people, card.place) == (["Mavis Kerrison", "Josiah Zarwood"], "Whitby")


def test_all_of_a_name_that_she_denies_is_replaced():
    box = heard("That's my gran, Henniti Iyemurama.")
    assert spoken(box, "Not Henniti Iyemurama. It's Henny.").people == ["Henny"]


def test_to_take_off_someones_mother_leaves_the_someone():
    card = spoken(heard("That's Brenda and her mother."), "Brenda's mother isn't in this one.")
    assert (card.people, card.story) == (["Brenda"], "That's Brenda and her mother.")


def test_she_does_not_become_her_own_mother():
    assert spoken(heard("That's me, doing the step."), "Not Joan Tully, it's Mam.").people == ["Mam"]


def test_her_home_is_known_before_any_card_has_it():
    box = Telling(home="Zappisburgh, England")
    box.photo()
    assert spoken(box, "That's our cottage at Zapisburg.", "Zappisburgh").place == "Zappisburgh"


def test_a_rare_surname_is_found_among_the_words_in_use():
    box = Telling()
    box.photo()
    assert spoken(box, "That's Aubrey Cadwelader.", "Aubrey Cadwallader").people == ["Aubrey Cadwallader"]


def test_a_place_that_was_only_the_storys_can_be_made_the_photos():
    box = heard("That's the shop, on a Friday.")
    spoken(box, "The shop was in Richmond, I don't think I said. It's a place that does coffee now.")
    assert spoken(box, "No, the place is Richmond.").place == "Richmond"


def test_a_garbled_word_beside_the_place_goes_when_she_says_what_the_place_is():
    box = heard("That's Gran at Hakimara Patch, Zakamaru Bay.")
    assert spoken(box, "No, the place is Zokamaru Bay.").place == "Zokamaru Bay"


def test_a_spelling_that_went_wrong_does_not_pull_the_next_one_back():
    box = heard("That's Gran at Zorvanner.")
    assert spoken(box, "It's spelt Z-O-R-V-A-N-H-I-L.").place == "Zorvanhil"
    assert spoken(box, "It's spelt Z-O-R-V-A-N-I-H-I-L.").place == "Zorvanihil"


def test_a_person_who_sounds_like_the_place_can_be_taken_off():
    box = heard("That's Peter and Rosebub.")
    spoken(box, "No, the place is Rosebud.")
    card = spoken(box, "Rosebud isn't in this one.")
    assert (card.people, card.place) == (["Peter"], "Rosebud")


@pytest.mark.parametrize("said", ["That name's wrong. It should be Mummy.", "Mummy is spelt M-U-M-M-Y."])
def test_her_word_for_a_relative_can_be_mended(said):
    card = spoken(heard("That's Mommy with Edward."), said)
    assert (card.people, card.story) == (["Mummy", "Edward"], "That's Mummy with Edward.")


def test_three_names_spelt_as_one_are_three():
    box = heard("That's my gran, Luller May Talbot.")
    assert spoken(box, "It's spelt L-U-L-A-M-A-E-T-O-L-B-E-R-T.").people == ["Lula Mae Tolbert"]


def test_a_name_that_whisper_writes_in_capitals_is_not_shouted():
    assert heard("That's my friend PHILIPPA MARSH.").last.card.people == ["Philippa Marsh"]


def test_a_place_that_was_heard_as_ordinary_words_is_found_by_its_spelling():
    box = heard("That's Clovis in his uniform. He's in career there.")
    card = spoken(box, "It's spelt K-O-R-E-A.")
    assert (card.place, card.story) == ("Korea", "That's Clovis in his uniform. He's in Korea there.")


def test_to_spell_a_name_again_takes_out_a_space_that_was_guessed():
    box = heard("That's the gate at Zanda Craig.")
    assert spoken(box, "It's spelt Z-E-N-D-A-C-R-A-I-G.").place == "Zenda Craig"
    assert spoken(box, "It's spelt Z-E-N-D-A-C-R-A-I-G.").place == "Zendacraig"


def test_someone_she_knows_does_not_become_the_place():
    box = heard("That's Alasdair Gordon.")
    spoken(box, "Yes.")
    box.photo()
    spoken(box, "That's the pier at Whitby.")
    assert spoken(box, "You left out Elastor Gordon.", "Alasdair Gordon").place == "Whitby"


def test_a_spelling_does_not_turn_any_words_of_the_story_into_a_place():
    story = "She brought it to us every morning, in a little cup."
    card = spoken(heard(story), "It's spelt A-Z-E-L-I-T.")
    assert (card.place, card.story) == (None, story)


def test_a_village_that_she_has_just_tried_to_give_is_found_by_its_spelling():
    box = heard("That's Murdo with the pony.")
    spoken(box, "He was above inquiry.")
    assert spoken(box, "It's spelt I-N-C-H-R-O-R-Y.").place == "Inchrory"


def test_a_wrong_spelling_that_whisper_repeats_gives_way_to_the_sound():
    box = heard("That's the farm at Zansegree.")
    spoken(box, "It's spelt Z-A-N-S-E-G-R-I-S.")
    assert spelt(box, "It's spelt Z-A-N-S-E-G-R-I-S.", "ZANSEGRISE").place == "Zansegrise"


@pytest.mark.parametrize("first", ["Will", "May", "A."])
def test_to_spell_a_surname_keeps_a_first_name_that_is_also_a_small_word(first):
    box = Telling()
    box.photo(f"That's my cousin, {first} Zevvason.")
    assert spoken(box, "It's spelt Z-E-V-A-S-O-N.").people == [f"{first} Zevason"]


@pytest.mark.parametrize(
    ("answer", "people", "place"),
    [
        ("Azelie is in it too.", ["Tom", "Azelie"], None),
        ("Number two.", ["Tom"], "Azelie"),
        ("None of those.", ["Tom"], None),
    ],
)
def test_she_is_asked_what_a_spelling_is_of_when_it_is_like_nothing_on_the_card(answer, people, place):
    box = heard("That's Tom by the stove.")
    card = spoken(box, "It's spelt A-Z-E-L-I-E.")
    assert (card.people, card.question.choices) == (["Tom"], ["Azelie is in it too", "The place is Azelie"])
    card = spoken(box, answer)
    assert (card.people, card.place, card.question, card.story) == (
        people,
        place,
        None,
        "That's Tom by the stove.",
    )


def test_a_spelt_name_can_take_the_place_of_a_doubtful_one_that_is_nothing_like_it():
    box = heard("That's my friend Zorbel at Bath.")
    choices = spoken(box, "It's spelt L-U-L-A-M-A-E.").question.choices
    card = spoken(box, f"Number {choices.index('Put Lula Mae for Zorbel') + 1}.")
    assert (card.people, card.story) == (["Lula Mae"], "That's my friend Lula Mae at Bath.")


def test_the_question_about_a_spelling_lapses_when_she_mends_the_card_another_way():
    box = heard("That's Tom at Whitby.")
    assert spoken(box, "It's spelt F-I-L-E-Y.").question.choices[0] == "The place is Filey"
    card = spoken(box, "No, the place is Scarborough.")
    assert (card.place, card.question) == ("Scarborough", None)


def test_a_relatives_name_that_was_heard_as_an_ordinary_word_is_found_by_its_spelling():
    card = spoken(heard("That's my sister, and my brother outside, waiting."), "It's spelt A-L-C-I-D-E.")
    assert (card.people, card.story) == (
        ["Sister", "Alcide"],
        "That's my sister, and my brother Alcide, waiting.",
    )


@pytest.mark.parametrize(
    ("first", "letters", "place"),
    [
        ("Bayou des Kans", "BAYOUDESCANNES", "Bayou des Cannes"),
        ("Ortzuchen", "PORTZOURCHON", "Port Zourchon"),
        ("Penrin Quarry", "PENRHYNQUARRY", "Penrhyn Quarry"),
        ("Ida Wilt", "IDLEWILD", "Idlewild"),
        ("Oak Lousers", "OPELOUSAS", "Opelousas"),
    ],
)
def test_a_spelt_place_has_its_spaces_however_it_was_first_heard(first, letters, place):
    assert spoken(heard(f"That's the camp at {first}."), f"It's spelt {'-'.join(letters)}.").place == place


def test_she_can_say_how_many_words_a_name_is():
    box = heard("That's Tom Hale at Zanner Side.")
    assert spoken(box, "It's all one word.").place == "Zannerside"
    card = spoken(box, "No, it's two words.")
    assert (card.people, card.story) == (["Tom Hale"], "That's Tom Hale at Zanner Side.")


def test_a_sure_name_is_not_run_together_by_a_remark_about_words():
    assert spoken(heard("That's Tom Hale."), "It's all one word.").people == ["Tom Hale"]


def test_the_second_of_two_names_that_were_run_together_can_be_spelt():
    assert spoken(heard("That's my friend Daizorgen."), "Zorgan is spelt Z-O-R-G-A-N.").people == [
        "Dai Zorgan"
    ]


def test_a_title_that_is_said_again_in_full_loses_its_stop():
    card = spoken(heard("That's Fr. Prigian."), "That name's wrong, it should be Father Pritin.")
    assert card.people == ["Father Pritin"]


def test_a_place_that_she_has_used_does_not_swallow_another_that_is_only_faintly_like_it():
    box = heard("That's Tom at the fair in Montreal.")
    spoken(box, "It's spelt M-O-N-T-R-E-A-L.")
    box.photo()
    card = spoken(box, "That's Tom at Point Pelly.")
    assert card.place != "Montreal" or card.question


def test_a_correction_that_is_heard_as_what_is_there_leads_to_that_name_being_spelt():
    box = heard("That's Alan in the garden at Valley.")
    spoken(box, "No, the place is Wally.", "Valley")
    card = spoken(box, "Wale is spelt W-H-A-L-L-E-Y.")
    assert (card.people, card.place) == (["Alan"], "Whalley")


def test_to_spell_a_relative_with_her_surname_does_not_rename_her():
    card = spoken(heard("That's me at Whitby."), "I'll spell it for you. C-O-L-I-N-T-U-L-L-Y.")
    assert (card.people, card.question.choices[0]) == (["Joan Tully"], "Colin Tully is in it too")


@pytest.mark.parametrize(
    ("first", "letters", "name"),
    [("Beryl Penn Hall", "PENHALL", "Beryl Penhall"), ("Flora Mack Isaac", "MACISAAC", "Flora MacIsaac")],
)
def test_a_surname_that_was_heard_as_two_words_is_one_when_spelt(first, letters, name):
    assert spoken(heard(f"That's {first}."), f"It's spelt {'-'.join(letters)}.").people == [name]


def test_the_letter_n_heard_as_and_does_not_cut_a_spelling_in_two():
    assert spoken(heard("That's the door at Tanander."), "It's T-A and U-N-D-A.").place == "Tanunda"


def test_someone_who_replaces_another_stands_where_they_stood():
    box = heard("Left to right, that's Peter, Walter and Hazel.")
    assert spoken(box, "Not Peter, it's Colin.").people == ["Colin", "Walter", "Hazel"]


@pytest.mark.parametrize(
    ("said", "field", "value"),
    [
        ("The date's wrong, it should be June 1956.", "people", ["Beryl Penn Hall", "Walter"]),
        ("Put Kelso down for the place, please.", "place", "Kelso"),
        ("You left out Colin Tate.", "people", ["Beryl Penn Hall", "Walter", "Colin Tate"]),
        (
            "There's one missing, and that's Colin Tate.",
            "people",
            ["Beryl Penn Hall", "Walter", "Colin Tate"],
        ),
    ],
)
def test_a_doubtful_name_is_not_replaced_by_a_correction_of_something_else(said, field, value):
    assert (
        getattr(spoken(heard("That's Beryl Penn Hall and Walter at Whitby in 1960."), said), field) == value
    )


@pytest.mark.parametrize(
    "said",
    ["It ought to say ten under for where it was.", "Would you correct the name to file a merusso, please?"],
)
def test_a_correction_too_garbled_to_carry_out_is_not_printed(said):
    story = "That's Halder Schulze at Tanander. She made all her own sausage."
    assert len(spoken(heard(story), said).story.split()) <= len(story.split()) + 2


def test_a_garbled_refusal_does_not_become_a_name():
    card = spoken(heard("That's my friend Sheila."), "Nonophones.")
    assert (card.people, card.question.text) == (["Sheila"], "How is it spelt? I have “Sheila”.")


def test_a_short_name_that_was_divided_is_joined_when_she_spells_it_again():
    box = heard("That's my sister, Val Mai.")
    spoken(box, "It's spelt V-A-L-M-A-I.")
    assert spoken(box, "It's spelt V-A-L-M-A-I.").people == ["Valmai"]


def test_a_doubtful_place_that_is_told_again_is_one_place():
    card = spoken(heard("That's us on the sand at Zoverac."), "It was taken in Zaverack, where we stayed.")
    assert card.place == "Zaverack"


def test_the_letter_z_heard_as_said_is_a_letter():
    assert spoken(heard("That's my gran, Kazaia."), "One letter at a time, K-E said I-A-H.").people == [
        "Keziah"
    ]


@pytest.mark.parametrize("said", ["pretty Zullen", "Brid or Zullen"])
def test_a_first_name_that_is_garbled_when_said_again_is_not_dropped(said):
    card = spoken(heard("That's my friend Brady Zullen."), f"That name's wrong, it should be {said}.")
    assert card.people != ["Zullen"] and card.doubtful == card.people


def test_a_name_means_the_one_who_is_called_just_that():
    box = heard("That's Regina Parker with the cake, and my nephew Parker behind her.")
    assert box.last.card.people == ["Regina Parker", "Parker"]
    assert spoken(box, "Parker isn't in this one.").people == ["Regina Parker"]


def test_a_surname_that_is_right_for_one_is_spelt_for_the_other():
    box = heard("That's Rose Zullarg and Peter Zullough.")
    spoken(box, "Zullough is spelt Z-U-L-L-A-G-H.")
    assert spoken(box, "It's spelt Z-U-L-L-A-G-H.").people == ["Rose Zullagh", "Peter Zullagh"]


def test_a_slur_is_not_offered_as_a_spelling():
    box = heard("That's my brother Packy.")
    card = spoken(box, "That name's wrong. It should be Packy.", "Paki")
    assert "Paki" not in [*card.people, *card.question.choices]


def test_thanks_that_whisper_only_guessed_at_are_not_printed():
    box = heard("That's Tom at Whitby.")
    times = (WordTime((0, 5), 0.0, 0.9, 0.07), WordTime((6, 10), 0.9, 5.6, 0.88))
    assert (
        box.say("Thank you for watching.", recording="take.wav", times=times).story == "That's Tom at Whitby."
    )
    assert "say it again" in box.said.message
