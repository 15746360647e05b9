"""What is said in a span and around it, so that it can be judged without listening."""

from podmill.timemap import Span
from podmill.transcripts.model import Transcript
from podmill.transcripts.timing import spread_words, with_spans
from podmill.validation import Model

_CONTEXT_WORDS = 14
_CONTEXT_S = 30


class Wording(Model):
    """All three are empty where no timed words are known."""

    before: str
    within: str
    after: str


def wording_of(transcript: Transcript, span: Span) -> Wording:
    words = [
        word
        for segment, timed in with_spans(transcript.segments)
        if timed and timed.end_s > span.start_s - _CONTEXT_S
        if timed.start_s < span.end_s + _CONTEXT_S
        for word in spread_words(segment.text, timed)
    ]
    before = [it.text for it in words if it.middle_s < span.start_s]
    within = [it.text for it in words if span.start_s <= it.middle_s < span.end_s]
    after = [it.text for it in words if it.middle_s >= span.end_s]
    return Wording(
        before=" ".join(before[-_CONTEXT_WORDS:]),
        within=" ".join(within),
        after=" ".join(after[:_CONTEXT_WORDS]),
    )
