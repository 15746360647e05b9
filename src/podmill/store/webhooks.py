"""Webhooks, and the outbox of messages that they are still owed."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, Literal

from sqlalchemy import (
    ColumnElement,
    Connection,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)

from podmill.errors import NotFound
from podmill.store.schema import outbox, webhooks

Event = Literal["episode.ready", "episode.failed", "episode.needs_review", "feed.stuck"]


@dataclass(frozen=True, slots=True)
class Webhook:
    id: int
    url: str = field(repr=False)
    secret: str = field(repr=False)
    events: list[Event]
    enabled: bool
    delivered_at: float | None
    last_error: str | None
    dropped: int
    """How many messages were given up on."""
    base_url: str | None
    """How its receiver reaches this server. None if it gets no addresses, which hold a key."""


@dataclass(frozen=True, slots=True)
class Message:
    pk: int
    id: str
    """Random, since a restored database would hand out old numbers again."""
    webhook_id: int
    body: str
    tries: int
    due_at: float
    sending_until: float | None


def add(
    connection: Connection, url: str, secret: str, events: Collection[Event], base_url: str | None
) -> Webhook:
    new = insert(webhooks).values(
        url=url,
        secret=secret,
        events=sorted(set(events)),
        enabled=True,
        dropped=0,
        base_url=base_url,
    )
    return Webhook(*connection.execute(new.returning(*webhooks.c)).one())


def set_base_url(connection: Connection, base_url: str) -> None:
    given_addresses = update(webhooks).where(webhooks.c.base_url.is_not(None))
    connection.execute(given_addresses.values(base_url=base_url))


def every(connection: Connection) -> list[Webhook]:
    return _where(connection)


def by_id(connection: Connection, webhook_id: int) -> Webhook:
    for webhook in _where(connection, webhooks.c.id == webhook_id):
        return webhook
    raise NotFound(f"There is no webhook {webhook_id}.")


def change(connection: Connection, webhook_id: int, **values: Any) -> None:
    connection.execute(update(webhooks).where(webhooks.c.id == webhook_id).values(values))


def remove(connection: Connection, webhook_id: int) -> None:
    connection.execute(delete(webhooks).where(webhooks.c.id == webhook_id))


def post(connection: Connection, webhook_id: int, body: str, now: float) -> None:
    message = {"id": f"msg_{secrets.token_hex(12)}", "body": body, "tries": 0, "due_at": now}
    connection.execute(insert(outbox).values(webhook_id=webhook_id, **message))


def next_due(connection: Connection, now: float) -> Message | None:
    """The message whose turn it is. None while any is being sent, so senders take turns."""
    if connection.scalar(select(exists().where(outbox.c.sending_until > now))):
        return None
    due = select(outbox).where(outbox.c.due_at <= now).order_by(outbox.c.due_at, outbox.c.pk)
    row = connection.execute(due.limit(1)).first()
    return Message(*row) if row else None


def change_message(connection: Connection, message: Message, **values: Any) -> None:
    connection.execute(update(outbox).where(outbox.c.pk == message.pk).values(values))


def remove_message(connection: Connection, message: Message) -> None:
    connection.execute(delete(outbox).where(outbox.c.pk == message.pk))


def remove_messages(connection: Connection, webhook_id: int) -> int:
    return connection.execute(delete(outbox).where(outbox.c.webhook_id == webhook_id)).rowcount


def count_messages(connection: Connection) -> dict[int, int]:
    """By webhook. One that is owed nothing is left out."""
    counts = select(outbox.c.webhook_id, func.count()).group_by(outbox.c.webhook_id)
    return {webhook_id: count for webhook_id, count in connection.execute(counts)}  # noqa: C416


def _where(connection: Connection, *conditions: ColumnElement[bool]) -> list[Webhook]:
    wanted = select(webhooks).where(*conditions).order_by(webhooks.c.id)
    return [Webhook(*row) for row in connection.execute(wanted)]
