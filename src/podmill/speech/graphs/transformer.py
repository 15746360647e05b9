"""The encoder-decoder transformer that Moonshine and Whisper share."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from podmill.speech.graphs.graph import WEIGHT_LIMIT, Array, Graph, Value
from podmill.speech.graphs.published import Weights, require_tensor

_ROTARY_POSITIONS = 1024


@dataclass(frozen=True)
class Transformer:
    weights: Weights
    """By their names in a Whisper checkpoint, less `model.`."""
    width: int
    heads: int
    encoder_layers: int
    decoder_layers: int
    alignment_heads: list[list[int]]
    """The (layer, head) pairs whose cross-attention follows the sound of each token."""
    rotary_dimensions: int = 0
    gated_decoder: bool = False
    merging_layer: int | None = None
    """The encoder layer before which each two frames are averaged into one, to halve the work."""

    def tensor(self, name: str) -> Array:
        return require_tensor(self.weights, name)

    def encode(self, graph: Graph, x: Value) -> None:
        """Run frames (1, time, width) through the encoder, into `memory` and its `scales`.

        The memory is in small integers, each channel having its own scale.
        """
        rotate = self._rotation(graph, graph.constant([0]))
        for layer in range(self.encoder_layers):
            if layer == self.merging_layer:
                x = graph.op("Transpose", x, perm=[0, 2, 1])
                x = graph.op("AveragePool", x, kernel_shape=[2], strides=[2])
                x = graph.op("Transpose", x, perm=[0, 2, 1])
                rotate = self._rotation(graph, graph.constant([0]), step=2)
            name = f"encoder.layers.{layer}"
            query, key, value = self._project(graph, x, name)
            attended = graph.fused(
                "MultiHeadAttention", rotate(query), rotate(key), value, num_heads=self.heads
            )
            x = graph.op("Add", x, self._linear(graph, attended, f"{name}.self_attn.out_proj"))
            x = graph.op("Add", x, self._feed_forward(graph, x, name, gated=False))
        x = self._normalise(graph, x, "encoder.layer_norm")
        peaks = graph.op("ReduceMax", graph.op("Abs", x), [1])
        scales = graph.op("Div", graph.op("Max", peaks, 1e-6), float(WEIGHT_LIMIT))
        x = graph.op("Div", x, scales)
        if graph.quantises:
            x = graph.op("QuantizeLinear", x, 1.0, np.zeros((), np.int8))
        graph.output("memory", x)
        graph.output("scales", graph.op("Identity", scales))

    def decode_step(self, graph: Graph, token_biases: dict[int, float]) -> None:
        """From a batch's last tokens and caches to `logits`, `alignment` and the longer caches."""
        tokens = graph.input("tokens", np.int64, "batch", 1)
        position = graph.input("position", np.int64, 1)
        memory_type = np.int8 if graph.quantises else np.float32
        graph.input("memory", memory_type, "batch", "frames", self.width)
        graph.input("memory_transposed", memory_type, "batch", self.width, "frames")
        graph.input("scales", np.float32, "batch", 1, self.width)
        graph.input("padding", np.float32, "batch", 1, "frames")

        embeddings = self.tensor("decoder.embed_tokens.weight")
        x = graph.lookup(embeddings, tokens)
        if (positions := self.weights("decoder.embed_positions.weight")) is not None:
            x = graph.op("Add", x, graph.op("Gather", positions, position))
        rotate = self._rotation(graph, position)
        alignments = []
        for layer in range(self.decoder_layers):
            name = f"decoder.layers.{layer}"
            x = graph.op("Add", x, self._attend_to_past(graph, x, name, rotate))
            attended, attention = self._attend_to_memory(graph, x, name)
            x = graph.op("Add", x, attended)
            x = graph.op("Add", x, self._feed_forward(graph, x, name, self.gated_decoder))
            if heads := [head for at, head in self.alignment_heads if at == layer]:
                alignments.append(graph.op("Gather", attention, heads, axis=1))

        bias = np.zeros(len(embeddings), np.float32)
        bias[list(token_biases)] = list(token_biases.values())
        x = graph.op("Squeeze", self._normalise(graph, x, "decoder.layer_norm"), [1])
        graph.output("logits", graph.linear(x, embeddings.T, bias))
        alignment = graph.op("Concat", *alignments, axis=1)
        graph.output("alignment", graph.op("ReduceMean", alignment, [1], keepdims=0))

    def _attend_to_past(
        self, graph: Graph, x: Value, name: str, rotate: Callable[[Value], Value]
    ) -> Value:
        shape = ("batch", self.heads, "past", self.width // self.heads)
        pasts = [graph.input(f"past.{name}.{part}", np.float32, *shape) for part in "kv"]
        query, key, value = self._project(graph, x, name)
        attended, *presents = graph.ops(
            "MultiHeadAttention",
            3,
            *(rotate(query), rotate(key), value, None, None, None, *pasts),
            num_heads=self.heads,
            domain="com.microsoft",
        )
        for part, present in zip("kv", presents, strict=True):
            graph.output(f"present.{name}.{part}", present)
        return self._linear(graph, attended, f"{name}.self_attn.out_proj")

    def _attend_to_memory(self, graph: Graph, x: Value, name: str) -> tuple[Value, Value]:
        """Cross-attention with no keys or values: its output, and each head's attention.

        q(MK)' = (qK')M' and p(MV) = (pM)V, so the projections K and V can move from the memory M
        to the one query. Every layer then reads the same small M, which stays in the processor's
        cache, instead of two tensors of its own; and large batches fit in little memory.
        """
        name, size = f"{name}.encoder_attn", self.width // self.heads
        keys = self.tensor(f"{name}.k_proj.weight").reshape(self.heads, size, -1) / size**0.5
        values = self.tensor(f"{name}.v_proj.weight").reshape(self.heads, size, -1)

        def by_head(x: Value, matrices: Array) -> Value:
            product = graph.linear(graph.op("Transpose", x, perm=[1, 0, 2]), matrices, None)
            return graph.op("Transpose", product, perm=[1, 0, 2])

        x = self._linear(graph, self._normalise(graph, x, f"{name}_layer_norm"), f"{name}.q_proj")
        query = by_head(graph.op("Reshape", x, [0, self.heads, size]), keys)
        # A bias on the keys would raise all of a head's scores alike, which softmax ignores.
        scores = graph.multiply(graph.op("Mul", query, "scales"), "memory_transposed")
        attention = graph.op("Softmax", graph.op("Add", scores, "padding"))
        attended = graph.op("Mul", graph.multiply(attention, "memory"), "scales")
        attended = by_head(attended, values.transpose(0, 2, 1))
        attended = graph.op("Reshape", attended, [0, 1, self.width])
        if (bias := self.weights(f"{name}.v_proj.bias")) is not None:
            attended = graph.op("Add", attended, bias)
        return self._linear(graph, attended, f"{name}.out_proj"), attention

    def _project(self, graph: Graph, x: Value, name: str) -> list[Value]:
        """Self-attention's query, key and value, from one product."""
        parts = [f"{name}.self_attn.{part}_proj" for part in "qkv"]
        weight = np.concatenate([self.tensor(f"{part}.weight") for part in parts])
        biases = [self.weights(f"{part}.bias") for part in parts]
        bias = np.concatenate([np.zeros(self.width) if it is None else it for it in biases])
        x = self._normalise(graph, x, f"{name}.self_attn_layer_norm")
        x = graph.linear(x, weight.T, bias if bias.any() else None)
        return graph.ops("Split", 3, x, axis=-1, num_outputs=3)

    def _feed_forward(self, graph: Graph, x: Value, name: str, gated: bool) -> Value:
        x = self._normalise(graph, x, f"{name}.final_layer_norm")
        x = self._linear(graph, x, f"{name}.fc1")
        if gated:
            x, gate = graph.ops("Split", 2, x, axis=-1, num_outputs=2)
            x = graph.op("Mul", x, graph.silu(gate))
        else:
            x = graph.fused("Gelu", x)
        return self._linear(graph, x, f"{name}.fc2")

    def _rotation(
        self, graph: Graph, first_position: Value, step: int = 1
    ) -> Callable[[Value], Value]:
        dimensions = self.rotary_dimensions
        if not dimensions:
            return lambda x: x
        speeds = 10_000 ** -(np.arange(0, dimensions, 2) / dimensions)
        angles = np.outer(step * np.arange(_ROTARY_POSITIONS), speeds)
        tables = graph.constant(np.cos(angles)), graph.constant(np.sin(angles))
        return lambda x: graph.fused(
            "RotaryEmbedding",
            *(x, first_position, *tables),
            interleaved=1,
            num_heads=self.heads,
            rotary_embedding_dim=dimensions,
        )

    def _linear(self, graph: Graph, x: Value, name: str) -> Value:
        return graph.linear(x, self.tensor(f"{name}.weight").T, self.weights(f"{name}.bias"))

    def _normalise(self, graph: Graph, x: Value, name: str) -> Value:
        gain, bias = self.tensor(f"{name}.weight"), self.weights(f"{name}.bias")
        return graph.op("LayerNormalization", x, gain, bias)
