"""Moving subscriptions in and out in bulk, by OPML or in a config document."""

from collections.abc import Iterable
from typing import Any, Literal, Self

from sqlalchemy import Connection

from podmill.feeds.model import Show
from podmill.library.resources import Resources
from podmill.library.shows import subscriptions
from podmill.library.shows.addresses import FeedAddresses, is_private
from podmill.library.shows.inputs import FeedOverrides, Slug, SourceUrl
from podmill.net.privacy import has_secrets
from podmill.net.redact import MASK
from podmill.store import feeds
from podmill.store.feeds import StoredFeed, SubscribedFeed
from podmill.validation import Model

MAX_IMPORTED_FEEDS = 10_000
WITHHELD_URL = f"https://private.invalid/{MASK}"
"""Stands for a private feed's whole address, since any part of that may be its secret."""
_WITHHELD = "The file leaves out its private address. Add the show by that address."


class FeedEntry(FeedOverrides):
    slug: Slug | None = None
    title: str = ""
    source_url: SourceUrl


class ImportedFeed(Model):
    title: str
    slug: str | None = None
    outcome: Literal["added", "unread", "existing", "withheld", "failed"]
    """An `unread` feed was added, and is read in the background."""
    reason: str | None = None


class NotImported(Model):
    slug: str | None
    """The feed, as the file names it. Null for a setting of the server."""
    name: str
    reason: str


class Imported(Model):
    added: list[str]
    existing: list[str]
    withheld: list[str]
    """Private feeds that could not be added, because the export left out their secrets."""
    feeds: list[ImportedFeed]
    """What became of each, in the file's order."""
    not_imported: list[NotImported]
    """MinusPod's settings that have no equivalent here."""

    @classmethod
    def of(cls, outcomes: list[ImportedFeed], not_imported: Iterable[NotImported] = ()) -> Self:
        def named(*wanted: str) -> list[str]:
            return [it.slug or it.title for it in outcomes if it.outcome in wanted]

        return cls(
            added=named("added", "unread"),
            existing=named("existing"),
            withheld=named("withheld"),
            feeds=outcomes,
            not_imported=list(not_imported),
        )


def exported_url(connection: Connection, feed: StoredFeed, *, with_secrets: bool) -> str:
    if is_private(feed):
        # Each listener gave the address to join, but only one of them gave any later address.
        may_be_anothers = feed.former_urls and len(feeds.subscribers(connection, feed.id)) > 1
        if may_be_anothers or not with_secrets:
            return WITHHELD_URL
    # The login belongs to the typed address, which still redirects to wherever the feed moved.
    return feed.source_url if has_secrets(feed.source_url) else feed.current_url


class FeedImport:
    def __init__(self, library: Resources, connection: Connection) -> None:
        self.outcomes: list[ImportedFeed] = []
        self._library, self._connection, listener_id = library, connection, library.listener_id
        self._addresses = FeedAddresses(connection, listener_id)
        self._slugs = subscriptions.FreeSlugs(connection, listener_id)
        private = list(filter(is_private, feeds.of_listener(connection, listener_id)))
        self._private_slugs = {feed.slug for feed in private}
        self._private_by_title = {feed.show.title: feed.slug for feed in private}

    def find_or_subscribe(
        self, entry: FeedEntry, *, may_rename: bool = False
    ) -> SubscribedFeed | None:
        """With `may_rename`, a slug that is taken gets a number instead of being refused."""
        url = entry.source_url
        slug = self._private_slug(entry) if MASK in url else self._addresses.slug_of(url)
        if slug:
            self._note(entry, slug, outcome="existing")
            return feeds.by_slug(self._connection, self._library.listener_id, slug)
        if MASK in url:
            self._note(entry, entry.slug, outcome="withheld", reason=_WITHHELD)
            return None
        self._addresses.require_new(url)
        slug = entry.slug or self._slugs.take(entry.title)
        slug = self._slugs.take(slug) if may_rename else slug
        self._addresses.add(slug, url)
        shared = self._addresses.shared_at(url)
        self._note(entry, slug, outcome="added" if shared else "unread")
        return subscriptions.subscribe(
            self._library, self._connection, url, shared or Show(entry.title), slug
        )

    def _note(self, entry: FeedEntry, slug: str | None, **outcome: Any) -> None:
        self.outcomes.append(ImportedFeed(title=entry.title or slug or "", slug=slug, **outcome))

    def _private_slug(self, entry: FeedEntry) -> str | None:
        """With no address to go by, a feed is known by its slug or, in OPML, by its title."""
        if entry.slug:
            return entry.slug if entry.slug in self._private_slugs else None
        return self._private_by_title.get(entry.title)
