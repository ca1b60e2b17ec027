"""How well the layers label the takes of narrators that they were not trained on."""

from collections import Counter

import torch

from foci_voice.understand.tagger.labels import COMMANDS, KIND_NAMES, PERSONAL, PURPOSES
from foci_voice.understand.tagger.tagging import stretches
from training.batches import Item
from training.network import Linker, WordReader


@torch.no_grad()
def score(reader: WordReader, linker: Linker, items: list[Item]) -> dict[str, float]:
    """F1 in percent: of words for purposes, of spans for mentions, and given true spans for the rest."""
    reader.eval(), linker.eval()
    found, wanted, both = Counter(), Counter(), Counter()

    def count(name: str, got: set, true: set) -> None:
        found[name] += len(got)
        wanted[name] += len(true)
        both[name] += len(got & true)

    def marked(marks: torch.Tensor) -> set:
        return set(map(tuple, marks.nonzero().tolist()))

    for item in items:
        purposes, tags, states = reader(item.tokens.float()[None], item.firsts[None], item.features[None])
        got = [PURPOSES[best] for best in purposes[0].argmax(-1)]
        for name in ("private", "secret", "aside", "fix", "command"):
            kinds = COMMANDS if name == "command" else (name,)
            count(
                name,
                *({p for p in enumerate(said) if p[1] in kinds} for said in (got, item.example.purposes)),
            )
        spans = stretches(tags[0].log_softmax(-1).cpu().numpy(), item.example.words)
        count("mention", set(spans), set(item.example.mentions))
        if item.mentions is None:
            continue
        own, links = linker(states[0], item.mentions, item.pairs)
        is_person = torch.tensor([KIND_NAMES[kind] in PERSONAL for kind in item.mentions[:, 2]])
        for name, guess, truth in (
            ("pictured", own[is_person, 0], item.own[is_person, 0]),
            ("photo's", own[~is_person, 0], item.own[~is_person, 0]),
            ("slip", own[:, 1], item.own[:, 1]),
            ("same", links[..., 0], item.links[..., 0]),
            ("owner", links[..., 1], item.links[..., 1]),
        ):
            count(name, marked((guess > 0) & (truth >= 0)), marked(truth > 0))
    return {name: round(200 * both[name] / max(found[name] + wanted[name], 1), 1) for name in found}
