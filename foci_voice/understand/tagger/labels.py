"""What the trained layers decide. docs/labels.md explains each label. Their order is the outputs'."""

COMMANDS = (
    "next", "back", "skip", "undo", "redo", "rotate", "favourite", "unfavourite", "unknown", "play", "read",
    "find", "dedication", "print", "help", "finish", "omit",
)  # fmt: skip
PURPOSES = (
    "story", "um", "aside", "private", "private-next", "secret", "fix", "wrong", "clear-date", "clear-place",
    "clear-occasion", "spell", "rename", "ahead", "always", "yes", "no", "pick", *COMMANDS,
)  # fmt: skip
KINDS = {
    "n": "name", "r": "relation", "i": "narrator", "s": "surname", "u": "stranger", "a": "pet", "l": "place",
    "k": "spot", "d": "date", "o": "occasion", "x": "other", "row": "row", "at": "position", "q": "wanted",
}  # fmt: skip
KIND_NAMES = tuple(KINDS.values())
PERSONAL = frozenset({"name", "relation", "narrator", "surname"})
OWNED = frozenset({"relation", "date", "occasion", "position"})

# A word's tag is 0 outside a mention, 1 + 2k where one of kind k begins, and 2 + 2k inside it.
TAGS = 1 + 2 * len(KINDS)
