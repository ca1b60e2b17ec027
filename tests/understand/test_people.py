import pytest

from bench.telling import JOAN, Telling, card_of
from foci_voice.cards.card import Account, Question, Row
from foci_voice.cards.family import Narrator
from foci_voice.understand.memory import introduce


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
    assert box.last.card.question == Question("Who is “Mary”?", "people", ["Mary Firth", "Mary Dyson"])
    card = box.say("Number two.")
    assert (card.people, card.question, card.story) == (["Mary Dyson"], None, "That's Mary with the urn.")


def test_each_narrator_has_their_own_me_and_their_own_mother():
    box = Telling(JOAN, Narrator("Ken Tully", 1940))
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
    assert earlier.person_ids[0] in box.memory.touched_by(box.last.facts)
    assert box.derive(0).title == "Sam at Whitby"


def test_renaming_and_merging():
    box = Telling()
    box.photo("That's Peg, and behind her is Margaret Dyson.")
    peg, margaret = box.last.person_ids
    box.memory.learn(box.memory.merging(margaret, peg))
    assert box.derive().people == ["Margaret Dyson"]
    box.memory.learn(box.memory.renaming(peg, "Granny Dyson"))
    assert box.photo("That's Peg.").people == ["Granny Dyson"]
    box.memory.learn(box.memory.parting(margaret))
    assert box.derive(0).people == ["Peg", "Granny Dyson"]


def test_a_forgotten_take_leaves_nothing_in_memory_or_in_other_records():
    box = Telling()
    box.photo("My husband, Ken Zanetti, who kept bees.")
    box.photo("My husband at Whitby.")
    box.memory.forget(box.records[0].facts)
    box.derive()
    left = repr((box.memory.statements(), box.memory.hints(), box.last))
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


@pytest.mark.parametrize(
    ("words", "people"),
    [
        ("That's my sister Margaret, or Peg, as we called her.", ["Margaret"]),
        ("This is my father. His name was Otto Lind. He came over from Malmö.", ["Otto Lind"]),
        ("This is Walter and Irene Kovac.", ["Walter Kovac", "Irene Kovac"]),
        ("These are my brothers, Sam and Lou.", ["Sam", "Lou"]),
    ],
)
def test_several_mentions_are_one_person(words, people):
    assert card_of(words).people == people


def test_parents_are_those_named_before():
    box = Telling()
    box.photo("This is my mother, Ada Birch.")
    box.photo("That's my father, Sam Birch.")
    assert box.photo("These are my parents.").people == ["Ada Birch", "Sam Birch"]


def test_when_two_relatives_fit_neither_is_guessed():
    box = Telling()
    for words in ("That's my brother Sam.", "That's my brother Lou.", "The garden in the snow."):
        box.photo(words)
    card = box.photo("That's my brother at the show.")
    assert (card.people, card.question.choices) == ([], ["Sam", "Lou"])
    assert box.say("Lou.").people == ["Lou"]


@pytest.mark.parametrize("answer", ["Emrys.", "His name was Emrys.", "My brother is Emrys."])
def test_a_relative_with_no_name_is_asked_about_once(answer):
    box = Telling()
    assert box.photo("That's my brother on his bike.").question.text == "What is the name of Joan's brother?"
    assert box.photo("That's my brother at the show.").question is None
    box.records.pop()
    card = box.say(answer)
    assert (card.people, card.story, card.question) == (["Emrys"], "That's my brother on his bike.", None)


def test_one_wrong_mother_does_not_rename_the_next():
    box = Telling()
    box.photo("That's my mother, Louise.")
    assert box.photo("That's my mother, Ada Birch.").people == ["Ada Birch"]
    assert box.derive(0).people == ["Louise"]


def test_rows_keep_their_order_and_their_gaps():
    card = card_of(
        "Back row, left to right, Tom, a boy I don't remember, and Ann. "
        "Front row, right to left, me and Bill."
    )
    assert card.rows == [Row("back row", ["Tom", None, "Ann"]), Row("front row", ["Bill", "Joan Tully"])]


def test_a_second_narrator_keeps_her_words_and_her_opinion():
    box = Telling(JOAN, Narrator("Ken Tully", 1940))
    box.photo("That's Paul at Whitby in 1963.")
    card = box.say("This was taken in 1965.", narrator="Ken Tully")
    assert card.date.edtf == "1963"
    assert card.accounts == [
        Account("Ken Tully", "date", "1965"),
        Account("Joan Tully", "story", "That's Paul at Whitby in 1963."),
        Account("Ken Tully", "story", "This was taken in 1965."),
    ]


