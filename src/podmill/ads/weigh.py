"""The one place where evidence becomes a cut, a hold or nothing. See docs/ads.md.

Each passage that a clue points to gets odds from its sources and its words. The findings are then
laid on the episode's timeline, the more trusted first, and each takes only what is still free.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import get_args

from podmill.ads.joining import join
from podmill.ads.model import Clue, Finding, Source, covered_s, lies_in, touches, without
from podmill.ads.parts import divide
from podmill.ads.script import Script
from podmill.ads.words import Reading, Verdict
from podmill.ads.words.sponsors import sponsor_names
from podmill.settings import Category
from podmill.timemap import Span, TimeMap

# Log odds that a passage is an ad: the start, plus each source, plus the words.
_START = -1.5
_DECISIVE = 9.5
_SOURCES: dict[Source, float] = {
    "second_download": _DECISIVE,
    "chapter": 3.5,
    "insertion": 4.75,
    "repeat": 3.5,
    "ad_elsewhere": 0.75,
}
_WEAK_SOURCES: dict[Source, float] = {"insertion": 3.5, "chapter": 3.0, "repeat": 3.25}
_MOST_FROM_WORDS = 3.0
_WORDS_ABSTAIN, _NO_WORDS = -3.0, -5.5
_CUT, _HOLD = 2.0, 0.5

_LONGEST_BREAK_S = 240
_SHORTEST_SPOT_S, _LONGEST_SPOT_S = 8.5, 65
"""Shorter repeats tend to be a show's set phrases, and longer ones talk about a product."""
_CLEAR_SCORE = 0.9
_RERUN_SHARE = 0.8
_THEME_REACH_S = 180
_SLIVER_S, _EXACT_SLIVER_S = 3.0, 1.0
_BRUSH_S = 2.0
"""An overlap that only comes of two sources differing on an edge."""

_REVIEWED = "adjoins a span that you reviewed"
_PARDONED = "names the same sponsor as a span that you restored"
_CORRECTS = "reads like a correction by the publisher"
_OBJECTIONS = {_REVIEWED, _PARDONED, _CORRECTS}
_CORRECTION = re.compile(
    r"\b(?:(?:a|one|quick|small|brief|important) (?:correction|clarification)|^correction"
    r"|(?:editor|producer)'?s'? note|(?:since|after) we (?:first )?(?:recorded|taped|published)"
    r"|(?:earlier|previous|original) version of this|misspoke|misstated|we regret the error"
    r"|(?:we|i) (?:incorrectly|mistakenly|wrongly) \w+|episode has been (?:updated|corrected))\b"
)


@dataclass(frozen=True)
class Case:
    """Everything that is known about one episode."""

    duration_s: float
    script: Script
    reading: Reading
    words_fit: bool
    """Whether the words are known to be spoken at their times."""
    clues: Sequence[Clue]
    taught: Sequence[Finding] = ()
    """The listener's decisions that recur here, the latest first."""
    decided: Sequence[Span] = ()
    """What the listener decided in this very episode, and is left out of the result."""
    pardoned: frozenset[str] = frozenset()


def weigh(case: Case, settle: Callable[[Finding], Finding] | None = None) -> list[Finding]:
    """The findings in order of time, none overlapping. `settle` gets a say on each doubtful ad."""
    # A lesson also finds the span that it came from, whose edges are the listener's to set.
    elsewhere = (it for it in case.taught if covered_s(it.span, case.decided) <= _BRUSH_S)
    taught = _lay(case, elsewhere, case.decided)
    detected = [_doubt(case, it) for it in (*_from_clues(case), *_from_words(case))]
    taken = [*case.decided, *(it.span for it in taught)]
    found = _lay(case, sorted(detected, key=_rank), taken)
    if settle:
        found = [settle(it) if _is_open(case, it) else it for it in found]
    if _removed_s(found) > _plausible_s(case.duration_s):
        found = _hold_all(found, case.duration_s)
    if _removed_s(taught + found) > 0.9 * case.duration_s:
        taught = _hold_all(taught, case.duration_s)

    def is_free(gap: Span) -> bool:
        return not case.script.within(gap) and not any(touches(gap, it) for it in case.decided)

    return join(sorted(taught + found, key=lambda it: it.span), case.duration_s, is_free)


