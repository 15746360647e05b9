"""Two downloads of one episode laid over each other: what moved, and what only one of them has."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from podmill.ads.sound.fingerprint import Fingerprint
from podmill.ads.sound.index import MemoryIndex
from podmill.ads.sound.insertions import in_order
from podmill.ads.sound.matches import SoundMatch, SoundSearch
from podmill.timemap import Span

_UNMATCHED_S = 1.5
"""A match ends with the last sound, and a cut often reaches on into the pause."""
_SHORTEST_DIFFERENCE_S = 3


@dataclass(frozen=True, slots=True)
class Difference:
    earlier: Span
    """Where the earlier download has what the later lacks. Empty if the later only adds."""
    later: Span


class Overlap:
    def __init__(self, earlier: Fingerprint, later: Fingerprint) -> None:
        found, _ = SoundSearch(earlier).in_index(MemoryIndex({0: later}))
        self._matches = sorted(found, key=lambda it: it.span.duration_s, reverse=True)
        self._earlier_s, self._later_s = earlier.duration_s, later.duration_s

    def move(self, span: Span) -> Span | None:
        """Where the later download has all the sound of this span of the earlier, if it does."""
        span = Span(span.start_s, min(span.end_s, self._earlier_s))
        for match in self._matches:
            start_s, end_s = (
                max(span.start_s, match.span.start_s),
                min(span.end_s, match.span.end_s),
            )
            if end_s - start_s >= max(span.duration_s - _UNMATCHED_S, span.duration_s / 2):
                return Span(
                    max(0, round(start_s + match.shift_s, 3)), round(end_s + match.shift_s, 3)
                )
        return None

    def move_moment(self, time_s: float) -> float:
        """A moment that the later download lacks goes to the end of what came before it."""
        begun = [it for it in self._in_order() if it.span.start_s <= time_s]
        return min(time_s, begun[-1].span.end_s) + begun[-1].shift_s if begun else 0

    def differences(self) -> Iterator[Difference]:
        start = SoundMatch(0, Span(0, 0), 0)
        end = SoundMatch(0, Span(self._earlier_s, self._earlier_s), self._later_s - self._earlier_s)
        for before, after in pairwise([start, *self._in_order(), end]):
            earlier, later = (
                _between(before.span, after.span),
                _between(before.theirs, after.theirs),
            )
            if max(earlier.duration_s, later.duration_s) >= _SHORTEST_DIFFERENCE_S:
                yield Difference(earlier, later)

    def _in_order(self) -> list[SoundMatch]:
        return sorted(in_order(self._matches), key=lambda it: it.span)


def _between(before: Span, after: Span) -> Span:
    return Span(before.end_s, max(before.end_s, after.start_s))
