"""The ways through the web archive: by decade, by person and by place. Their addresses outlast an export."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from foci_voice.cards.faces import Area
from foci_voice.export.catalogue import Entry
from foci_voice.export.exhibits import Exhibit
from foci_voice.export.guide import Guide, Town
from foci_voice.export.lives import Life
from foci_voice.export.maps import MapMarker, TownMap, map_of
from foci_voice.export.selection import plain
from foci_voice.export.volume import Group, Volume
from foci_voice.export.whos_who import NOUNS, about, eldest_first, noun_for

WHOLE_MAP_KM, CLOSER_MAP_KM = 300, 60  # the least that each shows
SPECK = 0.05  # of a picture's width


class Shelf(msgspec.Struct):
    """A decade, a person or a place."""

    page: str
    group: Group
    exhibits: list[Exhibit]
    stories: list[Exhibit] = []  # that speak of this person, who is not in their pictures
    portrait: str = ""  # a URL

    @property
    def face(self) -> Exhibit | None:
        """Whose picture stands for it. Somebody alone is best: then it is clear whose face it is."""

        def fitness(exhibit: Exhibit) -> tuple[bool, int, bool]:
            record = exhibit.entry.record
            return bool(exhibit.picture), -len(record.card.people) * bool(self.group.id), record.favourite

        return max(self.exhibits, key=fitness, default=None)

    def largest_face(self) -> tuple[Entry, Area] | None:
        """For a portrait. A speck in a crowd is passed over if there is a picture of them alone."""
        faces = [(e, tag.face) for e in self.exhibits for tag in e.tags if tag.person_id == self.group.id]
        if any(e.picture and len(e.entry.record.card.people) == 1 for e in self.exhibits):
            faces = [(exhibit, face) for exhibit, face in faces if face.w > SPECK]
        found = max(faces, key=lambda pair: pair[1].w * pair[0].size[0], default=None)
        return (found[0].entry, found[1]) if found else None


class ListedRelative(msgspec.Struct):
    name: str
    noun: str  # "daughter"
    page: str  # empty for somebody who is in no photograph and no story


class Chart(msgspec.Struct):
    """A map, with its places and the page that each marker leads to, if any."""

    page: str
    name: str
    town_map: TownMap
    shelves: list[Shelf]
    targets: list[tuple[MapMarker, str]] = []


class Shelves:
    def __init__(self, volume: Volume, guide: Guide, exhibits: list[Exhibit]) -> None:
        def shelved(page: str, group: Group) -> Shelf:
            return Shelf(page, group, [exhibits[position] for position in group.members])

        self._lives, self._guide = volume.lives, guide
        self.decades = [shelved(f"years-{group.name.split()[-1].lower()}", group) for group in volume.decades]
        self.places = [shelved(_page("place", plain(g.name), g.note), g) for g in volume.places]
        self.people = {group.id: shelved(_page("person", group.id), group) for group in volume.people}
        for exhibit in exhibits:
            for person in guide.mentions.get(exhibit.entry.record.id, ()):
                if person in self._lives and person not in exhibit.entry.record.person_ids:
                    self._person(self._lives[person]).stories.append(exhibit)
        for life in self._lives.values():
            if life.is_narrator and life.is_named and life.links:  # most of the family is reached through her
                self._person(life)
        self._holding: dict[tuple[str, str], list[Shelf]] = defaultdict(list)
        for kind, shelves in {"when": self.decades, "where": self.places, "who": self.everyone}.items():
            for shelf in shelves:
                for exhibit in shelf.exhibits:
                    self._holding[kind, exhibit.page].append(shelf)

    def _person(self, life: Life) -> Shelf:
        if life.id not in self.people:
            self.people[life.id] = Shelf(_page("person", life.id), Group(life.name, [], id=life.id), [])
        return self.people[life.id]

    @property
    def everyone(self) -> list[Shelf]:
        return list(self.people.values())

    def pictured(self) -> dict[str, list[Shelf]]:
        """The family comes first, or one school photograph would bury it."""
        found: dict[str, list[Shelf]] = {"Family": [], "Friends and others": []}
        for person, shelf in self.people.items():
            life = self._lives.get(person)
            is_family = life and (life.is_narrator or any(link.bond != "friend" for link in life.links))
            found["Family" if is_family else "Friends and others"] += [shelf] if shelf.exhibits else []
        return {heading: some for heading, some in found.items() if some}

    def holding(self, kind: str, exhibit: Exhibit) -> list[Shelf]:
        """People come in the order that she said them, which is often left to right."""
        said = {name: place for place, name in enumerate(exhibit.entry.record.card.people)}
        return sorted(self._holding[kind, exhibit.page], key=lambda shelf: said.get(shelf.group.name, 0))

    def page_of(self, person_id: str) -> str:
        return self.people[person_id].page if person_id in self.people else "people"

    def untagged(self, exhibit: Exhibit) -> list[Shelf]:
        """Those in the picture whose faces have not been pointed out."""
        tagged = {tag.person_id for tag in exhibit.tags}
        return [shelf for shelf in self.holding("who", exhibit) if shelf.group.id not in tagged]

    def mentioned_in(self, exhibit: Exhibit) -> list[Shelf]:
        record = exhibit.entry.record
        others = (person for person in self._guide.mentions.get(record.id, ()) if person in self._lives)
        return [self.people[person] for person in others if person not in record.person_ids]

    def about(self, person: Shelf) -> str:
        """The who's who's sentences, less the relatives, who are listed apart."""
        life = self._lives.get(person.group.id)
        return about(replace(life, links=()), self._lives) if life else person.group.about

    def relatives(self, person: Shelf) -> list[ListedRelative]:
        life = self._lives.get(person.group.id)
        links = (
            [(link.bond, self._lives[link.other]) for link in life.links if not link.is_inferred]
            if life
            else []
        )
        links.sort(key=lambda link: (list(NOUNS).index(link[0]), eldest_first(link[1])))
        return [
            ListedRelative(
                other.name if other.is_named or not other.is_narrator else "The narrator",
                ", ".join(noun_for(other, back) for back in other.links if back.other == person.group.id),
                self.people[other.id].page if other.id in self.people else "",
            )
            for other in {other.id: other for _, other in links}.values()
        ]

    def charts(self) -> Iterator[Chart]:
        """The map of every place that is located, and then a closer one for each marker that is shared."""
        found: dict[Town, list[Shelf]] = defaultdict(list)
        for shelf in self.places:
            towns = {self._guide.towns.get(exhibit.entry.record.id) for exhibit in shelf.exhibits}
            if len(located := list(filter(None, towns))) == 1:
                found[located[0]].append(shelf)
        waiting = [("places", list(found))] if found else []
        while waiting:
            page, some = waiting.pop(0)
            some.sort(key=lambda town: (-sum(len(shelf.exhibits) for shelf in found[town]), town))
            town_map = map_of(some, WHOLE_MAP_KM if page == "places" else CLOSER_MAP_KM)
            name = f"{some[0].name} and around" if some[1:] else some[0].name
            chart = Chart(page, name, town_map, [shelf for town in some for shelf in found[town]])
            for marker in town_map.markers:
                first, *others = (shelf for town in marker.towns for shelf in found[town])
                is_closer = bool(others) and (page == "places" or len(marker.towns) < len(some))
                target = _page("map", page, marker.towns[0].name, first.page) if is_closer else ""
                waiting += [(target, list(marker.towns))] if is_closer else []
                chart.targets.append((marker, target if others else first.page))
            yield chart


def _page(kind: str, *identity: str) -> str:
    return f"{kind}-{hashlib.blake2s(chr(0).join(identity).encode(), digest_size=5).hexdigest()}"