def _from_clues(case: Case) -> Iterator[Finding]:
    for clue in sorted(case.clues, key=lambda it: get_args(Source).index(it.source)):
        if clue.source == "ad_elsewhere":
            continue  # It only backs the repeat with the same span.
        longest_s = min(_LONGEST_BREAK_S, _RERUN_SHARE * case.duration_s)
        parts = divide(clue, case.script, case.reading) if case.words_fit else [clue.span]
        if clue.source == "chapter" and not (parts and case.words_fit):
            yield replace(_weigh_passage(case, clue, clue.span), sure=False)
            continue
        if clue.source == "repeat" and (not parts or clue.span.duration_s > longest_s):
            yield Finding(
                clue.span, None, True, 1, (clue.reason, "taken for a rerun or an excerpt")
            )
            continue
        asides = [_weigh_passage(case, clue, it) for it in without(clue.span, parts)]
        yield from (_hold(it, "unlike the ad beside it") if it.is_ad else it for it in asides)
        # Where talk came along, the clue may be about that talk, and only the words have a say.
        spoken = (it for it in asides if not case.script.is_wordless(it.span))
        has_talk = any(it.is_ad or it.category is None for it in spoken)
        is_mixed = has_talk and (
            clue.source == "insertion" or (clue.source == "repeat" and clue.weak)
        )
        for found in (_weigh_passage(case, clue, part) for part in parts):
            yield _hold(found, "runs on into the show") if is_mixed else found


def _weigh_passage(case: Case, clue: Clue, span: Span) -> Finding:
    backing = _backing(case, clue, span)
    odds = _START + sum(map(_weight, backing))
    reasons = tuple(it.reason for it in backing)
    rough = clue.source == "chapter" or span != clue.span
    is_decisive = any(_weight(it) == _DECISIVE for it in backing)
    wordless = case.words_fit and case.script.is_wordless(span)
    verdict = case.reading.judge(span.start_s, span.end_s)
    category: Category | None = "sponsor"
    if wordless:
        # A theme that the host stitches in is both inserted and repeated.
        odds = odds + _NO_WORDS if is_decisive else min(odds + _NO_WORDS, _HOLD)
        reasons += ("has no words",)
        if odds < _HOLD and clue.source == "repeat" and (theme := _theme(case, span)):
            return Finding(span, theme, not clue.weak, _chance(-odds), reasons, rough)
    elif not case.words_fit or case.reading.abstained:
        odds = max(_HOLD, odds + _WORDS_ABSTAIN)
        reasons += ("its words could not be judged",)
    elif verdict.category and verdict.score < 0.5 and not is_decisive:
        reasons += verdict.reasons
        return Finding(span, verdict.category, not clue.weak, 1 - verdict.score, reasons, rough)
    else:
        odds += _log_odds(verdict.score)
        if verdict.score >= 0.5:
            category, reasons = verdict.category, reasons + verdict.reasons
        else:
            reasons += ("not worded like an ad",)
    # What the publisher labelled or added is worth a look, whatever it says.
    if odds < _HOLD and (wordless or clue.source == "repeat"):
        return Finding(span, None, True, _chance(-odds), reasons, rough)
    sure = odds >= _CUT and not _is_too_thin(backing, span, verdict)
    return Finding(span, category, sure, _chance(odds), reasons, rough)


def _backing(case: Case, clue: Clue, span: Span) -> list[Clue]:
    """`clue`, and the best clue of each other source that points to the same passage."""
    backing = [clue]
    near = [it for it in case.clues if touches(it.span, span) and not _is_rerun(it, span)]
    for source in (it for it in _SOURCES if it != clue.source):
        clues = [it for it in near if it.source == source]
        if lies_in(span, (it.span for it in clues)):
            backing.append(max(clues, key=lambda it: covered_s(span, [it.span])))
    return sorted(backing, key=_weight, reverse=True)


def _is_rerun(clue: Clue, span: Span) -> bool:
    """A repeat that is far longer than a passage says nothing about that passage."""
    return clue.source == "repeat" and clue.span.duration_s > span.duration_s + _LONGEST_SPOT_S


def _is_too_thin(backing: Sequence[Clue], span: Span, verdict: Verdict) -> bool:
    """With only repetition and its tone against it, a passage must be just like a spot."""
    has_stock_phrase = len(verdict.reasons) > 1
    if has_stock_phrase or any(it.source not in ("repeat", "ad_elsewhere") for it in backing):
        return False
    # A trailer that never says where to listen cannot be told from an excerpt or an opening.
    if verdict.category == "cross_promotion":
        return True
    return not _SHORTEST_SPOT_S <= span.duration_s <= _LONGEST_SPOT_S


