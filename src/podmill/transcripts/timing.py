"""The times that a transcript leaves unsaid: where a segment ends, and where each word lies."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from podmill.timemap import Span
from podmill.transcripts.model import Segment, Transcript

_CHARACTERS_A_SECOND = 15


@dataclass(frozen=True, slots=True)
class TimedWord:
    text: str
    start_s: float
    end_s: float

    @property
    def middle_s(self) -> float:
        """A word belongs to the span that holds its middle."""
        return (self.start_s + self.end_s) / 2


def with_spans(segments: Sequence[Segment]) -> Iterator[tuple[Segment, Span | None]]:
    """Each segment with its time, or None if it has no start.

    One without an end lasts until the next begins, or else as long as it takes to say.
    """
    starts_s = (it.start_s for it in segments if it.start_s is not None)
    next(starts_s, None)
    for segment in segments:
        if segment.start_s is None:
            yield segment, None
            continue
        next_s = next(starts_s, segment.start_s + len(segment.text) / _CHARACTERS_A_SECOND)
        end_s = next_s if segment.end_s is None else segment.end_s
        yield segment, Span(segment.start_s, max(segment.start_s, end_s))


def with_ends(transcript: Transcript, duration_s: float) -> Transcript:
    """Give each timed segment an end, without which some apps show no transcript."""
    segments = (
        replace(it, end_s=round(max(span.start_s, min(span.end_s, duration_s)), 3))
        if span and it.end_s is None
        else it
        for it, span in with_spans(transcript.segments)
    )
    return replace(transcript, segments=tuple(segments))


def spread_words(text: str, span: Span) -> list[TimedWord]:
    """A cue gives only its own edges, so its words share its time by their lengths."""
    step_s = span.duration_s / max(1, len(text))
    return [
        TimedWord(it[0], span.start_s + it.start() * step_s, span.start_s + it.end() * step_s)
        for it in re.finditer(r"\S+", text)
    ]
