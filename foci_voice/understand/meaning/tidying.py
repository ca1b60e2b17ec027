"""Mending the edges and kinds of the model's mentions, where the words or memory leave no doubt."""

from itertools import pairwise

from foci_voice.understand import identity, roles
from foci_voice.understand.dates.events import anniversary_in
from foci_voice.understand.dates.numbers import full_year
from foci_voice.understand.knowledge import name_keys, place_id
from foci_voice.understand.meaning.alike import closest
from foci_voice.understand.meaning.figures import follows_an_owner
from foci_voice.understand.meaning.naming import as_written
from foci_voice.understand.meaning.scene import LIKELY, TOLD, Scene
from foci_voice.understand.tagger.decoding import LEADS_ON
from foci_voice.understand.tagger.tagging import Found
from foci_voice.understand.text.datafiles import entries
from foci_voice.understand.text.dictionary import is_function_word, is_given_name, is_ordinary
from foci_voice.understand.text.words import key_of, less_clitic

NEEDS_A_NOUN = ("name", "relation", "place", "spot", "date", "occasion", "other")
THEIRS = 0.7  # in sound, to be the name of someone on the card
POINTING = ("thats", "theres", "this is", "that is")


def tidy_mentions(scene: Scene) -> None:
    kept: list[Found] = []
    for found in reversed(scene.tagged.mentions):
        following = kept[-1] if kept else None
        if following and _is_me_for_my(scene, found, following):
            following.words = range(found.words.start, following.words.stop)
            continue
        if scene.keys(found.words) in (["me"], ["myself"]) and not (following and _touch(found, following)):
            found.kind = "narrator"
        if found.kind == "position" and " to " in scene.text(found.words):
            found.kind = "row"
        if following and _are_one(scene, found, following):
            following.words = range(found.words.start, following.words.stop)
        elif found.kind == "name" and scene.keys(found.words)[:3] == ["mr", "and", "mrs"]:
            kept += [Found("name", words, found.shown) for words in (found.words[2:], found.words[:1])]
        elif not _is_no_mention(scene, found):
            _shorten(scene, found)
            _lengthen(scene, found, following)
            found.kind = "name" if _is_a_person_not_a_place(scene, found) else found.kind
            _recognise(scene, found)
            kept += [found, *_split_off_owner(scene, found)]
    scene.tagged.mentions[:] = kept[::-1]
    standing = set(kept)
    for found in kept:
        found.same = {other: chance for other, chance in found.same.items() if other in standing}
        found.owners = {other: chance for other, chance in found.owners.items() if other in standing}
    _leave_out_owners(scene)
    _link_her_own_name(scene)


def _split_off_owner(scene: Scene, found: Found) -> list[Found]:
    """ "My husband's sister" is two people, and kinship is reckoned from one to the other."""
    ends = (at + 1 for at in found.words[:-1] if less_clitic(scene.words[at].text) != scene.words[at].text)
    if found.kind != "relation" or not (end := max(ends, default=0)):
        return []
    owner = Found("relation", range(found.words.start, end), owners=found.owners)
    rest = range(end, found.words.stop)
    is_kin = roles.describe(as_written(scene, owner)).is_kin
    owner.kind = "relation" if is_kin else "name"
    if (
        not (is_kin or is_given_name(key_of(as_written(scene, owner))))
        or not roles.describe(scene.text(rest)).role
    ):
        return []
    found.words, found.owners = rest, {owner: 1}
    return [owner]


def _leave_out_owners(scene: Scene) -> None:
    """ "Dad's cousin" does not put Dad in the picture."""
    for found, following in pairwise(scene.tagged.mentions):
        is_an_owner = found.words.stop == following.words.start and following.kind == "relation"
        if (
            is_an_owner
            and follows_an_owner(scene, following)
            and max(found.same.values(), default=0) < LIKELY
        ):
            found.shown = 0


def _link_her_own_name(scene: Scene) -> None:
    """ "This is Miss Joan Baxter. That's me." Only memory knows that she is called Joan."""
    own = {key for name in scene.known.names(scene.narrator) for key in name_keys(name)[1]}
    name = None
    for found in scene.tagged.mentions:
        name = found if found.kind == "name" else name
        if not name or found.kind != "narrator":
            continue
        words, (title, keys) = (
            scene.said(range(found.words.start - 2, found.words.stop)),
            name_keys(as_written(scene, name)),
        )
        is_a_clause = (
            [word.key for word in words[1:]] == ["thats", "me"] and words[0].pause and words[-1].pause
        )
        if is_a_clause and len(keys) > 1 and keys[0] in own and title not in roles.table("kin"):
            found.same[name] = name.same[found] = 1


def _is_me_for_my(scene: Scene, found: Found, following: Found) -> bool:
    """ "Me mam" is one person; "me, Mam and Dad" are three, with or without the comma."""
    is_next = found.words.stop == following.words.start and not scene.words[found.words[-1]].pause
    noun = scene.words[following.words.start].text
    is_kin = following.kind == "relation" and noun.islower() and roles.role_of(noun)
    return bool(is_next and is_kin and scene.keys(found.words) == ["me"])


def _touch(found: Found, following: Found) -> bool:
    return found.words.stop == following.words.start and found.kind == following.kind


