"""Tidying the findings: one for like neighbours, and no scrap of sound left between ads."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from podmill.ads.model import Finding
from podmill.timemap import Span

_LONGEST_SCRAP_S = 2.0


def join(
    findings: Sequence[Finding], duration_s: float, is_free: Callable[[Span], bool]
) -> list[Finding]:
    """`findings` are in order. A short gap is closed if it `is_free` of words and decisions."""

    def is_scrap(start_s: float, end_s: float) -> bool:
        return end_s - start_s <= _LONGEST_SCRAP_S and is_free(Span(start_s, end_s))

    joined: list[Finding] = []
    for found in findings:
        last = joined[-1] if joined else None
        reached_s = last.span.end_s if last else 0
        if is_scrap(reached_s, found.span.start_s):
            if last and (last.category, last.sure) == (found.category, found.sure):
                found = _merge(joined.pop(), found)
            elif found.is_sure_ad and (last is None or last.is_sure_ad):
                found = replace(found, span=Span(reached_s, found.span.end_s))
        joined.append(found)
    if joined and (last := joined[-1]).is_sure_ad and is_scrap(last.span.end_s, duration_s):
        joined[-1] = replace(last, span=Span(last.span.start_s, duration_s))
    return joined


def _merge(first: Finding, second: Finding) -> Finding:
    """Keeps the longer one's reasons, since two ads' reasons together would describe neither."""
    lesser, greater = sorted([first, second], key=lambda it: it.span.duration_s)
    is_scrap = lesser.span.duration_s <= _LONGEST_SCRAP_S
    return replace(
        greater,
        span=Span(first.span.start_s, second.span.end_s),
        confidence=greater.confidence if is_scrap else min(first.confidence, second.confidence),
        rough=first.rough or second.rough,
        sources=first.sources | second.sources,
    )
