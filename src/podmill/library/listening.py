"""Listening ahead: keeping the next few unheard episodes ready, and no more."""

import time
from collections.abc import Sequence

from sqlalchemy import Connection

from podmill.library.problems import report_listening_ahead
from podmill.queue.actions import enqueue, resume_waiting_for_room
from podmill.store import episodes, feed_flags, settings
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


def mark_heard(
    connection: Connection, feed: StoredFeed, which: Sequence[StoredEpisode], heard: bool = True
) -> int:
    """Mark episodes as heard or unheard, and return how many that changed."""
    changed = [episode for episode in which if (episode.heard_at is not None) != heard]
    episodes.change_all(connection, changed, heard_at=time.time() if heard else None)
    top_up(connection, feed)
    if changed and heard:
        resume_waiting_for_room(connection)
    return len(changed)
