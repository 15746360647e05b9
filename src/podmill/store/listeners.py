"""The people who use a library."""

import secrets
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from podmill.errors import NotFound
from podmill.store.schema import listeners

FIRST_ID = 1
"""The admin that every library has, and for whom the commands and `PODMILL_API_TOKEN` act."""

_SYNC_LAPSES_S = 14 * 24 * 3600


@dataclass(frozen=True, slots=True)
class Listener:
    id: int
    name: str
    is_admin: bool
    key: str
    """Opens the one feed of all their shows."""
    synced_at: float | None
    """When an app last told us what they had played."""

    def is_syncing(self, now: float) -> bool:
        return self.synced_at is not None and now - self.synced_at < _SYNC_LAPSES_S


_BY_ID = select(listeners).where(listeners.c.id == bindparam("id"))
_BY_KEY = select(listeners).where(listeners.c.key == bindparam("key"))


def new_key() -> str:
    return secrets.token_hex(16)


def add(connection: Connection, name: str, *, is_admin: bool) -> Listener:
    new = insert(listeners).values(name=name, is_admin=is_admin, key=new_key())
    return Listener(*connection.execute(new.returning(*listeners.c)).one())


def every(connection: Connection) -> list[Listener]:
    return [Listener(*it) for it in connection.execute(select(listeners).order_by(listeners.c.id))]


def by_id(connection: Connection, listener_id: int) -> Listener:
    if row := connection.execute(_BY_ID, {"id": listener_id}).first():
        return Listener(*row)
    raise NotFound("There is no such listener.")


def by_key(connection: Connection, key: str) -> Listener | None:
    row = connection.execute(_BY_KEY, {"key": key}).first()
    return Listener(*row) if row else None


def by_name(connection: Connection, name: str) -> Listener | None:
    """In any letter case. Not in SQL, since SQLite knows the case of ASCII letters only."""
    wanted = name.strip().casefold()
    return next((it for it in every(connection) if it.name.casefold() == wanted), None)


def change(connection: Connection, listener_id: int, **values: Any) -> None:
    connection.execute(update(listeners).where(listeners.c.id == listener_id).values(values))


def remove(connection: Connection, listener_id: int) -> None:
    connection.execute(delete(listeners).where(listeners.c.id == listener_id))
