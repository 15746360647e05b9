"""Write the voice encoder that ships with Podmill, from the weights in Resemblyzer's package.

Run as `python -m scripts.convert_voice_encoder`. It installs PyTorch, which alone can read them,
into an environment of its own.
"""

import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from benchmarks.peers import peer_environment
from podmill.speech.graphs.graph import WEIGHT_LIMIT, Array, Target, quantise, writing_graph
from podmill.speech.speakers.embedding import BANDS, ENCODER

LAYERS, WIDTH = 3, 256
EXPORT = """
import numpy, torch
weights = torch.load("resemblyzer/pretrained.pt", map_location="cpu")["model_state"]
numpy.savez("weights.npz", **weights)
"""


def in_onnx_order(gates: Array) -> Array:
    """PyTorch has the input, forget, cell and output gates; ONNX has the output gate second."""
    return gates.reshape(4, WIDTH, -1)[[0, 3, 1, 2]].reshape(1, *gates.shape)


def convert(weights: Mapping[str, Array]) -> None:
    with writing_graph(Target(ENCODER.parent), ENCODER.name) as graph:
        x = graph.input("spectra", np.float32, "time", "batch", BANDS)
        lengths = graph.input("lengths", np.int32, "batch")
        for layer in range(LAYERS):
            *matrices, bias_in, bias_hidden = (
                in_onnx_order(weights[f"lstm.{name}_l{layer}"])
                for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
            )
            rest = np.hstack([bias_in, bias_hidden]), lengths
            if layer == 0:  # Its input is power, not its logarithm: too wide a range for 8 bits.
                x, last = graph.ops("LSTM", 2, x, *matrices, *rest, hidden_size=WIDTH)
            else:
                (first, first_scales), (second, second_scales) = (
                    quantise(it.swapaxes(1, 2), axis=1, limit=WEIGHT_LIMIT) for it in matrices
                )
                zeros = np.zeros((1, 4 * WIDTH), np.int8)
                x, last = graph.ops(
                    "DynamicQuantizeLSTM",
                    2,
                    *(graph.op("Squeeze", x, [1]), first, second, *rest, None, None, None),
                    *(first_scales[0], zeros, second_scales[0], zeros),
                    hidden_size=WIDTH,
                    domain="com.microsoft",
                )
        x = graph.op("Squeeze", last, [0])
        x = graph.linear(x, weights["linear.weight"].T, weights["linear.bias"], exact=True)
        graph.output("embeddings", graph.op("LpNormalization", graph.op("Relu", x)))


def main() -> None:
    programs = peer_environment("torch", "torch==2.13.0", "numpy")
    with tempfile.TemporaryDirectory() as scratch:
        install = [programs / "pip", "install", "--quiet", "--no-deps", "--target", scratch]
        subprocess.run([*install, "resemblyzer==0.1.4"], check=True)
        subprocess.run([programs / "python", "-c", EXPORT], cwd=scratch, check=True)
        convert(np.load(Path(scratch, "weights.npz")))


if __name__ == "__main__":
    main()
