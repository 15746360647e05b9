"""Asking a host whether an item with a new date has new audio, where its feed does not say."""

import time
from collections.abc import Sequence

from podmill.download.feed import last_modified_at
from podmill.errors import NetworkError
from podmill.feeds.identity import find_released_anew
from podmill.feeds.known import KnownEpisode
from podmill.feeds.model import Episode
from podmill.library.resources import Resources
from podmill.net.client import Scope
from podmill.net.policy import FILE
from podmill.net.response import is_whole
from podmill.queue.priority import is_fresh
from podmill.store import editions, episodes
from podmill.store.editions import Edition
from podmill.store.episodes import StoredEpisode
from podmill.store.feeds import StoredFeed


def find_reused(library: Resources, feed: StoredFeed, listed: Sequence[Episode]) -> set[str]:
    """The ids of stored episodes whose items now stand for another recording."""
    newest_at = max((episodes.published_at(it) or 0 for it in listed), default=0)
    with library.database.read() as connection:
        if newest_at <= (episodes.latest_date(connection, feed.id, time.time()) or 0):
            return set()  # The usual refresh, which need not read the episodes twice.
        stored = {it.id: it for it in episodes.of_feed(connection, feed.id)}
        pairs = find_released_anew(listed, [KnownEpisode.of(it.details) for it in stored.values()])
        originals = [editions.by_id(connection, stored[old.id].original_id) for old, _ in pairs]

    scope, reused = library.scope_of(feed), set()
    for (old, new), original in zip(pairs, originals, strict=True):
        episode = stored[old.id]
        if original is None and episode.standing == "queued":
            continue  # Its download is still to come, and will get the new audio.
        differs = original and new.audio_url and _differs(scope, new.audio_url, episode, original)
        if differs is None:
            # With nothing to compare, a feed's only item that is fresh again is likely a bulletin.
            date = new.published.timestamp() if new.published else None
            differs = len(listed) == 1 and is_fresh(date, time.time())
        if differs:
            reused.add(old.id)
    return reused


def _differs(scope: Scope, url: str, episode: StoredEpisode, original: Edition) -> bool | None:
    """Judged by the headers alone. None if the host does not tell."""
    try:
        with scope.stream("GET", url, purpose=FILE) as answer:
            if not is_whole(answer.status) or answer.size_bytes is None:
                return None
    except NetworkError:
        return None
    # Bulletins of a fixed length have one size.
    modified_at = last_modified_at(answer.headers.get("Last-Modified")) or 0
    is_newer = episode.completed_at is not None and modified_at > episode.completed_at
    return answer.size_bytes != original.size_bytes or is_newer
