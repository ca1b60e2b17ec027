"""Finding the proper names in a passage, with or without capitals."""

from foci_voice.understand import gazetteer
from foci_voice.understand.knowledge import name_keys
from foci_voice.understand.people import roles
from foci_voice.understand.scene import Scene, present
from foci_voice.understand.text.dictionary import (
    is_function_word,
    is_given_name,
    is_mostly_a_word,
    is_ordinary,
    is_proper,
)
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.words import FULL_STOP, key_of

LONGEST_NAME = 6
CITY, TOWN = 100_000, 5_000


def find_name_spans(scene: Scene) -> list[range]:
    passage, spans, at = scene.passage, [], 0
    while at < len(passage):
        end = _end_of_name(scene, at)
        if end > at:
            spans.append(range(at, end))
            passage.tag(spans[-1], "name")
        at = max(end, at + 1)
    return spans


def _end_of_name(scene: Scene, start: int) -> int:
    passage = scene.passage
    at = start
    while at < start + 3 and _is_title(passage, at):
        at += 1
    if (
        roles.role_of(" ".join(passage.keys[max(start - 1, 0) : start + 1]))
        and start
        and not passage.pause_before(start)
    ):
        return start
    if "date" in passage.words[start].tags or (at == start and _is_not_a_name(passage, at)):
        return start
    if at > start and (particle := passage.at(at, "inside-a-name")):
        at = particle
    end = _listed_place(scene, start) or (at + 1 if _opens_name(scene, at, titled=at > start) else start)
    while start < end < start + LONGEST_NAME and (further := _continues(scene, start, end)):
        end = further
    return end


def _is_title(passage: Passage, at: int) -> bool:
    """ "Auntie" in "Auntie Flo"; but not "sister" in "my sister Hilary"."""
    word = passage.words[at]
    if word.pause or not (
        roles.is_title(word.key) or (word.key == "great" and roles.is_title(passage.key(at + 1)))
    ):
        return False
    return word.capital or (not word.cased and bool(passage.at(at, "title-without-capital")))


def _is_not_a_name(passage: Passage, at: int) -> bool:
    """Function words, "Mum" by itself, and what only has a capital: "Sunday", "English"."""
    key = passage.keys[at]
    stands_for_itself = passage.pause_before(at + 1) or not passage.words[at + 1].capital
    if roles.role_of(f"{key} {passage.key(at + 1)}"):
        return True
    is_common = bool(roles.role_of(key) or roles.is_title(key)) and not is_given_name(key)
    return (
        (is_function_word(key) and not is_given_name(key))
        or key[0].isdigit()
        or bool(
            stands_for_itself
            and (
                is_common
                or passage.at(at, "occasion")
                or (passage.at(at, "capital-but-no-name") and not passage.then(at + 1, "introduced-as"))
            )
        )
        or bool(passage.at(at, "exclamation"))
    )


def _opens_name(scene: Scene, at: int, titled: bool) -> bool:
    passage = scene.passage
    word = passage.words[at]
    if "date" in word.tags or word.key[0].isdigit() or word.key in ("'s", "i"):
        return False
    if not word.capital and not word.cased:
        return _looks_like_a_name(scene, at) or (titled and _follows_title(passage, at))
    if not word.capital:
        return not is_ordinary(word.key) and (_is_known(scene, word.key) or is_given_name(word.key))
    if titled or (passage.pause_before(at) < FULL_STOP and not word.head):
        return True
    return _looks_like_a_name(scene, at) or _leads_a_longer_name(passage, at)


def _follows_title(passage: Passage, at: int) -> bool:
    """ "auntie rose", "mr baker"; but not "nan sat"."""
    key = passage.keys[at]
    return is_given_name(key) or (passage.key(at - 1) in roles.table("titles") and _could_be_a_name(key))


def _could_be_a_name(key: str) -> bool:
    return is_given_name(key) or (is_proper(key) and not is_function_word(key))


def _is_known(scene: Scene, key: str) -> bool:
    return any(scene.known.under(heading, key) for heading in ("name word", "place key", "pet"))


def _looks_like_a_name(scene: Scene, at: int) -> bool:
    """Where a capital is missing, or only opens a sentence, the word itself and its neighbours decide."""
    passage = scene.passage
    key, span = passage.keys[at], range(at, at + 1)
    is_a_relative = "kin" in passage.words[at].tags or (
        passage.key(at - 1) == "my" and not passage.words[at].capital
    )
    if is_a_relative and (
        not is_given_name(key) or (passage.upto(at, "the-adjective") and passage.tagged(at, "kin"))
    ):
        return False
    if not is_ordinary(key):
        is_inflected = passage.has_tag(span, "past", "ing") and not gazetteer.look_up(key)
        return (len(key) > 2 and not is_inflected) or is_given_name(key) or _is_known(scene, key)
    is_introduced = passage.words[at].capital and passage.then(at + 1, "introduced-as")
    is_a_town = any(place.population > TOWN for place in gazetteer.look_up(key)) and not is_function_word(key)
    if not (_could_be_a_name(key) or _is_known(scene, key) or is_introduced or is_a_town):
        return False
    cues = present(
        has_capital=passage.words[at].capital,
        named_elsewhere=key in passage.proper_keys,
        capital_and_given=passage.words[at].capital and is_given_name(key),
        given_name=is_given_name(key),
        mostly_a_word=is_mostly_a_word(key),
        function_word=is_function_word(key),
        known=_is_known(scene, key),
        town=is_a_town,
        introduced=is_introduced,
        has_no_capital_form=not is_proper(key),
    )
    return scene.weigh("word is a name", span, cues).score > 0


