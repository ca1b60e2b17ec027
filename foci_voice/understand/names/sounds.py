"""How alike two names sound, by rough rules of English spelling."""

import re
from functools import lru_cache

from rapidfuzz.distance import Indel, Levenshtein

from foci_voice.understand.text.datafiles import meanings
from foci_voice.understand.text.words import key_of

VOWEL = "[aeiouyAEIOUW]"
CONSONANT = "[^aeiouyAEIOUW]"
# In order. Capitals are one sound each: long vowels, W for "ow", and C, S and T for "ch", "sh" and "th".
RULES = (
    (r"^mc", "mak"), (r"(?<=...)(borough|burgh)$", "bura"), (r"(?<=..)cester$", "ster"), (r"combe?$", "kum"),
    (r"(?<=..)mouth$", "muth"), (r"(?<=..[^tsc])ham$", "am"), (r"(?<=[lrns])wick$", "ik"), (r"leigh$", "ly"),
    (r"^[kg]n|gn(?![aeiou])", "n"), ("wr", "r"), ("wh", "w"), ("mb$", "m"), ("ph", "f"), ("^gh", "g"),
    ("eigh", "A"), ("igh", "I"), ("gh", ""), ("ch(?=[rl])|ck|q(?!u)", "k"), ("qu", "kw"), ("x", "ks"),
    ("t?ch", "C"), ("sc?h|[sct]i(?=a)", "S"), ("th", "T"), ("c(?=[eiy])|z", "s"),
    ("c", "k"), ("d?g(?=[ey])", "j"),
    (r"(?<=.[^aeiou])(ey|ie|ee|y|i)$", "E"), ("ee|ea|ie|ei", "E"), ("a[iye]|ey", "A"), ("oa|oe|ow$", "O"),
    ("oo|ew|ue|eu", "U"), ("ou|ow", "W"), ("au|aw", "or"), ("y(?![aeiou])", "i"), (f"(?<=.)h(?!{VOWEL})", ""),
)  # fmt: skip
LONG_BEFORE_SILENT_E = re.compile(r"([aeiou])([^aeiourAEIOUW])e(s?)$")
SILENT_E = re.compile(f"({VOWEL}.*{CONSONANT})e(s?)$")
NEIGHBOURS = str.maketrans("bdgvjTSnAEIOUW", "ptkfCfsmeiaouo")


@lru_cache(maxsize=20_000)
def sounds_of(name: str) -> str:
    """ "Catherine" gives "kaTerIn"."""
    return re.sub(r"(.)\1+", r"\1", "".join(map(_word_sounds, key_of(name).split())))


def _word_sounds(word: str) -> str:
    word = meanings("names.txt", "said as").get(word, word)
    for pattern, sound in RULES:
        word = re.sub(pattern, sound, word)
    word = LONG_BEFORE_SILENT_E.sub(lambda found: found[1].upper() + found[2] + found[3], word)
    return SILENT_E.sub(r"\1\2", word)


def _consonants(sounds: str) -> str:
    return re.sub(VOWEL, "", sounds)


def likeness(one: str, other: str) -> float:
    """From 0 to 1: by letters, by sounds, and by kinds of sound, since Whisper takes "b" for "p"."""
    ours, theirs = sounds_of(one), sounds_of(other)
    rough = [sounds.translate(NEIGHBOURS) for sounds in (ours, theirs)]
    views = (
        [key_of(name).replace(" ", "") for name in (one, other)],
        (ours, theirs),
        [re.sub(f"{VOWEL}+r?(?!{VOWEL})|{VOWEL}+", "a", sounds) for sounds in rough],
        [_consonants(sounds) for sounds in (ours, theirs)],
    )
    return sum(Indel.normalized_similarity(*view) for view in views) / len(views)


def sound_the_same(one: str, other: str) -> bool:
    """Catherine and Kathryn do; Jean and Joan, or Ann and Anna, do not."""

    def outline(name: str) -> tuple[str, list[str], str]:
        sounds = sounds_of(name)
        ending = re.search(f"{VOWEL}?$", sounds)
        return _consonants(sounds), re.findall(VOWEL, sounds)[:1], ending[0] if ending else ""

    return outline(one) == outline(other)


def is_one_sound_apart(one: str, other: str) -> bool:
    """At most one consonant differs, and at most two sounds in all."""
    ours, theirs = sounds_of(one), sounds_of(other)
    consonants_apart = Levenshtein.distance(_consonants(ours), _consonants(theirs))
    return consonants_apart <= 1 and Levenshtein.distance(ours, theirs) <= 2
