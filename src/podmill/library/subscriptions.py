"""Adding, changing and removing feeds."""

import shutil
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, get_args

from sqlalchemy import Connection

from podmill.errors import Conflict, InvalidValue, PodmillError
from podmill.feeds.model import Show
from podmill.library.context import Library
from podmill.library.decisions import approve_all
from podmill.library.listening import keep_topped_up, start_listening, top_up
from podmill.library.refresh import read_source, store_download
from podmill.library.review import review_feeds
from podmill.net.privacy import mask_secrets
from podmill.net.redact import MASK
from podmill.queue.actions import follow_feed_priority, resume_waiting_for_room
from podmill.settings import Category, FeedSettings
from podmill.slugs import numbered, slugify
from podmill.store import episodes, feeds, settings
from podmill.store.feeds import StoredFeed

# These would be mistaken for the routes of the same name under /feeds.
_RESERVED_SLUGS = frozenset({"import-opml", "export-opml", "refresh", "sample"})


def add_feed(
    library: Library, source_url: str, slug: str | None, overrides: Mapping[str, Any]
) -> StoredFeed:
    """Read the feed and subscribe to it. If it cannot be read, nothing is stored."""
    with library.database.read() as connection:
        _require_new(connection, source_url)
    try:
        download = read_source(library.client.scope(source_url), source_url)
    except PodmillError as error:
        raise InvalidValue(f"sourceUrl: {error}") from error
    assert download.feed, "Only a conditional request can come back without a feed."

    with library.database.write() as connection:
        _require_new(connection, download.moved_to or source_url)
        feed = subscribe(connection, source_url, download.feed.show, slug)
        store_download(connection, change_overrides(connection, feed, overrides), download)
        return _checked_start(connection, feeds.by_id(connection, feed.id))


def subscribe(connection: Connection, source_url: str, show: Show, slug: str | None) -> StoredFeed:
    """Store a feed without reading it. The refresh schedule will, within seconds."""
    _require_new(connection, source_url)
    if slug is None:
        slug = FreeSlugs(connection).take(show.title)
    elif not is_free_slug(connection, slug):
        raise Conflict(f"slug: {slug!r} is taken.")
    return feeds.add(connection, slug, source_url, show)


class FreeSlugs:
    """Remembers how far it has counted, since an import may give a thousand feeds one title."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._candidates = cache(numbered)

    def take(self, title: str) -> str:
        candidates = self._candidates(slugify(title) or "feed")
        return next(it for it in candidates if is_free_slug(self._connection, it))


def is_free_slug(connection: Connection, slug: str) -> bool:
    return slug not in _RESERVED_SLUGS and not feeds.has_slug(connection, slug)


def change_source(connection: Connection, feed: StoredFeed, source_url: str) -> None:
    """Point a feed at another address, keeping its episodes. It is read again within seconds."""
    if source_url == mask_secrets(feed.current_url):
        return  # What the API showed has been sent back.
    if feeds.slug_of(connection, source_url) != feed.slug:
        _require_new(connection, source_url)
    former = sorted({feed.source_url, feed.current_url, *(feed.former_urls or ())})
    forgotten = dict.fromkeys(["moved_url", "etag", "last_modified", "checked_at"])
    feeds.change(connection, feed.id, source_url=source_url, former_urls=former, **forgotten)


def change_overrides(
    connection: Connection, feed: StoredFeed, changes: Mapping[str, Any]
) -> StoredFeed:
    """Set some of a feed's settings, clearing those given as None, and act on the result."""
    merged = {**feed.overrides, **changes}
    feeds.set_overrides(connection, feed.id, {k: v for k, v in merged.items() if v is not None})
    changed = feeds.by_id(connection, feed.id)
    if "listen_from" in changes:
        _checked_start(connection, changed)
    server = settings.load(connection)
    old, new = feed.settings(server), changed.settings(server)
    follow_feed_priority(connection, feed.id, old.queue_priority, new.queue_priority)
    if start_id := changes.get("listen_from"):
        start_listening(connection, changed, start_id)
    if changes.keys() & {"listen_ahead", "listen_from"}:
        top_up(connection, changed)
    if old.require_approval and not new.require_approval:
        approve_all(connection, feed.id)
    follow_settings(connection, [(changed, old, new)])
    return changed


def follow_settings(
    connection: Connection, changes: Sequence[tuple[StoredFeed, FeedSettings, FeedSettings]]
) -> None:
    """Bring each feed in line, given the settings that were in force and those that are now."""
    recut = [feed.id for feed, old, new in changes if _for_cutting(old) != _for_cutting(new)]
    review_feeds(connection, recut)
    for feed, _, _ in changes:
        keep_topped_up(connection, feed)


def _for_cutting(chosen: FeedSettings) -> list[str]:
    return [chosen.processing_mode, *map(chosen.action_for, get_args(Category))]


def rotate_listen_key(connection: Connection, feed: StoredFeed) -> StoredFeed:
    feeds.change(connection, feed.id, listen_key=feeds.new_listen_key())
    return feeds.by_id(connection, feed.id)


def remove_feed(library: Library, slug: str) -> None:
    # Imported here, so that a server which only serves loads no numerical library.
    from podmill.store.sounds import forget_landmarks

    with library.database.read() as connection:
        feed = feeds.by_slug(connection, slug)
    forget_landmarks(library.database, feed.id)
    with library.database.write() as connection:
        feeds.remove(connection, feed.id)
    shutil.rmtree(library.feed_folder(feed.id), ignore_errors=True)
    with library.database.write() as connection:
        resume_waiting_for_room(connection)


def _checked_start(connection: Connection, feed: StoredFeed) -> StoredFeed:
    """Refuse a start that is no episode of the feed. An unread feed gets the benefit of doubt."""
    start_id = feed.overrides.get("listen_from")
    known = start_id is None or episodes.by_ids(connection, feed.id, [start_id])
    if feed.refreshed_at and not known:
        raise InvalidValue("listenFrom: Input should be null, or an episodeId of this feed.")
    return feed


def _require_new(connection: Connection, url: str) -> None:
    if MASK in url:
        raise InvalidValue(f"sourceUrl: Put the real password or token in place of {MASK}.")
    if slug := feeds.slug_of(connection, url):
        raise Conflict(f"sourceUrl: That feed is already here, as {slug!r}.")
