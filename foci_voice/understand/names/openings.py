"""Whether a word can open a proper name, with or without a capital to go by."""

from foci_voice.understand import gazetteer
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
from foci_voice.understand.text.words import FULL_STOP

TOWN = 5_000  # people


def is_title(passage: Passage, at: int) -> bool:
    """ "Auntie" in "Auntie Flo"; but not "sister" in "my sister Hilary"."""
    word = passage.words[at]
    if word.pause or not roles.is_title(passage.key(at + 1) if word.key == "great" else word.key):
        return False
    is_described = word.key in ("father", "sister", "brother") and passage.upto(at, "described-as")
    return word.capital or (
        not word.cased and bool(passage.at(at, "title-without-capital")) and not is_described
    )


def is_never_a_name(passage: Passage, at: int) -> bool:
    """Function words, "Mum" by itself, "Big Mama", and what only has a capital: "Sunday", "English"."""
    key = passage.keys[at]
    pairs = (
        f"{passage.key(i)} {passage.key(i + 1)}" for i in (at - 1, at) if not passage.pause_before(i + 1)
    )
    if any(map(roles.role_of, pairs)) or key[0].isdigit() or passage.at(at, "exclamation"):
        return True
    if is_given_name(key):
        return False
    is_common = roles.role_of(key) or roles.is_title(key) or passage.at(at, "occasion")
    only_has_a_capital = passage.at(at, "capital-but-no-name") and not passage.then(at + 1, "introduced-as")
    return is_function_word(key) or (
        bool(is_common or only_has_a_capital) and not passage.capital_follows(at + 1)
    )


def opens_name(scene: Scene, at: int, is_titled: bool) -> bool:
    passage, word = scene.passage, scene.passage.words[at]
    if passage.tagged(at, "date", "digits") or word.key in ("'s", "i"):
        return False
    if word.capital:
        is_telling = is_titled or (passage.pause_before(at) < FULL_STOP and not word.head)
        return is_telling or _looks_like_a_name(scene, at) or leads_a_longer_name(passage, at)
    if word.cased:
        return not is_ordinary(word.key) and (is_given_name(word.key) or _is_known(scene, word.key))
    return _looks_like_a_name(scene, at) or (is_titled and follows_its_title(passage, at))


def follows_its_title(passage: Passage, at: int) -> bool:
    """ "auntie rose", "mr baker"; but not "nan sat"."""
    key = passage.keys[at]
    is_a_surname = (
        passage.key(at - 1) in roles.table("titles") and is_proper(key) and not is_function_word(key)
    )
    return is_given_name(key) or is_a_surname


def leads_a_longer_name(passage: Passage, at: int) -> bool:
    """ "Stony Creek", "South Georgia"; but not "Poor Dennis" or "Visiting Tenby"."""
    if (
        not passage.capital_follows(at + 1)
        or passage.tagged(at + 1, "date")
        or roles.is_title(passage.key(at + 1))
    ):
        return False
    is_a_verb = passage.tagged(at, "ing", "past") or passage.at(at, "imperative")
    is_apart = is_a_verb or is_given_name(passage.key(at + 1)) or passage.at(at, "never-opens-a-name")
    return bool(passage.at(at, "opens-a-place")) or not is_apart


def _is_known(scene: Scene, key: str) -> bool:
    return any(scene.known.under(heading, key) for heading in ("name word", "place key", "pet"))


def _looks_like_a_name(scene: Scene, at: int) -> bool:
    """Where a capital is missing, or only opens a sentence, the word itself and its neighbours decide."""
    passage, word = scene.passage, scene.passage.words[at]
    key = word.key
    is_given, is_known = is_given_name(key), _is_known(scene, key)
    is_a_role = passage.tagged(at, "kin") and (not is_given or passage.upto(at, "the-adjective"))
    if is_a_role or (passage.key(at - 1) == "my" and not is_given):
        return False
    if not is_ordinary(key):
        is_inflected = passage.tagged(at, "past", "ing") and not gazetteer.look_up(key)
        return is_given or is_known or (len(key) > 2 and not is_inflected)
    cues = present(
        given_name=is_given,
        known=is_known,
        town=any(place.population > TOWN for place in gazetteer.look_up(key)),
        introduced=word.capital and passage.then(at + 1, "introduced-as"),
    )
    if not cues and not is_proper(key):
        return False
    cues += present(
        has_capital=word.capital,
        capital_and_given=word.capital and is_given,
        has_no_capital_form=not is_proper(key),
        named_elsewhere=key in passage.proper_keys,
        mostly_a_word=is_mostly_a_word(key),
        function_word=is_function_word(key),
    )
    return scene.weigh("word is a name", range(at, at + 1), cues).score > 0
