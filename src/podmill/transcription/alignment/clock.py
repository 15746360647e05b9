"""How far the transcript's clock is from ours, where the transcript itself says so.

The time of a word deep in a paragraph is a guess, which music or a dropped sentence throws off by
their whole length. Only a pin, an anchor just after a stated time, can prove an insertion.
"""

from dataclasses import dataclass

import numpy as np

from podmill.timemap import Span
from podmill.transcription.alignment.anchors import DRIFT, AnchorChain, Floats, Integers

_NEAR_S = 3
"""How far into its segment a word's time is still good."""
_EARLY_S = 0.5
_NEIGHBOURS, _NEIGHBOURHOOD_S = 8, 10
_BOUNDARY_ERROR_TOKENS = 3
_MOST_DOUBT_S = 6
"""With more than this, it is worth probing for the next stated time."""
_LEAST_SLACK_S = 0.3
_SLACK_PER_GUESSED_S = 0.1


@dataclass(frozen=True, slots=True)
class Jump:
    """How much longer our download takes than the transcript, from one pin to another."""

    spoken: range
    """The boundaries of the recognised tokens that lie between the pins."""
    least_s: float
    most_s: float


@dataclass(frozen=True, slots=True)
class _Pin:
    """By default, the start of both clocks."""

    spoken: int = -1
    token: int = -1
    stated_s: float = 0
    offset_s: float = 0
    guessed_s: float = 0


class Clock:
    def __init__(self, chain: AnchorChain) -> None:
        self._match, text = chain, chain.text
        self._into_s = text.starts_s - text.starts_s[text.openers]
        self._pins = chain.anchors[self._into_s[chain.anchors[:, 1]] <= _NEAR_S]

    def jump_across(self, tokens: range, spoken: range) -> Jump | None:
        """Across these tokens of the text and of the audio. None if no pin comes after them."""
        text, pins = self._match.text, self._pins
        before = pins[(pins[:, 0] < spoken.start) & (pins[:, 1] < tokens.start)]
        is_later = np.isin(text.openers[pins[:, 1]], self._openers_after(tokens))
        after = pins[(pins[:, 0] >= spoken.stop) & is_later]
        if not len(after):
            return None
        first, last = self._typical(before[::-1]) if len(before) else _Pin(), self._typical(after)
        slack_s = (
            _LEAST_SLACK_S
            + text.rounding_s
            + _SLACK_PER_GUESSED_S * (first.guessed_s + last.guessed_s)
            + DRIFT / 2 * (last.stated_s - first.stated_s)
        )
        length_s = last.offset_s - first.offset_s
        least_s = length_s - slack_s - float(self._doubts_s(text.openers[last.token], tokens))
        return Jump(range(first.spoken + 1, last.spoken + 1), least_s, length_s + slack_s)

    def missing_pins(self, tokens: range) -> list[Span]:
        """Where to probe for the stated time on either side of `tokens`, unless it has a pin."""
        if not len(self._match.anchors):
            return []
        openers = self._match.text.openers
        nearest = np.r_[openers[: tokens.start][-1:], self._openers_after(tokens)[:1]]
        return [self._expect(it) for it in np.setdiff1d(nearest, openers[self._pins[:, 1]])]

    def _openers_after(self, tokens: range) -> Integers:
        later = np.unique(self._match.text.openers[tokens.stop :])
        return later[(later >= tokens.stop) & (self._doubts_s(later, tokens) <= _MOST_DOUBT_S)]

    def _doubts_s(self, openers: Integers, tokens: range) -> Floats:
        """A segment that follows at once may be timed from music or talk that its text omits."""
        is_next = openers - tokens.stop <= _BOUNDARY_ERROR_TOKENS
        return np.where(is_next, self._match.text.spare_s[openers], 0)

    def _typical(self, pins: Integers) -> _Pin:
        """Of the first few, the one with the median offset, since any one may be badly timed."""
        spoken, found = pins[:_NEIGHBOURS].T
        stated_s = self._match.text.starts_s[found]
        spoken_s = self._match.spoken.starts_s[spoken]
        offsets_s = spoken_s - stated_s
        trust = (np.abs(spoken_s - spoken_s[0]) <= _NEIGHBOURHOOD_S) / (0.2 + self._into_s[found])
        order = offsets_s.argsort()
        pick = order[np.searchsorted(trust[order].cumsum(), trust.sum() / 2)]
        token = found[pick]
        return _Pin(spoken[pick], token, stated_s[pick], offsets_s[pick], self._into_s[token])

    def _expect(self, token: int) -> Span:
        spoken, found = self._match.anchors.T
        ahead_s = self._match.text.starts_s[token] - self._match.text.starts_s[found]
        nearest = np.abs(ahead_s).argmin()
        start_s = max(0, self._match.spoken.starts_s[spoken[nearest]] + ahead_s[nearest] - _EARLY_S)
        return Span(float(start_s), float(start_s + _NEAR_S))
