"""The family tree, with the generations from left to right, as lines that can run from page to page."""

from collections.abc import Iterator
from typing import Literal

import msgspec

from foci_voice.export.lives import Bond, Life, Link
from foci_voice.export.whos_who import eldest_first, noun_for, relations
from foci_voice.export.wording import capitalised, listed

FEWEST = 3  # people, for a tree to be worth its page
DEEPEST = 6  # generations across one page; a longer line goes on as a tree of its own


class Branch(msgspec.Struct):
    life: Life | None  # None for the unknown parents of brothers and sisters
    notes: list[str]
    children: list["Branch"]


class TreeText(msgspec.Struct, frozen=True):
    column: int
    text: str
    kind: Literal["name", "narrator", "note"]
    has_parent: bool = False
    has_children: bool = False


class TreeLine(msgspec.Struct):
    texts: list[TreeText] = []
    uprights: list[tuple[int, bool, bool]] = []  # left of which column, and whether it goes up, and down


class FamilyTree(msgspec.Struct, frozen=True):
    lines: list[TreeLine]
    columns: int
    others: list[str]  # sentences for the relatives whose place in it nobody gave


def tree_of(lives: dict[str, Life]) -> FamilyTree | None:
    grower = _Grower(lives)
    lines: list[TreeLine] = []
    for root in grower.roots():
        _draw(root, 0 if root.life else -1, len(lines), lines, has_parent=False)
        lines.append(TreeLine())
    if len(grower.placed) < FEWEST:
        return None
    columns = 1 + max(text.column for line in lines for text in line.texts)
    return FamilyTree(lines[:-1], columns, list(_left_over(lives, grower.placed)))


class _Grower:
    def __init__(self, lives: dict[str, Life]) -> None:
        self._lives = lives
        self.placed: set[str] = set()

    def roots(self) -> Iterator[Branch]:
        """The longest lines first, so that those who married in are met as somebody's spouse."""
        lives = sorted(
            self._lives.values(),
            key=lambda life: (bool(_of(life, "parent")), -self._descendants(life), not life.is_narrator),
        )
        for life in lives:
            siblings = [self._lives[link.other] for link in _of(life, "sibling") if not link.kind]
            has_more = any(link.other not in self.placed for link in _of(life, "child"))
            if not _of(life, "parent") and any(one.id not in self.placed for one in siblings):
                family = sorted([life, *siblings], key=eldest_first)
                yield Branch(None, [], [self._grow(one, [], 1) for one in family])
            elif has_more or (life.id not in self.placed and _of(life, "child")):
                self.placed.discard(life.id)
                yield self._grow(life, [], 1)

    def _descendants(self, life: Life) -> int:
        found = [life.id]
        for person in found:
            found += [link.other for link in _of(self._lives[person], "child") if link.other not in found]
        return len(found)

    def _grow(self, life: Life, notes: list[str], depth: int) -> Branch:
        if life.id in self.placed:
            return Branch(life, [*notes, "see above"], [])
        self.placed.add(life.id)
        children = {link.other: life for link in _of(life, "child")}
        notes = [note for note in (life.years, *notes) if note]
        for word, partner in self._partners(life):
            if partner.is_named or "'s " not in partner.name:  # "m. Ann's husband" would say nothing
                notes.append(", ".join(filter(None, [f"{word} {partner.name}", partner.years])))
            if partner.id not in self.placed:
                children |= {c.other: partner for c in _of(partner, "child") if c.other not in children}
            self.placed.add(partner.id)
        born = sorted((self._lives[child] for child in children), key=eldest_first) if depth < DEEPEST else []
        return Branch(life, notes, [self._grow(c, _whose(c, children[c.id], life), depth + 1) for c in born])

    def _partners(self, life: Life) -> list[tuple[str, Life]]:
        """Spouses, and then the other parents of their children, who may not have been married."""
        found = {link.other: "formerly m." if link.kind else "m." for link in _of(life, "spouse")}
        for child in (link for link in _of(life, "child") if not link.kind):
            for parent in _of(self._lives[child.other], "parent"):
                if parent.other != life.id and not parent.kind:
                    found.setdefault(parent.other, "with")
        return [(word, self._lives[other]) for other, word in found.items()]


def _of(life: Life, bond: Bond) -> list[Link]:
    return [link for link in life.links if link.bond == bond]


def _whose(child: Life, parent: Life, drawn_from: Life) -> list[str]:
    """A note, wherever the line alone would mislead."""
    link = next(link for link in _of(child, "parent") if link.other == parent.id)
    if parent is not drawn_from:
        return [f"{noun_for(child, link)} of {parent.name}"]
    return [noun_for(child, link)] if link.kind else []


def _draw(branch: Branch, column: int, top: int, lines: list[TreeLine], has_parent: bool) -> tuple[int, int]:
    """Gives the line that has its name, and the first line below all of it."""
    joins, bottom = [], top
    for child in branch.children:
        join, bottom = _draw(child, column + 1, bottom, lines, has_parent=True)
        joins.append(join)
        bottom += 1
    own = (joins[0] + joins[-1]) // 2 if joins else top
    bottom = max(bottom - 1, own + 1 + len(branch.notes))
    lines += [TreeLine() for _ in range(bottom - len(lines))]
    if life := branch.life:
        kind: Literal["name", "narrator"] = "narrator" if life.is_narrator else "name"
        lines[own].texts.append(TreeText(column, life.name, kind, has_parent, bool(joins)))
    for at, note in enumerate(branch.notes, own + 1):
        lines[at].texts.append(TreeText(column, note, "note"))
    for at in range(joins[0], joins[-1] + 1) if joins else ():
        lines[at].uprights.append((column + 1, at > joins[0], at < joins[-1]))
    return own, bottom


def _left_over(lives: dict[str, Life], placed: set[str]) -> Iterator[str]:
    for narrator in (life for life in lives.values() if life.is_narrator and life.is_named):
        told = [
            f"{noun} of {listed(names)}"
            for noun, others in relations(narrator, lives)
            if noun != "friend" and (names := [o.name for o in others if o.id not in placed and o.is_named])
        ]
        if told:
            yield capitalised(f"{narrator.name} is also {'; '.join(told)}.")
