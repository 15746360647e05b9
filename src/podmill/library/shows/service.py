"""What callers do with feeds."""

from collections.abc import Iterable
from typing import Any

from podmill.feeds.model import Subscription
from podmill.feeds.opml import write_opml
from podmill.library.publishing.listing import feed_url
from podmill.library.resources import Service
from podmill.library.shows import subscriptions, transfer
from podmill.library.shows.addresses import FeedAddresses
from podmill.library.shows.artwork import feed_artwork
from podmill.library.shows.inputs import FeedChange, NewFeed
from podmill.library.shows.refresh import refresh_feed
from podmill.library.shows.views import Feed, describe_feeds
from podmill.settings import FeedSettings
from podmill.store import feeds
from podmill.store.feeds import StoredFeed
from podmill.validation import checked


class Feeds(Service):
    def all(self) -> list[Feed]:
        with self._read() as connection:
            return describe_feeds(connection, self._library.base_url, feeds.every(connection))

    def get(self, slug: str) -> Feed:
        with self._read() as connection:
            feed = feeds.by_slug(connection, slug)
            return describe_feeds(connection, self._library.base_url, [feed])[0]

    def add(self, source_url: str, slug: str | None = None, **settings: Any) -> Feed:
        """Read the feed and subscribe to it. If it cannot be read, nothing is stored."""
        new = checked(NewFeed, source_url=source_url, slug=slug, **settings)
        feed = subscriptions.add_feed(self._library, new.source_url, slug, new.given(FeedSettings))
        return self.get(feed.slug)

    def change(self, slug: str, **changes: Any) -> Feed:
        """Change settings or the `source_url`. None clears a setting."""
        new = checked(FeedChange, **changes)
        subscriptions.change_feed(self._library, slug, new.source_url, new.given(FeedSettings))
        return self.get(slug)

    def remove(self, slug: str) -> Feed:
        """Delete a feed with its episodes, transcripts, cuts and audio. Returns it as it was."""
        as_it_was = self.get(slug)
        subscriptions.remove_feed(self._library, slug)
        return as_it_was

    def refresh(self, slug: str) -> Feed:
        refresh_feed(self._library, self._stored(slug))
        return self.get(slug)

    def rotate_key(self, slug: str) -> Feed:
        """Give the feed a new `feed_url`. Every address with the old key stops working."""
        with self._write() as connection:
            feed = feeds.by_slug(connection, slug)
            feeds.change(connection, feed.id, listen_key=feeds.new_listen_key())
        return self.get(slug)

    def artwork(self, slug: str) -> bytes:
        return feed_artwork(self._library, self._stored(slug))

    def slugs_of(self, source_urls: Iterable[str]) -> list[str | None]:
        """For each address, the feed that is there, however the address is spelt."""
        with self._read() as connection:
            return list(map(FeedAddresses(connection).slug_of, source_urls))

    def import_opml(self, data: bytes) -> transfer.Imported:
        return transfer.import_opml(self._library, data)

    def export_opml(self, *, published: bool = False, with_secrets: bool = False) -> bytes:
        """The publishers' feeds, or those that Podmill has `published`."""

        def address(feed: StoredFeed) -> str:
            if published:
                return feed_url(self._library.base_url, feed)
            return transfer.exported_url(feed, with_secrets=with_secrets)

        with self._read() as connection:
            listed = [Subscription(address(it), it.show.title) for it in feeds.every(connection)]
        return write_opml(listed, "Podmill")

    def _stored(self, slug: str) -> StoredFeed:
        with self._read() as connection:
            return feeds.by_slug(connection, slug)
