"""The password's hash, and the digests of sessions, tokens and codes."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection, delete, insert, inspect, literal, select, update

from podmill.store.schema import credentials, feeds, password, webhooks

Kind = Literal["setup", "session", "token"]


@dataclass(frozen=True, slots=True)
class Credential:
    id: int
    kind: Kind
    digest: str
    name: str
    created_at: float
    used_at: float | None


def password_hash(connection: Connection) -> str | None:
    stored: str | None = connection.scalar(select(password.c.hash))
    return stored


def set_password_hash(connection: Connection, new_hash: str) -> None:
    connection.execute(delete(password))
    connection.execute(insert(password).values(hash=new_hash))


def add(connection: Connection, kind: Kind, digest: str, name: str, now: float) -> Credential:
    new = insert(credentials).values(kind=kind, digest=digest, name=name, created_at=now)
    return Credential(*connection.execute(new.returning(*credentials.c)).one())


def find(connection: Connection, kind: Kind, digest: str) -> Credential | None:
    wanted = select(credentials).where(credentials.c.kind == kind, credentials.c.digest == digest)
    row = connection.execute(wanted).first()
    return Credential(*row) if row else None


def every(connection: Connection, kind: Kind) -> list[Credential]:
    wanted = select(credentials).where(credentials.c.kind == kind).order_by(credentials.c.id)
    return [Credential(*row) for row in connection.execute(wanted)]


def note_use(connection: Connection, credential_id: int, now: float) -> None:
    used = update(credentials).where(credentials.c.id == credential_id)
    connection.execute(used.values(used_at=now))


def remove(connection: Connection, kind: Kind, credential_id: int) -> bool:
    wanted = delete(credentials).where(credentials.c.kind == kind)
    return connection.execute(wanted.where(credentials.c.id == credential_id)).rowcount > 0


def remove_every(connection: Connection, kind: Kind) -> None:
    connection.execute(delete(credentials).where(credentials.c.kind == kind))


def secrets(connection: Connection) -> dict[str, tuple[str, str]]:
    """The kind and name of each stored secret or digest. The schema may be an older version's."""
    queries = {
        password: select(password.c.hash, literal("password"), literal("")),
        credentials: select(credentials.c.digest, credentials.c.kind, credentials.c.name),
        feeds: select(feeds.c.listen_key, literal("feed"), feeds.c.slug),
        webhooks: select(webhooks.c.secret, literal("webhook"), webhooks.c.url),
    }
    tables = inspect(connection).get_table_names()
    return {
        secret: (kind, name)
        for table, query in queries.items()
        if table.name in tables
        for secret, kind, name in connection.execute(query)
    }
