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

from podmill.library.publishing.listing import audio_url, transcript_url
from podmill.store import cuts, editions, episodes, feeds, webhooks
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


def broadcast(
    connection: Connection, event: Event, describe: Callable[[Webhook], dict[str, Any]]
) -> None:
    for webhook in webhooks.every(connection):
        if webhook.enabled and event in webhook.events:
            post_message(connection, webhook, event, describe(webhook))


def _describe(connection: Connection, episode: StoredEpisode, webhook: Webhook) -> dict[str, Any]:
    """Only our own addresses are given, since the publisher's may hold a login."""
    feed, base_url = feeds.by_slug(connection, FIRST_ID, episode.slug), webhook.base_url
    audio = transcript = None
    if base_url and episode.completed_at is not None:
        if (edition := editions.by_id(connection, episode.edition_id)) and edition.stored:
            audio = audio_url(base_url, feed, episode, edition)
        if episode.transcript_source:
            transcript = transcript_url(base_url, feed, episode)
    return {
        "slug": episode.slug,
        "feedTitle": feed.title,
        "episodeId": episode.id,
        "title": episode.title,
        "audioUrl": audio,
        "transcriptUrl": transcript,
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
