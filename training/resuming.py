"""Reads exported layers back, so that training can go on from the weights in the package."""

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from safetensors.torch import load_file
from torch import Tensor

from foci_voice.understand.tagger.encoder import ADAPTERS
from training.network import Network

GATES = [0, 2, 3, 1]  # ONNX has input, output, forget, cell; torch has input, forget, cell, output


@torch.no_grad()
def resume(network: Network, folders: list[Path]) -> None:
    """From the mean of several, if they were all trained on from the same weights."""
    for module, file in ((network.reader, "words.onnx"), (network.linker, "links.onnx")):
        module.load_state_dict(_mean([_read(module, folder / file) for folder in folders]))
    for name, part in _mean([load_file(folder / ADAPTERS.name) for folder in folders]).items():
        network.lower.adapters[name].copy_(part)


def _mean(states: list[dict[str, Tensor]]) -> dict[str, Tensor]:
    return {name: torch.stack([state[name].float() for state in states]).mean(0) for name in states[0]}


def _read(module: torch.nn.Module, path: Path) -> dict[str, Tensor]:
    graph, own = onnx.load(path).graph, module.state_dict()
    stored = {tensor.name: torch.tensor(numpy_helper.to_array(tensor)) for tensor in graph.initializer}
    for node in graph.node:
        if node.op_type == "MatMulNBits":
            layer, blocks, scales = node.name.split("/")[1:-1], *(stored[name] for name in node.input[1:3])
            name = layer[-1] if "." in layer[-1] else ".".join(layer)
            padded = ((blocks - 128.0) * scales.reshape(len(blocks), -1, 1)).flatten(1)
            stored[f"{name}.weight"] = padded[:, : own[f"{name}.weight"].shape[1]]
        elif node.op_type == "LSTM":
            stored |= _recurrent(node.name.split("/")[1], *(stored[name] for name in node.input[1:4]))
    return {key: own[key] if key.endswith("_tracked") else stored[key] for key in own}


def _recurrent(name: str, inputs: Tensor, hidden: Tensor, biases: Tensor) -> dict[str, Tensor]:
    parts = zip(
        ("weight_ih", "weight_hh", "bias_ih", "bias_hh"), (inputs, hidden, *biases.chunk(2, 1)), strict=True
    )
    return {
        f"{name}.{part}_l0{direction}": one_way.unflatten(0, (4, -1))[GATES].flatten(0, 1)
        for part, both_ways in parts
        for direction, one_way in zip(("", "_reverse"), both_ways, strict=True)
    }
