"""What was said between two moments."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from podmill.timemap import Span
from podmill.transcripts.model import Transcript
from podmill.transcripts.prose import ends_sentence, join_text, tidy
from podmill.transcripts.timing import TimedWord, spread_words, with_spans

_MAX_SENTENCE_WORDS = 80
"""Anything longer is speech without punctuation."""


class Turn(NamedTuple):
    speaker: str | None
    text: str
    span: Span


_Word = tuple[str | None, TimedWord]


def turns_within(transcript: Transcript, span: Span, *, whole_sentences: bool) -> list[Turn]:
    """The words whose middles lie in the span, or else the sentences whose middles do."""
    words = [
        (segment.speaker, word)
        for segment, own in with_spans(transcript.segments)
        if own
        for word in spread_words(tidy(segment.text), own)
    ]

    def is_inside(first: TimedWord, last: TimedWord) -> bool:
        return span.start_s <= (first.start_s + last.end_s) / 2 < span.end_s

    chosen = [
        word
        for it in (_sentences(words) if whole_sentences else ())
        if len(it) <= _MAX_SENTENCE_WORDS and is_inside(it[0][1], it[-1][1])
        for word in it
    ] or [it for it in words if is_inside(it[1], it[1])]
    turns = []
    for speaker, grouped in groupby(chosen, key=lambda it: it[0]):
        said = [word for _, word in grouped]
        own = Span(round(said[0].start_s, 3), round(said[-1].end_s, 3))
        turns.append(Turn(speaker, join_text(it.text for it in said), own))
    return turns


def _sentences(words: Sequence[_Word]) -> Iterator[Sequence[_Word]]:
    first = 0
    for stop, (speaker, word) in enumerate(words, 1):
        if stop == len(words) or words[stop][0] != speaker or ends_sentence(word.text):
            yield words[first:stop]
            first = stop
