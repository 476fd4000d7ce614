"""Moonshine's two networks, rebuilt around its makers' weights with onnxruntime's fused operators.

The published graphs spend over half of a decoder step on some 800 operators that only reshape things.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from roadtrip_voice.hearing.recognise.moonshine.sizes import Size
from roadtrip_voice.hearing.recognise.moonshine.weights import EMBEDDING, Weights
from roadtrip_voice.models.graph import FLOAT, INT64, Graph

_ROTARY_SIZE, _ROTARY_BASE = 32, 10_000
_MOST_POSITIONS = 1024  # 24 s of sound
HEARD, PAST = "heard", "past"  # the caches: of the recording, and of each hypothesis's tokens so far


class _Network(Graph):
    def __init__(
        self, inputs: Mapping[str, np.dtype[Any]], size: Size, weights: Weights, position: Any
    ) -> None:
        super().__init__(inputs)
        self.weights, self._size, self._position = weights, size, position
        speeds = _ROTARY_BASE ** -(np.arange(0, _ROTARY_SIZE, 2) / _ROTARY_SIZE)
        angles = np.outer(range(_MOST_POSITIONS), speeds)
        self._waves = [self.constant(wave(angles).astype(np.float32)) for wave in (np.cos, np.sin)]

    def linear(self, step: str, x: str) -> str:
        return self("DynamicQuantizeMatMul", x, *self.weights[f"{step}/MatMul_quant"])

    def norm(self, step: str, x: str) -> str:
        return self("LayerNormalization", x, self.weights[f"{step}/LayerNormalization"][0])

    def by_head(self, x: str) -> str:
        return self(
            "Transpose", self("Reshape", x, [0, 0, self._size.heads, self._size.head_size]), perm=[0, 2, 1, 3]
        )

    def self_attention(self, layer: str, x: str, *past: str) -> list[str]:
        """The new `x`, then `past` with this step's keys and values added."""
        normed = self.norm(f"{layer}/input_layernorm", x)
        query, key, value = (self.linear(f"{layer}/self_attn/{kind}_proj", normed) for kind in "qkv")
        heads = self._size.heads
        rotary = {"interleaved": 1, "num_heads": heads, "rotary_embedding_dim": _ROTARY_SIZE}
        query, key = (
            self("RotaryEmbedding", each, self._position, *self._waves, **rotary) for each in (query, key)
        )
        mixed, *present = self.several(
            1 + len(past), "MultiHeadAttention", query, key, value, "", "", "", *past, num_heads=heads
        )
        return [self("Add", x, self.linear(f"{layer}/self_attn/o_proj", mixed)), *present]


def encoder(size: Size, weights: Weights, decoder_weights: Weights) -> Graph:
    """From `audio` to the `HEARD` cache."""
    add = _Network({"audio": FLOAT}, size, weights, position=[0])
    x = add("Tanh", add("Conv", "audio", *weights["/conv1/Conv"], strides=[64]))
    flat = add(
        "InstanceNormalization", add("Reshape", x, [1, 1, -1]), *weights["/groupnorm/InstanceNormalization"]
    )
    x = add("Mul", add("Reshape", flat, [1, size.width, -1]), *weights["/groupnorm/Mul"])
    x = add("Add", x, *weights["/groupnorm/Add"])
    for step, stride in (("/conv2/Conv", 3), ("/conv3/Conv", 2)):
        x = add("Gelu", add("Conv", x, *weights[step], strides=[stride]))
    x = add("Transpose", x, perm=[0, 2, 1])
    for layer in (f"/layers.{number}" for number in range(size.layers)):
        (x,) = add.self_attention(layer, x)
        hidden = add.linear(f"{layer}/mlp/fc1", add.norm(f"{layer}/post_attention_layernorm", x))
        x = add("Add", x, add.linear(f"{layer}/mlp/fc2", add("Gelu", hidden)))
    x = add("LayerNormalization", x, weights["SkipLayerNormalization"][0])
    add.weights = decoder_weights
    steps = (
        f"/model/decoder/layers.{n}/encoder_attn/{kind}_proj" for n in range(size.layers) for kind in "kv"
    )
    add.outputs = [add.by_head(add.linear(step, x)) for step in steps]
    return add


def decoder(size: Size, weights: Weights) -> Graph:
    """From a column of `tokens` at one `position` to the next one's log-probabilities, and the new `PAST`."""
    heard, past = size.cache_names(HEARD), size.cache_names(PAST)
    inputs = dict.fromkeys(["tokens", "parents", "position"], INT64) | dict.fromkeys(heard + past, FLOAT)
    add = _Network(inputs, size, weights, position="position")
    x = add("Gather", *weights[EMBEDDING], "tokens")
    x = add("DequantizeLinear", x, *weights[f"{EMBEDDING}_output_0_DequantizeLinear"])
    presents = []
    for number in range(size.layers):
        layer, pair = f"/model/decoder/layers.{number}", slice(2 * number, 2 * number + 2)
        x, *present = add.self_attention(layer, x, *(add("Gather", each, "parents") for each in past[pair]))
        presents += present
        # All hypotheses attend to one recording, so they go in as one sequence of queries.
        query = add.linear(f"{layer}/encoder_attn/q_proj", add.norm(f"{layer}/post_attention_layernorm", x))
        mixed = add(
            "MultiHeadAttention",
            add("Reshape", query, [1, -1, size.width]),
            *heard[pair],
            num_heads=size.heads,
        )
        x = add(
            "Add", x, add.linear(f"{layer}/encoder_attn/o_proj", add("Reshape", mixed, [-1, 1, size.width]))
        )
        both = add.linear(f"{layer}/mlp/fc1", add.norm(f"{layer}/final_layernorm", x))
        hidden, gate = add.several(2, "Split", both, axis=-1, num_outputs=2)
        x = add(
            "Add", x, add.linear(f"{layer}/mlp/fc2", add("Mul", hidden, add("QuickGelu", gate, alpha=1.0)))
        )
    scores = add("LogSoftmax", add.linear("/proj_out", add.norm("/model/decoder/norm", x)))
    add.outputs = [scores, *presents]
    return add
