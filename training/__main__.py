"""Trains the reader's layers, scores them on held-out narrators, and writes them into the package."""

import argparse
import random
import time
import zlib
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from torch import Tensor
from torch.nn import functional

from foci_voice.settings import cache_folder
from foci_voice.understand.tagger.encoder import FROZEN_LAYERS, REPOSITORY, Encoder, fetch_encoder
from foci_voice.understand.tagger.tagging import WEIGHTS
from training.batches import Item, Vectors, batches, padded
from training.examples import examples_of
from training.export import export
from training.markup import TAKES, Photo, read_file, text_of
from training.network import Linker, WordReader
from training.recombining import recombined
from training.resuming import resume
from training.scoring import score
from training.varying import Varier

HELD_OUT = 14  # one narrator in so many
GROUPS_IN_A_STEP = 3
SAMPLE = 50  # batches
RATE, LATER_RATE, ENCODER_RATE = 2e-3, 6e-4, 1.5e-4


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--takes", type=Path, default=TAKES, help="the folder of labelled takes")
    parser.add_argument("--encoder", default=REPOSITORY, help="a BERT or RoBERTa on the hub")
    parser.add_argument("--frozen", type=int, default=FROZEN_LAYERS, help="its layers that stay as they are")
    parser.add_argument("--upper", type=int, default=2, help="its layers above those, which are trained")
    parser.add_argument("--epochs", type=int, default=8, help="without the upper layers")
    parser.add_argument("--upper-epochs", type=int, default=2, help="and then with them")
    parser.add_argument("--resume", action="store_true", help="start the upper epochs from today's weights")
    parser.add_argument("--bfloat16", action="store_true", help="quicker on processors that have it")
    parser.add_argument("--device", default="cpu", help="or cuda")
    parser.add_argument("--copies", type=int, default=2, help="of each photo; all but the first are varied")
    parser.add_argument("--share", type=float, default=1, help="of the photos, for a quick comparison")
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    return parser.parse_args()


def prepared(given: argparse.Namespace) -> tuple[list[list[Item]], list[Item]]:
    """Each copy of the training takes, and the takes that are held out."""
    folder = fetch_encoder(lambda *_: None, given.encoder, given.frozen)
    cache_folder().mkdir(parents=True, exist_ok=True)
    vectors = Vectors(Encoder(folder, given.threads), cache_folder() / f"{folder.name}.sqlite")

    def items(photos: Iterable[Photo], first: int = 0) -> list[Item]:
        return [item for photo in photos for e in examples_of(photo)[first:] if (item := vectors.item(e))]

    photos = [photo for path in sorted(given.takes.glob("*.txt")) for photo in read_file(path)]
    held = items(filter(is_held_out, photos))
    photos = [p for p in photos if not is_held_out(p) and luck_of(p, "share").random() < given.share]
    varier, extra = Varier(photos), items(recombined(photos), first=-1)
    varied = (items(varier.varied(p, luck_of(p, copy)) for p in photos) for copy in range(1, given.copies))
    return [copy + extra for copy in (items(photos), *varied)], held


def is_held_out(photo: Photo) -> bool:
    return zlib.crc32(photo.source.encode()) % HELD_OUT == 0


def luck_of(photo: Photo, purpose: object) -> random.Random:
    """The same for a photo whatever else is in the data, so that its vectors can be used again."""
    return random.Random(f"{purpose} {text_of(photo.takes[0])}")


def loss_of(reader: WordReader, linker: Linker, batch: list[Item]) -> Tensor:
    *inputs, purposes, tags = padded(batch)
    got_purposes, got_tags, states = reader(*inputs)
    # A command is a few words, and would count for little beside a long story.
    weights = torch.tensor([max(1, 8 / len(item.firsts)) for item in batch])[:, None]
    loss = (
        functional.cross_entropy(got_purposes.transpose(1, 2), purposes, reduction="none") * weights
    ).sum()
    loss += functional.cross_entropy(got_tags.transpose(1, 2), tags, reduction="sum")
    for item, state in zip(batch, states, strict=True):
        if item.mentions is not None:
            own, links = linker(state, item.mentions, item.pairs)
            for got, wanted, weight in ((own, item.own, 3), (links, item.links, 2.5)):
                counts = (wanted >= 0) * weight
                loss += functional.binary_cross_entropy_with_logits(got, wanted, counts, reduction="sum")
    return loss / 1000