def _leads_a_longer_name(passage: Passage, at: int) -> bool:
    """ "Stony Creek"; but not "Poor Dennis" or "Visiting Tenby"."""
    if (
        passage.pause_before(at + 1)
        or not passage.words[at + 1].capital
        or "date" in passage.words[at + 1].tags
    ):
        return False
    following = passage.keys[at + 1]
    is_person = (is_given_name(following) and not passage.at(at, "opens-a-place")) or roles.is_title(
        following
    )
    is_verb = passage.has_tag(range(at, at + 1), "ing", "past") or passage.at(at, "imperative")
    return passage.key(at) in ("st", "saint") or not (
        is_person or is_verb or passage.at(at, "never-opens-a-name")
    )


def _listed_place(scene: Scene, start: int) -> int:
    """A name of several words that memory or the gazetteer has: "may pen", "Newcastle upon Tyne"."""
    passage = scene.passage
    word = passage.words[start]
    if not (word.capital if word.cased else _may_open_a_place(scene, start)):
        return 0
    reach = next((i for i in range(start + 1, start + 4) if passage.pause_before(i)), start + 4)
    for end in range(reach, start + 1, -1):
        last, text = passage.words[end - 1], passage.quote(start, end)
        is_whole = last.capital if word.cased else not is_function_word(last.key)
        if is_whole and (gazetteer.look_up(text) or scene.known.under("place key", key_of(text))):
            return end
    return 0


def _may_open_a_place(scene: Scene, at: int) -> bool:
    key = scene.passage.keys[at]
    follows_preposition = scene.passage.upto(at, "place-follows") or scene.passage.at(at, "opens-a-place")
    return not is_function_word(key) and bool(follows_preposition or not is_ordinary(key) or is_proper(key))


def _continues(scene: Scene, start: int, end: int) -> int:
    """Where the name ends if the next word is part of it; else 0."""
    passage = scene.passage
    if passage.pause_before(end) or "date" in passage.words[end].tags:
        return 0
    word = passage.words[end]
    if passage.words[end - 1].tail == "-" and not word.key[0].isdigit():
        return end + 1
    if word.key == "'s" and passage.key(start) in ("st", "saint"):
        return end + 1
    if not word.cased and not word.capital and not passage.words[start].capital:
        return end + 1 if _continues_without_capitals(scene, start, end) else 0
    if word.capital:
        is_other = roles.is_title(word.key) and (
            is_given_name(passage.key(end + 1)) or word.key in roles.table("kin")
        )
        return 0 if is_other or (is_function_word(word.key) and not is_given_name(word.key)) else end + 1
    link = _linking_words(passage, start, end)
    goes_on = link and not passage.pause_before(link) and passage.words[link].capital
    return link + 1 if goes_on and not passage.has_tag(range(link, link + 1), "date", "occasion") else 0


def _linking_words(passage: Passage, start: int, end: int) -> int:
    """The "van" of a surname, the "of" of "Isle of Wight", the "'s" of "Bishop's Castle"."""
    if passage.key(end) == "'s":
        return (
            end + 1
            if passage.at(end + 1, "place-word")
            or passage.upto(start, "the")
            or passage.upto(start, "surely-locative")
            else 0
        )
    if is_given_name(passage.key(start)) or roles.is_title(passage.key(start)):
        return passage.at(end, "inside-a-name")
    if passage.key(end) == "on" and passage.upto(start, "surely-locative"):
        return end + 1
    return passage.at(end, "inside-a-name") or passage.at(end, "inside-a-place-name")


def _continues_without_capitals(scene: Scene, start: int, end: int) -> bool:
    """ "billy dodds", "whitley bay"; but not "kevin beth", who are two, or "jean blackpool"."""
    passage = scene.passage
    key, so_far = passage.keys[end], passage.quote(start, end)
    if passage.key(end - 1) in ("st", "saint"):
        return True
    if is_function_word(key) or roles.role_of(key) or roles.is_title(key) or passage.at(end, "exclamation"):
        return False
    first, *others = name_keys(so_far)[1]
    if (
        passage.at(end, "place-word")
        and passage.upto(start, "place-preposition")
        and not passage.upto(start, "by")
    ):
        return True
    if _listed_place(scene, end) or passage.at(end, "capital-but-no-name") or passage.at(end, "occasion"):
        return False
    if not is_given_name(first) and not scene.known.under("name word", first):
        return bool(passage.at(end, "place-word")) or not (is_ordinary(key) or gazetteer.look_up(so_far))
    if any(key in name_keys(fact.value)[1] for fact in scene.known.under("name word", first)):
        return True
    is_another = any(name_keys(fact.value)[1][0] == key for fact in scene.known.under("name word", key))
    is_city = scene.known.under("place key", key) or any(p.population > CITY for p in gazetteer.look_up(key))
    if (
        key == first
        or others
        or is_another
        or is_city
        or (is_given_name(key) and passage.key(end + 1) == "and")
    ):
        return False
    is_last = passage.opens_clause(end + 1) or is_function_word(passage.key(end + 1))
    could_be = is_proper(key) or (
        passage.upto(start, "pointing-directly") and not passage.at(end, "after-an-object")
    )
    return not is_ordinary(key) or bool(
        could_be and is_last and passage.words[end].tags.isdisjoint(("past", "ing"))
    )
