"""An endpoint's answer, as punctuated words with times, however little of that it gave."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import NamedTuple

from pydantic import AliasChoices, BaseModel, Field, FiniteFloat

from podmill.speech.words import split_words
from podmill.transcripts.prose import tidy


class ReplyWord(NamedTuple):
    text: str
    start_s: float
    end_s: float


class _Span(BaseModel):
    text: str = Field(validation_alias=AliasChoices("word", "text"))
    start: FiniteFloat | None = None
    end: FiniteFloat | None = None
    words: list["_Span"] | None = None


class Reply(BaseModel):
    text: str = Field(max_length=50_000)
    language: str | None = None
    words: list[_Span] | None = None
    segments: list[_Span] | None = None

    @property
    def spans(self) -> list[ReplyWord]:
        """The finest pieces that have times. Some servers put the words inside the segments."""
        spans = self.words or [it for part in self.segments or [] for it in part.words or [part]]
        return [
            ReplyWord(span.text, span.start, span.end)
            for span in spans
            if span.start is not None and span.end is not None
        ]

    def timed_words(self, duration_s: float) -> list[ReplyWord]:
        """The words of `text`, in order and not overlapping.

        OpenAI's timed words have no punctuation, so they only lend their times to those of `text`.
        """
        written = _split(self.text)
        timed = [
            word
            for text, start_s, end_s in self.spans or [ReplyWord(self.text, 0, duration_s)]
            for word in _spread(_split(text), start_s, end_s)
        ]
        matcher = SequenceMatcher(None, [_bare(it.text) for it in timed], [*map(_bare, written)])
        words: list[ReplyWord] = []
        for change, first, last, start, end in matcher.get_opcodes():
            texts, times = written[start:end], timed[first:last]
            if change == "equal":
                words += [it._replace(text=text) for it, text in zip(times, texts, strict=True)]
            elif times:
                words += _spread(texts, times[0].start_s, times[-1].end_s)
            else:
                next_s = timed[last].start_s if last < len(timed) else duration_s
                words += _spread(texts, words[-1].end_s if words else 0, next_s)
        edges_s = list(
            accumulate((time_s for word in words for time_s in word[1:]), max, initial=0.0)
        )
        return [
            ReplyWord(word.text, start_s, end_s)
            for word, start_s, end_s in zip(words, edges_s[1::2], edges_s[2::2], strict=True)
        ]


def _split(text: str) -> list[str]:
    return [word.text for word in split_words([letter.encode() for letter in tidy(text)])]


def _bare(word: str) -> str:
    return re.sub(r"\W", "", word.casefold())


def _spread(texts: Sequence[str], start_s: float, end_s: float) -> list[ReplyWord]:
    """Share a span among words by their lengths."""
    letters = list(accumulate(map(len, texts), initial=0))
    edges_s = [start_s + (end_s - start_s) * count / max(letters[-1], 1) for count in letters]
    return [ReplyWord(text, *span) for text, span in zip(texts, pairwise(edges_s), strict=True)]
