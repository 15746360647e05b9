"""Reading a transcript for ads."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np

from podmill.ads.words.cues import Cue
from podmill.ads.words.evidence import Evidence, gather_evidence
from podmill.ads.words.head import Head
from podmill.ads.words.sentences import split_sentences
from podmill.ads.words.signs import Signs
from podmill.ads.words.spans import (
    WordSpan,
    cues_in,
    find_ads,
    find_housekeeping,
    give_reasons,
    likeliest,
    sponsors_in,
)
from podmill.ads.words.tagger import ADS, HOUSEKEEPING, Tagger
from podmill.settings import Category
from podmill.transcripts.english import is_english
from podmill.transcripts.model import Transcript

WEIGHTS = Path(__file__).with_name("weights")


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
    _basis: tuple[Evidence, Head, Signs] | None = field(default=None, repr=False, compare=False)

    def judge(self, start_s: float, end_s: float) -> Verdict:
        """How much the sentences that lie mostly between two times, as a whole, are like an ad."""
        if self._basis is None:
            return _NO_VERDICT
        evidence, head, signs = self._basis
        rows = evidence.between(start_s, end_s)
        counts = evidence.word_counts[rows]
        if not len(counts):
            return _NO_VERDICT
        score = head.score_passage(signs, rows)
        category: Category | None = None
        if score >= 0.5:
            category = likeliest(evidence, rows, ADS)
        elif np.average(evidence.tags.shares[rows, 0], weights=counts) < 0.4:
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
    head: Head | None = None,
) -> Reading:
    """Find the ads in timed words, cues or paragraphs of English. Any thread may call this.

    What lies on either side of a seam is read apart, so that an ad does not colour its neighbours.
    `notes` are the episode's show notes, as text or HTML. `known_sponsors` are names, as
    `sponsor_names` gives them, that other episodes have proved.
    `head` replaces the shipped one, so that a show can be scored by a model that never saw it.
    """
    sentences = split_sentences(transcript.segments, seams_s)
    if not sentences:
        untimed = any(it.start_s is None and it.text for it in transcript.segments)
        return Reading(abstained=f"The transcript has no {'times' if untimed else 'words'}.")
    if not is_english(sentence.text for sentence in sentences):
        return Reading(abstained="The transcript is not in English, which the ad model needs.")
    head = head or _shipped_head()
    evidence = gather_evidence(sentences, _tagger(), seams_s)
    signs = head.read_signs(evidence)
    beliefs = head.believe(evidence, signs)
    spans = [*find_ads(evidence, beliefs, head.sure_belief), *find_housekeeping(evidence, beliefs)]
    return Reading(tuple(sorted(spans, key=lambda it: it.start_s)), None, (evidence, head, signs))


@cache
def _tagger() -> Tagger:
    return Tagger(WEIGHTS)


@cache
def _shipped_head() -> Head:
    return Head.read(WEIGHTS / "head.json")
