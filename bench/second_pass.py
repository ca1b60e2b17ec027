"""Cards with and without a second pass, through the real `foci-voice batch`.

    python -m bench.second_pass [NARRATIONS.json ...] [--ollama URL --model NAME] [--misses]

Two stand-ins play the model. "labelled" answers with the labelled facts, quoting the sentence that holds
each: it shows how much that is right the guard lets through. "careless" also quotes her truly, but takes
any name or year for the photo's: it shows how much that is wrong gets through. Each collection starts
with no record of the model, which is the hardest case for the guard.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from calendar import monthrange
from pathlib import Path

import msgspec

from bench.reader_scoring import NARRATIONS, has, is_person, marks
from bench.telling import Telling
from foci_voice.cards.card import Card
from foci_voice.understand.second_pass.grounds import SPEAKS_OF_TIME
from tests.agent.servers import Server
from tests.support import make_scan


def read_prompt(request):
    """Her takes, their sentences, and the fields of the draft."""
    sections = dict(part.split("\n", 1) for part in request["messages"][-1]["content"].split("\n\n")[:4])
    takes = json.loads(sections["WORDS"])
    draft = dict(field.split(": ", 1) for field in sections["DRAFT"].split(" | "))
    sentences = [sentence for take in takes for sentence in re.split(r"(?<=[a-z\d]{3}[.!?]) ", take)]
    return takes, sentences, {field: "" if value == "-" else value for field, value in draft.items()}


def standing_takes(labels):
    return Telling().photo(labels["say"], *labels.get("then", [])).transcript


def edtf(date):
    first, last = date["from"], date["to"]
    if (first[5:], last[5:]) == ("01-01", "12-31"):
        first, last = first[:4], last[:4]
    elif first[8:] == "01" and int(last[8:]) == monthrange(int(last[:4]), int(last[5:7]))[1]:
        first, last = first[:7], last[:7]
    return "/".join(dict.fromkeys([first, last])) + "~" * date.get("approx", False)


class Labelled:
    def __init__(self, collections):
        photos = [labels for collection in collections for labels in collection["photos"]]
        self._labels = {standing_takes(labels): labels for labels in photos}

    def __call__(self, request):
        takes, sentences, draft = read_prompt(request)
        labels = self._labels.get(" ".join(takes))  # labels describe the card after its last take
        changes = self._changes(labels, sentences, draft) if labels else []
        return json.dumps(
            {"changes": [dict(zip(("field", "value", "quote"), c, strict=True)) for c in changes]}
        )

    def _changes(self, labels, sentences, draft):
        def said(values):
            """The first of these that she said, and where; for one only described, all that she said."""
            found = ((value, s) for value in values for s in reversed(sentences) if has(s, value))
            return next(found, (values[0], " ".join(sentences)))

        drafted = list(filter(None, draft["people"].split("; ")))
        for name in drafted:
            if not any(is_person(name, names) for names in labels["people"]):
                yield "remove_person", *said([name])
        for names in labels["people"]:
            if not any(is_person(name, names) for name in drafted):
                yield "add_person", *said(names)
        if not any(has(draft["place"], place) for place in labels["place"] or ()):
            yield "place", *(said(labels["place"]) if labels["place"] else ("", said([draft["place"]])[1]))
        if labels["date"]:
            year = labels["date"]["from"][:4]
            timely = [sentence for sentence in sentences if SPEAKS_OF_TIME.search(sentence.lower())]
            quote = said([year, year[2:]])[1] if timely else sentences[0]
            yield "date", edtf(labels["date"]), quote
        else:
            yield "date", "", said([draft["date"]])[1]


def careless(request):
    """In half of its replies, one to three capitalised words or years become the photo's facts."""
    takes, sentences, _ = read_prompt(request)
    chance = random.Random(takes[0])
    found = [(word, s) for s in sentences for word in re.findall(r"(?<= )(?:[A-Z][a-z]+|\d{4})", s)]
    picked = chance.sample(found, min(len(found), chance.choice([0, 0, 0, 1, 2, 3])))
    changes = [
        {
            "quote": quote,
            "field": "date" if word.isdigit() else chance.choice(["add_person", "place"]),
            "value": word,
        }
        for word, quote in picked
    ]
    return json.dumps({"changes": changes})


def catalogue(collection, provider, show_misses):
    """The marks of each photo's card as it stood after its own last take."""
    with tempfile.TemporaryDirectory() as scratch:
        box, listing = Path(scratch, "box"), Path(scratch, "takes.jsonl")
        own = os.environ | {"FOCI_CONFIG_DIR": f"{scratch}/config", "FOCI_CACHE_DIR": f"{scratch}/cache"}

        def foci(*arguments):
            command = [sys.executable, "-m", "foci_voice", *map(str, arguments)]
            return subprocess.run(command, env=own, check=True, capture_output=True, encoding="utf-8").stdout

        photos = {
            make_scan(box / f"{n}.jpg").name: labels for n, labels in enumerate(collection["photos"], 1)
        }
        takes = [
            (file, text)
            for file, labels in photos.items()
            for text in [labels["say"], *labels.get("then", [])]
        ]
        listing.write_text("\n".join(json.dumps({"photo": file, "text": text}) for file, text in takes))
        foci(
            "init",
            box,
            "--narrator",
            collection["narrator"]["name"],
            "--born",
            collection["narrator"]["born"],
        )
        if provider:
            foci(
                "providers", "add", "model", "--kind", "ollama", "--url", provider[0], "--model", provider[1]
            )
        lines = foci("batch", box, "--from", listing, "--json").splitlines()
        cards = {card.file: card for card in (msgspec.json.decode(line, type=Card) for line in lines)}
        for file, labels in photos.items():
            found = marks(labels, cards[file])
            if show_misses and not found["card"]:
                wanted = [labels[field] for field in ("people", "place", "date")]
                print(collection["id"], file, wanted, foci("why", box / file), sep="\n", file=sys.stderr)
            yield found


def score(collections, provider=None, show_misses=False):
    found = [marked for collection in collections for marked in catalogue(collection, provider, show_misses)]
    return {
        name: round(100 * sum(marked[name] for marked in found) / len(found), 1) for name in ("card", "wrong")
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "narrations", nargs="*", type=Path, default=sorted(NARRATIONS.glob("neat/*.json"))[-8:]
    )
    parser.add_argument("--ollama", help="also try a real model, at this address")
    parser.add_argument("--model")
    parser.add_argument(
        "--misses", action="store_true", help="explain cards that the labelled stand-in left wrong"
    )
    options = parser.parse_args()
    collections = [json.loads(path.read_text("utf-8")) for path in options.narrations]

    figures = {
        "photos": sum(len(collection["photos"]) for collection in collections),
        "none": score(collections),
    }
    server = Server()
    for name, server.say in (("labelled", Labelled(collections)), ("careless", careless)):
        figures[name] = score(collections, (server.url, "tiny"), options.misses and name == "labelled")
    if options.ollama:
        figures[options.model] = score(collections, (options.ollama, options.model))
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
