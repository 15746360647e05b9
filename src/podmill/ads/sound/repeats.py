"""The passages of an episode that occur more than once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from podmill.ads.sound.fingerprint import Fingerprint
from podmill.ads.sound.index import MemoryIndex, SoundIndex
from podmill.ads.sound.matches import SoundMatch, SoundSearch, overlap_s, shifted
from podmill.timemap import Span, TimeMap

_SHORTEST_S = 4.5
_LONGEST_BREAK_S = 240
"""A longer match is part of a show, and is not split at the ads that it holds."""
_RERUN_SHARE = 0.5
_EDGE_SLACK_S = 0.5
_COVER_SHARE = 0.8


@dataclass(frozen=True, slots=True)
class Occurrence:
    """A passage's place in the episode `key`, or elsewhere in the same one if that is None."""

    key: int | None
    start_s: float
    end_s: float


@dataclass(frozen=True, slots=True)
class Repeat:
    start_s: float
    end_s: float
    occurrences: tuple[Occurrence, ...]
    """Each was compared frame by frame. Past a dozen episodes, these are the highest keys."""
    episode_count: int
    """How many other episodes have it: exact up to a dozen, and an estimate past that."""


def find_repeats(
    fingerprint: Fingerprint, index: SoundIndex, exclude: int | None = None
) -> list[Repeat]:
    """Each passage of about 5 s or more that is also in the index, or twice in this episode.

    `exclude` is this episode's own key, if it is stored. Passages come in order of start, and run
    from their first sound to their last. Neighbours that also recur apart stay separate.
    They overlap only in a rerun, which is given whole, and again each part of it that a third
    episode has.
    """
    search = SoundSearch(fingerprint)
    matches, counts = search.in_index(index, exclude)
    matches = [m for m in matches + search.in_itself() if m.span.duration_s >= _SHORTEST_S]
    reruns = _reruns(matches, fingerprint.duration_s)
    parts = _split([match.span for match in matches if match not in reruns])
    estimates = {span: counts.estimate(span) for span in parts}
    for span in sorted(match.span for match in reruns):
        if not any(_is_same(span, other) for other in estimates):
            estimates[span] = 0
    return [_repeat(span, matches, estimates[span]) for span in sorted(estimates)]


def find_passages(passages: Sequence[Fingerprint], fingerprint: Fingerprint) -> list[list[Span]]:
    """For each of these excerpts, such as a listener marked, where this episode has its sound.

    A span is as long as the sound is the same, so it may be only part of the excerpt.
    """
    search = SoundSearch(fingerprint)
    return [
        sorted(match.span for match in search.in_index(MemoryIndex({0: passage}))[0])
        for passage in passages
    ]


def _reruns(matches: list[SoundMatch], duration_s: float) -> set[SoundMatch]:
    """The matches that are long, or are with an episode that has most of ours."""
    spans = defaultdict(list)
    for match in matches:
        spans[match.key].append(match.span)
    shared_s = {key: TimeMap(spans[key]).removed_s for key in spans}
    return {
        match
        for match in matches
        if match.span.duration_s > _LONGEST_BREAK_S
        or shared_s[match.key] > _RERUN_SHARE * duration_s
    }


def _split(spans: list[Span]) -> list[Span]:
    """What these spans cover, parted wherever one of them starts or ends."""
    starts_s = _consensus_starts([span.start_s for span in spans])
    ends_s = [-time_s for time_s in _consensus_starts([-span.end_s for span in spans])]
    parts = (Span(*pair) for pair in pairwise(sorted(starts_s + ends_s)))
    return [
        part
        for part in parts
        if part.duration_s >= _SHORTEST_S and any(_covers(span, part) for span in spans)
    ]


def _consensus_starts(starts_s: list[float]) -> list[float]:
    """One time for each group of starts: the best supported and, of equals, the later."""
    groups: list[list[float]] = []
    for start_s in sorted(starts_s):
        if not groups or start_s - groups[-1][0] > _EDGE_SLACK_S:
            groups.append([])
        groups[-1].append(start_s)
    agreed_s: list[float] = []
    for group in sorted(groups, key=lambda group: (len(group), group[0]), reverse=True):
        if all(abs(group[0] - other_s) >= _SHORTEST_S for other_s in agreed_s):
            agreed_s.append(median(group))
    return agreed_s


def _covers(span: Span, part: Span) -> bool:
    return overlap_s(span, part) >= _COVER_SHARE * part.duration_s


def _is_same(one: Span, other: Span) -> bool:
    return max(abs(one.start_s - other.start_s), abs(one.end_s - other.end_s)) <= 2 * _EDGE_SLACK_S


def _repeat(span: Span, matches: list[SoundMatch], estimate: int) -> Repeat:
    occurrences = []
    for match in matches:
        if _covers(match.span, span):
            # Only what was compared is claimed of the other episode, which may be cut by it.
            shared = Span(max(span.start_s, match.span.start_s), min(span.end_s, match.span.end_s))
            theirs = shifted(shared, match.shift_s)
            occurrences.append(Occurrence(match.key, max(0.0, theirs.start_s), theirs.end_s))
    keys = {occurrence.key for occurrence in occurrences} - {None}
    return Repeat(span.start_s, span.end_s, tuple(occurrences), max(len(keys), estimate))