def _theme(case: Case, span: Span) -> Category | None:
    from_start_s, from_end_s = span.start_s, case.duration_s - span.end_s
    if min(from_start_s, from_end_s) > min(_THEME_REACH_S, case.duration_s / 4):
        return None
    return "intro" if from_start_s < from_end_s else "outro"


def _from_words(case: Case) -> Iterator[Finding]:
    for it in case.reading.spans:
        span = Span(it.start_s, it.end_s)
        found = Finding(span, it.category, it.sure, it.confidence, it.reasons, rough=True)
        yield found if case.words_fit else _hold(found, "its times may not fit this download")


def _doubt(case: Case, found: Finding) -> Finding:
    """Hold an ad that there is a particular reason to distrust, whatever its odds."""
    if not found.is_ad:
        return found
    span = found.span
    kept = [*case.decided, *(it.span for it in case.taught if it.category is None)]
    if covered_s(span, kept) > _BRUSH_S:
        return _hold(found, _REVIEWED)
    if case.pardoned & sponsor_names(case.script.text(span)):
        return _hold(found, _PARDONED)
    added = [it.span for it in case.clues if it.source in ("insertion", "second_download")]
    if any(touches(span, it) for it in added) and any(
        _CORRECTION.search(it.text) for it in case.script.within(span)
    ):
        return _hold(found, _CORRECTS)
    return found


def _is_open(case: Case, found: Finding) -> bool:
    """Whether the only thing wrong with an ad is that the evidence is too thin."""
    if found.sure or not found.is_ad or _OBJECTIONS & set(found.reasons):
        return False
    return case.words_fit and not case.script.is_wordless(found.span)


def _rank(found: Finding) -> int:
    """Sound knows edges best, and a theme between two ads is not theirs to take."""
    if found.category is None:
        return 4
    if not found.sure:
        return 2 if found.is_ad else 3
    return int(found.rough)


def _lay(case: Case, findings: Iterable[Finding], taken: Sequence[Span]) -> list[Finding]:
    laid: list[Finding] = []
    for found in findings:
        for piece in without(found.span, [*taken, *(it.span for it in laid)]):
            if piece.duration_s > found.span.duration_s - 0.001:
                laid.append(found)
            elif remnant := _remnant(case, found, piece):
                laid.append(remnant)
    return laid


def _remnant(case: Case, whole: Finding, piece: Span) -> Finding | None:
    """What is left of a finding, once a more trusted one has taken part of it."""
    found = replace(whole, span=piece)
    is_exact = found.is_sure_ad and not found.rough
    if piece.duration_s < (_EXACT_SLIVER_S if is_exact else _SLIVER_S):
        return None
    verdict = case.reading.judge(piece.start_s, piece.end_s)
    if not (found.is_ad and found.rough and case.words_fit and verdict.word_count):
        return found
    # Words often overshoot an ad by a sentence, so what remains must stand on its own.
    if verdict.score < 0.5:
        return None
    stale = case.reading.judge(whole.span.start_s, whole.span.end_s).reasons
    reasons = (*(it for it in found.reasons if it not in stale), *verdict.reasons)
    stands = verdict.score >= _CLEAR_SCORE and piece.duration_s >= _SHORTEST_SPOT_S
    return replace(found, sure=found.sure and stands, reasons=reasons)


def _plausible_s(duration_s: float) -> float:
    """Half of a short episode can be ads, but not half of a long one."""
    return min(0.5 * duration_s, 0.3 * duration_s + 240)


def _removed_s(findings: Iterable[Finding]) -> float:
    return TimeMap(it.span for it in findings if it.is_sure_ad).removed_s


def _hold_all(findings: Sequence[Finding], duration_s: float) -> list[Finding]:
    why = (
        f"held because the cuts would remove {_removed_s(findings) / duration_s:.0%} of the episode"
    )
    return [_hold(it, why) if it.is_sure_ad else it for it in findings]


def _hold(found: Finding, why: str) -> Finding:
    return replace(found, sure=False, reasons=(*found.reasons, why)) if found.category else found


def _weight(clue: Clue) -> float:
    return (_WEAK_SOURCES if clue.weak else _SOURCES)[clue.source]


def _log_odds(chance: float) -> float:
    limit = _chance(-_MOST_FROM_WORDS)
    if not limit < chance < 1 - limit:
        return math.copysign(_MOST_FROM_WORDS, chance - 0.5)
    return math.log(chance / (1 - chance))


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))
