"""Checking what an LLM proposes against the words. What does not check out is only held."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import BaseModel

from podmill.ads.model import Finding
from podmill.ads.words import Reading
from podmill.ads.words.sentences import Sentence
from podmill.search.words import compose, find_words, fold
from podmill.timemap import Span

_CONFIDENCE, _UNCHECKED_CONFIDENCE = 0.9, 0.5
"""Nominal: no LLM's accuracy has been measured."""
_LONGEST_AD_S = 480
_MISCOUNTS = (0, -1, 1, -2, 2)
"""Models quote more reliably than they count, so a quotation may correct a line's number."""
_PLAINEST_SCORE = 0.02
_SHORTEST_NAME = 2

_IN_WORDS = {
    "sponsor": "an ad",
    "cross_promotion": "a trailer for another show",
    "self_promotion": "the show promoting itself",
}


class Proposal(BaseModel):
    kind: Literal["sponsor", "cross_promotion", "self_promotion"]
    first: int
    last: int
    first_words: str | None = None
    last_words: str | None = None
    name: str | None = None


def check_proposals(
    proposals: Sequence[Proposal], sentences: Sequence[Sentence], reading: Reading
) -> Iterator[Finding]:
    lines = [_letters(it.written) for it in sentences]
    for ad in _joined(proposals):
        first = _find_quote(ad.first_words, ad.first, lines)
        last = _find_quote(ad.last_words, ad.last, lines)
        is_quoted = first is not None and last is not None and first <= last
        rows = slice(first, (last or 0) + 1) if is_quoted else slice(ad.first, ad.last + 1)
        opener, closer = sentences[rows][0], sentences[rows][-1]
        # An estimated edge errs towards keeping the show.
        span = Span(opener.start_s + opener.start_error_s, closer.end_s - closer.end_error_s)
        if span.duration_s <= 0:
            continue
        name, verdict = _letters(ad.name or ""), reading.judge(opener.start_s, closer.end_s)
        is_plain = verdict.word_count and verdict.score < _PLAINEST_SCORE and not verdict.cues
        checks = {
            "but misquotes it": is_quoted,
            "but names nothing that is said in it": len(name) >= _SHORTEST_NAME
            and name in "".join(lines[rows]),
            "but it is too long for that": span.duration_s <= _LONGEST_AD_S,
            "but it reads like plain talk": ad.kind == "self_promotion" or not is_plain,
        }
        failures = [why for why, passed in checks.items() if not passed]
        reason = ", ".join([f"the LLM takes it for {_IN_WORDS[ad.kind]}", *failures[:1]])
        confidence = _UNCHECKED_CONFIDENCE if failures else _CONFIDENCE
        yield Finding(span, ad.kind, not failures, confidence, (reason,), rough=True)


def _joined(proposals: Sequence[Proposal]) -> list[Proposal]:
    """An ad that lies across two windows is proposed in two parts, which overlap."""
    joined: list[Proposal] = []
    for ad in sorted(proposals, key=lambda it: it.first):
        if not joined or joined[-1].kind != ad.kind or joined[-1].last < ad.first:
            joined.append(ad)
        elif ad.last > joined[-1].last:
            end = {"last": ad.last, "last_words": ad.last_words, "name": joined[-1].name or ad.name}
            joined[-1] = joined[-1].model_copy(update=end)
    return joined


def _find_quote(quote: str | None, row: int, lines: Sequence[str]) -> int | None:
    """The line at or near `row` that has the quotation. It may outrun a short line."""
    wanted = _letters(quote or "")
    if not wanted:
        return None
    if lines[row] and (wanted.startswith(lines[row]) or wanted.endswith(lines[row])):
        return row
    near = (row + step for step in _MISCOUNTS if 0 <= row + step < len(lines))
    return next((it for it in near if wanted in lines[it]), None)


def _letters(text: str) -> str:
    """Without case, accents, punctuation or spaces, which a quotation often changes."""
    return "".join(fold(word[0]) for word in find_words(compose(text)))
