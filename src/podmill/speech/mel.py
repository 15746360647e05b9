"""The mel scale, on which speech models take their spectra."""

import numpy as np
from numpy.typing import NDArray

from podmill.audio.decode import SAMPLE_RATE

HOP_SAMPLES = 160
"""From one spectrum to the next: 10 ms."""


def mel_filters(fourier_size: int, bands: int) -> NDArray[np.float64]:
    """Triangles of equal area on Slaney's scale, which is linear up to 1 kHz, or 15 mel."""
    log_step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(SAMPLE_RATE / 2 / 1000) / log_step, bands + 2)
    edges_hz = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(log_step * (mels - 15)))
    bins_hz = np.fft.rfftfreq(fourier_size, 1 / SAMPLE_RATE)
    corners = np.lib.stride_tricks.sliding_window_view(edges_hz, 3)
    return np.array([np.interp(bins_hz, it, [0, 2 / (it[2] - it[0]), 0]) for it in corners])
