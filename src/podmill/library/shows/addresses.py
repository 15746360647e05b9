"""Which feed of the library an address stands for, however it is spelt."""

from sqlalchemy import Connection

from podmill.errors import Conflict, InvalidValue
from podmill.net.address import feed_key
from podmill.net.privacy import has_secrets
from podmill.net.redact import MASK
from podmill.store import feeds, subscriptions
from podmill.store.feeds import StoredFeed


def is_private(feed: StoredFeed) -> bool:
    urls = (feed.source_url, feed.current_url, *(feed.former_urls or ()))
    return feed.show.unlisted or any(map(has_secrets, urls))


class FeedAddresses:
    """As one listener finds them. Read once, since an import may ask about ten thousand."""

    def __init__(self, connection: Connection, listener_id: int) -> None:
        self._connection = connection
        self._listen_keys = subscriptions.keys(connection)
        self._slugs: dict[str, str] = {}
        self._others: dict[str, int] = {}
        own = subscriptions.slugs(connection, listener_id)
        for feed_id, *urls in feeds.addresses(connection):
            for url in filter(None, urls):
                if feed_id in own:
                    self.add(own[feed_id], url)
                else:
                    self._others.setdefault(feed_key(url), feed_id)
                    if url == urls[0]:
                        self._others[url] = feed_id

    def add(self, slug: str, url: str) -> None:
        # A library may already hold two spellings as two feeds. Each then keeps its own.
        self._slugs.setdefault(url, slug)
        self._slugs.setdefault(feed_key(url), slug)

    def slug_of(self, url: str) -> str | None:
        """The slug of the listener's feed that is, or was, at `url`."""
        return self._slugs.get(url) or self._slugs.get(feed_key(url))

    def shared_at(self, url: str) -> StoredFeed | None:
        """The feed that only others have at `url`.

        A private one takes the whole address that was typed. The one that it has moved to may
        lack the secret, which sharing would give away.
        """
        if (feed_id := self._others.get(url) or self._others.get(feed_key(url))) is None:
            return None
        feed = feeds.by_id(self._connection, feed_id)
        return feed if feed_key(url) == feed_key(feed.source_url) or not is_private(feed) else None

    def require_new(self, url: str, *, but_for: str | None = None) -> None:
        """Refuse an address that cannot be a further feed's, or that of the feed `but_for`."""
        if MASK in url:
            raise InvalidValue(
                f"Put the real password or token in place of {MASK}.", field="source_url"
            )
        # By its key, since this server may be reached under any name.
        if not self._listen_keys.isdisjoint(url.split("/")):
            raise InvalidValue(
                "That is Podmill's own address, which belongs in a podcast app. "
                "Give the publisher's address here.",
                field="source_url",
            )
        if (slug := self.slug_of(url)) and slug != but_for:
            raise Conflict(f"That feed is already here, as {slug!r}.", field="source_url")
