"""Finding photos by people, places, years and words, and seeing what is still to do."""

from collections import Counter
from collections.abc import Callable

from foci_voice.collection import terms
from foci_voice.collection.store import Collection
from foci_voice.sitting.view import FolderProgress, OpenPoint, Overview

NOT_DESCRIBED = "not described yet"
ASKING_WORDS = {"show", "find", "search", "for", "all", "any", "ones"}
ASKING_WORDS |= {"photo", "photos", "picture", "pictures", "one"}
SMALL_WORDS = {"a", "an", "and", "at", "from", "in", "of", "on", "the", "with", "me", "my", "our"}
SHORTEST_BEGINNING = 3  # "Den" finds Dennis, but "Al" does not find "always"
MOST_WORDS = 50


def search(collection: Collection, query: str, people_meant: Callable[[str], list[str]]) -> list[str]:
    """Photos in box order. `people_meant` gives the ids for a description such as "my husband"."""
    index, words = collection.index, terms.words_in(query)[:MOST_WORDS]
    phrase = " ".join(words).replace("favorite", "favourite")
    if phrase == NOT_DESCRIBED:
        described = set(index.files_with([terms.DESCRIBED]))
        return [file for file in collection.photos if file not in described]
    if phrase in (*terms.OPEN_POINTS, terms.FAVOURITES, terms.OMITTED):
        return index.files_with([terms.mark(phrase)])
    if len(words) == 2 and words[0] == "number" and words[1].isdecimal() and len(words[1]) < 10:
        return list(filter(None, [index.file_with_number(int(words[1]))]))

    people = []
    for at in (at for at, word in enumerate(words) if word in ("my", "our")):
        for length in (4, 3, 2):
            described_as = words[at : at + length]
            if (
                not SMALL_WORDS & set(described_as[1:])
                and len(ids := people_meant(" ".join(described_as))) == 1
            ):
                people.append(terms.person(ids[0]))
                words[at : at + length] = ["the"] * len(described_as)
                break
    wanted = [word for word in words if word not in ASKING_WORDS | SMALL_WORDS] or ([] if people else words)
    whole = [word for word in wanted if len(word) < SHORTEST_BEGINNING or word.isdecimal()]
    beginnings = [word for word in wanted if word not in whole]
    return index.files_with([*people, *whole], beginnings) if people or wanted else []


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
