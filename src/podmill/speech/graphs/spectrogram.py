"""The mel spectrogram with which most speech models begin."""

import numpy as np

from podmill.audio.decode import SAMPLE_RATE
from podmill.speech.graphs.graph import Array, Graph, Value

HOP_SAMPLES = 160


def mel_power(graph: Graph, samples: Value, window: Array, fourier_size: int, bands: int) -> Value:
    """(1, bands, time), with a frame for each whole `window` that fits in `samples`."""
    waves = np.fft.rfft(np.diag(window), fourier_size).T
    basis = np.concatenate([waves.real, waves.imag])[:, None]
    x = graph.op("Conv", graph.op("Reshape", samples, [1, 1, -1]), basis, strides=[HOP_SAMPLES])
    return graph.op("MatMul", np.tile(mel_filters(fourier_size, bands), 2), graph.op("Mul", x, x))


def mel_filters(fourier_size: int, bands: int) -> Array:
    """Triangles of equal area on Slaney's scale, which is linear up to 1 kHz, or 15 mel."""
    log_step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(SAMPLE_RATE / 2 / 1000) / log_step, bands + 2)
    edges_hz = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(log_step * (mels - 15)))
    bins_hz = np.fft.rfftfreq(fourier_size, 1 / SAMPLE_RATE)
    corners = np.lib.stride_tricks.sliding_window_view(edges_hz, 3)
    return np.array([np.interp(bins_hz, it, [0, 2 / (it[2] - it[0]), 0]) for it in corners])
