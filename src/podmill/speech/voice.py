"""Finding speech in a stream of samples, and cutting it at pauses into chunks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from podmill.audio.decode import SAMPLE_RATE, Samples
from podmill.speech.runtime import Session
from podmill.transcripts.model import Segment

PUBLISHED_DETECTOR = Path(__file__).with_name("silero") / "silero_vad_16k_sequence.onnx"

_FRAME_SAMPLES = 512
_CONTEXT_SAMPLES = 64
FRAME_S = _FRAME_SAMPLES / SAMPLE_RATE

_VOICE_THRESHOLD = 0.3
_MARGIN_FRAMES = 6
_FEWEST_VOICED_FRAMES = 5
_FAINTEST_SHARE = 0.06
_PAUSE_FRAMES = 9
_EARLIEST_CUT = 0.5
_ACTIVITY_PER_S = 0.5
"""How much quieter a cut must be to be worth moving it by a second."""

_FRAME = np.dtype([("time_s", "f8"), ("voice", "f4"), ("samples", "f4", _FRAME_SAMPLES)])
_Frames = NDArray[np.void]


@dataclass(frozen=True, slots=True)
class Chunk:
    """A stretch of speech with its pauses shortened, so its clock is not the audio's."""

    samples: Samples
    voice: NDArray[np.float32]
    """For each `FRAME_S`, the probability of a voice."""
    times_s: NDArray[np.float64]
    """For each `FRAME_S`, when it starts in the audio."""

    @property
    def duration_s(self) -> float:
        return len(self.samples) / SAMPLE_RATE

    @property
    def start_s(self) -> float:
        return float(self.times_s[0])

    @property
    def end_s(self) -> float:
        return float(self.times_s[-1]) + FRAME_S

    def part(self, first: int, end: int) -> "Chunk":
        """The frames from `first` up to `end`."""
        samples = self.samples[first * _FRAME_SAMPLES : end * _FRAME_SAMPLES]
        return Chunk(samples, self.voice[first:end], self.times_s[first:end])

    def pauses(self, shortest_s: float) -> list[int]:
        """0, the frames of the pauses, and the end: the longest pauses `shortest_s` apart."""
        edges = np.flatnonzero(np.diff(np.r_[False, self.voice < _VOICE_THRESHOLD, False]))
        firsts, ends = edges[::2], edges[1::2]
        cuts = [0, len(self.voice)]
        for at in np.argsort(self.times_s[firsts] - self.times_s[ends - 1]):
            middle = int(firsts[at] + ends[at]) // 2
            if min(abs(middle - cut) for cut in cuts) * FRAME_S >= shortest_s:
                cuts.append(middle)
        return sorted(cuts)

    def pause_near(self, frame: int) -> int:
        """Where to cut: at a pause or an end within about two seconds, or else a quiet moment."""
        activity = _activity(self.samples.reshape(-1, _FRAME_SAMPLES), self.voice)
        activity = np.pad(activity, (_PAUSE_FRAMES // 2, _PAUSE_FRAMES // 2 + 1))
        distances_s = abs(np.arange(len(activity)) - frame) * FRAME_S
        return int((activity + _ACTIVITY_PER_S * distances_s).argmin())

    def place(self, word: str, start_s: float, end_s: float) -> Segment:
        """Move a word from the chunk's clock to the audio's, less any silence at its ends.

        A word that crosses a shortened pause keeps only the side that holds more voice.
        """
        first, end = np.rint(np.divide([start_s, end_s], FRAME_S)).clip(0, len(self.voice))
        if first >= end:
            time_s = self.end_s if first == len(self.voice) else float(self.times_s[int(first)])
            return Segment(word, round(time_s, 3), round(time_s, 3))
        frames = np.arange(first, end, dtype=int)
        sides = np.split(frames, np.flatnonzero(_is_gap(np.diff(self.times_s[frames]))) + 1)
        frames = max(sides, key=lambda side: self.voice[side].sum())
        # The detector takes a moment to notice a pause, and misses short ones. Loudness does not.
        loudness = self.samples.reshape(-1, _FRAME_SAMPLES)[frames].std(axis=1)
        audible = loudness >= _FAINTEST_SHARE * loudness.max()
        voiced = frames[audible & (self.voice[frames] >= _VOICE_THRESHOLD)]
        first_s, last_s = self.times_s[voiced if len(voiced) else frames][[0, -1]].tolist()
        return Segment(word, round(first_s, 3), round(last_s + FRAME_S, 3))


def join_chunks(chunks: Sequence[Chunk]) -> Chunk:
    return Chunk(
        np.concatenate([it.samples for it in chunks]),
        np.concatenate([it.voice for it in chunks]),
        np.concatenate([it.times_s for it in chunks]),
    )


def find_speech(blocks: Iterable[Samples], detector: Session, longest_s: float) -> Iterator[Chunk]:
    """Yield the speech in `blocks` of mono 16 kHz samples, in chunks of up to `longest_s`."""
    for frames in _cut(_near_voice(_detect(blocks, detector)), int(longest_s / FRAME_S)):
        if np.count_nonzero(frames["voice"] >= _VOICE_THRESHOLD) >= _FEWEST_VOICED_FRAMES:
            yield Chunk(
                frames["samples"].flatten(), frames["voice"].copy(), frames["time_s"].copy()
            )


def _detect(blocks: Iterable[Samples], detector: Session) -> Iterator[_Frames]:
    hidden = cell = np.zeros((1, 1, 128), np.float32)
    waiting = np.zeros(_CONTEXT_SAMPLES, np.float32)
    done = 0
    for block in blocks:
        waiting = np.concatenate([waiting, block])
        if len(waiting) < _CONTEXT_SAMPLES + _FRAME_SAMPLES:
            continue
        windows = sliding_window_view(waiting, _CONTEXT_SAMPLES + _FRAME_SAMPLES)[::_FRAME_SAMPLES]
        inputs = {"input": np.ascontiguousarray(windows), "h": hidden, "c": cell}
        frames = np.empty(len(windows), _FRAME)
        frames["voice"], hidden, cell = detector.run(None, inputs)
        frames["samples"] = windows[:, _CONTEXT_SAMPLES:]
        frames["time_s"] = (done + np.arange(len(frames))) * FRAME_S
        yield frames
        waiting, done = waiting[len(frames) * _FRAME_SAMPLES :], done + len(frames)


def _near_voice(batches: Iterable[_Frames]) -> Iterator[_Frames]:
    """Keep the voiced frames, with a margin for the soft sounds that the detector misses."""
    undecided = np.empty(0, _FRAME)
    last_voice_s = -np.inf
    for batch in batches:
        frames = np.concatenate([undecided, batch])
        times_s = frames["time_s"]
        voices_s = np.r_[last_voice_s, times_s[frames["voice"] >= _VOICE_THRESHOLD], np.inf]
        following = np.searchsorted(voices_s, times_s)
        distances_s = np.minimum(voices_s[following] - times_s, times_s - voices_s[following - 1])
        keep = np.rint(distances_s / FRAME_S) <= _MARGIN_FRAMES
        yield frames[keep]
        # The next batch may open with a voice, whose margin would reach back into this one.
        undecided = frames[-_MARGIN_FRAMES:][~keep[-_MARGIN_FRAMES:]]
        last_voice_s = voices_s[-2]


def _cut(batches: Iterable[_Frames], longest: int) -> Iterator[_Frames]:
    earliest = int(longest * _EARLIEST_CUT)
    frames = np.empty(0, _FRAME)
    for batch in batches:
        frames = np.concatenate([frames, batch])
        while len(frames) > longest:
            cut = earliest + _best_pause(frames[earliest:longest])
            yield frames[:cut]
            frames = frames[cut:]
    yield frames


def _best_pause(frames: _Frames) -> int:
    """The longest pause or, where the detector finds no break, the quietest moment."""
    gaps_s = np.diff(frames["time_s"])
    if _is_gap(gaps_s).any():
        return int(gaps_s.argmax()) + 1
    return int(_activity(frames["samples"], frames["voice"]).argmin()) + _PAUSE_FRAMES // 2


def _activity(samples: Samples, voice: NDArray[np.float32]) -> NDArray[np.float64]:
    """For each run of `_PAUSE_FRAMES`: 0 in silence, and about 1.3 in speech."""
    loudness = samples.std(axis=1)
    activity = voice + 0.3 * loudness / (loudness.mean() + 1e-9)
    window = np.hanning(_PAUSE_FRAMES + 2)[1:-1]
    return np.convolve(activity, window / window.sum(), "valid")


def _is_gap(steps_s: NDArray[np.float64]) -> NDArray[np.bool_]:
    return steps_s > 1.5 * FRAME_S
