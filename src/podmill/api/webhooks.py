"""Managing webhooks."""

from fastapi import APIRouter

from podmill.api.context import RowId, TheLibrary
from podmill.library.admin.webhooks import IssuedWebhook, NewWebhook, Webhook
from podmill.validation import Model

router = APIRouter(prefix="/webhooks", tags=["Webhooks"])


class WebhookList(Model):
    webhooks: list[Webhook]


@router.get("")
def list_webhooks(library: TheLibrary) -> WebhookList:
    return WebhookList(webhooks=library.webhooks.all())


@router.post("", status_code=201)
def add_webhook(library: TheLibrary, new: NewWebhook) -> IssuedWebhook:
    """Have events posted to an address. Only this reply holds the secret."""
    return library.webhooks.add(**dict(new))


@router.delete("/{id}", status_code=204)
def delete_webhook(library: TheLibrary, webhook_id: RowId) -> None:
    """Delete a webhook, and the messages that it is still owed."""
    library.webhooks.remove(webhook_id)


@router.post("/{id}/test", status_code=204)
def test_webhook(library: TheLibrary, webhook_id: RowId) -> None:
    """Queue a message of the type `webhook.test`."""
    library.webhooks.send_test(webhook_id)
