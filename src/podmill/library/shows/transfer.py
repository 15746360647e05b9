"""Moving subscriptions in and out in bulk, by OPML or in a config document."""

from dataclasses import dataclass, field

from sqlalchemy import Connection

from podmill.errors import FeedError, InvalidValue
from podmill.feeds.model import Show, Subscription
from podmill.feeds.opml import parse_opml
from podmill.library.resources import Resources
from podmill.library.shows import subscriptions
from podmill.library.shows.addresses import FeedAddresses, is_private
from podmill.library.shows.inputs import FeedOverrides, Slug, SourceUrl
from podmill.net.privacy import has_secrets
from podmill.net.redact import MASK
from podmill.store import feeds
from podmill.store.feeds import StoredFeed, SubscribedFeed

MAX_IMPORTED_FEEDS = 10_000
WITHHELD_URL = f"https://private.invalid/{MASK}"
"""Stands for a private feed's whole address, since any part of that may be its secret."""


class FeedEntry(FeedOverrides):
    slug: Slug | None = None
    title: str = ""
    source_url: SourceUrl


@dataclass
class Imported:
    added: list[str] = field(default_factory=list)
    existing: list[str] = field(default_factory=list)
    withheld: list[str] = field(default_factory=list)
    """Private feeds that could not be added, because the export left out their secrets."""


def exported_url(feed: StoredFeed, *, with_secrets: bool) -> str:
    if is_private(feed) and not with_secrets:
        return WITHHELD_URL
    # The login belongs to the typed address, which still redirects to wherever the feed moved.
    return feed.source_url if has_secrets(feed.source_url) else feed.current_url


def import_opml(library: Resources, data: bytes) -> Imported:
    """Subscribe to all of an OPML file's feeds or to none."""
    try:
        listed = parse_opml(data)
    except FeedError as error:
        raise InvalidValue(str(error), field="opml") from None
    if len(listed) > MAX_IMPORTED_FEEDS:
        raise InvalidValue(f"The file lists more than {MAX_IMPORTED_FEEDS:,} feeds.", field="opml")
    entries = [_entry_of(subscription) for subscription in listed]
    with library.database.write() as connection:
        importing = FeedImport(library, connection)
        for entry in entries:
            try:
                importing.find_or_subscribe(entry)
            except InvalidValue as error:
                raise InvalidValue(str(error), field="opml") from None
    return importing.imported


def _entry_of(subscription: Subscription) -> FeedEntry:
    try:
        return FeedEntry(title=subscription.title, source_url=subscription.url)
    except ValueError:
        name = subscription.title[:80]
        message = f"The xmlUrl of {name!r} is no http or https address."
        raise InvalidValue(message, field="opml") from None


class FeedImport:
    def __init__(self, library: Resources, connection: Connection) -> None:
        self.imported = Imported()
        self._library, self._connection, listener_id = library, connection, library.listener_id
        self._addresses = FeedAddresses(connection, listener_id)
        self._slugs = subscriptions.FreeSlugs(connection, listener_id)
        private = list(filter(is_private, feeds.of_listener(connection, listener_id)))
        self._private_slugs = {feed.slug for feed in private}
        self._private_by_title = {feed.show.title: feed.slug for feed in private}

    def find_or_subscribe(self, entry: FeedEntry) -> SubscribedFeed | None:
        url = entry.source_url
        slug = self._private_slug(entry) if MASK in url else self._addresses.slug_of(url)
        if slug:
            self.imported.existing.append(slug)
            return feeds.by_slug(self._connection, self._library.listener_id, slug)
        if MASK in url:
            self.imported.withheld.append(entry.slug or entry.title)
            return None
        self._addresses.require_new(url)
        slug = entry.slug or self._slugs.take(entry.title)
        self._addresses.add(slug, url)
        self.imported.added.append(slug)
        shared = self._addresses.shared_at(url)
        return subscriptions.subscribe(
            self._library, self._connection, url, shared or Show(entry.title), slug
        )

    def _private_slug(self, entry: FeedEntry) -> str | None:
        """With no address to go by, a feed is known by its slug or, in OPML, by its title."""
        if entry.slug:
            return entry.slug if entry.slug in self._private_slugs else None
        return self._private_by_title.get(entry.title)
