"""What one download of an episode has and another lacks."""

from itertools import pairwise

import numpy as np

from podmill.ads.sound.compare import audibility
from podmill.ads.sound.fingerprint import FRAME_S, Fingerprint
from podmill.ads.sound.index import MemoryIndex
from podmill.ads.sound.matches import SoundMatch, SoundSearch
from podmill.timemap import Span, TimeMap

_LEAST_SHARED = 0.5
_SHORTEST_S = 3
_LONGEST_S = 480
_SMEAR_S = 0.15
"""How far past its edge the sound of a match may still show."""


def find_insertions(ours: Fingerprint, second: Fingerprint) -> list[Span] | None:
    """The parts of `ours`, of 3 s or more, that `second` does not have in the same place.

    Each runs from its first sound to its last. An ad that both have in the same break is not
    found. None if they share less than half of `ours`, or if `second` lacks more than 8 minutes
    in one piece: it is then another edit, or cut short, and says nothing about ads.
    """
    matches, _ = SoundSearch(ours).in_index(MemoryIndex({0: second}))
    shared = TimeMap(match.span for match in in_order(matches))
    if shared.removed_s <= _LEAST_SHARED * ours.duration_s:
        return None
    peaks_db = ours.levels_db().max(axis=0)
    sounds_s = np.flatnonzero(audibility(peaks_db, peaks_db) == 1) * FRAME_S
    bounds = [Span(0, 0), *shared.removed, Span(ours.duration_s, ours.duration_s)]
    insertions = []
    for before, after in pairwise(bounds):
        gap_s = before.end_s + _SMEAR_S, after.start_s - _SMEAR_S
        audible_s = sounds_s[slice(*np.searchsorted(sounds_s, gap_s))]
        if len(audible_s) and audible_s[-1] - audible_s[0] >= _SHORTEST_S:
            insertions.append(Span(float(audible_s[0]), float(audible_s[-1])))
    return None if any(span.duration_s > _LONGEST_S for span in insertions) else insertions


def in_order(matches: list[SoundMatch]) -> list[SoundMatch]:
    """The longest matches that both downloads play in the same order: an ad may change breaks."""
    kept: list[SoundMatch] = []
    for match in sorted(matches, key=lambda match: match.span.duration_s, reverse=True):
        if all(_precedes(match, other) or _precedes(other, match) for other in kept):
            kept.append(match)
    return kept


def _precedes(one: SoundMatch, other: SoundMatch) -> bool:
    # Neighbours overlap where one download plays a jingle on both sides of a break.
    slack_s = min(one.span.duration_s, other.span.duration_s) / 2
    return (
        one.span.end_s <= other.span.start_s + slack_s
        and one.theirs.end_s <= other.theirs.start_s + slack_s
    )
