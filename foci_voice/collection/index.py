"""A copy of the records in SQLite, for opening and searching quickly. It can always be rebuilt."""

import secrets
import sqlite3
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any, cast

import msgspec

from foci_voice.cards.card import Card
from foci_voice.cards.reading import Fact
from foci_voice.cards.record import Record
from foci_voice.collection.query import Glossary, Want
from foci_voice.collection.scans import natural_key
from foci_voice.collection.terms import terms_of

# secure_delete: withdrawn words must not linger in free pages (as they would in FTS5 or a WAL).
SCHEMA = """
PRAGMA secure_delete = ON;
PRAGMA synchronous = OFF;
PRAGMA cache_size = -32000;
CREATE TABLE IF NOT EXISTS photos (
    n INTEGER PRIMARY KEY, file TEXT UNIQUE, sort TEXT, stamp TEXT, id TEXT, number INTEGER,
    first_told TEXT, derived_at TEXT, picture TEXT, size INTEGER, look TEXT, facts BLOB);
CREATE TABLE IF NOT EXISTS cards (n INTEGER PRIMARY KEY, card BLOB, terms BLOB);
CREATE TABLE IF NOT EXISTS terms (term TEXT, n INTEGER, PRIMARY KEY (term, n)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS notes (name TEXT PRIMARY KEY, value BLOB);
CREATE INDEX IF NOT EXISTS in_box_order ON photos (sort, file);
CREATE INDEX IF NOT EXISTS by_id ON photos (id);
CREATE INDEX IF NOT EXISTS by_number ON photos (number);
CREATE INDEX IF NOT EXISTS by_first_told ON photos (first_told);
CREATE INDEX IF NOT EXISTS by_derived_at ON photos (derived_at);
"""
MANY = 3000  # photos; for more, walking the whole box in order is quicker than sorting them
LAST_CHARACTER = "\U0010ffff"
GLOSSARY = "glossary"


