"""Subscribing a library to the sample show."""

import logging
import threading
import time

from podmill.demo.host import host_sample, is_sample
from podmill.errors import PodmillError
from podmill.library import subscriptions
from podmill.library.context import Library
from podmill.library.refresh import refresh_feed
from podmill.queue.actions import enqueue
from podmill.store import episodes, feeds
from podmill.store.feeds import StoredFeed

log = logging.getLogger(__name__)

_subscribing = threading.Lock()


def add_sample(library: Library) -> StoredFeed:
    """Subscribe, oldest first, and queue every episode. A second call only returns the feed."""
    with _subscribing:
        if feed := _find(library):
            return feed
        feed = subscriptions.add_feed(library, host_sample(), None, {"queue_order": "oldest_first"})
        with library.database.write() as connection:
            enqueue(connection, episodes.of_feed(connection, feed.id), "bulk", time.time())
        return feed


def resume_sample(library: Library) -> None:
    """If the library has the sample show, host it again: its address ended with the last server."""
    if feed := _find(library):
        try:
            with library.database.write() as connection:
                subscriptions.set_source(connection, feed, host_sample())
                feed = feeds.by_id(connection, feed.id)
            refresh_feed(library, feed)
        except PodmillError as error:
            log.warning("Could not refresh the sample show: %s", error)


def _find(library: Library) -> StoredFeed | None:
    with library.database.read() as connection:
        return next((it for it in feeds.every(connection) if is_sample(it.source_url)), None)