@pytest.mark.parametrize(("answer", "people"), [("Yes.", ["George"]), ("No.", [])])
def test_a_relative_who_was_only_hinted_at_is_marked_and_asked_about(answer, people):
    box = Telling()
    box.photo("This is George on our honeymoon.")
    card = box.photo("That's my husband on the tractor.")
    assert (card.doubtful, card.question.text) == (["George"], "Is “my husband” George?")
    assert box.memory.find("my husband") == []
    card = box.say(answer)
    assert (card.people, card.doubtful, card.question) == (people, [], None)
    assert [person.name for person in box.memory.find("my husband")] == people


def test_her_maiden_name_is_not_another_person():
    box = Telling()
    assert box.photo("This is Miss Joan Baxter on her first day at work. That's me.").people == ["Joan Tully"]
    assert box.photo("That's me on the beach.").people == ["Joan Tully"]


@pytest.mark.parametrize("relative", ["my husband's nephew", "my husband's sister"])
def test_the_owner_of_a_relative_is_not_in_the_picture(relative):
    box = Telling()
    box.photo("That's my husband Ken.")
    people = box.photo(f"That's me, and the one with the spade is {relative}.").people
    assert people[0] == "Joan Tully"
    assert "Ken" not in people


def test_the_two_boys_are_her_two_sons():
    box = Telling()
    card = box.photo("That's our son Paul, our son Martin and our daughter Susan.")
    assert card.people == ["Paul", "Martin", "Susan"]
    assert box.photo("That's the two boys on the sands.").people == ["Paul", "Martin"]
    assert box.photo("That's the three boys on the sands.").people == []


def test_a_double_name_is_not_cut_short():
    assert card_of("That's Mary Ellen and her husband.").people == ["Mary Ellen", "Mary Ellen's husband"]


def test_a_town_is_not_the_answer_to_who():
    card = Telling().photo("That's my brother on his bike.", "Bridlington.")
    assert (card.people, card.place) == (["Brother"], "Bridlington")


@pytest.mark.parametrize(
    ("earlier", "said", "people"),
    [
        ("That's my father, Walter.", "That's my father's sister.", ["Father's sister"]),
        ("That's my husband, Gene.", "The lady is my husband's sister.", ["Husband's sister"]),
        ("These are my parents, Benito and Ramona.", "That's my mom.", ["Ramona"]),
        ("That's me and the twins, Martin and Tom.", "That's the twins.", ["Martin", "Tom"]),
        ("That's our Susan in the pram.", "That's my daughter.", ["Susan"]),
        ("A boat.", "That's my sister Nestor.", ["Nestor"]),
    ],
)
def test_relatives_are_reckoned_from_what_she_said_before(earlier, said, people):
    box = Telling()
    box.photo(earlier)
    assert box.photo(said).people == people


@pytest.mark.parametrize(
    "words", ["This is my mother and father, Wally and Edna.", "That's my dad and my mum. Edna and Wally."]
)
def test_two_names_are_paired_with_two_relations_by_sex(words):
    box = Telling()
    assert sorted(box.photo(words).people) == ["Edna", "Wally"]
    assert box.photo("That's my mother on the pier.").people == ["Edna"]


def test_a_relative_with_no_name_is_shown_in_her_words():
    box = Telling()
    box.photo("That's my husband, Clyde.")
    assert box.photo("That's my husband's nephew with the guitar.").people == ["Husband's nephew"]
    assert box.photo("That's Clyde's aunt at the gate.").people == ["Clyde's aunt"]


def test_a_wife_is_not_her_husband_by_his_surname():
    box = Telling()
    box.photo("That's Bill Hogg at the wheel.")
    assert box.photo("That's Mrs Hogg with the teapot.").people == ["Mrs Hogg"]


def test_old_is_no_part_of_a_name():
    assert card_of("Old Mrs Tranter, under her pear tree.").people == ["Mrs Tranter"]


@pytest.mark.parametrize("words", ["Filey again. Same two.", "Same again, only from further off."])
def test_the_same_people_are_borrowed_from_the_photo_before(words):
    box = Telling()
    box.photo("That's Ken and Paul at Filey.")
    assert box.photo(words).people == ["Ken", "Paul"]


def test_two_people_with_one_first_name_stay_two():
    said = "These are the two Jeans. Jean Ollerton's the tall one and Jean Platt has got the teapot."
    assert card_of(said).people == ["Jean Ollerton", "Jean Platt"]


def test_the_two_of_them_does_not_include_her():
    said = "Sarah's wedding to Neil Ward in Hull, May 1999. The two of them are running through the confetti."
    assert card_of(said).people == ["Sarah", "Neil Ward"]


def test_the_familys_own_word_for_someone_finds_her():
    box = Telling()
    box.photo("This is my mother. Her name was Lottie Reed, but we called her Mudear.")
    assert box.photo("This is Mudear, shelling peas.").people == ["Lottie Reed"]


def test_a_word_in_small_letters_is_no_part_of_a_typed_name():
    assert card_of("That's our daughter Colleen step dancing at the concert.").people == ["Colleen"]
