"""What the proof-reading page may ask for. It is served under `review/`, alone or beside a sitting's page."""

import threading
from collections.abc import Callable

import msgspec

from foci_voice.collection import terms
from foci_voice.collection.previews import SCREEN_SIDE, preview
from foci_voice.errors import FociError
from foci_voice.loopback import Call, Reply, asset
from foci_voice.proofreading import lists, questions, tiles, voice
from foci_voice.proofreading.changes import ChangeMaker
from foci_voice.proofreading.orders import Order, Pin
from foci_voice.proofreading.points import Resolution
from foci_voice.proofreading.queues import MOST_TWINS, Queues
from foci_voice.sitting.searching import NOT_DESCRIBED
from foci_voice.sitting.shoebox import Shoebox

MOUNTED_AT = "review/"
THUMBNAIL_SIDE = 480
PICTURES_AT_ONCE = 2  # a large scan takes hundreds of megabytes to open
GAPS = ("no date yet", "no place yet", "nobody named", "skipped", "not known", terms.OMITTED)
Query = dict[str, str]


class ProofRoutes:
    """`changed` is called after each change, to publish it. With `finish` the page stands by itself."""

    def __init__(self, box: Shoebox, changed: Callable[[], None], finish: Callable[[], None] | None = None):
        self._box, self._collection, self._finish = box, box.collection, finish
        self._changes, self._queues = ChangeMaker(box, changed), Queues(box)
        self._opening = threading.Semaphore(PICTURES_AT_ONCE)
        self._readers: dict[str, Callable[[Query], object]] = {
            "summary": self._summary,
            "progress": lambda query: self._changes.progress,
            "count": lambda query: self._count(self._queue(query)),
            "point": self._point,
            "names": self._names,
            "entries": self._entries,
            "folders": self._folders,
            "grid": lambda query: tiles.sheet_of(
                self._collection, self._matching(query), _number(query, "page")
            ),
            "files": self._matching,
            "card": self._card,
            "picture": self._picture,
            "sound": self._sound,
        }

    def answer(self, call: Call) -> Reply | None:
        route = call.route.removeprefix(MOUNTED_AT)
        if call.method == "POST" and route == "finish" and self._finish:
            self._finish()
            return Reply()
        if call.method == "POST":
            return _reply(self._change(call.body)) if route == "change" else None
        reader = self._readers.get(route)
        return _reply(reader(call.query)) if reader else asset(__package__, route)

    def close(self) -> None:
        self._changes.close()

    def _change(self, body: bytes) -> str:
        try:
            return self._changes.obey(msgspec.json.decode(body, type=Order))
        except msgspec.MsgspecError as fault:
            raise FociError(f"The page asked for something that I cannot read ({fault}).") from fault

    def _summary(self, query: Query) -> object:
        collection, last = self._collection, self._changes.undoable[-1:]
        return {
            "title": collection.family.title or collection.top.name,
            "is_alone": self._finish is not None,
            "undo": {"change": last[0].number, "message": last[0].message} if last else None,
        }

    def _queue(self, query: Query) -> str:
        if query.get("queue") not in self._queues.names:
            raise FociError("There is no such list.")
        return query["queue"]

    def _count(self, queue: str) -> str:
        return _total(queue, len(self._queues.leads(queue)))

    def _point(self, query: Query) -> object:
        """Past the end it goes round, to those that were put off."""
        leads = self._queues.leads(queue := self._queue(query))
        at = _number(query, "at")
        at = at if at < len(leads) else 0
        point = leads[at]() if leads else None
        return {"at": at, "count": len(leads), "total": _total(queue, len(leads)), "point": point}

    def _names(self, query: Query) -> object:
        kind: lists.Kind = "places" if query.get("kind") == "places" else "people"
        return lists.listing(self._box, kind, query.get("find", ""), _number(query, "page"))

    def _entries(self, query: Query) -> object:
        found = lists.entries_for(query.get("find", ""), self._collection.family.home)
        sizes = (f" ({entry.population:,} people)" if entry.population else "" for entry in found)
        return [
            Resolution(lists.entry_name(entry) + size, Pin(query.get("thing", ""), entry))
            for entry, size in zip(found, sizes, strict=True)
        ]

    def _folders(self, query: Query) -> object:
        photos, count = self._collection.photos, self._collection.index.count
        gaps = {gap: count(terms.mark(gap)) for gap in GAPS}
        gaps[NOT_DESCRIBED] = max(0, len(photos) - count(terms.DESCRIBED))
        folders = dict.fromkeys(file.rpartition("/")[0] for file in photos)
        return {"folders": list(filter(None, folders)), "gaps": gaps}

    def _matching(self, query: Query) -> list[str]:
        return tiles.matching(self._box, *(query.get(name, "") for name in ("words", "folder", "thing")))

    def _photo(self, query: Query) -> str:
        """No request reaches a file that is not one of the collection's photos."""
        if query.get("file") not in self._collection.positions:
            raise FociError("That photo is no longer there.")
        return query["file"]

    def _card(self, query: Query) -> object:
        file = self._photo(query)
        return {
            "tile": tiles.tile_of(file, self._collection.read(file)),
            "fields": tiles.fields_of(self._box, file),
        }

    def _picture(self, query: Query) -> Reply:
        side = SCREEN_SIDE if "large" in query else THUMBNAIL_SIDE
        turns = _number(query, "turns") if "turns" in query else None
        with self._opening:
            path = preview(self._collection.top / self._photo(query), side, turns)
        return Reply(path.read_bytes(), "image/jpeg")

    def _sound(self, query: Query) -> Reply | None:
        if not (record := self._collection.read(self._photo(query))):
            return None
        if "take" not in query:
            held = questions.held_passage(self._box, record)
            return Reply(voice.spoken_in_confidence(self._collection, held), "audio/wav")
        span = _number(query, "start"), _number(query, "end")
        take = next((take for take in record.takes if take.id == query["take"]), None)
        return Reply(voice.spoken(self._collection, take, span), "audio/wav") if take else None


def _reply(content: object) -> Reply | None:
    if content is None or isinstance(content, Reply):
        return content
    return Reply(msgspec.json.encode(content), "application/json")


def _number(query: Query, name: str) -> int:
    given = query.get(name, "")
    return int(given) if given.isdecimal() and len(given) < 10 else 0


def _total(queue: str, count: int) -> str:
    return f"{count:,}{'+' * (queue == 'twins' and count == MOST_TWINS)}"
