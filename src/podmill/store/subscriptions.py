"""Which listener has which feed. `feeds.SubscribedFeed` is how a subscription is read."""

import time
from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, select, update

from podmill.store.listeners import new_key
from podmill.store.lists import among
from podmill.store.schema import IS_UNANNOUNCED, feeds, listeners, subscriptions


def is_subscribed(
    listener_id: int | ColumnElement[int], feed_id: ColumnElement[int]
) -> ColumnElement[bool]:
    """The condition by which every list and sum keeps to one listener's feeds."""
    theirs = select(subscriptions.c.feed_id).where(subscriptions.c.listener_id == listener_id)
    return feed_id.in_(theirs.correlate(None))


def slugs(connection: Connection, listener_id: int) -> dict[int, str]:
    """The listener's slugs, by feed."""
    theirs = select(subscriptions.c.feed_id, subscriptions.c.slug).filter_by(
        listener_id=listener_id
    )
    return dict(connection.execute(theirs).all())


def managed_feed_ids(connection: Connection, listener_id: int) -> set[int]:
    """The listener's feeds whose settings and cuts they may change.

    That is all of an admin's. Anyone else must have had the show longer than all who share it.
    """
    other = subscriptions.alias()
    earliest = select(func.min(other.c.id)).where(other.c.feed_id == subscriptions.c.feed_id)
    managed = select(subscriptions.c.feed_id).join(listeners).where(listeners.c.id == listener_id)
    is_earliest = subscriptions.c.id == earliest.scalar_subquery()
    return set(connection.scalars(managed.where(listeners.c.is_admin | is_earliest)))


def add(connection: Connection, listener_id: int, feed_id: int, slug: str) -> None:
    row = {"listener_id": listener_id, "feed_id": feed_id, "slug": slug, "key": new_key()}
    connection.execute(insert(subscriptions), row | {"overrides": {}, "subscribed_at": time.time()})


def has_slug(connection: Connection, listener_id: int, slug: str) -> bool:
    wanted = select(subscriptions.c.id).filter_by(listener_id=listener_id, slug=slug)
    return connection.scalar(wanted) is not None


def change(connection: Connection, listener_id: int, feed_id: int, **values: Any) -> None:
    theirs = update(subscriptions).filter_by(listener_id=listener_id, feed_id=feed_id)
    connection.execute(theirs.values(values))


def remove(connection: Connection, listener_id: int, feed_id: int) -> None:
    connection.execute(delete(subscriptions).filter_by(listener_id=listener_id, feed_id=feed_id))


def keys(connection: Connection) -> set[str]:
    """Every key that opens a published feed."""
    return set(connection.scalars(select(subscriptions.c.key).union(select(listeners.c.key))))


_REVISION = (
    select(func.count(), func.max(subscriptions.c.id), func.sum(feeds.c.revision))
    .join_from(subscriptions, feeds)
    .where(subscriptions.c.listener_id == bindparam("listener_id"))
)


def revision(connection: Connection, listener_id: int) -> tuple[object, ...]:
    """Differs whenever the listener's shows, or what we publish for any of them, may have."""
    return tuple(connection.execute(_REVISION, {"listener_id": listener_id}).one())


def by_keys(connection: Connection, listener_id: int, keys: Collection[str]) -> dict[str, int]:
    """The listener's feeds that these keys open."""
    wanted = select(*subscriptions.c["key", "feed_id"]).filter_by(listener_id=listener_id)
    return dict(connection.execute(wanted.where(among(subscriptions.c.key, keys))).all())


def by_sources(connection: Connection, listener_id: int, urls: Collection[str]) -> dict[str, int]:
    """The listener's feeds whose addresses were typed just so."""
    wanted = select(*feeds.c["source_url", "id"]).where(among(feeds.c.source_url, urls))
    theirs = wanted.join(subscriptions).where(subscriptions.c.listener_id == listener_id)
    return dict(connection.execute(theirs).all())


# A feed waits until it has been read, so that apps never get an address that has never worked.
_UNANNOUNCED = (
    select(subscriptions.c.feed_id)
    .join(feeds)
    .where(IS_UNANNOUNCED, feeds.c.refreshed_at.is_not(None))
)
HAS_UNANNOUNCED = _UNANNOUNCED.where(subscriptions.c.listener_id == listeners.c.id).exists()
"""Of a listener."""


def unannounced(connection: Connection, listener_id: int) -> list[int]:
    """The listener's feeds whose present address has not been put on their apps' list."""
    return list(connection.scalars(_UNANNOUNCED.where(subscriptions.c.listener_id == listener_id)))


def take_unannounced(connection: Connection, listener_id: int) -> list[int]:
    """They then count as announced."""
    if feed_ids := unannounced(connection, listener_id):
        theirs = update(subscriptions).filter_by(listener_id=listener_id)
        due = theirs.where(among(subscriptions.c.feed_id, feed_ids))
        connection.execute(due.values(announced_key=subscriptions.c.key))
    return feed_ids
