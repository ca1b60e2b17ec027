import edtf
import pytest

from bench.telling import Telling, card_of
from foci_voice.cards.family import Narrator
from foci_voice.errors import FociError
from foci_voice.understand.dates.calendar import easter
from foci_voice.understand.memory import introduce
from foci_voice.understand.reader import check_edit


@pytest.mark.parametrize(
    ("words", "code", "start", "end"),
    [
        ("in 1958", "1958", "1958-01-01", "1958-12-31"),
        ("in '64", "1964", "1964-01-01", "1964-12-31"),
        ("nineteen oh eight", "1908", "1908-01-01", "1908-12-31"),
        ("two thousand and nine", "2009", "2009-01-01", "2009-12-31"),
        ("summer of eighty-three", "1983-22", "1983-06-01", "1983-08-31"),
        ("winter of 1962", "1962-24", "1962-12-01", "1963-02-28"),
        ("in the 1950s", "195X", "1950-01-01", "1959-12-31"),
        ("the late fifties", "1957/1959", "1957-01-01", "1959-12-31"),
        ("mid to late 70s", "1974/1979", "1974-01-01", "1979-12-31"),
        ("1961 or 2", "[1961,1962]", "1961-01-01", "1962-12-31"),
        ("about 1970", "1970~", "1970-01-01", "1970-12-31"),
        ("before 1950", "../1949", None, "1949-12-31"),
        ("the 3rd of March, 1971", "1971-03-03", "1971-03-03", "1971-03-03"),
        ("June ninth, 1973", "1973-06-09", "1973-06-09", "1973-06-09"),
        ("Boxing Day 1962", "1962-12-26", "1962-12-26", "1962-12-26"),
        ("Christmas 1974", "1974-12", "1974-12-01", "1974-12-31"),
        ("Easter Monday 1965", "1965-04-19", "1965-04-19", "1965-04-19"),
        ("the 31st of June 1960", "1960-06", "1960-06-01", "1960-06-30"),
        ("when I was seven", "[1951,1952]", "1951-01-01", "1952-12-31"),
        ("on my sixtieth birthday", "2004", "2004-01-01", "2004-12-31"),
    ],
)
def test_a_date_becomes_valid_edtf(words, code, start, end):
    date = card_of(f"That's me on the beach, {words}.").date
    assert (date.edtf, date.start, date.end) == (code, start, end)
    assert edtf.is_valid_edtf(date.edtf)


def test_her_wording_is_kept():
    assert card_of("Dad in the summer of '69.").date.text == "summer of '69"


@pytest.mark.parametrize(
    "words",
    [
        "That's Dad with his prize leeks. He died in 1986.",
        "That's the house. We had forty sheep and it cost £1950.",
        "That's Gran, in her eighties.",
        "That's Auntie May at number 42.",
    ],
)
def test_other_numbers_are_not_the_date(words):
    assert card_of(words).date is None


def test_a_decade_folder_settles_the_century():
    assert card_of("Granny, summer of '12.", file="1910s/a.jpg").date.edtf == "1912-22"
    assert card_of("Granny, summer of '12.").date.edtf == "2012-22"


def test_seasons_are_southern_where_the_photo_is():
    assert card_of("Dad in Dunedin, New Zealand, spring 1966.").date.start == "1966-09-01"
    assert Telling(home="Hobart, Australia").photo("Dad, winter 1966.").date.start == "1966-06-01"


def test_memory_dates_a_photo_by_an_event():
    box = Telling()
    box.photo("Me and my husband Ken on our wedding day, 1967.")
    box.photo("That's our son Paul. He was born in 1970.")
    assert box.photo("Our first car, the year after we married.").date.edtf == "1968"
    assert box.photo("That's Paul, aged four.").date.edtf == "[1974,1975]"
    assert box.photo("Our silver wedding.").date.edtf == "1992"


def test_an_age_says_whose_it_is_and_is_not_carried_to_the_next_photo():
    box = Telling()
    assert box.photo("Me at Whitby, aged seven.").date.text == "when I was seven (1951 or 1952)"
    assert box.photo("Same day. That's Dad.").date.text == "1951 or 1952"


def test_an_age_needs_a_year_of_birth():
    assert Telling(Narrator("Joan Tully")).photo("That's me when I was seven.").date is None


def test_a_photo_follows_the_last():
    box = Telling()
    box.photo("Ken and Paul at Whitby, the 31st of July 1976.")
    card = box.photo("Same two, same place, the next day.")
    assert (card.people, card.place, card.date.edtf) == (["Ken", "Paul"], "Whitby", "1976-08-01")
    card = box.photo("Two years later. Paul on his bike.")
    assert (card.people, card.place, card.date.edtf) == (["Paul"], None, "1978")


