"""Listening ahead: keeping the next few unheard episodes ready, and no more."""

import time
from functools import partial

from sqlalchemy import Connection

from podmill.library.shows.problems import report_listening_ahead
from podmill.library.shows.rules import is_skipped_ahead
from podmill.queue.actions import enqueue
from podmill.store import episodes, feed_flags, feeds, listening_order, settings
from podmill.store.feeds import StoredFeed, SubscribedFeed


def resume_listening_ahead(connection: Connection, feed: StoredFeed) -> None:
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
    """Queue whichever of each listener's next `listen_ahead` episodes are not yet on their way.

    They are the next in order, not just any that are ready, so new releases that pile up unheard
    at the far end of a catalog do not starve the listener at its start.
    """
    ahead = [
        it for it in feeds.subscribers(connection, feed.id) if it.overrides.get("listen_ahead")
    ]
    if not ahead or feed_flags.has(connection, feed.id, "ahead_cleared"):
        return
    stopped = [_top_up(connection, it) for it in ahead]
    report_listening_ahead(connection, feed, has_stopped=any(stopped))


def _top_up(connection: Connection, feed: SubscribedFeed) -> bool:
    """Returns whether a run of failures has stopped it."""
    chosen = feed.settings(settings.load(connection))
    if not chosen.auto_process_override:
        return False
    is_skipped = partial(is_skipped_ahead, chosen=chosen)
    pks, has_stopped = listening_order.next_unheard(connection, feed, chosen, is_skipped)
    window = episodes.by_pks(connection, pks)
    missing = [window[pk] for pk in pks if window[pk].standing == "discovered"]
    enqueue(connection, missing, "automatic", time.time())
    return has_stopped
