"""The colours: a paper card on a dark table. Red means only that she is being heard."""

from textual.theme import Theme

_COLOURS = {
    "night": "#1c1c1c",
    "dim": "#c8c6c0",
    "paper": "#fbf6ea",
    "ink": "#1c1a17",
    "faint-ink": "#5a5245",
    "rule": "#d9d0bc",
    "gold": "#f2c866",
    "green": "#1d5245",
    "red": "#b3261e",
    "meter": "#70140f",
}

THEME = Theme(
    "foci",
    primary=_COLOURS["green"],
    foreground=_COLOURS["paper"],
    background=_COLOURS["night"],
    variables=_COLOURS,
)