@pytest.mark.parametrize(
    ("said", "people", "place"),
    [
        ("Same place. That's Walter.", ["Walter"], "Leeds"),
        ("Same spot, this is Mary.", ["Mary"], "Leeds"),
        ("Same trip. That's Florence.", [], "Florence"),
    ],
)
def test_a_name_after_the_same_place_is_no_new_place(said, people, place):
    box = Telling()
    box.photo("That's me at Leeds.")
    card = box.photo(said)
    assert (card.people, card.place) == (people, place)


def test_easter():
    assert [str(easter(year)) for year in (1943, 1954, 1981, 2008)] == [
        "1943-04-25",
        "1954-04-18",
        "1981-04-19",
        "2008-03-23",
    ]


@pytest.mark.parametrize(
    ("typed", "code", "text"),
    [
        ("1957/1959", "1957/1959", "1957 to 1959"),
        ("1970~", "1970~", "about 1970"),
        ("1983-22", "1983-22", "summer 1983"),
        ("16/9/1967", "1967-09-16", "16 September 1967"),
        ("late sixties", "1967/1969", "late sixties"),
        ("aged seven (1951 or 1952)", "[1951,1952]", "aged seven (1951 or 1952)"),
    ],
)
def test_a_typed_date(typed, code, text):
    box = Telling()
    box.photo("Dad.")
    date = box.edit("date", typed)
    assert (date.date.edtf, date.date.text) == (code, text)


@pytest.mark.parametrize("typed", ["sometime", "4/7/1958", "30 February 1960", "1958-13-45"])
def test_a_typed_date_that_cannot_be_read_is_refused(typed):
    with pytest.raises(FociError, match=typed):
        check_edit("date", typed)


def test_the_family_tree_dates_and_places_a_photo():
    events = [("married", 1967, "Ludlow, Shropshire"), ("died", 2001, None)]
    box = Telling(facts=introduce("Ken Tully", "husband", 1940, "Joan Tully", events=events))
    card = box.photo("That's our wedding day.")
    assert (card.date.edtf, card.place) == ("1967", "Ludlow")
    assert box.photo("That's my husband in the garden, the year before he died.").date.edtf == "2000"


def test_a_golden_wedding_does_not_move_the_wedding():
    box = Telling()
    box.photo("Me and my husband Ken on our wedding day, 1967.")
    box.photo("Our golden wedding, 2017.")
    assert box.photo("Our first flat, the year we married.").date.edtf == "1967"


@pytest.mark.parametrize("words", ["This one is file 24.", "This one is slide 24.", "This is print 12."])
def test_the_number_of_a_print_is_no_year(words):
    assert card_of(words).date is None


@pytest.mark.parametrize(
    ("takes", "code"),
    [
        (["That's Dad, and it was May.", "That would be 1962."], "1962-05"),
        (["That's Dad in 1962.", "This one was taken in May."], "1962-05"),
        (["That's Dad in June 1963.", "No, it was 64."], "1964-06"),
        (["That's Dad in the fifties.", "This was taken in 1956."], "1956"),
    ],
)
def test_a_date_may_come_in_parts(takes, code):
    assert card_of(*takes).date.edtf == code


@pytest.mark.parametrize("age", ["He's in his late thirties there.", "He'd be in his forties."])
def test_a_time_of_life_is_not_a_decade(age):
    assert card_of(f"That's Uncle Bert at the allotment. {age}").date is None


def test_a_time_of_life_is_counted_from_birth():
    date = card_of("That's me on the beach. I was in my early twenties.").date
    assert (date.start, date.end) == ("1964-01-01", "1968-12-31")
    assert date.text.startswith("when I was in my early twenties")


def test_a_march_is_not_a_month():
    assert card_of("This is the peace march, in 1961.").date.edtf == "1961"


def test_anothers_time_of_life_is_not_counted_from_her_birth():
    assert card_of("That's Aunt Vi on the tram. She'd be in her late twenties, I suppose.").date is None


@pytest.mark.parametrize(
    ("said", "text"),
    [
        ("I qualified in 1973, and this is the prize-giving that year.", "1973"),
        ("That's Dad. I want to say 1991, no, 1993, because he died the next year.", "1993"),
        ("That's Dad in nineteen fifty-two or fifty-three.", "1952 or 1953"),
    ],
)
def test_the_year_that_she_arrives_at(said, text):
    assert Telling().photo(said).date.text == text


def test_a_feast_gives_no_day_to_a_rough_year():
    date = card_of("Christmas Day round our table. It must be about 1972.").date
    assert (date.start, date.end, date.approx) == ("1972-01-01", "1972-12-31", True)


def test_a_far_off_namesake_does_not_move_the_summer():
    box = Telling(home="Grand Bank, Canada")
    assert box.photo("This is over in St Pierre, in the summer of 1975.").date.start == "1975-06-01"


def test_a_year_in_words_is_read_to_its_end():
    card = card_of("That's the shipyard, what's left of it, and that was two thousand and nine.")
    assert card.date.start == "2009-01-01"
