"""Writes the trained layers as ONNX files, in eight bits."""

import logging
import tempfile
import warnings
from dataclasses import replace
from pathlib import Path

import torch
from onnxruntime.quantization.matmul_nbits_quantizer import DefaultWeightOnlyQuantConfig, MatMulNBitsQuantizer

from training.batches import Item
from training.network import Linker, WordReader

BLOCK = 128
IN_INTEGERS = 4  # onnxruntime's accuracy level for 8-bit sums


def export(reader: WordReader, linker: Linker, item: Item, folder: Path) -> None:
    torch.set_default_device("cpu")
    reader.cpu().eval(), linker.cpu().eval()
    item = replace(item, **{name: one.cpu() for name, one in vars(item).items() if torch.is_tensor(one)})
    words = {
        "tokens": item.tokens.float()[None],
        "firsts": item.firsts[None],
        "features": item.features[None],
    }
    links = {"states": reader(*words.values())[2][0].detach(), "mentions": item.mentions, "pairs": item.pairs}
    folder.mkdir(parents=True, exist_ok=True)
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