@torch.no_grad()
def fix_norms(reader: WordReader, sample: list[list[Item]]) -> list[torch.nn.Module]:
    """From a sample, once. A batch has takes of one length, so its own statistics would give that away."""
    norms = [module for module in reader.modules() if isinstance(module, torch.nn.BatchNorm1d)]
    reader.eval()
    for norm in norms:
        norm.reset_running_stats()
        norm.momentum = None
        norm.train()
    for batch in sample:
        reader(*list(padded(batch))[:-2])
    return norms


def train(
    reader: WordReader,
    linker: Linker,
    copies: list[list[Item]],
    held: list[Item],
    count: int,
    rate: float,
    in_bfloat16: bool,
) -> None:
    rng = random.Random(0)
    pretrained = list(reader.layers.parameters())
    fresh = [p for name, p in reader.named_parameters() if not name.startswith("layers")]
    groups = [
        {"params": [*fresh, *linker.parameters()], "lr": rate},
        {"params": pretrained, "lr": ENCODER_RATE},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    # The last epoch is of the photos as they were written.
    epochs = [batches(copies[(count - 1 - n) % len(copies)], rng) for n in range(count)]
    steps = sum(len(epoch) // GROUPS_IN_A_STEP for epoch in epochs)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda n: min((n + 1) / 60, 1 - n / max(steps, 1))
    )
    norms, started = fix_norms(reader, epochs[0][:SAMPLE]), time.monotonic()
    for number, epoch in enumerate(epochs, 1):
        reader.train(), linker.train()
        for norm in norms:
            norm.eval()
        for done, batch in enumerate(epoch, 1):
            with torch.autocast(torch.get_default_device().type, torch.bfloat16, enabled=in_bfloat16):
                loss = loss_of(reader, linker, batch)
            loss.backward()
            if done % GROUPS_IN_A_STEP == 0:
                torch.nn.utils.clip_grad_norm_([*reader.parameters(), *linker.parameters()], 1)
                optimiser.step(), schedule.step(), optimiser.zero_grad()
        print(
            f"epoch {number}, {time.monotonic() - started:.0f} s: {score(reader, linker, held)}", flush=True
        )


def main() -> None:
    given = options()
    torch.manual_seed(0)
    torch.set_num_threads(given.threads)
    torch.set_default_device(given.device)
    torch.set_flush_denormal(True)
    copies, held = prepared(given)
    print(f"{len(copies[0])} takes, {sum(len(i.tokens) for i in copies[0])} tokens; {len(held)} held out")
    source = Path(snapshot_download(given.encoder, allow_patterns=["config.json", "model.safetensors"]))
    upper = range(given.frozen, given.frozen + given.upper * bool(given.upper_epochs))
    reader, linker = WordReader(source, upper), Linker()
    teach = partial(train, linker=linker, copies=copies, held=held, in_bfloat16=given.bfloat16)
    if given.resume:
        resume(reader, WEIGHTS / "words.onnx"), resume(linker, WEIGHTS / "links.onnx")
        print(f"at the start: {score(reader, linker, held)}", flush=True)
    else:
        teach(frozen := WordReader(source, range(0)), count=given.epochs, rate=RATE)
        reader.load_state_dict(frozen.state_dict(), strict=False)
    if given.upper_epochs:
        teach(reader, count=given.upper_epochs, rate=LATER_RATE)
    export(reader, linker, max(held, key=lambda item: len(item.example.mentions)), given.out)


if __name__ == "__main__":
    main()