def _are_one(scene: Scene, found: Found, following: Found) -> bool:
    """ "The farmer's" and "wife"; "2018" or "2019"."""
    if _touch(found, following) and found.kind == "relation" and scene.keys(found.words)[0] == "the":
        return (
            scene.text(found.words).endswith(("'s", "’s"))
            and not roles.describe(as_written(scene, found)).is_kin
        )
    between = scene.keys(range(found.words.stop, min(following.words.start, found.words.stop + 2)))
    is_alike = found.kind == following.kind == "date" and scene.purpose(found) == scene.purpose(following)
    return is_alike and between in (["or"], ["to"]) and max(found.slip, following.slip) < LIKELY


def _is_no_mention(scene: Scene, found: Found) -> bool:
    """ "The" is no place, and in a take that has capitals "small" is no name, nor "the potatoes" a place."""
    keys, text = scene.keys(found.words), scene.text(found.words)
    has_capitals = not scene.takes[scene.words[found.words.start].take].text[1:].islower()
    is_a_word = text.islower() and has_capitals and all(is_ordinary(k) and not is_given_name(k) for k in keys)
    if found.kind == "name" and is_a_word and not roles.role_of(keys[-1]) and scene.purpose(found) != "fix":
        return True
    if found.kind == "narrator" and scene.keys(range(found.words[-1], found.words.stop + 1)) == [
        "of",
        "them",
    ]:
        return True
    follows_the = scene.keys(range(found.words.start - 1, found.words.start + 1))[0] == "the"
    if (
        found.kind == "place"
        and is_a_word
        and follows_the
        and "same" not in keys
        and scene.purpose(found) != "fix"
    ):
        return True
    return found.kind in NEEDS_A_NOUN and LEADS_ON.issuperset(keys) and keys != ["her"]


def _shorten(scene: Scene, found: Found) -> None:
    """ "Jean Paterson", less "pouring"."""
    *first, last = scene.said(found.words)
    is_a_word = last.text.islower() and is_ordinary(last.key) and not is_given_name(last.key)
    is_enough = len(first) > scene.is_spoken  # "Selina keeping" is how Whisper may write a surname
    if found.kind == "name" and is_a_word and is_enough and all(word.text.istitle() for word in first):
        found.words = found.words[:-1]


def _lengthen(scene: Scene, found: Found, following: Found | None) -> None:
    """ "Elks" and "hall"; "grand" and "final"; "silver" and "wedding"."""
    start, end = found.words.start, found.words.stop
    if found.kind == "occasion" and start and not scene.words[start - 1].pause:
        wider = range(start - 1, end)
        if anniversary_in(scene.said(wider)) and not anniversary_in(scene.said(found.words)):
            found.words = wider
    if scene.words[end - 1].pause or (following and following.words.start == end):
        return
    key, after = scene.words[end].key, scene.keys(range(end + 1, end + 2))
    is_last = scene.words[end].pause or all(map(is_function_word, after))
    if found.kind == "date":  # "two thousand" and "and nine"
        years = filter(None, (full_year(scene.words, index) for index in found.words))
        stop = max([end, *(stop for _, stop in years)])
        found.words = range(start, min(stop, following.words.start) if following else stop)
    elif found.kind == "place" and key in entries("words.txt", "ends a place's name"):
        found.words = range(found.words.start, end + 1)
    elif found.kind == "occasion" and is_last and len(found.words) == 1 and not is_function_word(key):
        found.words = range(found.words.start, end + is_ordinary(key))


def _is_a_person_not_a_place(scene: Scene, found: Found) -> bool:
    """ "Same place. That's Walter." A given name that she points at, where no new town can be meant."""
    if found.kind != "place" or not scene.is_new(found) or scene.purpose(found) not in TOLD:
        return False
    before, name = range(scene.tagged.new.start, found.words.start)[-8:], as_written(scene, found)
    if not " ".join(scene.keys(before)).endswith(POINTING) or not is_given_name(key_of(name)):
        return False
    of_time = {at for other in scene.found(["date", "occasion"]) for at in other.words}
    is_placed = any(scene.words[at].key == "same" and at not in of_time for at in before)
    is_no_town = is_placed or bool(identity.by_name(scene.known, name))
    return is_no_town and not scene.known.is_place(place_id(name))


def _recognise(scene: Scene, found: Found) -> None:
    """ "Our Keith" is a name. A bare name that memory has only as a place, or only as a pet, is that."""
    *before, last = scene.keys(found.words)
    if (
        (found.kind == "relation" or before)
        and found.kind in ("relation", "name")
        and before in ([], ["our"])
        and is_given_name(last)
        and not roles.role_of(last)
    ):
        found.kind, found.words = "name", found.words[-1:]
    elif found.kind == "relation" and not before and not roles.role_of(last):  # the family's own word for her
        found.kind = "name" if identity.by_name(scene.known, as_written(scene, found)) else found.kind
    if found.slip >= LIKELY and closest(scene, as_written(scene, found), scene.record.person_ids, THEIRS):
        return  # she is taking that person off the card
    if found.kind != "name" or not scene.is_new(found) or max(found.same.values(), default=0) >= LIKELY:
        return
    known, name = scene.known, as_written(scene, found)
    pets = (as_written(scene, other) for other in scene.tagged.mentions if other.kind == "pet")
    if not identity.by_name(known, name):
        is_pet = known.under("pet", key_of(name)) or name in pets
        found.kind = "pet" if is_pet else "place" if known.is_place(place_id(name)) else "name"
