"""What both a sitting and a batch say to her."""

from foci_voice.cards.card import Card, Field, Question

HELP = (
    "Say who, where and when, and what you remember. You can also say “No, the place is…”, "
    "“Scratch that”, “Undo”, “Next”, “Back”, “Show me the one at…” or “I’ve finished”."
)
MORE_OR_LESS = "M takes back more. B brings some back."
WAITING_FOR_READER = "What you say is kept, and goes on the card once the reader is on this computer."


def numbered(question: Question) -> list[tuple[int, str]]:
    """The choices as a screen offers them. Whether words are private has no third answer."""
    if not question.choices:
        return [(1, "Yes")] * question.text.startswith("Is ")  # "Is “Muker” right?" For no, she spells it
    refusal = [(0, "None of those" if question.choices[1:] else "No")] if question.field != "story" else []
    return [*enumerate(question.choices, 1), *refusal]


def as_spoken(question: Question) -> str:
    return " ".join(
        [question.text, *(f"{number}, {choice}." for number, choice in enumerate(question.choices, 1))]
    )


def marked_text(card: Card, field: Field) -> str:
    """With a question mark after each value that nobody has confirmed."""
    values = card.text_of(field).split("; ")
    return "; ".join(
        f"{value} (?)" if any(doubt in value for doubt in card.doubtful) else value for value in values
    )
