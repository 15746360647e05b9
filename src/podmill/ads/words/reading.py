"""Reading a transcript for ads."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from podmill.ads.words.cues import Cue
from podmill.ads.words.decoder import Decoder
from podmill.ads.words.evidence import Evidence, gather_evidence, partings
from podmill.ads.words.sentences import Sentence, respell, timed_words
from podmill.ads.words.spans import (
    WordSpan,
    cues_in,
    find_spans,
    give_reasons,
    likeliest,
    sponsors_in,
)
from podmill.ads.words.tagger import ADS, HOUSEKEEPING, WEIGHTS, Tagger
from podmill.settings import Category
from podmill.transcripts.model import Transcript


@dataclass(frozen=True, slots=True)
class Verdict:
    score: float
    """The probability that the passage is an ad, if it was about one in five beforehand."""
    category: Category | None
    """None for the show itself. Under a score of 0.5 it is never a sponsor or cross-promotion."""
    reasons: tuple[str, ...]
    """For people to read. Decisions go by the other fields."""
    word_count: int
    """0 where there were no words to judge, or the reading abstained."""
    cues: frozenset[Cue] = frozenset()
    """The kinds of stock phrase in it."""
    sponsors: frozenset[str] = frozenset()
    """As `sponsor_names` gives them."""


_NO_VERDICT = Verdict(0.0, None, (), 0)


@dataclass(frozen=True, slots=True)
class Reading:
    spans: tuple[WordSpan, ...] = ()
    """In order of time, and not overlapping."""
    abstained: str | None = None
    """Why the words have no say, as a sentence for the listener."""
    _evidence: Evidence | None = field(default=None, repr=False, compare=False)

    @property
    def sentences(self) -> Sequence[Sentence]:
        """As the model divided them, even without punctuation. There are none if it abstained."""
        return self._evidence.sentences if self._evidence else ()

    def judge(self, start_s: float, end_s: float) -> Verdict:
        """How much the sentences that lie mostly between two times, as a whole, are like an ad."""
        if (evidence := self._evidence) is None:
            return _NO_VERDICT
        rows = evidence.between(start_s, end_s)
        counts = evidence.word_counts[rows]
        if not len(counts):
            return _NO_VERDICT
        score = _decoder().score_passage(evidence, rows)
        category: Category | None = None
        if score >= 0.5:
            category = likeliest(evidence, rows, ADS)
        elif np.average(evidence.shares[rows, 0], weights=counts) < 0.4:
            category = likeliest(evidence, rows, HOUSEKEEPING)
        reasons = give_reasons(evidence, rows, category) if category else ()
        cues, sponsors = cues_in(evidence, rows), sponsors_in(evidence, rows)
        return Verdict(score, category, reasons, int(counts.sum()), cues, sponsors)


def read_words(
    transcript: Transcript,
    seams_s: Sequence[float] = (),
    *,
    notes: str = "",
    known_sponsors: Collection[str] = (),
) -> Reading:
    """Find the ads in timed words, cues or paragraphs. Any thread may call this.

    What lies on either side of a seam is read apart, so that an ad does not colour its neighbours.
    `notes` are the episode's show notes, as text or HTML. `known_sponsors` are names, as
    `sponsor_names` gives them, that other episodes have proved.
    """
    words = list(timed_words(transcript.segments))
    texts = [word.text for word in words]
    if not any(map(respell, texts)):
        untimed = any(it.start_s is None and it.text for it in transcript.segments)
        return Reading(abstained=f"The transcript has no {'times' if untimed else 'words'}.")
    if not _tagger().can_read(texts):
        return Reading(abstained="The ad model reads only the Latin, Cyrillic and Greek alphabets.")
    tags = _tagger().tag(texts, partings(words, seams_s))
    evidence = gather_evidence(words, tags, seams_s, notes, known_sponsors)
    return Reading(tuple(find_spans(evidence, _decoder())), None, evidence)


@cache
def _tagger() -> Tagger:
    return Tagger(WEIGHTS)


@cache
def _decoder() -> Decoder:
    return Decoder.read(WEIGHTS / "decoder.json")
