"""Where the proper names of a passage begin and end."""

from foci_voice.understand import gazetteer
from foci_voice.understand.knowledge import name_keys
from foci_voice.understand.names.openings import is_never_a_name, is_title, opens_name
from foci_voice.understand.people import roles
from foci_voice.understand.scene import Scene
from foci_voice.understand.text.dictionary import is_function_word, is_given_name, is_ordinary, is_proper
from foci_voice.understand.text.passage import Passage
from foci_voice.understand.text.words import key_of

MOST_TITLES = 3
LONGEST_NAME, LONGEST_LISTED = 6, 4  # words
CITY = 100_000  # people
SAINT = ("st", "saint")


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
    passage, at = scene.passage, start
    while at < start + MOST_TITLES and is_title(passage, at):
        at += 1
    if passage.tagged(start, "date") or (
        is_function_word(passage.keys[start]) and not is_given_name(passage.keys[start])
    ):
        return start
    if at == start and is_never_a_name(passage, at):
        return start if passage.tagged(start, "kin") else listed_place(scene, start) or start  # "King's Lynn"
    if at > start and (particle := passage.at(at, "inside-a-name")) and not passage.pause_before(particle):
        at = particle  # "Mrs de Souza"
    end = listed_place(scene, start) or (at + 1 if opens_name(scene, at, is_titled=at > start) else start)
    while start < end < start + LONGEST_NAME and (further := _continues(scene, range(start, end))):
        end = further
    return end


def listed_place(scene: Scene, start: int) -> int:
    """A name of several words that memory or the gazetteer has: "may pen", "Newcastle upon Tyne"."""
    passage, word = scene.passage, scene.passage.words[start]
    if word.cased or is_function_word(word.key):
        could_open = word.capital
    else:
        is_expected = passage.upto(start, "place-follows") or passage.at(start, "opens-a-place")
        could_open = bool(is_expected) or not is_ordinary(word.key) or is_proper(word.key)
    for end in range(passage.unbroken(start, LONGEST_LISTED), start + 1, -1) if could_open else ():
        last, text = passage.words[end - 1], passage.quote(start, end)
        is_whole = last.capital if word.cased else not is_function_word(last.key)
        if is_whole and (gazetteer.look_up(text) or scene.known.under("place key", key_of(text))):
            return end
    return 0


def _continues(scene: Scene, name: range) -> int:
    """Where the name ends if the next word is part of it; else 0."""
    passage, end = scene.passage, name.stop
    if passage.pause_before(end) or passage.tagged(end, "date", "digits"):
        return 0
    word = passage.words[end]
    if passage.words[end - 1].tail == "-" or (word.key == "'s" and passage.key(name.start) in SAINT):
        return end + 1
    if word.capital:
        begins_another = word.key in roles.table("kin") or (
            roles.is_title(word.key) and is_given_name(passage.key(end + 1))
        )
        return (
            0 if begins_another or (is_function_word(word.key) and not is_given_name(word.key)) else end + 1
        )
    if not word.cased and not passage.words[name.start].capital:
        return end + 1 if continues_without_capitals(scene, name) else 0
    link = linking_words(passage, name)
    return (
        link + 1
        if link and passage.capital_follows(link) and not passage.tagged(link, "date", "occasion")
        else 0
    )


def linking_words(passage: Passage, name: range) -> int:
    """Where the "van" of a surname, the "of" of "Isle of Wight" or the "'s" of "Bishop's Castle" ends."""
    first, link, end = passage.key(name.start), passage.key(name.stop), name.stop
    is_located = passage.upto(name.start, "surely-locative")
    if link == "'s":
        return (
            end + 1
            if is_located or passage.upto(name.start, "the") or passage.at(end + 1, "place-word")
            else 0
        )
    if is_given_name(first) or roles.is_title(first):
        return passage.at(end, "inside-a-name")
    return (
        end + 1
        if link == "on" and is_located
        else passage.at(end, "inside-a-name") or passage.at(end, "inside-a-place-name")
    )


def continues_without_capitals(scene: Scene, name: range) -> bool:
    """ "billy dodds", "at owen falls", "st lukes"."""
    passage, end = scene.passage, name.stop
    key, so_far = passage.keys[end], passage.quote(name.start, end)
    if passage.key(end - 1) in SAINT or (
        passage.at(end, "place-word") and passage.upto(name.start, "in-or-at-the")
    ):
        return True
    is_common = is_function_word(key) or roles.role_of(key) or roles.is_title(key)
    if is_common or passage.at(end, "ends-a-name") or listed_place(scene, end):
        return False
    first, *others = name_keys(so_far)[1]
    if is_given_name(first) or scene.known.under("name word", first):
        is_known = any(key in name_keys(fact.value)[1][1:] for fact in scene.known.under("name word", first))
        return is_known or (not others and key != first and _is_a_surname(scene, name))
    return bool(passage.at(end, "place-word")) or not (is_ordinary(key) or gazetteer.look_up(so_far))


def _is_a_surname(scene: Scene, name: range) -> bool:
    """Not in "kevin beth and me", who are two, or in "jean blackpool 1962"."""
    passage, known, at = scene.passage, scene.known, name.stop
    key = passage.keys[at]
    is_someone = any(name_keys(fact.value)[1][0] == key for fact in known.under("name word", key))
    is_somewhere = known.under("place key", key) or any(
        place.population > CITY for place in gazetteer.look_up(key)
    )
    if is_someone or is_somewhere or (is_given_name(key) and passage.key(at + 1) == "and"):
        return False
    is_pointed_at = passage.upto(name.start, "pointing-directly") and not passage.at(at, "after-an-object")
    is_last = passage.opens_clause(at + 1) or is_function_word(passage.key(at + 1))
    return not is_ordinary(key) or bool(
        (is_proper(key) or is_pointed_at) and is_last and not passage.tagged(at, "past", "ing")
    )
