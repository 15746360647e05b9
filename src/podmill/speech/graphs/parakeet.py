"""Parakeet: 25 European languages, which it tells apart by itself.

Its encoder is a conformer, and its decoder a transducer that predicts each token's duration too.
"""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from podmill.audio.decode import SAMPLE_RATE
from podmill.speech.card import DECODER_FILE, ENCODER_FILE, Card
from podmill.speech.graphs.graph import Array, Graph, Target, Value, writing_graph
from podmill.speech.graphs.published import (
    Weights,
    read_safetensors,
    read_sentencepiece,
    require_tensor,
)
from podmill.speech.graphs.spectrogram import mel_power
from podmill.speech.mel import HOP_SAMPLES

FILES = ("config.json", "tokenizer.json", "model.safetensors")

_CHUNK_S = 30
_WINDOW_SAMPLES = 400
_FOURIER_SAMPLES = 512
_PRE_EMPHASIS = 0.97
_FRAME_S = 8 * HOP_SAMPLES / SAMPLE_RATE
_MOST_FRAMES = round(_CHUNK_S / _FRAME_S) + 1


def build(published: Path, target: Target) -> Card:
    config = json.loads((published / "config.json").read_bytes())
    sizes = config["encoder_config"]
    weights = read_safetensors(published / "model.safetensors")
    with writing_graph(target, ENCODER_FILE) as graph:
        conformer = _Conformer(graph, weights, sizes["hidden_size"], sizes["num_attention_heads"])
        conformer.encode(_spectrogram(graph, sizes["num_mel_bins"]), sizes["num_hidden_layers"])
    with writing_graph(target, DECODER_FILE) as graph:
        _Transducer(graph, weights, config["decoder_hidden_size"]).step(
            config["num_decoder_layers"]
        )
    return Card(
        chunk_s=_CHUNK_S,
        frame_s=_FRAME_S,
        attention_lead_s=0.0,
        tokens_per_s=20,
        max_tokens=20 * _CHUNK_S,
        batch_size=1,
        prompts={},
        end_token=config["blank_token_id"],
        vocabulary=read_sentencepiece(published / "tokenizer.json", config["vocab_size"]),
        durations=config["durations"],
    )


