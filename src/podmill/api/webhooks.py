"""Managing webhooks."""

from datetime import datetime
from typing import Self, get_args

from fastapi import APIRouter
from pydantic import Field

from podmill.api.context import RowId, TheLibrary, as_datetime
from podmill.library import events
from podmill.library.configuration import SourceUrl
from podmill.net.mask_tokens import mask_tokens
from podmill.store import webhooks
from podmill.store.webhooks import Event
from podmill.validation import Input, Model

router = APIRouter(prefix="/webhooks", tags=["Webhooks"])


class NewWebhook(Input):
    url: SourceUrl
    events: list[Event] = Field(default_factory=lambda: list(get_args(Event)), min_length=1)
    """All of them, if left out."""


class Webhook(Model):
    id: int
    url: str
    """With the login, the query and whatever may be a token masked."""
    events: list[Event]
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


class WebhookList(Model):
    webhooks: list[Webhook]


@router.get("")
def list_webhooks(library: TheLibrary) -> WebhookList:
    with library.database.read() as connection:
        pending = webhooks.count_messages(connection)
        listed = [Webhook.of(it, pending.get(it.id, 0)) for it in webhooks.every(connection)]
    return WebhookList(webhooks=listed)


@router.post("", status_code=201)
def add_webhook(library: TheLibrary, new: NewWebhook) -> IssuedWebhook:
    """Have events posted to an address. Only this reply holds the secret."""
    with library.database.write() as connection:
        webhook = events.add_webhook(connection, new.url, new.events)
    return IssuedWebhook.of(webhook, 0, secret=webhook.secret)


@router.delete("/{id}", status_code=204)
def delete_webhook(library: TheLibrary, webhook_id: RowId) -> None:
    """Delete a webhook, and the messages that it is still owed."""
    with library.database.write() as connection:
        webhooks.remove(connection, webhooks.by_id(connection, webhook_id).id)


@router.post("/{id}/test", status_code=204)
def test_webhook(library: TheLibrary, webhook_id: RowId) -> None:
    """Queue a message of the type `webhook.test`."""
    with library.database.write() as connection:
        events.announce_test(connection, webhooks.by_id(connection, webhook_id))
