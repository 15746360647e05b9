"""Matching episodes after a move of host has changed their GUIDs, addresses and dates.

What is left, such as a title, is weak evidence for one episode, since titles recur. It is strong
when most of a feed vanishes and comes back in the same refresh.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from datetime import timedelta
from statistics import median_low

from podmill.feeds.known import KnownEpisode, Pair, differ, latest_date

_UNDER_A_DAY = timedelta(hours=20)
"""A new host may misread time zones or drop the hour, but a daily show's next issue is later."""
_MOST_ROTATING_TITLES = 7
"""A show may have one title for each day of the week, and list no more than those."""

# From the strongest evidence to the weakest. A key counts only if no other episode has it.
_KEYS: tuple[Callable[[KnownEpisode], Hashable], ...] = (
    lambda it: it.title,
    lambda it: it.size_bytes and (it.title, it.size_bytes),
    lambda it: it.file_name and (it.title, it.file_name),
    lambda it: it.duration_s and (it.title, it.duration_s),
    lambda it: it.size_bytes and (it.file_name, it.size_bytes),
    lambda it: it.size_bytes and it.duration_s and (it.size_bytes, it.duration_s),
)


def pair_rehosted(
    known: Sequence[KnownEpisode], listed: Sequence[KnownEpisode], matched: Sequence[Pair]
) -> list[Pair]:
    """More pairs, of the episodes that `matched` leaves over on both sides."""
    if len(matched) in (len(known), len(listed)):
        return []
    pairing = _Pairing(known, listed, matched)
    for key in _KEYS:
        pairing.add_by_key(key)
    if not pairing.found:
        pairing.add_by_date(timedelta(0), among_past=True)
    if shifts := [it for pair in pairing.found if (it := _shift(*pair)) is not None]:
        pairing.add_by_date(median_low(shifts), among_past=False)
    if not pairing.is_move():
        return list(filter(pairing.stands_alone, pairing.found))
    pairing.add_namesakes()
    return pairing.found


def _shift(old: KnownEpisode, new: KnownEpisode) -> timedelta | None:
    return new.published - old.published if old.published and new.published else None


class _Pairing:
    def __init__(
        self, known: Sequence[KnownEpisode], listed: Sequence[KnownEpisode], matched: Sequence[Pair]
    ) -> None:
        self.found: list[Pair] = []
        self._known, self._listed = known, listed
        self._old_ids = {old.id for old, _ in matched}
        self._new_ids = {new.id for _, new in matched}
        self._unmoved = sum((old.guid, old.path) == (new.guid, new.path) for old, new in matched)
        self._latest = latest_date(it.published for it in known)
        self._sizes = Counter(it.size_bytes for it in listed)
        self._paths = Counter(it.path for it in listed)

    def add_by_key(self, key: Callable[[KnownEpisode], Hashable]) -> None:
        old_by_key = _by_own_key(self._known, key)
        for value, new in _by_own_key(self._listed, key).items():
            if old := old_by_key.get(value):
                self._add(old, new)

    def add_by_date(self, shift: timedelta, *, among_past: bool) -> None:
        """Pair episodes whose title recurs, the nearest in time first."""
        namesakes = defaultdict(list)
        for old in self._known:
            if old.published and old.id not in self._old_ids:
                namesakes[old.title].append((old.published.timestamp(), old))
        for group in namesakes.values():
            group.sort(key=lambda it: it[0])
        near = []
        for new in self._listed:
            if new.published and not (among_past and new.published > self._latest):
                moment = new.published.timestamp() - shift.total_seconds()
                place = bisect(group := namesakes[new.title], moment, key=lambda it: it[0])
                around = group[max(0, place - 1) : place + 1]
                near += [(abs(moment - date), old, new) for date, old in around]
        for gap_s, old, new in sorted(near, key=lambda it: it[0]):
            if gap_s < _UNDER_A_DAY.total_seconds():
                self._add(old, new)

    def add_namesakes(self) -> None:
        """Pair the unmatched past episodes of each title, if both sides have equally many."""
        left: dict[str, tuple[list[KnownEpisode], list[KnownEpisode]]] = {}
        sides = (self._known, self._old_ids), (self._listed, self._new_ids)
        for side, (episodes, paired) in enumerate(sides):
            for it in sorted(episodes, key=lambda it: (it.size_bytes or 0, it.file_name)):
                if it.id not in paired and (it.published or self._latest) <= self._latest:
                    left.setdefault(it.title, ([], []))[side].append(it)
        for old, new in left.values():
            if len(old) == len(new):
                for pair in zip(old, new, strict=True):
                    self._add(*pair)

    def is_move(self) -> bool:
        count = len(self.found)
        if count <= max(1, self._unmoved):
            return False

        def is_next_issue(old: KnownEpisode, new: KnownEpisode) -> bool:
            # A show needs about a day for each of its rotating titles to replace them all.
            is_later = (_shift(old, new) or timedelta(0)) > (count - 1) * _UNDER_A_DAY
            is_unseen = new.published is not None and new.published > self._latest
            is_copy = old.host != new.host or self._has_same_size(old, new)
            return is_later and is_unseen and not is_copy

        return count > _MOST_ROTATING_TITLES or not all(is_next_issue(*it) for it in self.found)

    def stands_alone(self, pair: Pair) -> bool:
        """Whether the pair is one episode, although the rest of the feed has not moved."""
        old, new = pair
        is_near = abs(_shift(old, new) or timedelta(0)) < _UNDER_A_DAY
        if len(self._listed) == 1:
            is_copy = old.file_name == new.file_name or self._has_same_size(old, new)
            return is_near and is_copy and old.host != new.host
        if not (old.guid or new.guid) and old.path == new.path and self._paths[new.path] == 1:
            return True
        is_past = new.published is not None and new.published < self._latest
        return is_near and (is_past or self._has_same_size(old, new))

    def _has_same_size(self, old: KnownEpisode, new: KnownEpisode) -> bool:
        size = new.size_bytes
        return size is not None and size == old.size_bytes and self._sizes[size] == 1

    def _add(self, old: KnownEpisode, new: KnownEpisode) -> None:
        is_free = old.id not in self._old_ids and new.id not in self._new_ids
        # Each season may have its own "Episode 1".
        if is_free and not (differ(old.season, new.season) and not self._has_same_size(old, new)):
            self.found.append((old, new))
            self._old_ids.add(old.id)
            self._new_ids.add(new.id)


def _by_own_key(
    episodes: Sequence[KnownEpisode], key: Callable[[KnownEpisode], Hashable]
) -> dict[Hashable, KnownEpisode]:
    counts = Counter(keys := list(map(key, episodes)))
    return {it: one for it, one in zip(keys, episodes, strict=True) if it and counts[it] == 1}
