"""Which feed of the library an address stands for, however it is spelt."""

from sqlalchemy import Connection

from podmill.errors import Conflict, InvalidValue
from podmill.net.address import feed_key
from podmill.net.redact import MASK
from podmill.store import feeds


class FeedAddresses:
    """Read once, since an import may ask about ten thousand."""

    def __init__(self, connection: Connection) -> None:
        self._by_url: dict[str, str] = {}
        self._by_key: dict[str, str] = {}
        self._by_listen_key: dict[str, str] = {}
        for slug, listen_key, *urls in feeds.addresses(connection):
            self._by_listen_key[listen_key] = slug
            for url in filter(None, urls):
                self.add(slug, url)

    def add(self, slug: str, url: str) -> None:
        # A library may already hold two spellings as two feeds. Each then keeps its own.
        self._by_url.setdefault(url, slug)
        self._by_key.setdefault(feed_key(url), slug)

    def slug_of(self, url: str) -> str | None:
        """The slug of the feed that is, or was, at `url`."""
        return self._by_url.get(url) or self._by_key.get(feed_key(url))

    def require_new(self, url: str, *, but_for: str | None = None) -> None:
        """Refuse an address that cannot be a further feed's, or that of the feed `but_for`."""
        if MASK in url:
            raise InvalidValue(
                f"Put the real password or token in place of {MASK}.", field="source_url"
            )
        # By its key, since this server may be reached under any name.
        if own := next(filter(None, map(self._by_listen_key.get, url.split("/"))), None):
            raise InvalidValue(
                f"That is Podmill's own address for {own!r}, which belongs in a "
                "podcast app. Give the publisher's address here.",
                field="source_url",
            )
        if (slug := self.slug_of(url)) and slug != but_for:
            raise Conflict(f"That feed is already here, as {slug!r}.", field="source_url")
