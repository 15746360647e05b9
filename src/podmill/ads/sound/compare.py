"""Two recordings side by side, frame by frame: where exactly are they the same sound?

Two copies of a sound differ by a gain that may change from moment to moment, and by an equaliser
that does not. What is left once both are taken out is about 1 dB between copies, and several times
that between different words, even over the same music.
"""

import math

import numpy as np

from podmill.ads.sound.fingerprint import FRAME_S, Fingerprint, Floats, blur
from podmill.timemap import Span

_SAME_DB, _DIFFERENT_DB = 1.8, 3.0
"""A frame scores 1 if no more than the first is left, and below 0 if more than the second is."""
_WORST_SCORE = -2
_GAIN_SLACK_DB = 15
"""No compressor moves the gain further than this."""
_LOUD_DB, _QUIET_DB = 18, 28
"""This far below the recording's loud moments, a frame begins to count less, and then nothing."""
_STEADY_DB = 0.5
"""Steady noise changes this much from frame to frame. Talk and tunes change 1 dB more."""
_STEADY_SCORE = 0.1
"""A held chord may lengthen a match, but hum is alike everywhere and cannot make one."""
_IDLE_COST = 0.02
_BREAK_SCORE = 40
"""A match ends once it has lost this much: under a second of other talk, or a minute of quiet."""
_LEAST_SCORE, _LEAST_MEAN_SCORE = 30, 0.15
_MARGIN_S = 8


def same_spans(ours: Fingerprint, theirs: Fingerprint, shift_s: float, seed: Span) -> list[Span]:
    """The spans of `ours` that touch `seed`, and that `theirs` has `shift_s` later."""
    # Split once, so that the bounds and the frames that are read agree. Added to a frame's number,
    # a shift of 99.99999999999999 would round up to the next frame.
    shift = math.floor(shift_s / FRAME_S)
    fraction = shift_s / FRAME_S - shift
    lowest, highest = max(0, -shift), min(len(ours), len(theirs) - shift - 1)
    first = max(lowest, round((seed.start_s - 0.5) / FRAME_S))
    last = min(highest, round((seed.end_s + 0.5) / FRAME_S))
    if last <= first:
        return []
    margin = round(_MARGIN_S / FRAME_S)
    while True:
        start, stop = max(lowest, first - margin), min(highest, last + margin)
        theirs_db = theirs.levels_db(start + shift, stop + shift + 1)
        theirs_db = theirs_db[:, :-1] + np.diff(theirs_db) * fraction
        scores = _score(ours.levels_db(start, stop), theirs_db, slice(first - start, last - start))
        runs = [(a, b) for a, b in _runs(scores) if start + a < last and start + b > first]
        if not runs:
            return []
        open_before = start > lowest and not _breaks(scores[: runs[0][0]])
        open_after = stop < highest and not _breaks(scores[runs[-1][1] :])
        if not (open_before or open_after):
            return [
                Span(max(0, start + a - 0.5) * FRAME_S, (start + b - 0.5) * FRAME_S)
                for a, b in runs
                if scores[a:b].mean() >= _LEAST_MEAN_SCORE
            ]
        margin *= 4


def audibility(peaks_db: Floats, typical_peaks_db: Floats) -> Floats:
    """From 0 for a frame that is a pause among these typical ones, to 1 for one that is sound."""
    below_db = np.percentile(typical_peaks_db, 90) - peaks_db
    weights: Floats = ((_QUIET_DB - below_db) / (_QUIET_DB - _LOUD_DB)).clip(0, 1)
    return weights


def _score(ours_db: Floats, theirs_db: Floats, seed: slice) -> Floats:
    """Above 0 for each frame that tells for a match, and below for each that tells against."""
    ours_db, theirs_db = blur(ours_db), blur(theirs_db)
    ours_audible, theirs_audible = (
        audibility(peaks_db, peaks_db[seed]) for peaks_db in (ours_db.max(0), theirs_db.max(0))
    )
    known = seed.start + np.flatnonzero(ours_audible[seed] == 1)
    difference_db = ours_db - theirs_db
    difference_db -= difference_db[:, known].mean(axis=1, keepdims=True)
    gain_db = difference_db.mean(axis=0)
    left_db = difference_db.std(axis=0) + (np.abs(gain_db) - _GAIN_SLACK_DB).clip(0)
    fit = ((_DIFFERENT_DB - left_db) / (_DIFFERENT_DB - _SAME_DB)).clip(_WORST_SCORE, 1)

    change_db = np.abs(np.diff(ours_db, prepend=ours_db[:, :1])).mean(axis=0)
    lively = (blur(change_db, 4) - _STEADY_DB).clip(_STEADY_SCORE, 1)
    agreement = fit * lively * np.minimum(ours_audible, theirs_audible)
    disagreement = fit * np.maximum(ours_audible, theirs_audible)
    scores: Floats = np.where(fit > 0, agreement, disagreement) - _IDLE_COST
    return scores


def _runs(scores: Floats) -> list[tuple[int, int]]:
    """The stretches that gain `_LEAST_SCORE` without losing `_BREAK_SCORE` on the way."""
    totals = np.r_[0, scores.cumsum(dtype=np.float64)]
    turns = np.flatnonzero(np.diff(scores > 0, append=False, prepend=False))
    runs = []
    start = stop = 0
    low = high = math.inf
    for frame, total in zip(turns.tolist(), totals[turns].tolist(), strict=True):
        if total < max(low, high - _BREAK_SCORE):
            if high - low >= _LEAST_SCORE:
                runs.append((start, stop))
            start, low, high = frame, total, total
        elif total > high:
            stop, high = frame, total
    if high - low >= _LEAST_SCORE:
        runs.append((start, stop))
    return runs


def _breaks(scores: Floats) -> bool:
    return bool(scores.sum() < -_BREAK_SCORE)
