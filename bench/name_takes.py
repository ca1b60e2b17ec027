"""Takes for bench.names: spoken by Piper, heard by Whisper, and kept with their encoded sound."""

import io
import json
import re
import wave
from collections import Counter
from dataclasses import dataclass, field

from foci_voice.listen.phrases import RATE, Phraser, spliced
from foci_voice.understand import gazetteer

GROUP = 5  # photos that are heard together, with the names of all earlier ones as hints
CONTEXT = 4  # words that are spoken on each side of a name
ANSWERS = {
    "Number one.": 0,
    "Number two.": 1,
    "Number three.": 2,
    "Number four.": 3,
    "None of those.": "none",
}
ANSWERS |= {"Yes.": 0, "No.": "none", "Two.": 1, "Three.": 2, "The second one.": 1}
ANSWERS |= dict.fromkeys(["Next photo.", "That's Mum.", "Nineteen fifty.", "Turn it round."])
LETTER_NAMES = {
    letter: f"{sound}ˈiː" for letter, sound in zip("bcdegptv", [*"bsd", "", "dʒ", *"ptv"], strict=True)
}
LETTER_NAMES |= {letter: f"ˈɛ{sound}" for letter, sound in zip("flmnsx", [*"flmns", "ks"], strict=True)}
LETTER_NAMES |= {"a": "ˈeɪ", "h": "ˈeɪtʃ", "i": "ˈaɪ", "j": "dʒˈeɪ", "k": "kˈeɪ", "o": "ˈoʊ", "q": "kjˈuː"}
LETTER_NAMES |= {"r": "ˈɑːɹ", "u": "jˈuː", "w": "dˈʌbəljuː", "y": "wˈaɪ", "z": "zˈɛd"}


@dataclass
class Case:
    said: str
    wanted: object  # a name, or the answer to a question
    kind: str  # person, place, spelling or answer
    familiar: tuple = ((), (), None)
    words: list = field(default_factory=list)  # as heard


def speak(voice, text):
    with wave.open(file := io.BytesIO(), "wb") as out:
        voice.synthesize_wav(re.sub(r"\b(1[89])([1-9]\d)\b", r"\1 \2", text), out)
    file.seek(0)
    with wave.open(file) as sound:
        phraser, pcm = Phraser(), sound.readframes(sound.getnframes())
        whole = spliced(phraser.feed_pcm(pcm, sound.getframerate()) + phraser.feed(None))
    assert len(whole) < 30 * RATE
    return whole


def names_in(photo):
    for kind, forms in [*(("person", forms) for forms in photo["people"]), ("place", photo["place"] or [])]:
        said = [
            name for name in forms if name[0].isupper() and re.search(rf"\b{re.escape(name)}\b", photo["say"])
        ]
        if said:
            yield kind, max(said, key=len)


def around(text, names):
    """The words near the names: the rest would only make the bench slow."""
    words, wanted = text.split(), {word for name in names for word in name.split()}
    at = [n for n, word in enumerate(words) if re.sub(r"'s\b|[^\w'-]", "", word) in wanted]
    return " ".join(word for n, word in enumerate(words) if any(abs(n - one) <= CONTEXT for one in at))


def home_of(collection):
    """As given, or else the town that is named most."""
    towns = Counter((photo["place"][0], photo["country"]) for photo in collection["photos"] if photo["place"])
    for (name, country), _ in towns.most_common():
        if found := [p for p in gazetteer.look_up(name) if (p.kind, p.country) == ("town", country)]:
            return collection["narrator"].get("home") or f"{name}, {found[0].region}"
    return collection["narrator"].get("home")


def hear_collection(hearer, voice, path, photos):
    collection = json.loads(path.read_text())
    known = {"person": [collection["narrator"]["name"]], "place": []}
    named = [(photo, list(names_in(photo))) for photo in collection["photos"]]
    named = [(around(photo["say"], [name for _, name in names]), names) for photo, names in named if names]
    cases = []
    for start in range(0, min(photos, len(named)), GROUP):
        group = named[start : start + GROUP]
        familiar = tuple(known["person"]), tuple(known["place"]), home_of(collection)
        heard = hearer.hear([speak(voice, said) for said, _ in group], [*familiar[0], *familiar[1]])
        for (said, names), words in zip(group, heard, strict=True):
            for kind, name in names:
                cases.append(Case(said, name, kind, familiar, words))
                known[kind] += [name] * (name not in known[kind])
    return cases


def hear_spellings(hearer, voice, cases):
    """She spells the words that Whisper got wrong."""
    spellings = []
    for case in cases:
        heard = " ".join(word.text for word in case.words)
        word = next((word for word in case.wanted.split() if word not in heard), "")
        if word.isascii() and word.isalpha():
            said = f"{word} is spelt [[ {', '.join(LETTER_NAMES[letter] for letter in word.lower())}. ]]"
            spellings.append(Case(said, word, "spelling", case.familiar))
    return hear_cases(hearer, voice, list({case.wanted: case for case in spellings}.values())[:2])


def hear_answers(hearer, voice):
    return hear_cases(hearer, voice, [Case(said, wanted, "answer") for said, wanted in ANSWERS.items()])


def hear_cases(hearer, voice, cases):
    heard = hearer.hear([speak(voice, case.said) for case in cases], ["Ivor Tranter"]) if cases else []
    for case, words in zip(cases, heard, strict=True):
        case.words = words
    return cases
