"""Reading a publisher's feed, and merging what it says into the library."""

import logging
import threading
import time
from collections.abc import Container, Hashable, Iterable
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import Connection

from podmill.download.feed import FeedDownload, Validators, download_feed, explain_gap
from podmill.download.new_feed_url import follow_move
from podmill.errors import NotFound, PodmillError, explain
from podmill.feeds.identity import keep_known_ids
from podmill.feeds.known import KnownEpisode, without_query
from podmill.feeds.model import Episode, Feed
from podmill.feeds.order import show_order
from podmill.library.listening.ahead import keep_topped_up
from podmill.library.resources import Resources
from podmill.library.shows.bulletins import find_reused
from podmill.library.shows.news import MOST_BACKDATED, find_news
from podmill.library.shows.problems import report_reading, report_unreadable
from podmill.library.shows.replacements import note_changed_audio
from podmill.library.shows.rules import wanted_unasked
from podmill.library.shows.starting import follow_first_reading
from podmill.net.client import Scope
from podmill.queue.actions import cancel, enqueue
from podmill.queue.priority import is_fresh
from podmill.queue.revival import revive_relinked
from podmill.store import episodes, feeds, queue
from podmill.store.episodes import StoredEpisode
from podmill.store.feeds import StoredFeed

log = logging.getLogger(__name__)

_STORING = threading.Lock()
"""Refreshes queue here, so that a crowd of them never stands between a person and the database."""


def refresh_feed(library: Resources, feed: StoredFeed, *, conditional: bool = True) -> None:
    """Check one feed. A failure is recorded as its last error, and raised."""
    validators = Validators(feed.etag, feed.last_modified) if conditional else None
    try:
        download = _read_current(library.scope_of(feed), feed, validators)
        reused = find_reused(library, feed, download.feed.episodes) if download.feed else ()
        with _STORING, library.database.write() as connection:
            # An answer from the old address must not undo a change made while we waited for it.
            if (now_stored := feeds.by_id(connection, feed.id)).source_url == feed.source_url:
                store_download(connection, now_stored, download, reused)
    except NotFound:
        raise
    except Exception as cause:  # noqa: BLE001
        error = explain(cause)
        with library.database.write() as connection:
            feeds.note_failure(connection, feed.id, time.time(), str(error))
            report_unreadable(connection, feed, error, time.time())
        raise error from None


def _read_current(scope: Scope, feed: StoredFeed, validators: Validators | None) -> FeedDownload:
    try:
        return read_source(scope, feed.current_url, validators)
    except PodmillError:
        if feed.current_url != feed.source_url:
            # The typed address may know of a later move.
            with suppress(PodmillError):
                download = read_source(scope, feed.source_url)
                return replace(download, moved_to=download.moved_to or feed.source_url)
        raise


def read_source(scope: Scope, url: str, validators: Validators | None = None) -> FeedDownload:
    """Download a feed, following `itunes:new-feed-url` once the new address has proved itself."""
    return follow_move(scope, url, download_feed(scope, url, validators))


def store_download(
    connection: Connection, feed: StoredFeed, download: FeedDownload, reused: Container[str] = ()
) -> None:
    """Merge a download, and queue its news. `reused` is what `find_reused` gave."""
    now = time.time()
    warning = explain_gap(download.feed) if download.feed else None
    if warning and warning != feed.warning:
        log.warning("%s: %s", feed.slug, warning)
    feeds.note_reading(connection, feed.id, now, warning)
    report_reading(connection, feed, warning)
    if download.moved_to and download.moved_to != feed.current_url:
        feeds.change(connection, feed.id, moved_url=download.moved_to)
    news = _newly_due(connection, feed, now)
    if download.feed:
        # What describes the show may stand behind the episodes, in the part that is missing.
        show = feed.show if warning and feed.read_whole_at else download.feed.show
        etag, last_modified = download.validators.etag, download.validators.last_modified
        if (show, etag, last_modified) != (feed.show, feed.etag, feed.last_modified):
            feeds.change(connection, feed.id, show=show, etag=etag, last_modified=last_modified)
        news += _merge_episodes(connection, feed, replace(download.feed, show=show), reused)
    wanted = wanted_unasked(connection, feed, episodes.by_ids(connection, feed.id, news))
    enqueue(connection, wanted, "automatic", now, are_news=True)
    if not feed.refreshed_at:
        follow_first_reading(connection, feed)
    keep_topped_up(connection, feed)


def _newly_due(connection: Connection, feed: StoredFeed, now: float) -> list[str]:
    """The ids of episodes that were dated in the future when we met them, and are fresh now."""
    due = episodes.dated_between(connection, feed.id, feed.refreshed_at or now, now)
    untouched = [it for it in due if it.standing == "discovered" and not it.passed_over]
    fresh = [it.id for it in untouched if is_fresh(it.published_at, now) and not it.left_feed_at]
    return fresh if len(fresh) <= MOST_BACKDATED else []


def _merge_episodes(
    connection: Connection, feed: StoredFeed, reading: Feed, reused: Container[str]
) -> list[str]:
    """Add, update and order episodes, and return the ids of the news, oldest first."""
    stored = {it.id: it for it in reversed(episodes.of_feed(connection, feed.id))}
    known = [it.details for it in stored.values()]
    listed = keep_known_ids(reading.episodes, map(KnownEpisode.of, known), reused)
    in_order = show_order(listed, known, serial=reading.show.serial)
    new = {it.id: it for it in in_order if it.id not in stored}

    pairs = [(stored[it.id], it) for it in listed if it.id in stored]
    changed = [
        (before, now) for before, now in pairs if before.details != now or before.left_feed_at
    ]
    episodes.describe_anew(connection, changed)
    revive_relinked(connection, changed, time.time())
    note_changed_audio(connection, changed, len(listed))
    queued = ((before.pk, now) for before, now in changed if before.standing == "queued")
    queue.change_each(
        connection, {pk: queue.date_keys(episodes.published_at(it)) for pk, it in queued}
    )
    if not reading.gap:
        listed_ids = {it.id for it in listed}
        gone = [it for it in stored.values() if it.id not in listed_ids and not it.left_feed_at]
        _note_gone(connection, gone, new.values())
    episodes.add(connection, feed.id, list(new.values()))
    if new or [it.id for it in in_order] != list(stored):
        episodes.set_order(connection, feed.id, [it.id for it in in_order])
    news = find_news(feed, listed, in_order, new) if new else set()
    return [episode_id for episode_id in new if episode_id in news]


def _note_gone(connection: Connection, gone: list[StoredEpisode], new: Iterable[Episode]) -> None:
    """An episode that leaves the feed stays with us, but must never get its successor's audio."""

    def address(it: Episode) -> Hashable:
        # Under one GUID, a new query is only a new signature or time stamp.
        return it.audio and (it.guid, without_query(it.audio.url))

    successors = [it for it in new if it.audio]
    files, urls = set(map(address, successors)), {it.audio.url for it in successors if it.audio}
    overwritten = [
        it
        for it in gone
        if it.details.audio and (it.original_id or it.status != "processing")
        if it.details.audio.url in urls or (it.details.guid and address(it.details) in files)
    ]
    missed = [it for it in overwritten if not it.original_id]
    cancel(connection, [it.pk for it in missed])
    episodes.describe_anew(
        connection, [(it, replace(it.details, audio=None)) for it in overwritten]
    )
    episodes.change_all(connection, [it for it in missed if not it.completed_at], passed_over=True)
    episodes.change_all(connection, gone, left_feed_at=time.time())
