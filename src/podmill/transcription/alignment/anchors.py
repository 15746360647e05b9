"""Which recognised words are which words of the text, and the gaps that this leaves."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from podmill.timemap import Span
from podmill.transcription.alignment.tokens import Tokens

Floats = NDArray[np.float64]
Integers = NDArray[np.int_]

_SEED_TOKENS = 3
_MOST_OCCURRENCES = 20
_LONGEST_PAUSE_S = 2
_JUMP_COST = 22
"""In letters. A stock phrase in the wrong place takes two jumps, and so scores below 0."""
_RUNS_LOOKED_BACK = 400
DRIFT = 0.01


def tolerance_s(apart_s: Floats | float, guessed_s: Floats | float) -> Floats:
    """How far the offset may differ between two places with nothing inserted or missing."""
    return 2 + DRIFT * np.abs(apart_s) + 0.5 * np.sqrt(guessed_s, dtype=np.float64)


@dataclass(frozen=True, slots=True)
class Gap:
    """What lies between two neighbouring anchors, or between one and an end."""

    spoken: range
    text: range
    audio: Span
    stated: Span
    """The span in the transcript's times."""
    guessed_s: float
    """Of the two anchors together."""

    @property
    def surplus_s(self) -> float:
        """How much longer it lasts in our download."""
        return self.audio.duration_s - self.stated.duration_s

    @property
    def tolerance_s(self) -> float:
        return float(tolerance_s(self.stated.duration_s, self.guessed_s))

    @property
    def jumps(self) -> bool:
        return abs(self.surplus_s) > self.tolerance_s


class AnchorChain:
    """Joins the `spoken` tokens to the `text`. An anchor is a shared token's place in each."""

    def __init__(self, spoken: Tokens, text: Tokens, duration_s: float) -> None:
        self.spoken, self.text, self.duration_s = spoken, text, duration_s
        runs = np.array(list(_common_runs(spoken, text)), int).reshape(-1, 3)
        self.anchors = np.array(_best_chain(runs, spoken, text), int).reshape(-1, 2)

    def gaps(self) -> Iterator[Gap]:
        spoken, text = self.spoken, self.text
        # The items that are added stand for both ends: index -1 for the start.
        spoken_ends_s, text_ends_s = np.r_[spoken.ends_s, 0], np.r_[text.ends_s, 0]
        spoken_starts_s = np.r_[spoken.starts_s, self.duration_s]
        text_starts_s = text.boundaries_s
        guessed_s = np.r_[text.guessed_s, text.guessed_s[-1], 0]
        posts = [(-1, -1), *self.anchors.tolist(), (len(spoken), len(text))]
        for (h0, t0), (h1, t1) in pairwise(posts):
            yield Gap(
                range(h0 + 1, h1),
                range(t0 + 1, t1),
                Span(float(spoken_ends_s[h0]), float(spoken_starts_s[h1])),
                Span(float(text_ends_s[t0]), float(text_starts_s[t1])),
                float(guessed_s[t0] + guessed_s[t1]),
            )


def _common_runs(spoken: Tokens, text: Tokens) -> Iterator[tuple[int, int, int]]:
    """Each shared run of tokens: its start in `spoken`, its start in `text`, and its length."""
    places: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    for start in range(len(text) - _SEED_TOKENS + 1):
        places[tuple(text.keys[start : start + _SEED_TOKENS])].append(start)
    # A run must not leap from the end of one probe to the start of the next.
    follows = [False, *(spoken.starts_s[1:] - spoken.ends_s[:-1] < _LONGEST_PAUSE_S), False]
    reached: dict[int, int] = {}
    for start in range(len(spoken)):
        found = places.get(tuple(spoken.keys[start : start + _SEED_TOKENS]), [])
        for place in found if len(found) <= _MOST_OCCURRENCES else []:
            if start < reached.get(place - start, 0):
                continue
            size = 1
            while (
                follows[start + size]
                and place + size < len(text)
                and spoken.keys[start + size] == text.keys[place + size]
            ):
                size += 1
            reached[place - start] = start + size
            if size >= _SEED_TOKENS:
                yield start, place, size


def _best_chain(runs: Integers, spoken: Tokens, text: Tokens) -> list[tuple[int, int]]:
    """The pairs of tokens in those runs that keep their order, chain most and jump least."""
    if not len(runs):
        return []
    firsts, sizes = runs[:, :2], runs[:, 2]
    lasts = firsts + sizes[:, None] - 1
    letters = np.cumsum([0, *(min(len(key.encode()), 7) + 1 for key in spoken.keys)])
    weights = letters[lasts[:, 0] + 1] - letters[firsts[:, 0]]
    (first_s, first_offsets_s), (last_s, last_offsets_s) = (
        (text.starts_s[it[:, 1]], spoken.starts_s[it[:, 0]] - text.starts_s[it[:, 1]])
        for it in (firsts, lasts)
    )
    first_guessed_s, last_guessed_s = text.guessed_s[firsts[:, 1]], text.guessed_s[lasts[:, 1]]

    is_shifted = np.abs(first_offsets_s) > tolerance_s(first_s, first_guessed_s)
    scores = (weights - _JUMP_COST * is_shifted).astype(float)
    parents, overlaps = np.full(len(runs), -1), np.zeros(len(runs), int)
    best = 0
    for run in range(1, len(runs)):
        earlier = np.r_[best, max(0, run - _RUNS_LOOKED_BACK) : run]
        overlap = (lasts[earlier] + 1 - firsts[run]).max(axis=1).clip(0)
        allowed_s = tolerance_s(
            first_s[run] - last_s[earlier], first_guessed_s[run] + last_guessed_s[earlier]
        )
        jumps = np.abs(first_offsets_s[run] - last_offsets_s[earlier]) > allowed_s
        totals = scores[earlier] + weights[run] * (1 - overlap / sizes[run]) - _JUMP_COST * jumps
        totals[overlap >= sizes[run]] = -np.inf
        if totals[pick := totals.argmax()] > scores[run]:
            scores[run], parents[run], overlaps[run] = totals[pick], earlier[pick], overlap[pick]
        best = run if scores[run] > scores[best] else best

    pairs = []
    while best >= 0:
        start, place, size = runs[best].tolist()
        pairs += [(start + n, place + n) for n in reversed(range(overlaps[best], size))]
        best = int(parents[best])
    return pairs[::-1]
