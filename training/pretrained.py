"""The encoder's layers in torch, starting from the publisher's weights."""

import json
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from foci_voice.understand.tagger.encoder import LOWER_LAYERS

RANK = 16
PUBLISHED_AS = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mixed": "attention.output.dense",
    "first_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "second_norm": "output.LayerNorm",
}


class Published:
    def __init__(self, folder: Path) -> None:
        self.shape = json.loads((folder / "config.json").read_bytes())
        self._tensors = load_file(folder / "model.safetensors")

    def tensor(self, name: str) -> Tensor:
        return self._tensors[f"roberta.{name}"]

    def fill(self, module: nn.Module, name: str) -> None:
        module.load_state_dict({part: self.tensor(f"{name}.{part}") for part in ("weight", "bias")})


class EncoderLayer(nn.Module):
    def __init__(self, published: Published, number: int) -> None:
        super().__init__()
        shape = published.shape
        width, inner, self.heads = (
            shape["hidden_size"],
            shape["intermediate_size"],
            shape["num_attention_heads"],
        )
        self.query, self.key, self.value, self.mixed = (nn.Linear(width, width) for _ in range(4))
        self.up, self.down = nn.Linear(width, inner), nn.Linear(inner, width)
        self.first_norm, self.second_norm = (nn.LayerNorm(width, shape["layer_norm_eps"]) for _ in range(2))
        for own, name in PUBLISHED_AS.items():
            published.fill(getattr(self, own), f"encoder.layer.{number}.{name}")

    def forward(self, x: Tensor, mask: Tensor | None) -> Tensor:
        query, key, value = (
            project(x).reshape(x.shape[0], x.shape[1], self.heads, -1).transpose(1, 2)
            for project in (self.query, self.key, self.value)
        )
        mixed = functional.scaled_dot_product_attention(query, key, value, mask).transpose(1, 2).flatten(2)
        x = self.first_norm(x + self.mixed(mixed))
        return self.second_norm(x + self.down(functional.gelu(self.up(x))))


class Adapted(nn.Module):
    """A fixed layer, plus a change of low rank that is small enough to ship."""

    def __init__(self, fixed: nn.Linear) -> None:
        super().__init__()
        self.fixed = fixed
        self.down = nn.Parameter(torch.randn(RANK, fixed.in_features) / fixed.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(fixed.out_features, RANK))

    def forward(self, x: Tensor) -> Tensor:
        return self.fixed(x) + functional.linear(functional.linear(x, self.down), self.up)


class LowerLayers(nn.Module):
    """What CTranslate2 runs in the program. Only the adapters learn."""

    def __init__(self, published: Published) -> None:
        super().__init__()
        words, positions, types = (
            published.tensor(f"embeddings.{kind}_embeddings.weight")
            for kind in ("word", "position", "token_type")
        )
        self.words = nn.Embedding.from_pretrained(words)
        self.register_buffer("positions", positions[2:] + types[0])  # RoBERTa counts from 2
        self.norm = nn.LayerNorm(words.shape[1], published.shape["layer_norm_eps"])
        published.fill(self.norm, "embeddings.LayerNorm")
        self.layers = nn.ModuleList(EncoderLayer(published, number) for number in range(LOWER_LAYERS))
        self.requires_grad_(False)
        self.adapters: dict[str, Tensor] = {}  # by the names that the program looks for
        for number, layer in enumerate(self.layers):
            for own, name in PUBLISHED_AS.items():
                if isinstance(fixed := getattr(layer, own), nn.Linear):
                    setattr(layer, own, adapted := Adapted(fixed))
                    for part in ("up", "down"):
                        self.adapters[f"encoder.layer.{number}.{name}.{part}"] = getattr(adapted, part)

    def store_as(self, kind: torch.dtype) -> None:
        """The fixed weights, which autocast would convert again for every batch."""
        for adapted in (module for module in self.modules() if isinstance(module, Adapted)):
            adapted.fixed.to(kind)

    def forward(self, tokens: Tensor, mask: Tensor | None) -> Tensor:
        x = self.norm(self.words(tokens) + self.positions[: tokens.shape[1]])
        for layer in self.layers:
            x = layer(x, mask)
        return x
