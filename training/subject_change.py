"""Trains the layer that tells where the talk turns to another photo: `python -m training.subject_change`.

Each narrator's takes are run together, as they would be in one recording of her whole album.
"""

import random
import zlib
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from foci_voice.intake.subject_change import WEIGHTS, features_at
from foci_voice.understand.tagger.encoder import Encoder, fetch_encoder
from foci_voice.understand.text.words import FULL_STOP, split_words
from training.markup import TAKES, read_file, text_of

KINDS = (
    "albums", "americas", "isles", "verbatim", "prose", "groups", "kinfolk", "implied", "aliases", "brief",
    "wishes", "roundabout",
)  # fmt: skip
LEAVING = (
    "Next.", "Next page.", "Next one.", "Next photo.", "Turn over.", "Turn the page.", "Over the page.",
    "Right, next.", "Okay, next picture.", "That's that one.", "Moving on.", "Let's turn over.",
    "Go on to the next.", "That's all for that one.", "Anyway, what's next?", "So that's that page.",
)  # fmt: skip
ARRIVING = (
    "And this one.", "Now this one.", "And this one,", "Next page,", "On the next page,", "Now then.",
    "Oh, look at this.", "Let me see.", "What have we here?", "And the one underneath,", "Who's this?",
    "The next one,", "Here's another.", "And over here,", "Okay.", "Right.", "What about this one?",
)  # fmt: skip
HELD_OUT = 12  # one narrator in so many
HIDDEN, EPOCHS, BATCH = 64, 12, 128


def run_together(path: Path) -> tuple[str, set[int]]:
    """The text, and the character at which each photo begins. Whisper may miss the full stop there."""
    luck, text, starts = random.Random(path.name), "", set()
    cues = luck.choice((0, 0.1, 0.4))
    for photo in read_file(path):
        said = " ".join(map(text_of, photo.takes))
        if text and luck.random() < cues / 2:
            text += f"{luck.choice(LEAVING)} "
        if luck.random() < cues:
            said = f"{luck.choice(ARRIVING)} {said}"
        if text and luck.random() < 0.06:
            text, said = text.rstrip(". ") + luck.choice((", ", " ")), said[0].lower() + said[1:]
        starts.add(len(text))
        text += f"{said} "
    return text, starts


def examples(encoder: Encoder, path: Path) -> tuple[Tensor, Tensor]:
    """Every sentence, and a few places inside sentences, where she might have paused."""
    (text, starts), luck = run_together(path), random.Random(path.stem)
    words = split_words(text)
    firsts = {place for place, word in enumerate(words) if word.whole_span[0] in starts}
    places = [
        place
        for place in range(1, len(words))
        if place in firsts or words[place - 1].pause == FULL_STOP or luck.random() < 0.015
    ]
    labels = [float(place in firsts) for place in places]
    return torch.from_numpy(features_at(encoder, words, places)).half(), torch.tensor(labels)


def fitted(features: Tensor, labels: Tensor) -> list[Tensor]:
    """The weights and biases of two layers, with the scaling of the features folded into the first."""
    torch.manual_seed(0)
    mean, spread = features[::4].float().mean(0), features[::4].float().std(0)
    inner, outer = nn.Linear(features.shape[1], HIDDEN), nn.Linear(HIDDEN, 1)
    model = nn.Sequential(nn.Dropout(0.4), inner, nn.ReLU(), nn.Dropout(0.3), outer)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.5)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-4, EPOCHS * -(-len(labels) // BATCH))
    for _ in range(EPOCHS):
        for rows in torch.randperm(len(labels)).split(BATCH):
            optimiser.zero_grad()
            odds = model((features[rows].float() - mean) / spread)[:, 0]
            nn.functional.binary_cross_entropy_with_logits(odds, labels[rows] * 0.98 + 0.005).backward()
            optimiser.step()
            schedule.step()
    scaled = (inner.weight / spread).T
    return [part.detach() for part in (scaled, inner.bias - mean @ scaled, outer.weight.T, outer.bias)]


def main() -> None:
    encoder = Encoder(fetch_encoder(lambda *_: None), torch.get_num_threads())
    paths = [path for kind in KINDS for path in sorted(TAKES.glob(f"{kind}-*.txt"))]
    held = [path for path in paths if zlib.crc32(path.stem.encode()) % HELD_OUT == 0]
    taught = [examples(encoder, path) for path in paths if path not in held]
    inner, inner_bias, outer, outer_bias = weights = fitted(*map(torch.cat, zip(*taught, strict=True)))
    np.savez_compressed(WEIGHTS, *(part.numpy().astype(np.float16) for part in weights))
    right = total = 0
    for features, labels in (examples(encoder, path) for path in held):
        odds = ((features.float() @ inner + inner_bias).relu() @ outer + outer_bias)[:, 0]
        right += int(labels[odds.topk(int(labels.sum())).indices].sum())
        total += int(labels.sum())
    print(f"Held-out narrators, by words alone: {right} of {total} boundaries")


if __name__ == "__main__":
    main()
