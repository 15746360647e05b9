"""The passwords with which podcast apps sync, by their digests."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from podmill.store.listeners import Listener
from podmill.store.schema import app_passwords, listeners


@dataclass(frozen=True, slots=True)
class StoredPassword:
    id: int
    listener_id: int
    name: str
    username: str
    created_at: float
    used_at: float | None
    awaits_poll: bool
    """It was granted in a browser, and the app has not collected it yet."""


_COLUMNS = app_passwords.c[StoredPassword.__slots__]
_BY_DIGEST = (
    select(*_COLUMNS, listeners)
    .join_from(app_passwords, listeners)
    .where(app_passwords.c.digest == bindparam("digest"))
)


def add(connection: Connection, **values: Any) -> StoredPassword:
    new = insert(app_passwords).values(values).returning(*_COLUMNS)
    return StoredPassword(*connection.execute(new).one())


def find(connection: Connection, digest: str) -> tuple[StoredPassword, Listener] | None:
    row = connection.execute(_BY_DIGEST, {"digest": digest}).first()
    if row is None:
        return None
    return StoredPassword(*row[: len(_COLUMNS)]), Listener(*row[len(_COLUMNS) :])


def every(connection: Connection, listener_id: int) -> list[StoredPassword]:
    theirs = select(*_COLUMNS).filter_by(listener_id=listener_id).order_by(app_passwords.c.id)
    return [StoredPassword(*row) for row in connection.execute(theirs)]


def change(connection: Connection, password_id: int, **values: Any) -> None:
    connection.execute(update(app_passwords).filter_by(id=password_id).values(values))


def remove(connection: Connection, listener_id: int, password_id: int) -> bool:
    theirs = delete(app_passwords).filter_by(listener_id=listener_id, id=password_id)
    return connection.execute(theirs).rowcount > 0
