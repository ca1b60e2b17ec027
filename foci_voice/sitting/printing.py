"""Making the book from a sitting. The list of exports already says what was chosen last time."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from foci_voice.collection.layout import CATALOGUE, KEEPSAKE
from foci_voice.desktop import open_on_desktop
from foci_voice.errors import FociError
from foci_voice.export.catalogue import Layout, Options
from foci_voice.sitting.exporting import check_nothing_waits, make_export
from foci_voice.sitting.published import read_published
from foci_voice.sitting.shoebox import Shoebox
from foci_voice.sitting.view_state import ViewState


def last_layout(top: Path) -> Layout:
    return next(
        (options.layout for name, options in _newest_first(top) if name in (CATALOGUE, KEEPSAKE)), "compact"
    )


def print_book(box: Shoebox, state: ViewState, layout: Layout, await_cards: Callable[[], None]) -> None:
    top, what = box.collection.top, "keepsake" if layout == "keepsake" else "catalogue"

    def progress(done: int, total: int) -> None:
        state.show(status=f"Making the {what}: {100 * done // max(total, 1)}%")

    progress(0, 1)
    out = top / (KEEPSAKE if layout == "keepsake" else CATALOGUE)
    try:
        await_cards()
        box.spread()
        check_nothing_waits(box)
        outcome = make_export(box, out, _options(top, layout), progress)
    finally:
        state.show(status=None)
    parts = [f"The {what} is ready to print: {out}.", outcome.for_the_shop, *outcome.warnings[:1]]
    state.say(" ".join(filter(None, parts)))
    open_on_desktop(str(out))


def _options(top: Path, layout: Layout) -> Options:
    """A keepsake is like the last one, so a size or an address given once on the command line is kept."""
    for _, last in _newest_first(top):
        if layout == last.layout == "keepsake":
            return Options(layout, size=last.size, binding=last.binding, archive=last.archive)
    return Options(layout)


def _newest_first(top: Path) -> list[tuple[str, Options]]:
    with suppress(FociError, OSError):  # exporting reports a list that cannot be read
        exports = sorted(read_published(top).exports.items(), key=lambda item: item[1].at or "", reverse=True)
        return [(name, made.options) for name, made in exports]
    return []
