"""Writes the trained layers as ONNX files in eight bits, and the adapters in sixteen."""

import logging
import tempfile
import warnings
from pathlib import Path

import torch
from onnxruntime.quantization.matmul_nbits_quantizer import DefaultWeightOnlyQuantConfig, MatMulNBitsQuantizer
from safetensors.torch import save_file

from foci_voice.understand.tagger.encoder import ADAPTERS
from training.batches import Batch
from training.network import Network

BLOCK = 128
IN_INTEGERS = 4  # onnxruntime's accuracy level for 8-bit sums


@torch.no_grad()
def export(network: Network, sample: Batch, folder: Path) -> None:
    """`sample` is one take that has mentions."""
    network.float().eval()
    reader, linker = network.reader, network.linker
    words = {
        "tokens": network.lower(sample.tokens, None),
        "firsts": sample.firsts,
        "features": sample.features,
    }
    links = {
        "states": reader(*words.values())[2][0],
        "mentions": sample.mentions[0],
        "pairs": sample.pairs[0],
    }
    folder.mkdir(parents=True, exist_ok=True)
    save_file({name: part.half() for name, part in network.lower.adapters.items()}, folder / ADAPTERS.name)
    _write(reader, words, dict.fromkeys(words, (1,)), folder / "words.onnx")
    _write(linker, links, {"states": (0,), "mentions": (0,), "pairs": (0, 1)}, folder / "links.onnx")


def _write(module: torch.nn.Module, inputs: dict, varying: dict, path: Path) -> None:
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        axes = {name: {axis: f"{name}{axis}" for axis in axes} for name, axes in varying.items()}
        whole = f"{scratch}/whole.onnx"
        torch.onnx.export(
            module, tuple(inputs.values()), whole, input_names=list(inputs), dynamic_axes=axes, dynamo=False
        )
        # A scale for each block: with one for all, the encoder's few large dimensions drown the rest.
        config = DefaultWeightOnlyQuantConfig(BLOCK, is_symmetric=True, accuracy_level=IN_INTEGERS, bits=8)
        quantizer = MatMulNBitsQuantizer(whole, bits=8, algo_config=config)
        quantizer.process()
        quantizer.model.save_model_to_file(str(path))
