import pytest

from foci_voice.cards.family import Narrator
from foci_voice.understand.memory import introduce
from foci_voice.understand.reader import rename_on
from tests.understand.telling import JOAN, Telling, card_of


@pytest.mark.parametrize(
    ("words", "people"),
    [
        ("That's Zoë Nowak at Whitby.", ["Zoë Nowak"]),
        ("Ken, me and Mum on the pier.", ["Ken", "Joan Tully", "Mum"]),
        ("That's Paul on the swing. Ken took it.", ["Paul"]),
        ("That's Mum in her garden. We'd lost Dad by then.", ["Mum"]),
        ("Paul with our dog, Rex.", ["Paul"]),
        ("That's Auntie Florence in Florence.", ["Auntie Florence"]),
        ("Me with the Cortina.", ["Joan Tully"]),
        ("Mr and Mrs Patel outside the shop.", ["Mr Patel", "Mrs Patel"]),
        ("thats me mam and our keith on the step", ["Mam", "Keith"]),
        ("No idea who they are.", []),
    ],
)
def test_who_is_in_the_picture(words, people):
    assert card_of(words).people == people


@pytest.mark.parametrize(
    ("introduction", "description", "name"),
    [
        ("This is my husband, Ken Tully.", "My husband on his bike.", "Ken Tully"),
        ("That's Anne, our eldest, and Paul, our youngest.", "Our eldest in her gown.", "Anne"),
        ("Sue Platt. My roommate at college.", "My old roommate on a punt.", "Sue Platt"),
        ("That's Susan's boy, Tom.", "Susan's lad on a pony.", "Tom"),
        (
            "That's Edna Firth, who ran the sweet shop.",
            "That's the lady who ran the sweet shop.",
            "Edna Firth",
        ),
        ("Our daughter Anne with her son Leo.", "My grandson in the bath.", "Leo"),
        ("My sisters, Pat and Hazel. Pat is the eldest.", "My big sister in a hat.", "Pat"),
    ],
)
def test_a_description_finds_the_person_in_a_later_sitting(introduction, description, name):
    first = Telling()
    first.photo(introduction)
    later = Telling(facts=first.last.facts)
    assert later.photo(description).people == [name]
    assert name in later.last.evidence[0].memory


def test_a_mrs_is_not_thereby_his_wife():
    box = Telling()
    box.photo("That's Mrs Firth.")
    assert [person.relation for person in box.memory.find("Mrs Firth")] == [None]


def test_two_marys_stay_two_and_a_bare_mary_is_asked_about():
    box = Telling()
    box.photo("Mary Firth and Mary Dyson doing the teas.")
    box.photo("The church.")
    assert box.photo("That's Mary with the urn.").people == ["Mary"]
    assert box.last.question == "Is that Mary Firth or Mary Dyson?"
    assert box.say("That's Mary Dyson.").people == ["Mary Dyson"]
    assert box.last.question is None


def test_each_narrator_has_their_own_me_and_their_own_mother():
    box = Telling(Narrator("Ken Tully", 1940), JOAN)
    box.photo("My mother, Ada Birch, and me.")
    box.photo("My mother, Nora Tully.", narrator="Ken Tully")
    card = box.photo("Me and my mother, when I was ten.", narrator="Ken Tully")
    assert (card.people, card.date.start) == (["Ken Tully", "Nora Tully"], "1950-01-01")
    assert box.photo("Me and my mother.").people == ["Joan Tully", "Ada Birch"]


def test_typed_names_are_known_from_the_start():
    box = Telling(facts=introduce("Ken Tully", "husband", 1940, JOAN.name))
    card = box.photo("My husband, aged twenty.")
    assert (card.people, card.date.start) == (["Ken Tully"], "1960-01-01")
    assert [person.relation for person in box.memory.find("Ken")] == ["Joan's husband"]


def test_a_name_given_later_reaches_earlier_cards():
    box = Telling()
    box.photo("Dad at Whitby.")
    box.photo("My father, Sam Birch, in uniform.")
    earlier = box.records[0]
    assert earlier.person_ids[0] in box.memory.renamed_by(box.last.facts)
    assert rename_on(earlier, box.memory).card.title == "Sam at Whitby"


def test_renaming_and_merging():
    box = Telling()
    box.photo("Peg and Margaret Dyson.")
    peg, margaret = box.last.person_ids
    box.memory.learn(box.memory.merging(margaret, peg))
    assert rename_on(box.last, box.memory).card.people == ["Margaret Dyson"]
    box.memory.learn(box.memory.renaming(peg, "Granny Dyson"))
    assert box.photo("That's Peg.").people == ["Granny Dyson"]


def test_a_forgotten_take_leaves_nothing_in_memory_or_in_other_records():
    box = Telling()
    box.photo("My husband, Ken Zanetti, who kept bees.")
    box.photo("My husband at Whitby.")
    box.memory.forget(box.records[0].facts)
    left = repr((box.memory.statements(), box.memory.hints(), rename_on(box.last, box.memory)))
    assert "Zanetti" not in left
    assert "bees" not in left


def test_from_now_on():
    box = Telling()
    box.photo("My father, Sam Birch.")
    card = box.photo("Dad with the beans.", "From now on call him Grandad Sam.")
    assert (card.people, card.story) == (["Grandad Sam"], "Dad with the beans.")
    box.photo("The garden. From now on always write dates in full.")
    assert box.memory.instructions() == ["From now on always write dates in full"]


def test_those_left_off_are_given_with_the_reason():
    box = Telling()
    box.photo("Paul and our dog Rex. Ken took it. Anne was away.")
    assert {item.value: item.rule for item in box.last.passed_over} == {
        "Rex": "pet",
        "Ken": "took_the_photo",
        "Anne": "only_in_the_story",
    }


@pytest.mark.parametrize(
    ("introduction", "description", "name"),
    [
        ("That's Jean, my sister's girl.", "My sister's girl again.", "Jean"),
        ("Mrs Cole, the farmer's wife.", "The farmer's wife again.", "Mrs Cole"),
    ],
)
def test_someone_is_not_taken_for_the_person_whose_relative_they_are(introduction, description, name):
    box = Telling()
    box.photo(introduction)
    assert box.photo(description).people == [name]
    assert name not in box.photo("That's my sister.").people


@pytest.mark.parametrize(
    ("introduction", "later", "person"),
    [
        ("Martin has a boy, Oscar, and here he is in the bath.", "Martin's boy on his bike.", "Oscar"),
        ("I had one brother, Alec. That's him on the tractor.", "My brother at the show.", "Alec"),
        ("That's Ted, my sister's husband.", "My brother-in-law at the show.", "Ted"),
        ("That's Ann, my daughter, with her twins, Max and Ella.", "My granddaughter, skating.", "Ella"),
    ],
)
def test_a_relation_said_in_passing_is_remembered(introduction, later, person):
    telling = Telling()
    telling.photo("That's Doris Hemp and Walter Crabb at the fete.")
    telling.photo(introduction)
    assert telling.photo(later).people == [person]


def test_a_guess_at_a_relative_is_put_as_a_question():
    telling = Telling()
    telling.photo("That's Simon, the day we brought him home.")
    assert telling.photo("Our son at the show.").people == ["Simon"]
    assert telling.last.question == "Is “Our son” Simon?"


def test_no_guess_is_made_between_two_who_fit_alike():
    telling = Telling()
    telling.photo("That's Simon, the day we brought him home.")
    telling.photo("That's Peter, the day we brought him home.")
    telling.photo("The garden in the snow.")
    assert telling.photo("Our son at the show.").people == []
