"""The passwords' hashes, and the digests of sessions, tokens and codes."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection, delete, insert, inspect, literal, select, update

from podmill.store.schema import (
    app_passwords,
    credentials,
    feeds,
    listeners,
    password,
    subscriptions,
    webhooks,
)

Kind = Literal["setup", "invite", "session", "token"]


@dataclass(frozen=True, slots=True)
class Credential:
    id: int
    kind: Kind
    digest: str
    name: str
    created_at: float
    used_at: float | None
    listener_id: int
    read_only: bool


def password_hashes(connection: Connection) -> dict[int, str]:
    """By listener, for those who have chosen a password."""
    return dict(connection.execute(select(password.c.listener_id, password.c.hash)).all())


def set_password_hash(connection: Connection, listener_id: int, new_hash: str | None) -> None:
    connection.execute(delete(password).filter_by(listener_id=listener_id))
    if new_hash:
        connection.execute(insert(password).values(listener_id=listener_id, hash=new_hash))


def add(
    connection: Connection,
    listener_id: int,
    kind: Kind,
    digest: str,
    name: str,
    now: float,
    *,
    read_only: bool = False,
) -> Credential:
    new = insert(credentials).values(listener_id=listener_id, kind=kind, digest=digest, name=name)
    new = new.values(created_at=now, read_only=read_only)
    return Credential(*connection.execute(new.returning(*credentials.c)).one())


def find(connection: Connection, kind: Kind, digest: str) -> Credential | None:
    wanted = select(credentials).where(credentials.c.kind == kind, credentials.c.digest == digest)
    row = connection.execute(wanted).first()
    return Credential(*row) if row else None


def every(connection: Connection, listener_id: int, kind: Kind) -> list[Credential]:
    wanted = select(credentials).filter_by(listener_id=listener_id, kind=kind).order_by("id")
    return [Credential(*row) for row in connection.execute(wanted)]


def note_use(connection: Connection, credential_id: int, now: float) -> None:
    used = update(credentials).where(credentials.c.id == credential_id)
    connection.execute(used.values(used_at=now))


def remove(connection: Connection, listener_id: int, kind: Kind, credential_id: int) -> bool:
    wanted = delete(credentials).filter_by(listener_id=listener_id, kind=kind, id=credential_id)
    return connection.execute(wanted).rowcount > 0


def remove_every(connection: Connection, listener_id: int, *kinds: Kind) -> None:
    theirs = delete(credentials).filter_by(listener_id=listener_id)
    connection.execute(theirs.where(credentials.c.kind.in_(kinds)))


def secrets(connection: Connection) -> dict[str, tuple[str, str]]:
    """The kind and name of each stored secret or digest. The schema may be an older version's."""
    queries = {
        password: select(password.c.hash, literal("password"), literal("")),
        credentials: select(credentials.c.digest, credentials.c.kind, credentials.c.name),
        feeds: select(feeds.c.listen_key, literal("feed"), feeds.c.slug),
        subscriptions: select(subscriptions.c.key, literal("feed"), subscriptions.c.slug),
        listeners: select(listeners.c.key, literal("listener"), listeners.c.name),
        app_passwords: select(app_passwords.c.digest, literal("app"), app_passwords.c.name),
        webhooks: select(webhooks.c.secret, literal("webhook"), webhooks.c.url),
    }
    tables = inspect(connection).get_table_names()
    if subscriptions.name in tables:
        del queries[feeds]
    return {
        secret: (kind, name)
        for table, query in queries.items()
        if table.name in tables
        for secret, kind, name in connection.execute(query)
    }
