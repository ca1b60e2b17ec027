"""How well the layers label the takes of narrators that they were not trained on."""

from collections import Counter

import torch

from foci_voice.understand.tagger.decoding import stretches
from foci_voice.understand.tagger.labels import COMMANDS, PERSONAL, PURPOSES
from training.batches import Batch
from training.examples import Example
from training.network import Network


@torch.no_grad()
def score(network: Network, held: list[tuple[list[Example], Batch]]) -> dict[str, float]:
    """F1 in percent: of words for purposes, of spans for mentions, and given true spans for the rest."""
    network.eval()
    found, wanted, both = Counter(), Counter(), Counter()

    def count(name: str, got: set, true: set) -> None:
        found[name] += len(got)
        wanted[name] += len(true)
        both[name] += len(got & true)

    def marked(marks: torch.Tensor) -> set:
        return set(map(tuple, marks.nonzero().tolist()))

    for examples, batch in held:
        scores = (part.float() for part in network(batch))
        for example, purposes, tags, own, links, true_own, true_links in zip(
            examples, *scores, batch.own, batch.links, strict=True
        ):
            size, mentions = len(example.words), example.mentions
            got = [PURPOSES[best] for best in purposes[:size].argmax(-1).tolist()]
            for name in ("private", "secret", "aside", "fix", "command"):
                kinds = COMMANDS if name == "command" else (name,)
                count(
                    name, *({p for p in enumerate(said) if p[1] in kinds} for said in (got, example.purposes))
                )
            count(
                "mention", set(stretches(tags[:size].log_softmax(-1).numpy(), example.words)), set(mentions)
            )
            people = [at for at, mention in enumerate(mentions) if mention.kind in PERSONAL]
            others = [at for at in range(len(mentions)) if at not in people]
            for name, guess, truth in (
                ("pictured", own[people, 0], true_own[people, 0]),
                ("photo's", own[others, 0], true_own[others, 0]),
                ("slip", own[:, 1], true_own[:, 1]),
                ("same", links[..., 0], true_links[..., 0]),
                ("owner", links[..., 1], true_links[..., 1]),
            ):
                count(name, marked((guess > 0) & (truth >= 0)), marked(truth > 0))
    return {name: round(200 * both[name] / max(found[name] + wanted[name], 1), 1) for name in found}
