"""What webhooks are told.

Call these in the transaction that makes the event true. The message then exists exactly if the
event happened, whenever the process dies. Webhooks are the first listener's, and so hear only of
that listener's shows.
"""

import json
import time
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from typing import Any

from sqlalchemy import Connection

from podmill.store import cuts, episodes, feeds, webhooks
from podmill.store.episodes import StoredEpisode
from podmill.store.listeners import FIRST_ID
from podmill.store.queue import QueueRow
from podmill.store.webhooks import Event, Webhook


def announce_finished(connection: Connection, claim: QueueRow, *, is_first: bool) -> None:
    """A later run of an episode is news only if it holds more spans for review."""
    episode = episodes.by_pk(connection, claim.episode_pk)
    if is_first and episode.awaiting_since is None:
        announce(connection, "episode.ready", episode.pk)
    held = _held_since(connection, episode)
    holds_more = any(since >= claim.queued_at for since in held)
    if holds_more or (is_first and (held or episode.awaiting_since)):
        announce(connection, "episode.needs_review", episode.pk)


def announce(connection: Connection, event: Event, episode_pk: int) -> None:
    for episode in episodes.by_pks(connection, [episode_pk], FIRST_ID).values():
        broadcast(connection, event, partial(_describe, connection, episode))


def broadcast(connection: Connection, event: Event, describe: Callable[[], dict[str, Any]]) -> None:
    if wanting := [it for it in webhooks.every(connection) if it.enabled and event in it.events]:
        data = describe()
        for webhook in wanting:
            post_message(connection, webhook, event, data)


def _describe(connection: Connection, episode: StoredEpisode) -> dict[str, Any]:
    """No address is given: the publisher's may hold a login, and ours holds the feed's key."""
    return {
        "slug": episode.slug,
        "feedTitle": feeds.by_id(connection, episode.feed_id).show.title,
        "episodeId": episode.id,
        "title": episode.title,
        "removedSeconds": episode.removed_s,
        "heldCuts": len(_held_since(connection, episode)),
        "awaitingApproval": episode.awaiting_since is not None,
        "error": episode.error,
    }


def _held_since(connection: Connection, episode: StoredEpisode) -> list[float]:
    return [it.held_since for it in cuts.of_episode(connection, episode.pk) if it.held_since]


def post_message(
    connection: Connection, webhook: Webhook, event: str, data: dict[str, Any]
) -> None:
    now = time.time()
    body = {"type": event, "timestamp": datetime.fromtimestamp(now, UTC).isoformat(), "data": data}
    webhooks.post(connection, webhook.id, json.dumps(body, separators=(",", ":")), now)
