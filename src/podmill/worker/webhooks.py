"""Delivering the outbox, as the Standard Webhooks specification describes."""

import base64
import hmac
import logging
import random
import threading
import time
from http import HTTPStatus

from sqlalchemy import Connection

from podmill.errors import NetworkError
from podmill.library import Library
from podmill.library.admin.webhooks import SECRET_PREFIX
from podmill.net.address import Address
from podmill.net.client import HttpClient
from podmill.net.policy import Purpose
from podmill.store import webhooks
from podmill.store.webhooks import Message, Webhook

log = logging.getLogger(__name__)

RETRY_WAITS_S = (5, 300, 1800, *(hours * 3600 for hours in (2, 5, 10, 14, 20, 24)))
_MOST_JITTER = 1.2
LONGEST_WAIT_S = max(RETRY_WAITS_S) * _MOST_JITTER
LEASE_S = 120
"""Longer than any delivery. After it, a sender that has not reported back is taken for dead."""
_LOOK_EVERY_S = 1
_DELIVERY = Purpose(max_bytes=0, max_total_s=20)


class _Gone(NetworkError):
    """The receiver wants no more."""


def keep_delivering(library: Library, stopped: threading.Event) -> None:
    while not stopped.wait(_LOOK_EVERY_S):
        try:
            while not stopped.is_set() and deliver_next(library, time.time()):
                pass
        except Exception:
            log.exception("The webhook sender could not reach its outbox")


def deliver_next(library: Library, now: float) -> bool:
    """Try the message whose turn it is, and record how that went. False if there is none."""
    with library.database.read() as connection:
        if webhooks.next_due(connection, now) is None:
            return False  # The usual answer, for which no writer need be held up.
    with library.database.write() as connection:
        if (message := webhooks.next_due(connection, now)) is None:
            return False
        webhook = webhooks.by_id(connection, message.webhook_id)
        webhooks.change_message(connection, message, sending_until=now + LEASE_S)
    try:
        _send(library.client, webhook, message)
    except NetworkError as error:
        # The reason stays out of the log: many receivers take a plain word in the path as a key.
        log.warning("Webhook %d failed. GET /api/v1/webhooks says why.", webhook.id)
        with library.database.write() as connection:
            _record_failure(connection, webhook, message, error, now)
    else:
        with library.database.write() as connection:
            webhooks.remove_message(connection, message)
            webhooks.change(connection, webhook.id, delivered_at=now, last_error=None)
    return True


def _send(client: HttpClient, webhook: Webhook, message: Message) -> None:
    timestamp = str(int(time.time()))
    key = base64.b64decode(webhook.secret.removeprefix(SECRET_PREFIX))
    signature = hmac.digest(key, f"{message.id}.{timestamp}.{message.body}".encode(), "sha256")
    headers = {
        "Content-Type": "application/json",
        "webhook-id": message.id,
        "webhook-timestamp": timestamp,
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }
    with client.scope(webhook.url).stream(
        "POST", webhook.url, headers=headers, body=message.body.encode(), purpose=_DELIVERY
    ) as answer:
        # A redirect often ends at a login page, whose 200 says nothing of the message.
        if answer.url != Address.parse(webhook.url).url:
            raise NetworkError("The receiver redirects. Add the webhook with its final address.")
        if answer.status == HTTPStatus.GONE:
            raise _Gone("The receiver answered 410 Gone, which switches the webhook off.")
        if not 200 <= answer.status < 300:
            raise NetworkError(f"The receiver answered {answer.status}.")


def _record_failure(
    connection: Connection, webhook: Webhook, message: Message, error: NetworkError, now: float
) -> None:
    webhooks.change(connection, webhook.id, last_error=str(error))
    if isinstance(error, _Gone):
        dropped = webhooks.remove_messages(connection, webhook.id)
        webhooks.change(connection, webhook.id, enabled=False, dropped=webhook.dropped + dropped)
    elif message.tries < len(RETRY_WAITS_S):
        due_at = now + RETRY_WAITS_S[message.tries] * random.uniform(1, _MOST_JITTER)
        retry = {"tries": message.tries + 1, "due_at": due_at, "sending_until": None}
        webhooks.change_message(connection, message, **retry)
    else:
        webhooks.remove_message(connection, message)
        webhooks.change(connection, webhook.id, dropped=webhook.dropped + 1)
