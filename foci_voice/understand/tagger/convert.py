"""Turning the lower layers of the published RoBERTa, with our adapters, into a CTranslate2 model."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import Activation, TransformerEncoderModelSpec, TransformerEncoderSpec
from safetensors import safe_open
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from foci_voice.hub import SAFETENSORS


def convert(source: Path, target: Path, layers: int, adapters: Path) -> Path:
    shape = json.loads((source / "config.json").read_bytes())
    encoder = TransformerEncoderSpec(
        layers,
        shape["num_attention_heads"],
        pre_norm=False,
        activation=Activation.GELU,
        layernorm_embedding=True,
    )
    with safe_open(source / SAFETENSORS, "numpy") as tensors:
        _fill(encoder, tensors, load_file(adapters))
    spec = TransformerEncoderModelSpec(encoder)
    ids = Tokenizer.from_buffer((source / "tokenizer.json").read_bytes()).get_vocab()
    spec.register_vocabulary(sorted(ids, key=ids.__getitem__))
    spec.config.layer_norm_epsilon = shape["layer_norm_eps"]
    spec.config.unk_token = "<unk>"
    spec.validate()
    spec.optimize(quantization="int8")
    target.mkdir(parents=True, exist_ok=True)
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
    return target


def _fill(encoder: Any, tensors: Any, adapters: dict[str, Any]) -> None:
    def weights(name: str) -> Any:
        return tensors.get_tensor(f"roberta.{name}").astype(np.float32, copy=False)

    def norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = weights(f"{name}.LayerNorm.weight"), weights(f"{name}.LayerNorm.bias")

    def adapted(name: str) -> Any:
        up, down = (adapters[f"{name}.{part}"].astype(np.float32) for part in ("up", "down"))
        return weights(f"{name}.weight") + up @ down

    def linear(spec: Any, *fused: str) -> None:
        spec.weight = np.concatenate([adapted(name) for name in fused])
        spec.bias = np.concatenate([weights(f"{name}.bias") for name in fused])

    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights("embeddings.word_embeddings.weight")
    # RoBERTa counts positions from 2. All text is of the first type, so that embedding is a constant.
    positions = weights("embeddings.position_embeddings.weight")[2:]
    encoder.position_encodings.encodings = positions + weights("embeddings.token_type_embeddings.weight")[0]
    norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        name = f"encoder.layer.{number}"
        parts = (f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        linear(layer.self_attention.linear[0], *parts)
        linear(layer.self_attention.linear[1], f"{name}.attention.output.dense")
        norm(layer.self_attention.layer_norm, f"{name}.attention.output")
        linear(layer.ffn.linear_0, f"{name}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{name}.output.dense")
        norm(layer.ffn.layer_norm, f"{name}.output")
