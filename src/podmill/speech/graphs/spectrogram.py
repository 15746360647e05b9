"""The mel spectrogram with which most speech models begin."""

import numpy as np

from podmill.speech.graphs.graph import Array, Graph, Value
from podmill.speech.mel import HOP_SAMPLES, mel_filters


def mel_power(graph: Graph, samples: Value, window: Array, fourier_size: int, bands: int) -> Value:
    """(1, bands, time), with a frame for each whole `window` that fits in `samples`."""
    waves = np.fft.rfft(np.diag(window), fourier_size).T
    basis = np.concatenate([waves.real, waves.imag])[:, None]
    x = graph.op("Conv", graph.op("Reshape", samples, [1, 1, -1]), basis, strides=[HOP_SAMPLES])
    return graph.op("MatMul", np.tile(mel_filters(fourier_size, bands), 2), graph.op("Mul", x, x))
