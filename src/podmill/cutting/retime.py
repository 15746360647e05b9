"""Moving transcripts and chapters from an original's times to its cut's."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from podmill.chapters.model import Chapter
from podmill.timemap import Span, TimeMap
from podmill.transcripts.model import Segment, Transcript
from podmill.transcripts.timing import spread_words, with_spans

_Timed = TypeVar("_Timed", Segment, Chapter)

# A cut's edges fall on frames or pauses, so what was meant to go often sticks out a little.
_SEGMENT_SLIVER_S = 0.5
_CHAPTER_SLIVER_S = 2.0
_INSTANT_S = 0.001
_PADDING_S = 0.2
"""Editors count the encoder's padding, so a chapter may begin just after the sound ends."""


def retime_transcript(transcript: Transcript, time_map: TimeMap) -> Transcript:
    """Drop the segments and words that were cut, and move the rest. Untimed text stays."""
    segments = []
    for segment, span in with_spans(transcript.segments):
        if span is None:
            segments.append(_move(segment, time_map))
        elif _survives(span.start_s, span.end_s, time_map, _SEGMENT_SLIVER_S) and (
            kept := _without_cut_words(segment, span, time_map)
        ):
            segments.append(_move(kept, time_map))
    return replace(transcript, segments=tuple(segments))


def _without_cut_words(segment: Segment, span: Span, time_map: TimeMap) -> Segment | None:
    """A cut that only grazes a cue takes no word of it, since cues' times are not that exact."""
    if not (reaching := time_map.removed_near(span)):
        return segment
    core = Span(span.start_s + _SEGMENT_SLIVER_S, span.end_s - _SEGMENT_SLIVER_S)
    cuts = TimeMap(
        it
        for it in reaching
        if (it.start_s < core.end_s and it.end_s > core.start_s)
        or (it.start_s > span.start_s and it.end_s < span.end_s)
    )
    words = spread_words(segment.text, span)
    kept = [it.text for it in words if not cuts.removes(it.middle_s)]
    if len(words) in (1, len(kept)):
        return segment
    return replace(segment, text=" ".join(kept)) if kept else None


def retime_chapters(
    chapters: Iterable[Chapter], time_map: TimeMap, duration_s: float = math.inf
) -> list[Chapter]:
    """Drop the chapters that were cut, and move the rest, in order.

    Give the original's `duration_s` if it is known: only that tells whether anything is left of
    a last chapter that states no end.
    """
    ordered = [
        replace(chapter, start_s=min(chapter.start_s, duration_s - _INSTANT_S))
        for chapter in sorted(chapters, key=lambda chapter: chapter.start_s)
        if chapter.start_s < duration_s + _PADDING_S
    ]
    return [
        _move(chapter, time_map)
        for chapter, end_s in zip(ordered, chapter_ends(ordered, duration_s), strict=True)
        if _survives(chapter.start_s, end_s, time_map, _CHAPTER_SLIVER_S)
    ]


def chapter_ends(chapters: Sequence[Chapter], duration_s: float) -> list[float]:
    """When each chapter ends, stated or not. A hidden chapter does not end a listed one."""
    ends = []
    next_s = next_listed_s = duration_s
    for chapter in reversed(chapters):
        implied_s = next_s if chapter.hidden else next_listed_s
        ends.append(implied_s if chapter.end_s is None else min(chapter.end_s, duration_s))
        next_s = chapter.start_s
        if not chapter.hidden:
            next_listed_s = chapter.start_s
    return ends[::-1]


def _survives(start_s: float, end_s: float, time_map: TimeMap, sliver_s: float) -> bool:
    """False if nothing is left, or only a sliver that is also the lesser part."""
    if end_s - start_s < _INSTANT_S:
        return not time_map.removes(start_s)
    left_s = time_map.to_cut(end_s) - time_map.to_cut(start_s)
    return left_s >= min(sliver_s, (end_s - start_s) / 2)


def _move(item: _Timed, time_map: TimeMap) -> _Timed:
    times = {"start_s": item.start_s, "end_s": item.end_s}
    moved = {name: time_map.to_cut(time_s) for name, time_s in times.items() if time_s is not None}
    return replace(item, **moved)  # type: ignore[arg-type]
