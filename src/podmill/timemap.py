"""How times in an original relate to times in its cut."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

_DIGITS = 6
"""Results are whole microseconds: finer than a sample, and free of floating-point dust."""
_ROUGH_TIME_S = 1.0
"""Chapters and the times in notes are only roughly right, often to the whole second."""


@dataclass(frozen=True, slots=True, order=True)
class Span:
    """From `start_s` up to, but not including, `end_s`."""

    start_s: float
    end_s: float

    @property
    def duration_s(self) -> float:
        return self.end_s - self.start_s


@dataclass(frozen=True, slots=True, init=False)
class TimeMap:
    """Built from spans in any order; `removed` has them sorted, merged and none empty."""

    removed: tuple[Span, ...]
    _removed_before_s: tuple[float, ...] = field(repr=False, compare=False)
    _joins_s: tuple[float, ...] = field(repr=False, compare=False)

    def __init__(self, removed: Iterable[Span] = ()) -> None:
        spans = _merge(removed)
        totals = tuple(accumulate((span.duration_s for span in spans), initial=0.0))
        joins = (round(span.start_s - totals[n], _DIGITS) for n, span in enumerate(spans))
        object.__setattr__(self, "removed", spans)
        object.__setattr__(self, "_removed_before_s", totals)
        object.__setattr__(self, "_joins_s", tuple(joins))

    @property
    def removed_s(self) -> float:
        return round(self._removed_before_s[-1], _DIGITS)

    def removes(self, time_s: float) -> bool:
        """Whether this moment of the original is missing from the cut."""
        begun = self._spans_begun(time_s)
        return begun > 0 and time_s < self.removed[begun - 1].end_s

    def removed_near(self, span: Span) -> tuple[Span, ...]:
        """The removed spans that touch this one."""
        first = bisect_right(self.removed, span.start_s, key=lambda it: it.end_s)
        return self.removed[first : self._spans_begun(span.end_s)]

    def to_cut(self, time_s: float) -> float:
        """Where a moment of the original is in the cut; a removed one maps to its join."""
        begun = self._spans_begun(time_s)
        if self.removes(time_s):
            return self._joins_s[begun - 1]
        return round(time_s - self._removed_before_s[begun], _DIGITS) + 0.0  # Never -0.0.

    def to_original(self, time_s: float) -> float:
        """Where a moment of the cut is in the original; a join maps to the end of its span."""
        return round(time_s + self._removed_before_s[bisect_right(self._joins_s, time_s)], _DIGITS)

    def _spans_begun(self, time_s: float) -> int:
        return bisect_right(self.removed, time_s, key=lambda span: span.start_s)


@dataclass(frozen=True, slots=True)
class Shift:
    """How much later our download is than the publisher's master, up to `until_s` in the master.

    Ads that a host inserts make it later at each break, and another encoder may add a drift.
    """

    until_s: float
    offset_s: float
    drift: float = 0.0


def to_download(shifts: Sequence[Shift], master_s: float) -> float:
    """Where a moment of the master is in our download. One at a break is after the break."""
    if not shifts:
        return master_s
    shift = next((it for it in shifts if master_s + _ROUGH_TIME_S < it.until_s), shifts[-1])
    return max(0.0, master_s * (1 + shift.drift) + shift.offset_s)


def _merge(spans: Iterable[Span]) -> tuple[Span, ...]:
    merged: list[Span] = []
    for span in sorted(spans):
        start_s, end_s = round(max(0.0, span.start_s), _DIGITS), round(span.end_s, _DIGITS)
        if end_s <= start_s:
            continue
        if merged and start_s <= merged[-1].end_s:
            merged[-1] = Span(merged[-1].start_s, max(merged[-1].end_s, end_s))
        else:
            merged.append(Span(start_s, end_s))
    return tuple(merged)
