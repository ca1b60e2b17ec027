"""Which of a question's numbered choices she picked."""

import re
from collections.abc import Sequence
from typing import Literal

from foci_voice.cards.heard import Ear
from foci_voice.cards.record import Take
from foci_voice.understand.names.sounds import likeness, sound_the_same
from foci_voice.understand.text.datafiles import meanings, sections
from foci_voice.understand.text.words import key_of

NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
REFUSAL = "None of those"
LONGEST_MISHEARING = 4  # words
ALIKE, LIKE_A_REFUSAL, VERY_ALIKE = 0.55, 0.75, 0.85
AS_GOOD, CLEARLY_BETTER = 3.0, 1.5  # differences of log likelihood

Choice = int | Literal["none"]


def hear_choice(take: Take, choices: Sequence[str], ear: Ear | None) -> Choice | None:
    """None if the take is anything but an answer."""
    words = key_of(take.text).split()
    padding = set(sections("names.txt")["around an answer"])
    bare = " ".join(word for word in words if word not in padding)
    for read in (_by_name, _by_number):
        for said in (" ".join(words), bare):
            if (choice := read(said, choices)) is not None:
                return choice if choice == "none" or choice < len(choices) else None
    if not take.recording or not 0 < len(words) <= LONGEST_MISHEARING:
        return None
    alike = [number for number, choice in enumerate(choices) if sound_the_same(bare, choice)]
    return alike[0] if len(alike) == 1 else _by_sound(take, choices, ear)


def _by_name(said: str, choices: Sequence[str]) -> Choice | None:
    """ "Staithes", or "Number two, Staithes"."""
    keys = [key_of(choice) for choice in choices]
    for number, key in enumerate(keys):
        if said == key or (
            said.endswith(f" {key}") and _by_number(said.removesuffix(f" {key}"), keys) == number
        ):
            return number
    return None


def _by_number(said: str, choices: Sequence[str]) -> Choice | None:
    answers = meanings("names.txt", "answers")
    said = re.sub(r"^(?:no|nope) (?=\D)(?!one\b)", "", said)
    said = re.sub(r"^(?:(?:yes|yeah) )?(?:number|no|option|choice) (?=.)", "number ", said)
    if said.startswith("number "):
        said = said.removeprefix("number ")
        said = meanings("names.txt", "numbers misheard").get(said, said)
    said = re.sub(r"^(?:yes|yeah) (?=.)|(?<=first|econd|third|ourth| last) one$|(?<=^last) one$", "", said)
    if said in NUMBERS or re.fullmatch("[1-9]", said):
        return NUMBERS.index(said) if said in NUMBERS else int(said) - 1
    meant = answers.get(said)
    return (
        None
        if meant is None
        else "none"
        if meant == "none"
        else len(choices) - 1
        if meant == "last"
        else int(meant) - 1
    )


def _by_sound(take: Take, choices: Sequence[str], ear: Ear | None) -> Choice | None:
    """ "Nun of those" and "Numb a tree" are answers, if the sound bears that out."""
    heard = take.text.strip().rstrip(".!?")
    answers: dict[str, Choice] = {f"Number {NUMBERS[n]}": n for n in range(min(len(choices), len(NUMBERS)))}
    answers[REFUSAL] = "none"
    alike = sorted(
        (one for one in answers if likeness(heard, one) >= ALIKE), key=lambda one: -likeness(heard, one)
    )
    if alike[:1] == [REFUSAL] and likeness(heard, REFUSAL) >= LIKE_A_REFUSAL:
        return "none"  # which changes nothing, where "Nonophones" would be taken for a name
    start = take.text.index(heard)
    fits = ear.weigh((start, start + len(heard)), [heard, *alike]) if ear and alike else []
    if not fits:
        return answers[alike[0]] if alike and likeness(heard, alike[0]) >= VERY_ALIKE else None
    (best, answer), *others = sorted(zip(fits[1:], alike, strict=True), reverse=True)
    is_clear = best > fits[0] - AS_GOOD and all(best - fit > CLEARLY_BETTER for fit, _ in others)
    return answers[answer] if is_clear else None
