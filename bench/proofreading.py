"""How long the proof-reading page waits for each answer, over loopback, in a small and a large collection.

uv run python -m bench.proofreading [--photos 50000] [--cpu]
"""

import argparse
import json
import os
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

import httpx
import msgspec
from faker import Faker

from bench.scale import make_collection, narrations
from foci_voice.cards.card import Question
from foci_voice.cards.reading import Fact
from foci_voice.cards.record import Record
from foci_voice.loopback import Loopback
from foci_voice.proofreading.routes import ProofRoutes
from foci_voice.proofreading.tiles import PER_PAGE
from foci_voice.sitting.shoebox import Shoebox
from foci_voice.understand.knowledge import new_id, place_id

SMALL = 431
PHOTOS_A_PERSON, PHOTOS_A_PLACE, PHOTOS_A_QUESTION = 10, 25, 20
CALLS = {
    "grid": "grid",
    "grid, last page": "grid?page={last}",
    "grid, no date yet": "grid?words=no date yet",
    "grid, not described": "grid?words=not described yet",
    "grid, a common word": "grid?words=was",
    "grid, a folder": "grid?folder=box0",
    "grid, commonest person": "grid?thing={person}",
    "grid's filters": "folders",
    "choose all": "files",
    "people": "names?kind=people",
    "people, find": "names?kind=people&find=mar",
    "places": "names?kind=places",
    **{queue: f"point?queue={queue}" for queue in ("questions", "twins", "dates", "private")},
}


def vary(folder, described):
    """Copies share their people, so each is given one of many others, a place, and perhaps a question."""
    paths, random, fake = sorted(folder.rglob("*.foci.json")), Random(1), Faker("en_GB")
    fake.seed_instance(1)
    people = [(fake.name(), random.randrange(1890, 1960)) for _ in range(len(paths) // PHOTOS_A_PERSON)]
    places = [fake.city() for _ in range(len(paths) // PHOTOS_A_PLACE)]
    for path in paths:
        record = msgspec.json.decode(path.read_bytes(), type=Record)
        record.ripple = None  # or each copy would owe its original's work to other cards all over again
        if record.card.number > described:
            (name, born), town = random.choice(people), random.choice(places)
            person, place = new_id(name, born), place_id(town)
            record.card.people.append(name)
            record.person_ids.append(person)
            record.place_ids.append(place)
            record.facts += [Fact("name", person, name), Fact("event", person, str(born), "born")]
            record.facts.append(Fact("place", place, town))
            if not random.randrange(PHOTOS_A_QUESTION):
                record.card.question = Question("Which name?", "people", [name])
        path.write_bytes(msgspec.json.encode(record))


def measure(folder, clock):
    with (
        Shoebox.open(folder) as box,
        closing(ProofRoutes(box, lambda: None)) as routes,
        closing(Loopback(routes.answer)) as server,
        httpx.Client(base_url=f"{server.start()}review/", trust_env=False, timeout=None) as client,
    ):

        def milliseconds(address, **order):
            started = clock()
            (client.post(address, json=order) if order else client.get(address)).raise_for_status()
            return round(1000 * (clock() - started), 1)

        opening = milliseconds("point?queue=questions")  # which loads memory
        with box.memory() as memory:
            sizes = {"people": len(memory.people()), "places": len(memory.places())}
        photos = box.collection.index.counts("@")
        blanks = {"last": (len(box.collection.photos) - 1) // PER_PAGE, "person": max(photos, key=photos.get)}
        times = {
            name: [milliseconds(call.format(**blanks)) for _ in range(8)] for name, call in CALLS.items()
        }
        sizes |= {queue: client.get(f"count?queue={queue}").json() for queue in list(CALLS)[-4:]}
        client.headers["Origin"] = f"http://127.0.0.1:{client.base_url.port}"
        files = box.collection.photos[-PER_PAGE:]
        changes = {
            "one_card_ms": milliseconds("change", do="correct", file=files[-1], field="title", value="A day"),
            f"{PER_PAGE}_cards_ms": milliseconds("change", do="fill", files=files, date="1964"),
        }
    return {
        "sizes": sizes,
        "opening_ms": opening,
        **changes,
        "first_ms": {name: some[0] for name, some in times.items()},
        "median_ms": {name: median(some[1:]) for name, some in times.items()},
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, default=50_000)
    parser.add_argument("--cpu", action="store_true", help="count processor time, for a busy machine")
    options = parser.parse_args()
    sizes, texts, figures = (SMALL, options.photos), narrations()[:200], {}
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(FOCI_CONFIG_DIR=f"{scratch}/config", FOCI_CACHE_DIR=f"{scratch}/cache")
        for size in sizes:
            make_collection(folder := Path(scratch, str(size)), size, texts)
            vary(folder, len(texts))
            figures[size] = measure(folder, time.process_time if options.cpu else time.perf_counter)
    small, large = (figures[size]["median_ms"] for size in sizes)
    print(
        json.dumps(figures | {"large_over_small": {key: round(large[key] / small[key], 1) for key in small}})
    )


if __name__ == "__main__":
    main()