def _spectrogram(graph: Graph, bands: int) -> Value:
    """Log-mel power, (1, 1, time, bands), with each band brought to mean 0 and deviation 1."""
    x = graph.input("samples", np.float32, "samples")
    x = graph.op("Sub", x, graph.op("Mul", graph.op("Pad", x, [1, -1]), _PRE_EMPHASIS))
    x = graph.op("Pad", x, [_WINDOW_SAMPLES // 2, _WINDOW_SAMPLES // 2 - HOP_SAMPLES])
    x = mel_power(graph, x, np.hanning(_WINDOW_SAMPLES), _FOURIER_SAMPLES, bands)
    x = graph.op("Log", graph.op("Add", x, 2.0**-24))
    x = graph.op("Sub", x, graph.op("ReduceMean", x, [2]))
    count = graph.op("CastLike", graph.op("Shape", x, start=2), x)
    variance = graph.op("Div", graph.op("ReduceSumSquare", x, [2]), graph.op("Sub", count, 1.0))
    x = graph.op("Div", x, graph.op("Add", graph.op("Sqrt", variance), 1e-5))
    return graph.op("Unsqueeze", graph.op("Transpose", x, perm=[0, 2, 1]), [0])


@dataclass(frozen=True)
class _Layers:
    graph: Graph
    weights: Weights
    width: int

    def tensor(self, name: str) -> Array:
        return require_tensor(self.weights, name)

    def matrix(self, name: str) -> Array:
        """(in, out)."""
        weight = self.tensor(f"{name}.weight")
        return weight.reshape(len(weight), -1).T

    def linear(self, x: Value, name: str, exact: bool = False) -> Value:
        return self.graph.linear(x, self.matrix(name), self.weights(f"{name}.bias"), exact)


@dataclass(frozen=True)
class _Conformer(_Layers):
    heads: int

    def encode(self, spectrogram: Value, layers: int) -> None:
        """From a spectrogram to `memory`, (1, time, the decoder's width)."""
        graph, x = self.graph, self._subsample(spectrogram)
        count = graph.op("Shape", x, start=1, end=2)
        for layer in range(layers):
            name = f"encoder.layers.{layer}"
            x = graph.op("Add", x, self._feed_forward(x, name, "feed_forward1"))
            x = graph.op("Add", x, self._attend(x, name, count))
            x = graph.op("Add", x, self._convolve(x, name))
            x = graph.op("Add", x, self._feed_forward(x, name, "feed_forward2"))
            x = self._normalise(x, f"{name}.norm_out")
        graph.output("memory", self.linear(x, "encoder_projector", exact=True))

    def _subsample(self, x: Value) -> Value:
        """Three convolutions, each of which halves the number of frames and of bands."""
        graph = self.graph

        def convolve(x: Value, number: int, channels: slice = slice(None)) -> Value:
            name = f"encoder.subsampling.layers.{number}"
            weight, bias = (self.tensor(f"{name}.{it}")[channels] for it in ("weight", "bias"))
            halving = {"strides": [2, 2], "pads": [1] * 4} if weight.shape[2] > 1 else {}
            if number in (2, 5):  # These work on each channel alone.
                return graph.op("Conv", x, weight, bias, group=len(weight), **halving)
            return graph.fused("FusedConv", x, weight, bias, activation="Relu", **halving)

        # The first layer's output would take 100 MB, so it is made a few channels at a time.
        count = len(self.tensor("encoder.subsampling.layers.0.bias"))
        groups = [slice(first, first + 16) for first in range(0, count, 16)]
        x = graph.op("Concat", *(convolve(convolve(x, 0, it), 2, it) for it in groups), axis=1)
        for number in (3, 5, 6):
            x = convolve(x, number)
        x = graph.op("Reshape", graph.op("Transpose", x, perm=[0, 2, 1, 3]), [0, 0, -1])
        return self.linear(x, "encoder.subsampling.linear", exact=True)

    def _feed_forward(self, x: Value, layer: str, part: str) -> Value:
        x = self._project(x, f"{layer}.norm_{part}", self.matrix(f"{layer}.{part}.linear1"))
        matrix = self.matrix(f"{layer}.{part}.linear2") / 2
        return self.graph.linear_by_row(self.graph.silu(x), matrix)

    def _attend(self, x: Value, layer: str, count: Value) -> Value:
        graph, name = self.graph, f"{layer}.self_attn"
        matrix = np.hstack([self.matrix(f"{name}.{part}_proj") for part in "qkv"])
        for_content, for_distance = (self.tensor(f"{name}.bias_{it}").ravel() for it in "uv")
        bias = np.pad(for_content, (0, 2 * self.width))
        x = self._project(x, f"{layer}.norm_self_att", matrix, bias)
        query, key, value = graph.ops("Split", 3, x, axis=-1, num_outputs=3)
        scores = self._score_distances(
            graph.op("Add", query, for_distance - for_content), name, count
        )
        x = graph.fused(
            "MultiHeadAttention", query, key, value, None, None, scores, num_heads=self.heads
        )
        return self.linear(x, f"{name}.o_proj")

    def _score_distances(self, query: Value, name: str, count: Value) -> Value:
        """What each frame adds to its score for each other frame, by the distance between them.

        The keys of the distances do not depend on the sound, so they are worked out here, once.
        """
        graph, size = self.graph, self.width // self.heads
        speeds = 10_000 ** -(np.arange(0, self.width, 2) / self.width)
        angles = np.outer(np.arange(_MOST_FRAMES, -_MOST_FRAMES, -1), speeds)
        waves = np.stack([np.sin(angles), np.cos(angles)], axis=-1).reshape(len(angles), -1)
        keys = self.tensor(f"{name}.relative_k_proj.weight") @ waves.T.astype(np.float32)
        keys = keys.reshape(self.heads, size, -1) / size**0.5
        first, end = graph.op("Sub", [_MOST_FRAMES], count), graph.op("Add", [_MOST_FRAMES], count)
        query = graph.op("Reshape", query, [1, -1, self.heads, size])
        query = graph.op("Transpose", query, perm=[0, 2, 1, 3])
        scores = graph.op("MatMul", query, graph.op("Slice", keys, first, end, [2]))
        # Each row has the distances from `count` down to 1 - `count`, and needs those from its own
        # number down. Read again in rows that are one shorter, each starts one place further left.
        scores = graph.op("Reshape", scores, [0, 0, -1])
        scores = graph.op("Slice", scores, count, [2**31], [2])
        scores = graph.op("Reshape", scores, graph.op("Concat", [0, 0], count, [-1], axis=0))
        return graph.op("Slice", scores, [0], count, [3])

    def _convolve(self, x: Value, layer: str) -> Value:
        graph, name = self.graph, f"{layer}.conv"
        x = self._project(x, f"{layer}.norm_conv", self.matrix(f"{name}.pointwise_conv1"))
        x, gate = graph.ops("Split", 2, x, axis=-1, num_outputs=2)
        x = graph.op("Mul", x, graph.op("Sigmoid", gate))
        # The batch normalisation is folded into the convolution before it.
        deviation = np.sqrt(self.tensor(f"{name}.norm.running_var") + 1e-5)
        gain = self.tensor(f"{name}.norm.weight") / deviation
        bias = self.tensor(f"{name}.norm.bias") - gain * self.tensor(f"{name}.norm.running_mean")
        weight = self.tensor(f"{name}.depthwise_conv.weight") * gain[:, None, None]
        x = graph.op("Transpose", x, perm=[0, 2, 1])
        x = graph.op("Conv", x, weight, bias, group=self.width, pads=[weight.shape[2] // 2] * 2)
        x = graph.op("Transpose", graph.silu(x), perm=[0, 2, 1])
        return graph.linear_by_row(x, self.matrix(f"{name}.pointwise_conv2"))

    def _project(self, x: Value, norm: str, matrix: Array, bias: Array | None = None) -> Value:
        """Normalise `x` and multiply it by `matrix`.

        A few channels are far larger than the rest, and in 8 bits would leave those few levels.
        Such channels have a large gain or small weights, so part of their size is moved from the
        gain to the weights. The product stays the same, and its rounding error falls by a third.
        """
        gain, shift = self.tensor(f"{norm}.weight"), self.tensor(f"{norm}.bias")
        sizes = np.sqrt((3 * abs(gain) + abs(shift)) / matrix.std(axis=1))
        x = self.graph.op("LayerNormalization", x, gain / sizes, shift / sizes)
        return self.graph.linear(x, matrix * sizes[:, None], bias)

    def _normalise(self, x: Value, name: str) -> Value:
        gain, bias = self.tensor(f"{name}.weight"), self.tensor(f"{name}.bias")
        return self.graph.op("LayerNormalization", x, gain, bias)


class _Transducer(_Layers):
    def step(self, layers: int) -> None:
        """From one `frame`, the last `token` and the `state` before it, to `logits` and the state
        after it. The logits are those of the tokens, and then those of the durations."""
        graph = self.graph
        frame = graph.input("frame", np.float32, self.width)
        state = graph.input("state", np.float32, 2 * layers, self.width)
        x = graph.lookup(self.tensor("decoder.embedding.weight"), graph.input("token", np.int64, 1))
        before, after = graph.ops("Split", 2 * layers, state, num_outputs=2 * layers), []
        for layer in range(layers):
            x, cell = self._lstm(x, *before[2 * layer : 2 * layer + 2], layer=layer)
            after += [x, cell]
        x = graph.op("Relu", graph.op("Add", self.linear(x, "decoder.decoder_projector"), frame))
        graph.output("logits", self.linear(x, "joint.head"))
        graph.output("next_state", graph.op("Concat", *after, axis=0))

    def _lstm(self, x: Value, hidden: Value, cell: Value, *, layer: int) -> tuple[Value, Value]:
        graph = self.graph

        def gates(x: Value, part: str) -> Value:
            name = f"decoder.lstm.{{}}_{part}_l{layer}".format
            return graph.linear(x, self.tensor(name("weight")).T, self.tensor(name("bias")))

        x = graph.op("Add", gates(x, "ih"), gates(hidden, "hh"))
        admit, keep, new, emit = graph.ops("Split", 4, x, axis=-1, num_outputs=4)
        new = graph.op("Mul", graph.op("Sigmoid", admit), graph.op("Tanh", new))
        cell = graph.op("Add", graph.op("Mul", graph.op("Sigmoid", keep), cell), new)
        return graph.op("Mul", graph.op("Sigmoid", emit), graph.op("Tanh", cell)), cell
