"""The layers that are trained: the encoder's next ones, a reader of words, and a linker of mentions."""

import json
from pathlib import Path

import torch
from safetensors import safe_open
from torch import Tensor, nn
from torch.nn import functional

from foci_voice.understand.tagger.features import PAIR_FEATURES, WORD_FEATURES
from foci_voice.understand.tagger.labels import KINDS, PURPOSES, TAGS

WIDTH = 384  # of a word's state
PAIR_WIDTH = 128


class EncoderLayer(nn.Module):
    """One more layer of the pretrained encoder, which starts with the publisher's weights."""

    def __init__(self, source: Path, number: int) -> None:
        super().__init__()
        shape = json.loads((source / "config.json").read_bytes())
        width, inner, self.heads = (
            shape["hidden_size"],
            shape["intermediate_size"],
            shape["num_attention_heads"],
        )
        self.query, self.key, self.value, self.mixed = (nn.Linear(width, width) for _ in range(4))
        self.up, self.down = nn.Linear(width, inner), nn.Linear(inner, width)
        self.first_norm, self.second_norm = (nn.LayerNorm(width, shape["layer_norm_eps"]) for _ in range(2))
        published = {
            "attention.self.query": self.query,
            "attention.self.key": self.key,
            "attention.self.value": self.value,
            "attention.output.dense": self.mixed,
            "attention.output.LayerNorm": self.first_norm,
            "intermediate.dense": self.up,
            "output.dense": self.down,
            "output.LayerNorm": self.second_norm,
        }
        with safe_open(source / "model.safetensors", "pt") as tensors:
            names = {name.removeprefix(f"{shape['model_type']}."): name for name in tensors.keys()}  # noqa: SIM118
            for name, module in published.items():
                own = {p: names[f"encoder.layer.{number}.{name}.{p}"] for p in ("weight", "bias")}
                module.load_state_dict({part: tensors.get_tensor(key) for part, key in own.items()})

    def forward(self, x: Tensor, mask: Tensor | None) -> Tensor:
        query, key, value = (
            project(x).reshape(x.shape[0], x.shape[1], self.heads, -1).transpose(1, 2)
            for project in (self.query, self.key, self.value)
        )
        mixed = functional.scaled_dot_product_attention(query, key, value, mask).transpose(1, 2).flatten(2)
        x = self.first_norm(x + self.mixed(mixed))
        return self.second_norm(x + self.down(functional.gelu(self.up(x))))


class WordReader(nn.Module):
    """Gives each word's purpose and tag, and a state for the linker."""

    def __init__(self, source: Path, layers: range) -> None:
        super().__init__()
        width = json.loads((source / "config.json").read_bytes())["hidden_size"]
        self.layers = nn.ModuleList(EncoderLayer(source, number) for number in layers)
        self.norm = nn.BatchNorm1d(width)  # a few of RoBERTa's dimensions are a hundred times the rest
        if layers:
            self.upper_norm, self.upper_entry = nn.BatchNorm1d(width), nn.Linear(width, WIDTH, bias=False)
            nn.init.zeros_(self.upper_entry.weight)  # so that training can go on from a frozen reader
        self.entry, self.extra = nn.Linear(width, WIDTH), nn.Linear(WORD_FEATURES, WIDTH)
        self.recurrent = nn.ModuleList(
            nn.LSTM(WIDTH, WIDTH // 2, batch_first=True, bidirectional=True) for _ in range(2)
        )
        self.purpose, self.tag = nn.Linear(WIDTH, len(PURPOSES)), nn.Linear(WIDTH, TAGS)
        self.dropout = nn.Dropout(0.25)

    def forward(
        self, tokens: Tensor, firsts: Tensor, features: Tensor, mask: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The takes of a batch are of about one length, so the few padded words are simply read."""

        def words(vectors: Tensor, norm: nn.Module) -> Tensor:
            vectors = vectors.gather(1, firsts[..., None].expand(-1, -1, vectors.shape[-1]))
            return self.dropout(norm(vectors.transpose(1, 2)).transpose(1, 2))

        states = self.entry(words(tokens, self.norm)) + self.extra(features)
        for layer in self.layers:
            tokens = layer(tokens, mask)
        if self.layers:
            states = states + self.upper_entry(words(tokens, self.upper_norm))
        for layer in self.recurrent:
            states = 0.5 * states + layer(self.dropout(states))[0]
        dropped = self.dropout(states)
        return self.purpose(dropped), self.tag(dropped), states


class Linker(nn.Module):
    """Gives whether each mention is the photo's and is a slip, and whether it is, or owns, each other."""

    def __init__(self) -> None:
        super().__init__()
        self.ends, self.kind = nn.Linear(4 * WIDTH, 2 * PAIR_WIDTH), nn.Embedding(len(KINDS), 2 * PAIR_WIDTH)
        self.sides = nn.Linear(2 * PAIR_WIDTH, 4 * PAIR_WIDTH)
        self.features = nn.ModuleList(nn.Embedding(size, PAIR_WIDTH) for size in PAIR_FEATURES)
        self.pair = nn.Sequential(nn.GELU(), nn.Linear(PAIR_WIDTH, PAIR_WIDTH), nn.GELU())
        self.link, self.own = nn.Linear(PAIR_WIDTH, 2), nn.Linear(3 * PAIR_WIDTH, 2)
        self.dropout = nn.Dropout(0.15)
        for embedding in (self.kind, *self.features):
            nn.init.normal_(embedding.weight, std=0.3)

    def forward(self, states: Tensor, mentions: Tensor, pairs: Tensor) -> tuple[Tensor, Tensor]:
        states = functional.pad(states, (0, 0, 1, 1))
        first, last = mentions[:, 0] + 1, mentions[:, 1] + 1
        ends = torch.cat([states[first - 1], states[first], states[last], states[last + 1]], -1)
        each = self.dropout(functional.gelu(self.ends(self.dropout(ends)) + self.kind(mentions[:, 2])))
        one, other, left, right = self.sides(each).chunk(4, -1)
        both = one[:, None] + other[None] + left[:, None] * right[None]
        both = self.pair(both + sum(embed(pairs[..., n]) for n, embed in enumerate(self.features)))
        return self.own(torch.cat([each, both.amax(1)], -1)), self.link(both)
