"""A transcript's sentences, looked up by time."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from podmill.ads.words.sentences import Sentence, split_sentences
from podmill.timemap import Span
from podmill.transcripts.model import Transcript
from podmill.transcripts.prose import is_too_few_words


class Script:
    """The sentences are in the one spelling that the ad model reads."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.sentences = list(sentences)
        self._middles_s = [(it.start_s + it.end_s) / 2 for it in sentences]

    @classmethod
    def of(cls, transcript: Transcript, seams_s: Sequence[float] = ()) -> "Script":
        """For a transcript that the ad model has not read. A `Reading` has its own sentences."""
        return cls(split_sentences(transcript.segments, seams_s))

    def within(self, span: Span) -> list[Sentence]:
        """The sentences that lie mostly in `span`."""
        first, stop = (bisect_left(self._middles_s, it) for it in (span.start_s, span.end_s))
        return self.sentences[first:stop]

    def text(self, span: Span) -> str:
        return " ".join(it.text for it in self.within(span))

    def is_wordless(self, span: Span) -> bool:
        return is_too_few_words(sum(it.word_count for it in self.within(span)), span.duration_s)

    def gaps(self, span: Span) -> list[Span]:
        """The stretches of `span` in which nobody speaks, however short."""
        first, stop = (bisect_left(self._middles_s, it) for it in (span.start_s, span.end_s))
        # A sentence that lies mostly outside may still reach in.
        near = self.sentences[max(0, first - 1) : stop + 1]
        spoken = [Span(0, span.start_s), *map(span_of, near), Span(span.end_s, span.end_s)]
        gaps = (
            Span(max(before.end_s, span.start_s), min(after.start_s, span.end_s))
            for before, after in pairwise(spoken)
        )
        return [gap for gap in gaps if gap.duration_s > 0]


def span_of(sentence: Sentence) -> Span:
    return Span(sentence.start_s, sentence.end_s)
