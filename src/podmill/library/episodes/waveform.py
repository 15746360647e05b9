"""The outline of an episode's original audio."""

import threading
from pathlib import Path

import numpy as np

from podmill.audio.decode import SAMPLE_RATE, decode_audio
from podmill.errors import NotFound
from podmill.library.media.cache import load_cached, save_cached
from podmill.library.resources import Resources
from podmill.store.editions import Edition
from podmill.store.episodes import StoredEpisode

PEAKS = 4000
FULL_SCALE = 255

_MEASURING = threading.Lock()


def peaks_of(library: Resources, episode: StoredEpisode, original: Edition) -> bytes:
    """The loudest sample in each of `PEAKS` equal stretches. They outlive the audio."""
    key = (episode.feed_id, f"{episode.id}.peaks", original.id)
    if peaks := load_cached(library, *key):
        return peaks
    with _MEASURING:
        if peaks := load_cached(library, *key):  # Whoever we waited for may have wanted the same.
            return peaks
        if not library.holds(episode, original):
            raise NotFound("The episode's original audio is no longer on disk.")
        peaks = _measure(library.audio_path(episode, original), original.duration_s)
        save_cached(library, *key, peaks)
        return peaks


def _measure(path: Path, duration_s: float) -> bytes:
    starts = np.linspace(0, duration_s * SAMPLE_RATE, PEAKS, endpoint=False).astype(np.int64)
    peaks = np.zeros(PEAKS, np.float32)
    offset = 0
    for block in filter(len, decode_audio(path)):
        first, last = np.searchsorted(starts, [offset, offset + len(block) - 1], "right") - 1
        touched = slice(first, last + 1)
        loudest = np.maximum.reduceat(np.abs(block), (starts[touched] - offset).clip(0))
        peaks[touched] = np.maximum(peaks[touched], loudest)
        offset += len(block)
    return bytes((peaks.clip(0, 1) * FULL_SCALE).round().astype(np.uint8))
