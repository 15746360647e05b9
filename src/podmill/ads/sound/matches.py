"""Where a recording sounds the same as others, one pair of places at a time."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from podmill.ads.sound.compare import same_spans
from podmill.ads.sound.fingerprint import Fingerprint, Integers
from podmill.ads.sound.index import SoundIndex, pair_equal
from podmill.ads.sound.landmarks import sought_landmarks, stored_landmarks
from podmill.ads.sound.leads import Lead, find_leads
from podmill.timemap import Span

_SAMPLED_EPISODES = 12
"""How many of the episodes that share a hash are looked at."""
_MOST_COMPARISONS = 20
"""For any one second of the recording. It bounds the work on a sound that is everywhere."""
_LOOP_OVERLAP_S = 1


@dataclass(frozen=True, slots=True)
class SoundMatch:
    """Our `span` occurs `shift_s` later in the episode `key`, or in our own if that is None."""

    key: int | None
    span: Span
    shift_s: float

    @property
    def theirs(self) -> Span:
        return shifted(self.span, self.shift_s)


@dataclass(frozen=True, slots=True)
class HashCounts:
    """How many episodes have each hash that was found, in order of our time."""

    times_ms: Integers
    episode_counts: Integers

    def estimate(self, span: Span) -> int:
        """About how many episodes have this passage, or 0 if all of them were looked at."""
        inside = slice(*np.searchsorted(self.times_ms, [span.start_s * 1000, span.end_s * 1000]))
        _, landmarks = np.unique(self.times_ms[inside], return_inverse=True)
        totals = np.bincount(landmarks, self.episode_counts[inside], minlength=1)
        # Each landmark is lost in some copies, so the truth is near the highest of these.
        estimate = round(np.percentile(totals, 85))
        return estimate if estimate > _SAMPLED_EPISODES else 0


class SoundSearch:
    """The matches of one recording."""

    def __init__(self, ours: Fingerprint) -> None:
        self._ours = ours
        self._sought = sought_landmarks(ours)
        self._hashes = np.unique(self._sought.hashes)

    def in_index(
        self, index: SoundIndex, exclude: int | None = None
    ) -> tuple[list[SoundMatch], HashCounts]:
        postings = index.look_up(self._hashes, _SAMPLED_EPISODES, exclude)
        times_ms, rows = self._hits(postings.hashes)
        leads = find_leads(postings.keys[rows], times_ms, postings.times_ms[rows])
        # A landmark is stored under several hashes, as the copies differ: their counts add up.
        _, firsts = np.unique(times_ms << 30 | postings.hashes[rows], return_index=True)
        counts = HashCounts(times_ms[firsts], postings.episode_counts[rows][firsts])
        return self._follow(leads, index.fingerprint), counts

    def in_itself(self) -> list[SoundMatch]:
        stored = stored_landmarks(self._ours)
        times_ms, rows = self._hits(stored.hashes)
        earlier_ms, later_ms = np.sort([times_ms, stored.times_ms[rows]], axis=0)
        apart = later_ms - earlier_ms > 1000
        leads = find_leads(np.zeros_like(rows[apart]), earlier_ms[apart], later_ms[apart])
        return [
            SoundMatch(None, span, shift_s)
            for match in self._follow(leads, lambda _: self._ours)
            # What overlaps its own copy is a loop: one piece of music, not a repeat.
            if overlap_s(match.span, match.theirs) < _LOOP_OVERLAP_S
            for span, shift_s in [(match.span, match.shift_s), (match.theirs, -match.shift_s)]
        ]

    def _hits(self, hashes: Integers) -> tuple[Integers, Integers]:
        """For each of our landmarks that has one of these hashes, its time and the hash's place."""
        order = np.argsort(hashes)
        ours, theirs = pair_equal(self._sought.hashes, hashes[order])
        return self._sought.times_ms[ours], order[theirs]

    def _follow(
        self, leads: Iterable[Lead], load: Callable[[int], Fingerprint | None]
    ) -> list[SoundMatch]:
        # Episodes are taken by key, not by how much they share. Otherwise two ads that mostly run
        # together would never be seen apart, and would be taken for one.
        ordered = sorted(leads, key=lambda lead: (-lead.key, -lead.hit_count, abs(lead.shift_s)))
        comparisons = np.zeros(int(self._ours.duration_s) + 1, np.int64)
        matches: list[SoundMatch] = []
        for key, group in groupby(ordered, lambda lead: lead.key):
            theirs = None
            found: list[SoundMatch] = []
            for lead in group:
                is_spent = comparisons[_seconds(lead.span)].min() >= _MOST_COMPARISONS
                if is_spent or _is_explained(lead, found):
                    continue
                if not (theirs := theirs or load(key)):
                    break
                spans = same_spans(self._ours, theirs, lead.shift_s, lead.span)
                for span in spans or [lead.span]:
                    comparisons[_seconds(span)] += 1
                found += [SoundMatch(key, span, lead.shift_s) for span in spans]
            matches += _without_loops(found)
        return matches


def overlap_s(one: Span, other: Span) -> float:
    """Below 0 if they are apart."""
    return min(one.end_s, other.end_s) - max(one.start_s, other.start_s)


def shifted(span: Span, shift_s: float) -> Span:
    return Span(span.start_s + shift_s, span.end_s + shift_s)


def _seconds(span: Span) -> slice:
    return slice(int(span.start_s), int(span.end_s) + 1)


def _without_loops(found: list[SoundMatch]) -> list[SoundMatch]:
    kept: list[SoundMatch] = []
    for match in sorted(found, key=lambda match: match.span.duration_s, reverse=True):
        if not _is_explained(match, kept):
            kept.append(match)
    return kept


def _is_explained(lead: Lead | SoundMatch, found: Iterable[SoundMatch]) -> bool:
    """Whether both its sides are in one match: the same again, or a loop matched a bar off."""
    theirs = shifted(lead.span, lead.shift_s)
    return any(
        overlap_s(lead.span, match.span) >= lead.span.duration_s / 2
        and overlap_s(theirs, match.theirs) >= lead.span.duration_s / 2
        for match in found
    )
