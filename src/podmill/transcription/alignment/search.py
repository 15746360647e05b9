"""Choosing what to recognise: a survey, then bisection wherever the text and the audio differ."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from podmill.timemap import Span, TimeMap
from podmill.transcription.alignment.anchors import AnchorChain, Gap
from podmill.transcription.alignment.clock import Clock
from podmill.transcription.alignment.probe_recogniser import ProbeRecogniser
from podmill.transcription.alignment.tokens import Tokens

STRANGE_TOKENS = 10
"""So many in a row that were recognised but not in the text are more than recognition errors."""

_PROBE_S = 6
_SURVEY_EVERY_S = 120
_CLOSER_SURVEY_S = 75
_FEWEST_PROBES = 5
_SURE_PROBES = 12
"""Fewer than this may nearly all fall on ads and music."""
_FEWEST_FOUND, _LEAST_SHARE_FOUND = 2, 0.15
_NARROW_S = 16
"""Halving less than this costs about as much as recognising it all."""
_HOLE_S = 12
"""A transcript that is silent for this long may have left something out."""
_MOST_ROUNDS = 24


def plan_survey(duration_s: float) -> list[Span]:
    """Evenly spaced probes, from the very start to the very end."""
    if duration_s < 2 * _FEWEST_PROBES * _PROBE_S:
        return [Span(0, duration_s)]
    count = max(_FEWEST_PROBES, round(duration_s / _SURVEY_EVERY_S) + 1)
    starts_s = np.linspace(0, duration_s - _PROBE_S, count).tolist()
    return [Span(start_s, start_s + _PROBE_S) for start_s in starts_s]


def search(text: Tokens, recogniser: ProbeRecogniser, survey: Sequence[Span]) -> AnchorChain | None:
    """Probe until each difference is recognised whole. None if the survey finds too little."""
    recogniser.recognise(survey)
    duration_s = recogniser.audio.finish()
    chain = AnchorChain(Tokens(recogniser.words), text, duration_s)
    if not _is_promising(chain, recogniser.probes) and len(survey) < _SURE_PROBES:
        recogniser.recognise(_look_closer(recogniser, duration_s, _NARROW_S))
        chain = AnchorChain(Tokens(recogniser.words), text, duration_s)
    if not _is_promising(chain, recogniser.probes):
        return None
    for _ in range(_MOST_ROUNDS):
        probes, passages = _narrow_down(chain, recogniser)
        if not probes and not passages:
            probes, passages = _make_sure(chain, recogniser)
        if not probes and not passages:
            return chain
        recogniser.recognise(probes, passages)
        chain = AnchorChain(Tokens(recogniser.words), text, duration_s)
    return None


def _narrow_down(chain: AnchorChain, recogniser: ProbeRecogniser) -> tuple[list[Span], list[Span]]:
    """Probes in the differences that are wide, and the others as passages to recognise whole."""
    probes: list[Span] = []
    passages: list[Span] = []
    for gap in chain.gaps():
        if _differs(gap, chain.text) and not _was_recognised(gap.audio, recogniser):
            halves = _bisect(gap, chain.spoken, recogniser.probes)
            probes += halves
            passages += [] if halves else [gap.audio]
    return probes, passages


def _make_sure(chain: AnchorChain, recogniser: ProbeRecogniser) -> tuple[list[Span], list[Span]]:
    """Probes for what the survey may have missed, and passages for the pins around each jump."""
    gaps, clock = list(chain.gaps()), Clock(chain)
    # Where some text is missing, a loss and an insertion may cancel out.
    has_loss = any(it.jumps and it.surplus_s < 0 for it in gaps[:-1])
    probes = _look_closer(recogniser, chain.duration_s, _CLOSER_SURVEY_S) if has_loss else []
    longer = (it for it in gaps if it.jumps and it.surplus_s > 0)
    pins = TimeMap(pin for gap in longer for pin in clock.missing_pins(gap.text)).removed
    return probes, [it for it in pins if not _was_recognised(it, recogniser)]


def _look_closer(recogniser: ProbeRecogniser, duration_s: float, widest_s: float) -> list[Span]:
    """A probe in each unprobed part that is wider than this."""
    unprobed = _unprobed(Span(0, duration_s), [*recogniser.probes, *recogniser.passages])
    return [_probe_in(it) for it in unprobed if it.duration_s > widest_s]


def _is_promising(chain: AnchorChain, probes: Sequence[Span]) -> bool:
    def count_probes(times_s: np.ndarray) -> int:
        return len(np.unique(np.searchsorted(sorted(it.end_s for it in probes)[:-1], times_s)))

    found = count_probes(chain.spoken.starts_s[chain.anchors[:, 0]])
    with_speech = count_probes(chain.spoken.starts_s)
    return found > 0 and found >= max(
        min(_FEWEST_FOUND, with_speech), _LEAST_SHARE_FOUND * with_speech
    )


def _differs(gap: Gap, text: Tokens) -> bool:
    if gap.jumps or len(gap.spoken) >= STRANGE_TOKENS:
        return True
    if gap.stated.duration_s < _HOLE_S:
        return False
    starts_s = np.r_[text.starts_s[gap.text], gap.stated.end_s]
    return bool((starts_s - np.r_[gap.stated.start_s, text.ends_s[gap.text]]).max() > _HOLE_S)


def _was_recognised(span: Span, recogniser: ProbeRecogniser) -> bool:
    # Words that are recognised a second time get slightly different times.
    return any(
        it.start_s - 0.5 <= span.start_s and span.end_s <= it.end_s + 0.5
        for it in (*TimeMap(recogniser.passages).removed, *recogniser.probes)
    )


def _bisect(gap: Gap, spoken: Tokens, probes: Sequence[Span]) -> list[Span]:
    """A probe in the middle of the unprobed part at each end of the gap, while that is wide.

    What lies between two probes that were not found is left, to be recognised as one passage.
    """
    if gap.stated.duration_s < _NARROW_S:
        return []
    strange_s = spoken.starts_s[gap.spoken]

    def borders_the_show(part: Span) -> bool:
        before = int(np.searchsorted(strange_s, part.start_s))
        return min(before, len(strange_s) - before) < STRANGE_TOKENS / 2

    wide = (it for it in _unprobed(gap.audio, probes) if it.duration_s > _NARROW_S)
    return [_probe_in(part) for part in wide if borders_the_show(part)]


def _unprobed(within: Span, covered: Sequence[Span]) -> list[Span]:
    # The survey begins at 0, so something known lies on both sides of each unprobed part.
    known = TimeMap([Span(0, within.start_s), *covered, Span(within.end_s, np.inf)]).removed
    return [Span(earlier.end_s, later.start_s) for earlier, later in pairwise(known)]


def _probe_in(part: Span) -> Span:
    start_s = (part.start_s + part.end_s - _PROBE_S) / 2
    return Span(start_s, start_s + _PROBE_S)
