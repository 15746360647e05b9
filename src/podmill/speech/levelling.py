"""Evening out the level of speech. Beside a loud speaker, models miss much of a quiet one."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from podmill.audio.decode import Samples
from podmill.speech.voice import Chunk

_LEAST_LOUDNESS = 0.15
"""The root mean square to which the loudest syllables of a quiet recording are raised."""
_SPAN_FRAMES = 41
"""Dips shorter than this, about 1.3 seconds, are part of how a sentence is spoken, and stay."""
_TOLERATED = 3
"""Speech may be this many times quieter than the loudest before it is raised."""
_MOST_RAISE = 30


def levelled(chunk: Chunk) -> Samples:
    frames = chunk.samples.reshape(len(chunk.voice), -1)
    loudness = frames.std(axis=1)
    # A running maximum, and then a running minimum of that, fill the dips but keep each step
    # between two speakers where it is.
    peaks = sliding_window_view(np.pad(loudness, _SPAN_FRAMES - 1, "reflect"), _SPAN_FRAMES).max(1)
    levels = sliding_window_view(peaks, _SPAN_FRAMES).min(axis=1)
    loudest = levels.max() + 1e-6
    gains = (loudest / _TOLERATED / (levels + 1e-9)).clip(1, _MOST_RAISE)
    gains *= max(1, _LEAST_LOUDNESS / loudest)
    # The gain glides across each frame, from the lower side, so that no loud sound is raised.
    edges = np.minimum(np.r_[gains[0], gains], np.r_[gains, gains[-1]]).astype(np.float32)
    glide = np.linspace(0, 1, frames.shape[1], endpoint=False, dtype=np.float32)
    samples: Samples = frames * (edges[:-1, None] + np.diff(edges)[:, None] * glide)
    return samples.ravel()
