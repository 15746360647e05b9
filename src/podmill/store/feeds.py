"""Subscribed feeds."""

import secrets
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, select, update

from podmill.errors import NotFound
from podmill.feeds.model import Show
from podmill.settings import FeedSettings, Settings, SharedSettings
from podmill.store import settings as stored_settings
from podmill.store.lists import among
from podmill.store.schema import feeds


@dataclass(frozen=True, slots=True)
class StoredFeed:
    id: int
    slug: str
    source_url: str
    """As the user typed it: the one address that is trusted, and that may hold credentials."""
    moved_url: str | None
    """Where the publisher has since moved the feed."""
    listen_key: str
    show: Show
    overrides: Mapping[str, Any]
    """The fields of `FeedSettings` that were set for this feed."""
    etag: str | None
    last_modified: str | None
    checked_at: float | None
    refreshed_at: float | None
    """When a check last succeeded."""
    last_error: str | None
    revision: int
    """Grows whenever what we publish for this feed may have changed."""
    former_urls: list[str] | None
    """Earlier source addresses, whose tokens may live on in old episodes' links."""
    warning: str | None
    """Why the last reading may lack episodes."""
    read_whole_at: float | None

    @property
    def current_url(self) -> str:
        return self.moved_url or self.source_url

    def settings(self, server: Settings) -> FeedSettings:
        """The settings in force for this feed."""
        inherited = {name: getattr(server, name) for name in SharedSettings.model_fields}
        return FeedSettings.model_validate({**inherited, **self.overrides})


def new_listen_key() -> str:
    return secrets.token_hex(16)


def add(connection: Connection, slug: str, source_url: str, show: Show) -> StoredFeed:
    values = {"slug": slug, "source_url": source_url, "show": show}
    connection.execute(
        insert(feeds).values(**values, listen_key=new_listen_key(), overrides={}, revision=0)
    )
    return by_slug(connection, slug)


def every(connection: Connection) -> list[StoredFeed]:
    return _where(connection)


def not_checked_between(connection: Connection, start: float, end: float) -> list[StoredFeed]:
    checked_at = feeds.c.checked_at
    return _where(connection, checked_at.is_(None) | ~checked_at.between(start, end))


def count(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(feeds)).scalar_one()


def by_id(connection: Connection, feed_id: int) -> StoredFeed:
    return _one(connection, feeds.c.id == feed_id, "The feed has been deleted.")


def settings_of(connection: Connection, feed_ids: Collection[int]) -> dict[int, FeedSettings]:
    """The settings now in force for each of these feeds."""
    server = stored_settings.load(connection)
    return {it.id: it.settings(server) for it in _where(connection, among(feeds.c.id, feed_ids))}


def by_slug(connection: Connection, slug: str) -> StoredFeed:
    return _one(connection, feeds.c.slug == slug, f"No feed has the slug {slug!r}.")


def by_listen_key(connection: Connection, key: str) -> StoredFeed:
    return _one(connection, feeds.c.listen_key == key, "No feed has this address.")


def addresses(connection: Connection) -> list[tuple[str, str, str, str | None]]:
    """Each feed's slug, listen key, typed address and remembered move."""
    columns = feeds.c.slug, feeds.c.listen_key, feeds.c.source_url, feeds.c.moved_url
    return list(map(tuple, connection.execute(select(*columns).order_by(feeds.c.id))))


def has_slug(connection: Connection, slug: str) -> bool:
    return connection.scalar(select(feeds.c.id).where(feeds.c.slug == slug)) is not None


def change(connection: Connection, feed_id: int, **values: Any) -> None:
    """Set columns, and outdate the published feed."""
    connection.execute(_REVISE, {"feed_id": feed_id, **values})


def outdate(connection: Connection, feed_ids: Collection[int]) -> None:
    """Note that what we publish for these feeds may have changed."""
    connection.execute(update(feeds).where(among(feeds.c.id, feed_ids)).values(_NEXT_REVISION))


def note_failure(connection: Connection, feed_id: int, now: float, error: str) -> None:
    connection.execute(_UPDATE, {"feed_id": feed_id, "checked_at": now, "last_error": error})


def note_reading(connection: Connection, feed_id: int, now: float, warning: str | None) -> None:
    values = {"checked_at": now, "refreshed_at": now, "last_error": None, "warning": warning}
    whole = {} if warning else {"read_whole_at": now}
    connection.execute(_UPDATE, {"feed_id": feed_id, **values, **whole})


def set_overrides(connection: Connection, feed_id: int, overrides: Mapping[str, Any]) -> None:
    # The order has a column of its own, since the queue's query reads it.
    others = {name: value for name, value in overrides.items() if name != "queue_order"}
    change(connection, feed_id, overrides=others, queue_order=overrides.get("queue_order"))


def remove(connection: Connection, feed_id: int) -> None:
    connection.execute(delete(feeds).where(feeds.c.id == feed_id))


_UPDATE = update(feeds).where(feeds.c.id == bindparam("feed_id"))
_NEXT_REVISION = {"revision": feeds.c.revision + 1}
_REVISE = _UPDATE.values(_NEXT_REVISION)


def _where(connection: Connection, *conditions: ColumnElement[bool]) -> list[StoredFeed]:
    found = []
    for row in connection.execute(select(feeds).where(*conditions).order_by(feeds.c.id)):
        values = row._asdict()
        if order := values.pop("queue_order"):
            values["overrides"]["queue_order"] = order
        found.append(StoredFeed(**values))
    return found


def _one(connection: Connection, condition: ColumnElement[bool], if_missing: str) -> StoredFeed:
    for feed in _where(connection, condition):
        return feed
    raise NotFound(if_missing)
