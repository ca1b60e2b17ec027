"""Turning the publisher's Whisper weights into a CTranslate2 model, without torch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer

from foci_voice.errors import FociError
from foci_voice.hub import SAFETENSORS

TIMESTAMP_STEP = 0.02


def convert(source: Path, target: Path) -> Path:
    try:
        spec = _read(source)
    except (KeyError, ValueError, TypeError, FileNotFoundError, SafetensorError) as fault:
        raise FociError(f"The files in {source} are not a Whisper model that can be used: {fault}") from fault
    spec.optimize(quantization="int8")
    target.mkdir(parents=True, exist_ok=True)
    spec.save(str(target))
    for name in ("tokenizer.json", "preprocessor_config.json"):
        shutil.copyfile(source / name, target / name)
    return target


def _read(source: Path) -> WhisperSpec:
    shape, generation = (
        json.loads((source / name).read_bytes()) for name in ("config.json", "generation_config.json")
    )
    spec = WhisperSpec(
        shape["encoder_layers"],
        shape["encoder_attention_heads"],
        shape["decoder_layers"],
        shape["decoder_attention_heads"],
    )
    with safe_open(source / SAFETENSORS, "numpy") as tensors:
        _fill(spec, _Weights(tensors))
    tokenizer = Tokenizer.from_buffer((source / "tokenizer.json").read_bytes())
    spec.register_vocabulary(_vocabulary(tokenizer, shape["vocab_size"]))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    layers, heads = shape["decoder_layers"], shape["decoder_attention_heads"]
    later_heads = [(layer, head) for layer in range(layers // 2, layers) for head in range(heads)]
    spec.config.alignment_heads = generation.get("alignment_heads") or later_heads  # for word times
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.validate()
    return spec


def _vocabulary(tokenizer: Tokenizer, size: int) -> list[str]:
    """Older tokenizers stop short of the timestamp tokens."""
    ids = tokenizer.get_vocab()
    named = sorted(ids, key=ids.__getitem__)[: ids["<|notimestamps|>"] + 1]
    return named + [f"<|{n * TIMESTAMP_STEP:.2f}|>" for n in range(size - len(named))]


class _Weights:
    def __init__(self, tensors: Any) -> None:
        self._tensors = tensors

    def __getitem__(self, name: str) -> Any:
        return self._tensors.get_tensor(f"model.{name}").astype(np.float32, copy=False)

    def norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self[f"{name}.weight"], self[f"{name}.bias"]

    def linear(self, spec: Any, *names: str) -> None:
        """Several projections are fused into one. Whisper's key projection has no bias."""
        weights = [self[f"{name}.weight"] for name in names]
        biases = [
            np.zeros(len(weight), np.float32) if name.endswith("k_proj") else self[f"{name}.bias"]
            for name, weight in zip(names, weights, strict=True)
        ]
        spec.weight, spec.bias = np.concatenate(weights), np.concatenate(biases)

    def attention(self, spec: Any, name: str, *fused: str) -> None:
        self.norm(spec.layer_norm, f"{name}_layer_norm")
        for linear, parts in zip(spec.linear, (*fused, "out"), strict=True):
            self.linear(linear, *(f"{name}.{part}_proj" for part in parts.split()))


def _fill(spec: WhisperSpec, weights: _Weights) -> None:
    weights.linear(spec.encoder.conv1, "encoder.conv1")
    weights.linear(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = weights["decoder.embed_tokens.weight"]
    spec.decoder.projection.weight = weights["decoder.embed_tokens.weight"]
    for name, half in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        half.position_encodings.encodings = weights[f"{name}.embed_positions.weight"]
        weights.norm(half.layer_norm, f"{name}.layer_norm")
        for number, layer in enumerate(half.layer):
            prefix = f"{name}.layers.{number}"
            weights.attention(layer.self_attention, f"{prefix}.self_attn", "q k v")
            if half is spec.decoder:
                weights.attention(layer.attention, f"{prefix}.encoder_attn", "q", "k v")
            weights.norm(layer.ffn.layer_norm, f"{prefix}.final_layer_norm")
            weights.linear(layer.ffn.linear_0, f"{prefix}.fc1")
            weights.linear(layer.ffn.linear_1, f"{prefix}.fc2")
