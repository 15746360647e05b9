"""Adding, changing and removing feeds."""

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, get_args

from sqlalchemy import Connection

from podmill.download.feed import FeedDownload
from podmill.errors import Conflict, InvalidValue, PodmillError
from podmill.feeds.model import Show
from podmill.feeds.same_show import is_same_show
from podmill.library.cuts.decisions import approve_all
from podmill.library.cuts.plans import review_feeds
from podmill.library.listening.ahead import keep_topped_up, resume_listening_ahead, start_listening
from podmill.library.resources import Resources
from podmill.library.shows.addresses import FeedAddresses
from podmill.library.shows.bulletins import find_reused
from podmill.library.shows.refresh import read_source, store_download
from podmill.net.privacy import mask_secrets
from podmill.queue.actions import follow_feed_priority, resume_waiting_for_room
from podmill.settings import Category, FeedSettings
from podmill.slugs import numbered, slugify
from podmill.store import episodes, feeds, settings
from podmill.store.feeds import StoredFeed

# These would be mistaken for the routes of the same name under /feeds.
_RESERVED_SLUGS = frozenset({"import-opml", "export-opml", "refresh", "sample"})


def add_feed(
    library: Resources, source_url: str, slug: str | None, overrides: Mapping[str, Any]
) -> StoredFeed:
    """Read the feed and subscribe to it. If it cannot be read, nothing is stored."""
    download = _read_new_source(library, source_url)
    assert download.feed
    with library.database.write() as connection:
        _require_new(connection, source_url, download)
        feed = subscribe(connection, source_url, download.feed.show, slug)
        store_download(connection, change_overrides(connection, feed, overrides), download)
        return _checked_start(connection, feeds.by_id(connection, feed.id))


def subscribe(connection: Connection, source_url: str, show: Show, slug: str | None) -> StoredFeed:
    """Store a feed without reading it. The refresh schedule will, within seconds.

    The caller has made sure that the address is new.
    """
    if slug is None:
        slug = FreeSlugs(connection).take(show.title)
    elif not is_free_slug(connection, slug):
        raise Conflict(f"{slug!r} is taken.", field="slug")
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


def change_feed(
    library: Resources, slug: str, source_url: str | None, overrides: Mapping[str, Any]
) -> None:
    """Change settings and, once it has proved to be the same show, the address. All or nothing."""
    with library.database.read() as connection:
        feed = feeds.by_slug(connection, slug)
    if not source_url or source_url == mask_secrets(feed.current_url):  # As the API showed it.
        with library.database.write() as connection:
            change_overrides(connection, feeds.by_id(connection, feed.id), overrides)
        return

    download = _read_new_source(library, source_url, slug)
    assert download.feed
    with library.database.read() as connection:
        known = [it.details for it in episodes.of_feed(connection, feed.id)]
    if not is_same_show(feed.show, known, download.feed):
        raise InvalidValue(
            f"That address gives {download.feed.show.title[:100]!r}, whose episodes are "
            "not this show's. To follow it as well, add it as a new show.",
            field="source_url",
        )
    reused = find_reused(library, replace(feed, source_url=source_url), download.feed.episodes)
    with library.database.write() as connection:
        _require_new(connection, source_url, download, slug)
        set_source(connection, feeds.by_id(connection, feed.id), source_url)
        changed = change_overrides(connection, feeds.by_id(connection, feed.id), overrides)
        store_download(connection, changed, download, reused)


def set_source(connection: Connection, feed: StoredFeed, source_url: str) -> None:
    """Point a feed at another address, unchecked, keeping its episodes."""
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
        resume_listening_ahead(connection, changed)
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


def remove_feed(library: Resources, slug: str) -> None:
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
        raise InvalidValue("Listening must start at an episode of this feed.", field="listen_from")
    return feed


def _read_new_source(library: Resources, url: str, slug: str | None = None) -> FeedDownload:
    """The request is not conditional, so the result has a feed. `slug` may have `url` already."""
    with library.database.read() as connection:
        FeedAddresses(connection).require_new(url, but_for=slug)
    try:
        return read_source(library.client.scope(url), url)
    except PodmillError as error:
        raise InvalidValue(str(error), field="source_url") from error


def _require_new(
    connection: Connection, url: str, download: FeedDownload, slug: str | None = None
) -> None:
    addresses = FeedAddresses(connection)
    for each in (url, download.moved_to or url):
        addresses.require_new(each, but_for=slug)
