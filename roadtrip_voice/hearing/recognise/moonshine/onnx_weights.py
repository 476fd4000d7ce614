"""Reads the weights out of Moonshine Base's .onnx files, under the names that Tiny's steps have."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from roadtrip_voice.hearing.recognise.moonshine.weights import EMBEDDING, Weights

_TINYS_NAMES = {"dense": "o_proj", "up_proj": "fc1", "down_proj": "fc2"}


def read_onnx(path: Path) -> Weights:
    import onnx

    graph = onnx.load(path).graph
    graphs = [
        graph,
        *(each.g for node in graph.node for each in node.attribute if each.name == "else_branch"),
    ]
    tensors = {each.name: onnx.numpy_helper.to_array(each) for g in graphs for each in g.initializer}
    inputs = {node.name: list(node.input) for node in graphs[-1].node}
    steps = {step: [tensors[name] for name in names if name in tensors] for step, names in inputs.items()}

    def with_scale(name: str) -> list[NDArray[Any]]:
        return [tensors[name.replace("quantized", part)] for part in ("quantized", "scale", "zero_point")]

    found = dict(steps)
    for step, weights in steps.items():
        layer, _, operator = step.rpartition("/")
        parent, _, part = layer.rpartition("/")
        if operator == "MatMul_quant":
            bias = steps.get(f"{layer}/Add", [])
            found[f"{parent}/{_TINYS_NAMES.get(part, part)}/{operator}"] = with_scale(inputs[step][1]) + bias
        elif operator == "Mul" and part.endswith("norm"):
            found[f"{layer}/LayerNormalization"] = weights
        elif operator == "Conv":
            whole, scale, offset = with_scale(f"{part}.weight_quantized")
            found[step] = [whole * scale + offset, *weights]
    if EMBEDDING in steps:
        table, *scaling = with_scale(inputs[EMBEDDING][0])
        found["/proj_out/MatMul_quant"] = [np.ascontiguousarray(table.T), *scaling]
    else:
        found["SkipLayerNormalization"] = steps["/layer_norm/Mul"]
    return found
