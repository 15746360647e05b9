"""The very word at which the text and the audio part ways, and the one at which they meet again.

Anchors stop short of that word when it was misrecognised, and overshoot it when an ad happens to
open with the show's next words. So the words near an anchor are compared loosely, and sentences'
ends, pauses and times count too.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from podmill.transcription.alignment.anchors import AnchorChain, Floats, Gap
from podmill.transcription.alignment.tokens import Tokens

_REACH_TOKENS = 30
_OVERSHOOT_TOKENS = 2
_SHORTEST_REPLACED_S = 12
"""Less text than this, beside an insertion, was more likely misrecognised than replaced."""

# Scores, in which a word that matches earns about 1.
_LIKENESS, _PAIRING, _SKIP = 1.5, -0.4, -0.5
_SENTENCE_END, _SPOKEN_SENTENCE_END, _PAUSE = 1.5, 0.5, 1.5
_FULL_PAUSE_S = 0.4
_SECOND_OFF_THE_CLOCK = -0.7
_MISSING_TEXT = -2


def find_boundaries(gap: Gap, chain: AnchorChain) -> tuple[range, range]:
    """The tokens of the text that our download lacks, and the spoken ones that the text lacks."""
    before, after = _overshoots(gap, chain)
    text = range(gap.text.start - before, gap.text.stop + after)
    spoken = range(gap.spoken.start - before, gap.spoken.stop + after)
    left, spoken_left = _follow(_Side.of(chain.text, text, 1), _Side.of(chain.spoken, spoken, 1))
    right, spoken_right = _follow(
        _Side.of(chain.text, text, -1), _Side.of(chain.spoken, spoken, -1)
    )

    stops = text.start + np.arange(len(left))[:, None]
    resumes = text.stop - np.arange(len(right))
    scores = left[:, None] + right + _MISSING_TEXT * (stops < resumes)
    if gap.surplus_s > 0:
        starts_s = chain.text.boundaries_s
        is_brief = starts_s[resumes] - starts_s[stops] < _SHORTEST_REPLACED_S
        scores[(stops < resumes) & is_brief] -= 100
    scores[stops > resumes] = -np.inf
    scores[spoken_left[:, None] + spoken_right > len(spoken)] -= 10
    kept_left, kept_right = divmod(int(scores.argmax()), len(right))
    first, stop = spoken.start + spoken_left[kept_left], spoken.stop - spoken_right[kept_right]
    missing = range(text.start + kept_left, text.stop - kept_right)
    return missing, range(min(first, stop), stop)


def _overshoots(gap: Gap, chain: AnchorChain) -> tuple[int, int]:
    """How many anchors to doubt on each side. Enough must be left for the next gap to doubt."""
    after = int(np.searchsorted(chain.anchors[:, 1], gap.text.stop))
    size = 2 * _OVERSHOOT_TOKENS + 1
    runs = chain.anchors[max(0, after - size) : after], chain.anchors[after : after + size]
    left, right = (len(it) == size and bool((it[-1] - it[0] == size - 1).all()) for it in runs)
    return _OVERSHOOT_TOKENS * left, _OVERSHOOT_TOKENS * right


@dataclass(frozen=True, slots=True)
class _Side:
    """Tokens as they are met on the way into a gap. The arrays have an item for each boundary."""

    keys: list[str]
    closures: Floats
    pauses_s: Floats
    elapsed_s: Floats

    @classmethod
    def of(cls, tokens: Tokens, within: range, direction: int) -> "_Side":
        boundaries = np.arange(within.start, within.stop + 1)[::direction][: _REACH_TOKENS + 1]
        ends_s = np.r_[0, tokens.ends_s][boundaries]
        starts_s = tokens.boundaries_s[boundaries]
        is_end = (boundaries == 0) | (boundaries == len(tokens))
        reached_s = ends_s if direction > 0 else starts_s
        return cls(
            [tokens.keys[n] for n in within[::direction][:_REACH_TOKENS]],
            np.array(tokens.closures)[boundaries],
            np.where(is_end, _FULL_PAUSE_S, starts_s - ends_s),
            np.abs(reached_s - reached_s[0]),
        )


def _follow(text: _Side, spoken: _Side) -> tuple[Floats, np.ndarray]:
    """For each count of text tokens: the merit of diverging there, and the spoken count."""
    skips = _SKIP * np.arange(len(spoken.keys) + 1)
    rows = [skips]
    for key in text.keys:
        paired = rows[-1][:-1] + [_PAIRING + _LIKENESS * _likeness(key, it) for it in spoken.keys]
        row = np.maximum(rows[-1] + _SKIP, np.r_[-np.inf, paired])
        rows.append(np.maximum.accumulate(row - skips) + skips)
    off_s = np.abs(text.elapsed_s[:, None] - spoken.elapsed_s) - 0.4 - 0.2 * text.elapsed_s[:, None]
    scores = (
        np.array(rows)
        + _SENTENCE_END * text.closures[:, None]
        + _SPOKEN_SENTENCE_END * spoken.closures
        + _PAUSE * (spoken.pauses_s / _FULL_PAUSE_S).clip(0, 1)
        + _SECOND_OFF_THE_CLOCK * off_s.clip(0, 4)
    )
    return scores.max(axis=1), scores.argmax(axis=1)


def _likeness(one: str, other: str) -> float:
    ours, theirs = _letter_pairs(one), _letter_pairs(other)
    return 2 * len(ours & theirs) / (len(ours) + len(theirs))


@lru_cache(maxsize=1024)
def _letter_pairs(key: str) -> frozenset[tuple[str, str]]:
    return frozenset(pairwise(f" {key} "))
