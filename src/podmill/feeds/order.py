"""A show's own order, from its first episode to its last."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from typing import Any

from podmill.feeds.model import Episode

_FURTHEST_AHEAD = timedelta(days=30)
"""A date further ahead than this is a slip, and says nothing of the order."""
_LEAST_SHARE_OF_OWN_NUMBERS = 0.9
"""A few repeated numbers are slips. With more, the count restarts without naming its seasons."""
_NUMBERS = re.compile(r"\d{1,9}")


def show_order(
    listed: Sequence[Episode], known: Sequence[Episode], *, serial: bool
) -> list[Episode]:
    """The `listed` episodes, and those of the `known` that have left the feed.

    `known` is in the order that this gave before. Dates decide, then season and episode numbers,
    then the place in the feed. In a serial the numbers also overrule the dates.
    """
    episodes = _with_unlisted(listed if lists_oldest_first(listed) else listed[::-1], known)
    by_date = defaultdict(list)
    date, limit = datetime.min.replace(tzinfo=UTC), datetime.now(UTC) + _FURTHEST_AHEAD
    for episode in episodes:
        # One without a usable date stays beside the episode before it.
        date = episode.published if episode.published and episode.published < limit else date
        by_date[date].append(episode)
    in_order = [episode for date in sorted(by_date) for episode in _by_numbers(by_date[date])]
    return _by_numbers(in_order) if serial else in_order


def lists_oldest_first(listed: Sequence[Episode]) -> bool:
    """Most feeds list the newest first, so that is assumed unless the items say otherwise."""
    numbers = ((it.season or 0, it.number) for it in listed if it.number is not None)
    if trend := _trend(it.published for it in listed if it.published) or _trend(numbers):
        return trend > 0
    # A number in a title may be anything, so most of the titles must count up.
    in_titles = (list(map(int, _NUMBERS.findall(it.title))) for it in listed)
    return _trend(filter(None, in_titles)) > (len(listed) - 1) / 2


def _trend(values: Iterable[Any]) -> int:
    return sum((one < other) - (one > other) for one, other in pairwise(values))


def _with_unlisted(listed: Sequence[Episode], known: Sequence[Episode]) -> list[Episode]:
    """Put each episode that has left the feed back behind the one that it followed."""
    listed_ids = {it.id for it in listed}
    followers: dict[str | None, list[Episode]] = defaultdict(list)
    last_id = None
    for episode in known:
        if episode.id in listed_ids:
            last_id = episode.id
        else:
            followers[last_id].append(episode)
    return [*followers[None], *(it for one in listed for it in (one, *followers.get(one.id, ())))]


def _by_numbers(episodes: list[Episode]) -> list[Episode]:
    """Sort the numbered episodes within their places. Trailers and extras stay where they are."""
    numbers, season = {}, 0
    for place, episode in enumerate(episodes):
        if episode.number is not None and episode.episode_type in (None, "full"):
            season = episode.season or season
            numbers[place] = (season, episode.number)
    if len(set(numbers.values())) < _LEAST_SHARE_OF_OWN_NUMBERS * len(numbers):
        return episodes
    moved = dict(zip(numbers, sorted(numbers, key=numbers.__getitem__), strict=True))
    return [episodes[moved.get(place, place)] for place in range(len(episodes))]
