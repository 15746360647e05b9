"""Flags for a feed whose refreshes or listening ahead are stuck, so that it is reported once."""

from typing import Literal

from sqlalchemy import Connection, bindparam, delete, insert, select

from podmill.store.schema import feed_flags

Flag = Literal[
    "refresh_failing",  # Its webhooks have been told that it cannot be refreshed.
    "refresh_partial",  # They have been told that only a part of it can be read.
    "ahead_stopped",  # Listening ahead has met a run of failures.
    "ahead_cleared",  # Its owner cleared the queue, so listening ahead must not fill it again.
    "wants_newest",  # It was imported unread, and its first reading queues its newest episode.
]

_THIS = (feed_flags.c.feed_id == bindparam("feed_id")) & (feed_flags.c.flag == bindparam("flag"))
_FIND, _DELETE = select(feed_flags).where(_THIS), delete(feed_flags).where(_THIS)


def has(connection: Connection, feed_id: int, flag: Flag) -> bool:
    return connection.execute(_FIND, {"feed_id": feed_id, "flag": flag}).first() is not None


def add(connection: Connection, feed_id: int, flag: Flag) -> bool:
    """Returns whether the flag is new."""
    if is_new := not has(connection, feed_id, flag):
        connection.execute(insert(feed_flags).values(feed_id=feed_id, flag=flag))
    return is_new


def remove(connection: Connection, feed_id: int, flag: Flag) -> None:
    connection.execute(_DELETE, {"feed_id": feed_id, "flag": flag})


def every(connection: Connection) -> set[tuple[int, Flag]]:
    return {(row.feed_id, row.flag) for row in connection.execute(select(feed_flags))}
