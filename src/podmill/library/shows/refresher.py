"""Refreshing many feeds, so that a slow host holds up no feed but its own."""

import logging
import math
import threading
import time
from collections import Counter, deque
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from time import monotonic

from podmill.errors import NetworkError, NotFound, explain
from podmill.library.resources import Resources
from podmill.library.shows.refresh import refresh_feed
from podmill.net.address import Address
from podmill.store import feeds, settings
from podmill.store.feeds import StoredFeed
from podmill.validation import Model

log = logging.getLogger(__name__)

CONCURRENT_REFRESHES = 16
"""Not counting slow ones, which cost only a waiting thread."""
SLOW_AFTER_S = 3
STALLED_AFTER_S = 20
"""Longer than the retries of a host that fails at once."""
_REST_S = 60
"""A full disk can keep a failure from being recorded, and the feed then stays due."""
_CLOCK_SLACK_S = 60


def due_feeds(library: Resources) -> list[StoredFeed]:
    """A last check in the future shows that the clock was wrong, so that feed is due too."""
    with library.database.read() as connection:
        interval_s, now = settings.load(connection).refresh_interval_minutes * 60, time.time()
        return feeds.not_checked_between(connection, now - interval_s, now + _CLOCK_SLACK_S)


class Refreshed(Model):
    refreshed: int
    failed: int
    unfinished: int
    """Feeds whose hosts are too slow to wait for. Their refreshes go on."""


@dataclass(eq=False)
class _Refresh:
    feed: StoredFeed
    only_if_unchecked: bool
    succeeded: Future[bool] = field(default_factory=Future)
    started_at: float = math.inf
    rests_until: float = math.inf


class Refresher:
    """Hosts take turns, and each has its own limit of refreshes at once.

    The threads are daemons, so that stopping the server never waits for a host.
    """

    def __init__(self, library: Resources) -> None:
        self._library = library
        self._changed = threading.Condition()
        self._latest: dict[tuple[int, str], _Refresh] = {}
        self._waiting: dict[str, deque[_Refresh]] = {}
        self._running: dict[_Refresh, str] = {}

    def start_due(self) -> None:
        """Returns at once."""
        for feed in due_feeds(self._library):
            latest = self._latest.get((feed.id, feed.source_url))
            if latest is None or latest.rests_until <= monotonic():
                self._submit(feed, only_if_unchecked=True)

    def refresh_all(self, listener_id: int) -> Refreshed:
        with self._library.database.read() as connection:
            every = feeds.of_listener(connection, listener_id)
        return self.refresh(every)

    def refresh(self, which: Sequence[StoredFeed]) -> Refreshed:
        """Waits for all but the stalled ones, which go on by themselves."""
        ended = SimpleQueue[bool]()
        for feed in which:
            succeeded = self._submit(feed, only_if_unchecked=False)
            succeeded.add_done_callback(lambda it: ended.put(it.result()))
        outcomes: list[bool] = []
        with suppress(Empty):
            while len(outcomes) < len(which):
                outcomes.append(ended.get(timeout=STALLED_AFTER_S))
        refreshed, unfinished = sum(outcomes), len(which) - len(outcomes)
        return Refreshed(refreshed=refreshed, failed=outcomes.count(False), unfinished=unfinished)

    def _submit(self, feed: StoredFeed, *, only_if_unchecked: bool) -> Future[bool]:
        with self._changed:
            refresh = self._latest.get(key := (feed.id, feed.source_url))
            if refresh is None or refresh.succeeded.done():
                refresh = self._latest[key] = _Refresh(feed, only_if_unchecked)
                if not self._waiting:
                    threading.Thread(target=self._dispatch, name="refresh", daemon=True).start()
                self._waiting.setdefault(_host_of(feed), deque()).append(refresh)
                self._changed.notify()
            return refresh.succeeded

    def _dispatch(self) -> None:
        with self._changed:
            while self._waiting:
                if (host := self._next_host()) is None:
                    self._changed.wait(SLOW_AFTER_S / 10)
                    continue
                line = self._waiting.pop(host)
                refresh = line.popleft()
                if line:
                    self._waiting[host] = line  # Now behind the other hosts.
                refresh.started_at, self._running[refresh] = monotonic(), host
                threading.Thread(
                    target=self._run, args=[refresh], name="refresh", daemon=True
                ).start()

    def _next_host(self) -> str | None:
        slow_since = monotonic() - SLOW_AFTER_S
        if sum(it.started_at > slow_since for it in self._running) >= CONCURRENT_REFRESHES:
            return None
        busy, most = (
            Counter(self._running.values()),
            self._library.client.policy.host_max_concurrent,
        )
        return next((host for host in self._waiting if busy[host] < most), None)

    def _run(self, refresh: _Refresh) -> None:
        succeeded = self._try(refresh)
        with self._changed:
            del self._running[refresh]
            refresh.rests_until = monotonic() + (0 if succeeded else _REST_S)
            refresh.succeeded.set_result(succeeded)
            self._changed.notify()

    def _try(self, refresh: _Refresh) -> bool:
        try:
            with suppress(NotFound):  # The feed has been deleted.
                with self._library.database.read() as connection:
                    feed = feeds.by_id(connection, refresh.feed.id)
                # A person or another server may have refreshed it while it waited.
                if not refresh.only_if_unchecked or feed.checked_at == refresh.feed.checked_at:
                    refresh_feed(self._library, feed)
        except Exception as error:  # noqa: BLE001
            log.warning("Could not refresh %s: %s", refresh.feed.slug, explain(error))
            return False
        return True


def _host_of(feed: StoredFeed) -> str:
    try:
        return str(Address.parse(feed.current_url).origin)
    except NetworkError:
        return ""  # Its refresh will fail, and say why.
