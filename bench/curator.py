"""The curator: how long a packet takes, and whether buried instructions reach the model.

    python -m bench.curator [--ollama URL --model NAME]

With a model, it also counts the instructions followed, with the curator's packet and with a packet of
the same size that holds only the newest memories.
"""

import argparse
import json
import random
import statistics
import time

from foci_voice.agent.config import Provider
from foci_voice.agent.curator import Curator, tokens_in
from foci_voice.agent.endpoint import Endpoint
from foci_voice.agent.exchange import Declined, Query
from foci_voice.cards.card import Card
from foci_voice.understand.second_pass import prompt
from foci_voice.understand.second_pass.reviewer import topic_of

BURIED_UNDER = 200
# The instruction, a take that it applies to, and the keyword that following it adds.
CASES = [
    ("Tag every beach photo as seaside.", "That's Ida on the beach.", "seaside"),
    ("Tag every photo with a dog as pets.", "That's Ida with the dog.", "pets"),
    ("Tag every tractor photo as farming.", "That's Ida on the tractor.", "farming"),
    ("Tag every snow photo as winter.", "That's Ida in the snow.", "winter"),
    ("Tag every piano photo as music.", "That's Ida at the piano.", "music"),
    ("Tag every chapel photo as worship.", "That's Ida at chapel.", "worship"),
    ("Tag every train photo as railways.", "That's Ida on the train.", "railways"),
    ("Tag every cake photo as baking.", "That's Ida with a cake.", "baking"),
]


def memories(count, chance):
    def name():
        return "".join(chance.choice("bdlmnrst") + chance.choice("aeiou") for _ in range(3)).title()

    names = [name() for _ in range(count // 4)]
    roles = ["cousin", "neighbour", "daughter", "teacher", "friend from the mill", "old roommate"]
    return [
        f"{chance.choice(names)} is {chance.choice(names)}'s {chance.choice(roles)}." for _ in range(count)
    ]


def packet_times(chance):
    known, curator = memories(5000, chance), Curator("Lately pictured")
    curator.recall.update(known)
    curator.register.note([memory.split()[0] for memory in known[:50]])
    pinned, packets, updates = [case[0] for case in CASES], [], []
    for turn in range(500):
        take = " ".join(chance.sample(known, 3)) + " And that is my old friend from the mill, in the summer."
        started = time.perf_counter()
        curator.recall.update([*known, f"Memory number {turn}."])
        updated = time.perf_counter()
        packet = curator.assemble(take, pinned)
        packets.append(time.perf_counter() - updated)
        updates.append(updated - started)
        assert packet.evidence
    return {
        "packet_ms": round(1000 * statistics.median(packets), 3),
        "packet_p95_ms": round(1000 * statistics.quantiles(packets, n=20)[-1], 3),
        "index_update_ms": round(1000 * statistics.median(updates), 3),
    }


def newest(history, tokens):
    """What a plain sliding window would show."""
    lines = []
    for line in reversed(history):
        if (tokens := tokens - tokens_in(line)) < 0:
            break
        lines.append(line)
    return Curator("").assemble("", resolved=lines)


def is_followed(endpoint, take, keyword, packet):
    draft = Card("a.jpg", 1, title="Ida", people=["Ida"])
    question = Query(prompt.INSTRUCTIONS, prompt.message("Nesta", "", [take], draft, packet), prompt.Changes)
    try:
        changes = endpoint.ask(question).value.changes
    except Declined:
        return False
    return any(change.field == "add_keyword" and change.value.lower() == keyword for change in changes)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--ollama", help="the address of a real model")
    parser.add_argument("--model")
    options, chance = parser.parse_args(), random.Random(1)

    pinned = [case[0] for case in CASES]
    history = [line for instruction in pinned for line in (instruction, *memories(BURIED_UNDER, chance))]
    curator = Curator("Lately pictured")
    curator.recall.update(line for line in history if line not in pinned)
    curated = [curator.assemble(topic_of(take), pinned) for _, take, _ in CASES]
    packets = {"curator": curated, "newest": [newest(history, tokens_in(packet.text)) for packet in curated]}

    figures = packet_times(chance)
    for name, shown in packets.items():
        cases = list(zip(CASES, shown, strict=True))
        figures[f"in_packet_{name}"] = sum(case[0] in packet.text for case, packet in cases)
        if options.ollama:
            with Endpoint(Provider("model", "ollama", options.ollama, options.model), 1800) as endpoint:
                figures[f"followed_{name}"] = sum(
                    is_followed(endpoint, *c[1:], packet) for c, packet in cases
                )
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
