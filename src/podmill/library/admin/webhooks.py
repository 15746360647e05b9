"""Managing webhooks. `library/events.py` writes their messages, and a worker sends them."""

import base64
import secrets
from datetime import datetime
from typing import Any, Self, get_args

from pydantic import Field

from podmill.errors import Conflict
from podmill.library.events import post_message
from podmill.library.resources import Service
from podmill.library.shows.inputs import SourceUrl
from podmill.net.mask_tokens import mask_tokens
from podmill.store import webhooks
from podmill.store.webhooks import Event
from podmill.validation import Input, Model, as_datetime, checked

MAX_WEBHOOKS = 20
SECRET_PREFIX = "whsec_"


class NewWebhook(Input):
    url: SourceUrl
    events: list[Event] = Field(default_factory=lambda: list(get_args(Event)), min_length=1)
    """All of them, if left out."""
    with_addresses: bool = True
    """Whether it gets the audio's and the transcript's addresses, which hold the feed's key."""


class Webhook(Model):
    id: int
    url: str
    """With the login, the query and whatever may be a token masked."""
    events: list[Event]
    with_addresses: bool
    enabled: bool
    """False once the receiver has answered 410."""
    pending: int
    """Messages that wait for their first or a later try."""
    dropped: int
    """Messages that were given up on."""
    last_delivered_at: datetime | None
    last_error: str | None
    """Why the latest try failed. Null if it succeeded."""

    @classmethod
    def of(cls, it: webhooks.Webhook, pending: int, **more: str) -> Self:
        return cls(
            id=it.id,
            url=mask_tokens(it.url),
            events=it.events,
            with_addresses=it.base_url is not None,
            enabled=it.enabled,
            pending=pending,
            dropped=it.dropped,
            last_delivered_at=as_datetime(it.delivered_at),
            last_error=it.last_error,
            **more,
        )


class IssuedWebhook(Webhook):
    secret: str
    """The key of its signatures, shown this once."""


class Webhooks(Service):
    def all(self) -> list[Webhook]:
        with self._read() as connection:
            pending = webhooks.count_messages(connection)
            return [Webhook.of(it, pending.get(it.id, 0)) for it in webhooks.every(connection)]

    def add(self, url: str, **options: Any) -> IssuedWebhook:
        new = checked(NewWebhook, url=url, **options)
        secret = SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()
        with self._write() as connection:
            if len(webhooks.every(connection)) >= MAX_WEBHOOKS:
                raise Conflict(f"There can be at most {MAX_WEBHOOKS} webhooks.")
            base_url = self._library.base_url if new.with_addresses else None
            added = webhooks.add(connection, new.url, secret, new.events, base_url)
        return IssuedWebhook.of(added, 0, secret=secret)

    def follow_address(self) -> None:
        """Have later messages give addresses that begin as this library's do."""
        with self._write() as connection:
            webhooks.set_base_url(connection, self._library.base_url)

    def remove(self, webhook_id: int) -> None:
        with self._write() as connection:
            webhooks.remove(connection, webhooks.by_id(connection, webhook_id).id)

    def send_test(self, webhook_id: int) -> None:
        with self._write() as connection:
            webhook = webhooks.by_id(connection, webhook_id)
            if not webhook.enabled:
                raise Conflict(
                    "The receiver switched this webhook off. Delete it and add it again."
                )
            post_message(connection, webhook, "webhook.test", {})
