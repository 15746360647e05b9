"""The feed addresses that a listener's apps have, or have been told to drop."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, insert, select, update

from podmill.store.lists import among
from podmill.store.schema import app_shows
from podmill.store.sync_clock import Cursor

State = Literal["subscribed", "removed", "outdated"]
"""An outdated address has lost its key. Apps that have it keep it, and no other gets it."""


@dataclass(frozen=True, slots=True)
class StoredAppShow:
    id: int
    url: str
    """Only a path, for one of this server's own."""
    feed_id: int | None
    """The listener's feed that is published at this address, or read from it."""
    state: State
    is_dismissed: bool


def every(connection: Connection, listener_id: int) -> list[StoredAppShow]:
    return _where(connection, listener_id)


def at(connection: Connection, listener_id: int, urls: Collection[str]) -> list[StoredAppShow]:
    return _where(connection, listener_id, among(app_shows.c.url, urls))


def of_feeds(
    connection: Connection, listener_id: int, feed_ids: Collection[int]
) -> list[StoredAppShow]:
    return _where(connection, listener_id, among(app_shows.c.feed_id, feed_ids))


def changed(connection: Connection, listener_id: int, cursor: Cursor) -> list[StoredAppShow]:
    return _where(connection, listener_id, cursor.lacks(app_shows))


def add(
    connection: Connection, listener_id: int, rows: Sequence[dict[str, Any]], **common: Any
) -> None:
    if rows:
        connection.execute(insert(app_shows).values(listener_id=listener_id, **common), rows)


def change(connection: Connection, which: Collection[StoredAppShow], **values: Any) -> None:
    if which:
        chosen = update(app_shows).where(among(app_shows.c.id, (it.id for it in which)))
        connection.execute(chosen.values(values))


def _where(
    connection: Connection, listener_id: int, *conditions: ColumnElement[bool]
) -> list[StoredAppShow]:
    theirs = select(*app_shows.c[StoredAppShow.__slots__]).filter_by(listener_id=listener_id)
    rows = connection.execute(theirs.where(*conditions).order_by(app_shows.c.id))
    return [StoredAppShow(*row) for row in rows]