class Index:
    def __init__(self, path: Path) -> None:
        self._lock = threading.RLock()
        self._db = sqlite3.connect(path, timeout=60, check_same_thread=False)
        try:
            self._db.executescript(SCHEMA)
        except sqlite3.Error:
            self._db.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def update(self, changed: Iterable[tuple[Record, str]], gone: Iterable[str] = ()) -> None:
        """Take in records, each with the stamp of its file, and drop the photos named in `gone`."""
        with self._lock, self._db:
            for file in gone:
                for (n,) in self._rows("SELECT n FROM photos WHERE file = ?", file):
                    self._set_terms(n, set())
                    self._db.execute("DELETE FROM photos WHERE n = ?", (n,))
                    self._db.execute("DELETE FROM cards WHERE n = ?", (n,))
            for record, stamp in changed:
                self._put(record, stamp)

    def _put(self, record: Record, stamp: str) -> None:
        card, takes, encode = record.card, record.takes, msgspec.json.encode
        times = (takes[0].at if takes else None, record.derived_at)
        row = (card.file, natural_key(card.file), stamp, record.id, card.number, *times)
        n = self._db.execute(
            "REPLACE INTO photos VALUES ((SELECT n FROM photos WHERE file = ?),?,?,?,?,?,?,?,?,?,?,?)",
            (card.file, *row, record.picture, record.size, record.look, encode(record.facts)[1:-1]),
        ).lastrowid
        terms = terms_of(record)
        self._set_terms(n, terms)
        self._db.execute("REPLACE INTO cards VALUES (?, ?, ?)", (n, encode(card), encode(terms)))

    def _set_terms(self, n: int | None, terms: set[str]) -> None:
        stored = self._column("SELECT terms FROM cards WHERE n = ?", n)
        old = msgspec.json.decode(stored[0], type=set[str]) if stored else set()
        self._db.executemany("DELETE FROM terms WHERE term = ? AND n = ?", [(t, n) for t in old - terms])
        self._db.executemany("REPLACE INTO terms VALUES (?, ?)", [(t, n) for t in terms - old])
        self._db.execute("DELETE FROM notes WHERE name = ?", (GLOSSARY,))

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            return self._db.execute(query, values).fetchall()

    def _column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self._rows(query, *values)]

    def stamps(self) -> dict[str, str]:
        return dict(self._rows("SELECT file, stamp FROM photos"))

    def pictures(self) -> list[tuple[str, str, int]]:
        """Each photo's name, picture digest and size, as its record has them."""
        return self._rows("SELECT file, picture, size FROM photos WHERE picture NOT NULL")

    def looks(self) -> list[tuple[str, int, str]]:
        return self._rows("SELECT file, number, look FROM photos WHERE look NOT NULL AND first_told NOT NULL")

    def facts(self) -> list[Fact]:
        lists = self._column("SELECT facts FROM photos WHERE length(facts) ORDER BY first_told")
        return msgspec.json.decode(b"[%b]" % b",".join(lists), type=list[Fact])

    def highest_number(self) -> int:
        return self._column("SELECT max(number) FROM photos")[0] or 0

    def file_with_id(self, record_id: str) -> str | None:
        return next(iter(self._column("SELECT file FROM photos WHERE id = ? ORDER BY n", record_id)), None)

    def ids(self) -> set[str]:
        return set(self._column("SELECT id FROM photos"))

    def doubles(self) -> list[str]:
        """Photos whose number an earlier one has too, as after two copies of a folder are joined."""
        query = """SELECT file, number FROM photos WHERE number IN
            (SELECT number FROM photos GROUP BY number HAVING count(*) > 1)
            ORDER BY number, first_told IS NULL, first_told, n"""
        return [file for (_, before), (file, number) in pairwise(self._rows(query)) if number == before]

    def file_with_number(self, number: int) -> str | None:
        return next(iter(self._column("SELECT file FROM photos WHERE number = ?", number)), None)

    def newest_id(self) -> str | None:
        """The photo whose first take is the latest."""
        query = "SELECT id FROM photos WHERE first_told NOT NULL ORDER BY first_told DESC LIMIT 1"
        return next(iter(self._column(query)), None)

    def derived_since(self, at: str) -> list[str]:
        return self._column("SELECT file FROM photos WHERE derived_at > ? ORDER BY +first_told", at)

    def files_with(self, terms: Sequence[str]) -> list[str]:
        """In box order, the photos that have every term."""
        return self.files_meeting([Want([term]) for term in terms])

    def files_meeting(self, wants: Sequence[Want]) -> list[str]:
        """In box order."""
        selects, values = [], []
        for any_of, beginning in wants:
            select = "SELECT n FROM terms WHERE term IN (SELECT value FROM json_each(?))"
            values.append(msgspec.json.encode(any_of).decode())
            if beginning:
                select += " UNION ALL SELECT n FROM terms WHERE term BETWEEN ? AND ?"
                values += [beginning, beginning + LAST_CHARACTER]
            selects.append(f"SELECT n FROM ({select})")
        found = self._column(f"SELECT json_group_array(n) FROM ({' INTERSECT '.join(selects)})", *values)[0]
        way = "INDEXED BY in_box_order WHERE +n" if found.count(",") > MANY else "NOT INDEXED WHERE n"
        query = f"SELECT file FROM photos {way} IN (SELECT value FROM json_each(?)) ORDER BY sort"
        return self._column(query, found)

    def files_with_any(self, terms: Iterable[str]) -> list[str]:
        """In the order in which she spoke of them."""
        having = "SELECT n FROM terms WHERE term IN (SELECT value FROM json_each(?))"
        query = f"SELECT file FROM photos WHERE n IN ({having}) ORDER BY +first_told"
        return self._column(query, msgspec.json.encode(list(terms)).decode())

    def hits(self, spans: Iterable[tuple[str, str]]) -> list[tuple[str, str, str]]:
        """In box order, each term that lies within one of these pairs, with its photo's name and id."""
        query = """SELECT term, file, photos.id FROM json_each(?) CROSS JOIN terms CROSS JOIN photos USING (n)
            WHERE term BETWEEN json_extract(value, '$[0]') AND json_extract(value, '$[1]') ORDER BY sort"""
        return self._rows(query, msgspec.json.encode(list(spans)).decode())

    def first_files(self, terms: Iterable[str], most: int) -> list[str]:
        """A few of the photos that have any of these terms."""
        query = "SELECT file FROM terms CROSS JOIN photos USING (n) WHERE term = ? LIMIT ?"
        return list(dict.fromkeys(file for term in terms for file in self._column(query, term, most)))[:most]

    def are_together(self, one: str, other: str) -> bool:
        """Whether any photo has both terms."""
        query = "SELECT 1 FROM terms a JOIN terms b USING (n) WHERE a.term = ? AND b.term = ? LIMIT 1"
        return bool(self._rows(query, one, other))

    def count(self, term: str) -> int:
        return int(self._column("SELECT count(*) FROM terms WHERE term = ?", term)[0])

    def counts(self, beginning: str) -> dict[str, int]:
        """How many photos have each term that begins so, by the rest of the term."""
        query = "SELECT term, count(*) FROM terms WHERE term BETWEEN ? AND ? GROUP BY term"
        rows = self._rows(query, beginning, beginning + LAST_CHARACTER)
        return {term.removeprefix(beginning): count for term, count in rows}

    def cards(self, files: Sequence[str]) -> list[Card]:
        query = "SELECT card FROM json_each(?) JOIN photos ON file = value JOIN cards USING (n) ORDER BY key"
        stored = self._column(query, msgspec.json.encode(files).decode())
        return msgspec.json.decode(b"[%b]" % b",".join(stored), type=list[Card])

    def note(self, name: str) -> Any:
        stored = self._column("SELECT value FROM notes WHERE name = ?", name)
        return msgspec.json.decode(stored[0]) if stored else None

    def set_note(self, name: str, value: object) -> None:
        with self._lock, self._db:
            self._db.execute("REPLACE INTO notes VALUES (?, ?)", (name, msgspec.json.encode(value)))

    def glossary(self, family_digest: str, make: Callable[[], Glossary]) -> Glossary:
        """Kept until the family or any record changes, since making it means reading all of memory."""
        kept = self.note(GLOSSARY)
        if isinstance(kept, dict) and family_digest in kept:
            return cast(Glossary, kept[family_digest])
        # A change meanwhile deletes the claim, so that words withdrawn by it are not stored after it.
        claim = secrets.token_hex(8)
        with suppress(sqlite3.OperationalError):
            self.set_note(GLOSSARY, claim)
        glossary, encode = make(), msgspec.json.encode
        with suppress(sqlite3.OperationalError), self._lock, self._db:
            values = (encode({family_digest: glossary}), GLOSSARY, encode(claim))
            self._db.execute("UPDATE notes SET value = ? WHERE name = ? AND value = ?", values)
        return glossary
