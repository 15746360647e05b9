"""Which of the episodes that a refresh brings are news, and which a catalog that was hidden.

A release has a later date than the episodes that we know, or else stands at the feed's newer end.
A publisher who lifts a cap, or mends a later page, adds episodes at the older end.
"""

from collections import Counter
from collections.abc import Container, Sequence
from datetime import UTC, datetime

from podmill.feeds.known import latest_date
from podmill.feeds.model import Episode
from podmill.feeds.order import lists_oldest_first
from podmill.queue.priority import is_fresh
from podmill.store.episodes import published_at
from podmill.store.feeds import StoredFeed

MOST_BACKDATED = 10
"""Episodes that appear late among the known ones, or with one date, before they are a catalog."""
_MOST_RELEASES = 50
"""At the newer end, unless their dates show that they came out since the last reading."""


def find_news(
    feed: StoredFeed, listed: Sequence[Episode], every: Sequence[Episode], new_ids: Container[str]
) -> set[str]:
    """The ids to queue unasked. `feed` is as it was before this reading.

    `listed` is in the feed's own order, and `every` also has the episodes that have left it.
    """
    now = datetime.now(UTC)

    def fresh(episodes: Sequence[Episode]) -> list[Episode]:
        return [it for it in episodes if is_fresh(published_at(it), now.timestamp())]

    known = [it for it in every if it.id not in new_ids]
    if not (feed.refreshed_at and known):
        new = [it for it in listed if it.id in new_ids]
        is_first_release = feed.read_whole_at and len(new) <= MOST_BACKDATED
        return {it.id for it in (new if is_first_release else fresh(new))}

    oldest_first = lists_oldest_first(listed)
    ahead, amid, behind = _divide(listed if oldest_first else listed[::-1], known, new_ids, now)
    read_at = feed.read_whole_at or now.timestamp()
    news = [
        it for it in ahead if fresh([it]) or read_at < (published_at(it) or 0) < now.timestamp()
    ]
    # Until a feed has been read whole, all that follows its known part may have been there before.
    if len(ahead) <= _MOST_RELEASES and (feed.read_whole_at or not oldest_first):
        news += ahead
    if len(amid) <= MOST_BACKDATED and feed.read_whole_at:
        news += amid
    # Nobody lifts a cap by one, but some publishers add each episode at the wrong end.
    if len(behind) == 1 and not feed.warning:
        news += behind
    if len(fresh_elsewhere := fresh(amid + behind)) <= MOST_BACKDATED:
        news += fresh_elsewhere
    return {it.id for it in news}


def _divide(
    listed: Sequence[Episode], known: Sequence[Episode], new_ids: Container[str], now: datetime
) -> tuple[list[Episode], list[Episode], list[Episode]]:
    """The new episodes after, among and before the known. `listed` begins at the older end."""
    latest = latest_date(it.published for it in known)
    places = [place for place, it in enumerate(listed) if it.id not in new_ids] or [-1]
    # Some hosts stamp a whole catalog with the time at which they imported it.
    hours = Counter(_hour(it) for it in listed[: max(0, places[0])])
    ahead, amid, behind = [], [], []
    for place, episode in enumerate(listed):
        if episode.id not in new_ids:
            continue
        date = episode.published
        is_stamped = place < places[0] and hours[_hour(episode)] > MOST_BACKDATED
        is_later = date is not None and latest < date <= now and not is_stamped
        if is_later or (place > places[-1] and (date or latest) >= latest):
            ahead.append(episode)
        elif place < places[0]:
            behind.append(episode)
        else:
            amid.append(episode)
    return ahead, amid, behind


def _hour(episode: Episode) -> float:
    return (published_at(episode) or 0) // 3600
