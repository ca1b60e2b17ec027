"""Trains the reader's layers, scores them on held-out narrators, and writes them into the package."""

import argparse
import random
import time
import zlib
from collections.abc import Iterable
from functools import partial
from itertools import islice
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from torch import Tensor
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

from foci_voice.understand.tagger.encoder import REPOSITORY, WEIGHTS
from foci_voice.understand.tagger.tokens import Tokeniser
from training.batches import IGNORED, Batch, batch_of, grouped
from training.examples import Example, examples_of
from training.export import export
from training.lessons import lessons
from training.markup import TAKES, Photo, read_file
from training.network import Network
from training.pretrained import Published
from training.resuming import resume
from training.scoring import score

HELD_OUT = 14  # one narrator in so many
GROUPS_IN_A_STEP = 3
SAMPLE = 50  # batches
RATE, ADAPTER_RATE, ENCODER_RATE = 4e-4, 5e-4, 7e-5
WARMING_UP = 0.04  # of the training
REPORTS = 3


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--takes", type=Path, default=TAKES, help="the folder of labelled takes")
    parser.add_argument("--twice", nargs="*", default=[], help="how the names begin of files to teach twice")
    parser.add_argument("--epochs", type=float, default=8)
    parser.add_argument(
        "--resume", nargs="*", type=Path, help="from today's weights, or those in these folders"
    )
    parser.add_argument("--keep-adapters", action="store_true", help="quicker, and needs no new download")
    parser.add_argument("--pace", type=float, default=1, help="times the learning rates")
    parser.add_argument("--bfloat16", action="store_true", help="quicker on processors that have it")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    return parser.parse_args()


def is_held_out(photo: Photo) -> bool:
    return zlib.crc32(photo.source.encode()) % HELD_OUT == 0


def loss_of(network: Network, batch: Batch) -> Tensor:
    purposes, tags, own, links = network(batch)
    entropy = partial(functional.cross_entropy, ignore_index=IGNORED, reduction="none")
    # A command is a few words, and would count for little beside a long story.
    loss = (
        entropy(purposes.transpose(1, 2), batch.purposes) * (8 / batch.lengths).clamp(min=1)[:, None]
    ).sum()
    loss += entropy(tags.transpose(1, 2), batch.tags).sum()
    for got, wanted, weight in ((own, batch.own, 3), (links, batch.links, 2.5)):
        loss += functional.binary_cross_entropy_with_logits(
            got, wanted, (wanted >= 0) * weight, reduction="sum"
        )
    return loss / 1000


def norms_of(network: Network) -> list[torch.nn.Module]:
    return [module for module in network.modules() if isinstance(module, torch.nn.BatchNorm1d)]


@torch.no_grad()
def fix_norms(network: Network, sample: Iterable[Batch]) -> None:
    """From a sample, once. A batch's own statistics would give away the length of its takes."""
    network.eval()
    for norm in norms_of(network):
        norm.momentum = None
        norm.train()
    for batch in sample:
        network(batch)


def train(
    network: Network,
    batches: Iterable[tuple[float, Batch]],
    held: list[tuple[list[Example], Batch]],
    given: argparse.Namespace,
) -> None:
    pretrained = list(network.reader.layers.parameters())
    fresh = [part for name, part in network.reader.named_parameters() if not name.startswith("layers")]
    groups = [
        {"params": [*fresh, *network.linker.parameters()], "peak": RATE},
        {"params": list(network.lower.adapters.values()), "peak": ADAPTER_RATE},
        {"params": pretrained, "peak": ENCODER_RATE},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    precision = partial(torch.autocast, "cpu", torch.bfloat16, enabled=given.bfloat16)
    reported, started = 0, time.monotonic()

    def report(done: float) -> None:
        with precision():
            print(f"{done:.0%}, {time.monotonic() - started:.0f} s: {score(network, held)}", flush=True)

    for number, (done, batch) in enumerate(batches, 1):
        if done * REPORTS >= reported:
            report(done)
            reported += 1
            network.train()
            for norm in norms_of(network):
                norm.eval()
        with precision():
            loss = loss_of(network, batch)
        loss.backward()
        if number % GROUPS_IN_A_STEP == 0:
            for group in optimiser.param_groups:
                group["lr"] = given.pace * group["peak"] * min(done / WARMING_UP, 1 - done)
            torch.nn.utils.clip_grad_norm_([part for group in groups for part in group["params"]], 1)
            optimiser.step(), optimiser.zero_grad()
    report(1)


def main() -> None:
    given = options()
    torch.manual_seed(given.seed)
    torch.set_flush_denormal(True)
    source = Path(
        snapshot_download(REPOSITORY, allow_patterns=["config.json", "model.safetensors", "tokenizer.json"])
    )
    tokeniser, network = Tokeniser(source), Network(Published(source))
    files = sorted(given.takes.glob("*.txt"))
    photos = [photo for path in files for photo in read_file(path)]
    unseen = [example for photo in filter(is_held_out, photos) for example in examples_of(photo)]
    held = [(group, batch_of(group, tokeniser)) for group in grouped(unseen, tokeniser, random.Random(0))]
    photos += [
        photo for path in files if path.name.startswith(tuple(given.twice)) for photo in read_file(path)
    ]
    taught = partial(
        lessons, [photo for photo in photos if not is_held_out(photo)], tokeniser, given.epochs, given.seed
    )
    if given.resume is not None:
        resume(network, given.resume or [WEIGHTS])
    else:
        fix_norms(network, (batch for _, batch in islice(taught(), SAMPLE)))
    if given.keep_adapters:
        network.lower.requires_grad_(False)
    if given.bfloat16:
        network.lower.store_as(torch.bfloat16)
    with sdpa_kernel(SDPBackend.MATH):  # for takes this short, the fused kernel is slower
        train(network, taught(), held, given)
    export(network, batch_of([max(unseen, key=lambda example: len(example.mentions))], tokeniser), given.out)


if __name__ == "__main__":
    main()
