"""Finding photos by people, places, years and words, and seeing what is still to do."""

import hashlib
from collections import Counter
from collections.abc import Callable

import msgspec

from foci_voice.collection import terms
from foci_voice.collection.query import Glossary, phrase_of, wants_of
from foci_voice.collection.store import Collection
from foci_voice.sitting.view import FolderProgress, OpenPoint, Overview

NOT_DESCRIBED = "not described yet"


def search(collection: Collection, query: str, make_glossary: Callable[[], Glossary]) -> list[str]:
    """Photos in box order."""
    index = collection.index
    if phrase_of(query) == NOT_DESCRIBED:
        described = set(index.files_with([terms.DESCRIBED]))
        return [file for file in collection.photos if file not in described]

    def glossary() -> Glossary:
        family = hashlib.blake2s(msgspec.json.encode(collection.family)).hexdigest()
        return index.glossary(family, make_glossary)

    wants = wants_of(query, glossary)
    return index.files_meeting(wants) if wants else []


def overview(collection: Collection) -> Overview:
    described = set(collection.index.files_with([terms.DESCRIBED]))
    folders = {file: file.rpartition("/")[0] or collection.top.name for file in collection.photos}
    done = Counter(folder for file, folder in folders.items() if file in described)
    marks = collection.index.counts(terms.mark(""))
    counts = {NOT_DESCRIBED: len(folders) - done.total()}
    counts |= {label: marks.get(label, 0) for label in terms.OPEN_POINTS}
    return Overview(
        [FolderProgress(folder, done[folder], total) for folder, total in Counter(folders.values()).items()],
        sorted(collection.index.counts(terms.DECADE).items()),
        [OpenPoint(label, count) for label, count in counts.items() if count],
    )
