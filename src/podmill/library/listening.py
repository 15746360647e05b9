"""Listening ahead: keeping the next few unheard episodes ready, and no more."""

import time
from collections.abc import Sequence

from sqlalchemy import Connection

from podmill.library.problems import report_listening_ahead
from podmill.queue.actions import enqueue, resume_waiting_for_room
from podmill.store import editions, episodes, feed_flags, listening, settings
from podmill.store.episodes import StoredEpisode
from podmill.store.feeds import StoredFeed


def top_up(connection: Connection, feed: StoredFeed) -> None:
    """For when the listener has acted on the feed, which ends a pause from clearing the queue."""
    feed_flags.remove(connection, feed.id, "ahead_cleared")
    keep_topped_up(connection, feed)


def start_listening(connection: Connection, feed: StoredFeed, start_id: str) -> None:
    """Choosing where to start takes back earlier cancellations, and retries that episode."""
    episodes.forget_passing_over(connection, feed.id)
    start = episodes.by_ids(connection, feed.id, [start_id])
    if feed.overrides.get("listen_ahead") and start and start[0].status == "failed":
        enqueue(connection, start, "automatic", time.time())


def keep_topped_up(connection: Connection, feed: StoredFeed) -> None:
    """Queue whichever of the listener's next `listen_ahead` episodes are not yet on their way.

    They are the next in order, not just any that are ready, so new releases that pile up unheard
    at the far end of a catalog do not starve the listener at its start.
    """
    if not feed.overrides.get("listen_ahead"):
        return
    if feed_flags.has(connection, feed.id, "ahead_cleared"):
        return
    chosen = feed.settings(settings.load(connection))
    window, has_stopped = episodes.next_unheard(
        connection,
        feed.id,
        newest_first=chosen.queue_order == "newest_first",
        start_id=chosen.listen_from,
        count=chosen.listen_ahead or 0,
    )
    missing = [episode for episode in window if episode.standing == "discovered"]
    enqueue(connection, missing, "automatic", time.time())
    report_listening_ahead(connection, feed, has_stopped=has_stopped)


def mark_played(connection: Connection, feed: StoredFeed, which: Sequence[StoredEpisode]) -> int:
    """Returns how many episodes that changed, as does `mark_unheard`."""
    changed, now = [it.pk for it in which if it.played_at is None], time.time()
    listening.record(connection, changed, now, played_at=now)
    top_up(connection, feed)
    if changed:
        resume_waiting_for_room(connection)
    return len(changed)


def mark_downloaded(connection: Connection, feed: StoredFeed, episode: StoredEpisode) -> None:
    now = time.time()
    listening.record(connection, [episode.pk], now, downloaded_at=now)
    top_up(connection, feed)


def mark_unheard(connection: Connection, feed: StoredFeed, which: Sequence[StoredEpisode]) -> int:
    """An episode whose audio has been freed is queued, so that it can be played again."""
    changed, now = [it for it in which if it.is_heard], time.time()
    listening.record(connection, [it.pk for it in changed], now, downloaded_at=None, played_at=None)
    current = editions.by_ids(connection, [it.edition_id for it in changed])
    wanted = [
        it
        for it in changed
        if it.removes_ads and it.edition_id and it.details.audio
        if it.audio_change or not current[it.edition_id].stored
    ]
    enqueue(connection, wanted, "bulk", now)
    top_up(connection, feed)
    return len(changed)
