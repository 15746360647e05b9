"""Where the text stops following the audio: something was inserted, is missing or was left out."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from podmill.timemap import Span
from podmill.transcription.alignment.anchors import AnchorChain, Gap
from podmill.transcription.alignment.boundaries import find_boundaries
from podmill.transcription.alignment.clock import Clock
from podmill.transcription.alignment.search import STRANGE_TOKENS

_FEWEST_WORDS = 3
"""Recognisers find a word or two in music."""
_APART_S = 2.5


@dataclass(frozen=True, slots=True)
class Divergence:
    """A place where the text stops following the audio, and then goes on."""

    missing: range
    """The tokens of the text that our download lacks."""
    extra: range
    """The recognised tokens that the text lacks."""
    between: Span
    """From the last word that they share to the next."""
    speech: Span | None = None
    """From the first extra word to the last, but for a few that stand apart at either end."""
    insertion: Span | None = None

    @property
    def speech_s(self) -> float:
        return self.speech.duration_s if self.speech else 0


def find_divergences(chain: AnchorChain) -> Iterator[Divergence]:
    """In order, and with their insertions yet to be found."""
    clock = Clock(chain)
    for gap in chain.gaps():
        if not gap.jumps and len(gap.spoken) - len(gap.text) < STRANGE_TOKENS:
            continue
        missing, extra = find_boundaries(gap, chain)
        start_s = np.r_[0, chain.spoken.ends_s][extra.start]
        end_s = np.r_[chain.spoken.starts_s, chain.duration_s][extra.stop]
        between = Span(float(start_s), float(max(start_s, end_s)))
        if _is_real(
            divergence := Divergence(missing, extra, between, _speech(extra, chain)), gap, clock
        ):
            yield divergence


def _is_real(divergence: Divergence, gap: Gap, clock: Clock) -> bool:
    if divergence.missing:
        return gap.jumps  # Or else the speaker may only have been misrecognised.
    if divergence.speech:
        return True
    # Music within a segment upsets the guessed times of its words, and looks like a jump.
    jump = clock.jump_across(divergence.missing, divergence.extra)
    return jump is not None and max(jump.least_s, -jump.most_s) > abs(gap.surplus_s) / 2


def _speech(extra: range, chain: AnchorChain) -> Span | None:
    if len(extra) < _FEWEST_WORDS:
        return None
    starts_s, ends_s = chain.spoken.starts_s[extra], chain.spoken.ends_s[extra]
    cuts = np.flatnonzero(starts_s[1:] - ends_s[:-1] > _APART_S) + 1
    runs = np.split(np.arange(len(extra)), cuts)
    runs = [it for it in runs if len(it) >= STRANGE_TOKENS] or runs
    return Span(float(starts_s[runs[0][0]]), float(ends_s[runs[-1][-1]]))
