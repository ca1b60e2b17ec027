"""The web archive's pages and its scripts' data, from the templates in web/.

A folder has a file for each page. The one file has them all as sections, and a script shows one at a time.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from importlib.resources import files
from typing import NamedTuple

import jinja2
from markupsafe import Markup

from foci_voice.collection import query, terms
from foci_voice.export.addresses import address_of
from foci_voice.export.exhibits import Exhibit, cut_portrait
from foci_voice.export.guide import Guide
from foci_voice.export.outlines import FINENESS, outlines_in
from foci_voice.export.shelves import Shelves
from foci_voice.export.volume import Volume, counted, row_text
from foci_voice.export.wording import capitalised, listed

FRONT = "index"
SCRIPTS = ("search.js", "slideshow.js", "archive.js")
PUBLIC_MARKS = set(map(terms.mark, (*terms.OPEN_POINTS[:3], terms.FAVOURITES)))


class WebPage(NamedTuple):
    name: str
    title: str
    tab: str  # the part of the archive that it belongs to
    html: Markup


def text_of(name: str) -> Markup:
    """A script or the stylesheet."""
    return Markup((files("foci_voice.export") / "web" / name).read_text("utf-8"))


def templates() -> jinja2.Environment:
    made = jinja2.Environment(
        loader=jinja2.PackageLoader("foci_voice.export", "web"),
        autoescape=jinja2.select_autoescape(),
        undefined=jinja2.StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters.update(capitalised=capitalised, counted=counted, listed=listed, row_text=row_text)
    made.globals.update(outlines_in=outlines_in, fineness=FINENESS, scripts=SCRIPTS, text_of=text_of)
    made.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return made


class Site:
    def __init__(self, volume: Volume, guide: Guide, exhibits: list[Exhibit], is_one_file: bool) -> None:
        self._guide, self._exhibits, self._is_one_file = guide, exhibits, is_one_file
        self._shelves = Shelves(volume, guide, exhibits)
        self._templates = templates()
        self._templates.globals.update(volume=volume, exhibits=exhibits, shelves=self._shelves)
        self._templates.globals.update(is_one_file=is_one_file, link=self._link)

    def _link(self, page: str) -> str:
        return f"#{page}" if self._is_one_file else f"{'../' * (page == FRONT)}{page}.html"

    def add_portraits(self, put: Callable[[str, bytes], str]) -> None:
        """`put` is given a file's name and a JPEG, and gives its URL."""
        for person in self._shelves.everyone:
            if found := person.largest_face():
                person.portrait = put(f"pictures/{person.page}.jpg", cut_portrait(*found))

    def render(self, template: str, **values: object) -> str:
        return self._templates.get_template(template).render(values)

    def pages(self) -> Iterator[WebPage]:
        """In the order in which the one file is read where no script runs."""

        def page(name: str, title: str, tab: str, template: str, **values: object) -> WebPage:
            return WebPage(name, title, tab, Markup(self.render(template, **values)))

        shelves, charts = self._shelves, list(self._shelves.charts())
        yield page(FRONT, "", "", "front.html")
        for position, exhibit in enumerate(self._exhibits):
            yield page(exhibit.page, exhibit.title, "", "photo.html", exhibit=exhibit, position=position)
        yield page("time", "Years", "time", "years.html")
        yield from (page(s.page, s.group.name, "time", "shelf.html", shelf=s) for s in shelves.decades)
        yield page("people", "People", "people", "people.html")
        yield from (page(s.page, s.group.name, "people", "person.html", shelf=s) for s in shelves.everyone)
        yield page("places", "Places", "places", "places.html", chart=next(iter(charts), None))
        yield from (
            page(chart.page, chart.name, "places", "places.html", chart=chart) for chart in charts[1:]
        )
        yield from (page(s.page, s.group.name, "places", "shelf.html", shelf=s) for s in shelves.places)
        yield page("search", "Search", "search", "search.html")
        yield page("slideshow", "Slideshow", "", "slideshow.html")

    def data(self) -> Iterator[tuple[str, str]]:
        """As scripts, since a page that is opened from a disk may fetch nothing else."""
        for name, make in {"lists": self._lists, "terms": self._terms, "slides": self._slides}.items():
            yield name, self.render("data.js", name=name, value=make())

    def _lists(self) -> dict[str, object]:
        positions, shelves = {e.page: position for position, e in enumerate(self._exhibits)}, {}
        for shelf in (*self._shelves.decades, *self._shelves.everyone, *self._shelves.places):
            for key, exhibits in {shelf.page: shelf.exhibits, f"{shelf.page}-stories": shelf.stories}.items():
                if members := [positions[exhibit.page] for exhibit in exhibits]:
                    shelves[key] = {"name": shelf.group.name, "page": shelf.page, "members": members}
        addresses = [address_of(exhibit.entry.record) for exhibit in self._exhibits]
        return {"pages": list(positions), "addresses": addresses, "shelves": shelves}

    def _terms(self) -> dict[str, object]:
        """The index's own terms for each photo. People are numbered after the photos."""
        photos = (terms.search_terms(exhibit.entry.record) for exhibit in self._exhibits)
        people = ({terms.person(s.group.id), *terms.word_terms(s.group.name)} for s in self._shelves.everyone)
        having = defaultdict(list)
        for position, its_terms in enumerate([*photos, *people]):
            for term in sorted(its_terms):
                if term in PUBLIC_MARKS or not term.startswith(terms.mark("")):
                    having[term].append(position)
        glossary = {
            phrase: here
            for phrase, meant in self._guide.glossary.items()
            if (here := [term for term in meant if term in having])
        }
        return {"having": having, "glossary": glossary, "rules": query.RULES, "photos": len(self._exhibits)}

    def _slides(self) -> list[dict[str, object]]:
        """In the one file, a slide takes its picture and sound from the photograph's own section."""
        return [
            {
                "title": exhibit.title,
                "setting": exhibit.setting,
                "story": [f"{by}: {text}" if by else text for by, text in exhibit.entry.paragraphs],
                **({} if self._is_one_file else {"picture": exhibit.picture, "voice": exhibit.voice}),
            }
            for exhibit in self._exhibits
        ]
