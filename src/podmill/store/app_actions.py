"""The episode actions that apps get: for each episode of each feed address, only the latest.

What happened to an episode's file and how far it was played are kept apart, as two actions.
"""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import ColumnElement, Connection, delete, insert, select

from podmill.store.lists import among
from podmill.store.schema import app_actions
from podmill.store.sync_clock import Cursor

Verb = Literal["play", "new", "download", "delete"]


@dataclass(frozen=True, slots=True)
class Action:
    podcast: str
    episode: str
    """The addresses of the feed and of the audio. This server's own are only paths."""
    verb: Verb
    acted_at: int
    guid: str | None = None
    device: str | None = None
    started_s: int | None = None
    position_s: int | None = None
    total_s: int | None = None
    feed_id: int | None = None
    episode_pk: int | None = None
    """None unless the listener has the episode in the library."""
    edition_id: str | None = None
    """The audio that the times are in. None for the publisher's."""
    is_from_app: bool = True
    """Whether an app named that audio, as against our supposing that it has what we list."""
    stamp: int = 0
    sent_by: int | None = None
    """The app password under which it came."""

    @property
    def is_progress(self) -> bool:
        return self.verb in ("play", "new")

    @property
    def key(self) -> str:
        """Shared with the actions that it replaces. A digest, since addresses outgrow an index."""
        subject = (self.podcast, self.episode_pk or self.episode, self.is_progress)
        return hashlib.sha256(ascii(subject).encode()).hexdigest()[:32]


def put(connection: Connection, listener_id: int, actions: Collection[Action]) -> None:
    if actions:
        remove(connection, listener_id, actions)
        rows = [
            {"listener_id": listener_id, "key": it.key}
            | {name: getattr(it, name) for name in Action.__slots__}
            for it in actions
        ]
        connection.execute(insert(app_actions), rows)


def remove(connection: Connection, listener_id: int, actions: Collection[Action]) -> None:
    theirs = delete(app_actions).filter_by(listener_id=listener_id)
    connection.execute(theirs.where(among(app_actions.c.key, (it.key for it in actions))))


def by_keys(connection: Connection, listener_id: int, keys: Collection[str]) -> dict[str, Action]:
    return {it.key: it for it in _where(connection, listener_id, among(app_actions.c.key, keys))}


def of_episodes(connection: Connection, listener_id: int, pks: Collection[int]) -> list[Action]:
    return _where(connection, listener_id, among(app_actions.c.episode_pk, pks))


def of_podcasts(connection: Connection, listener_id: int, urls: Collection[str]) -> list[Action]:
    return _where(connection, listener_id, among(app_actions.c.podcast, urls)) if urls else []


def of_feed(connection: Connection, listener_id: int, feed_id: int) -> list[Action]:
    return _where(connection, listener_id, app_actions.c.feed_id == feed_id)


def changed(connection: Connection, listener_id: int, cursor: Cursor) -> list[Action]:
    return _where(connection, listener_id, cursor.lacks(app_actions))


_ACTIONS = select(*app_actions.c[Action.__slots__])


def _where(
    connection: Connection, listener_id: int, condition: ColumnElement[bool]
) -> list[Action]:
    """The oldest first."""
    rows = connection.execute(_ACTIONS.where(app_actions.c.listener_id == listener_id, condition))
    return sorted((Action(*row) for row in rows), key=lambda it: (it.acted_at, it.stamp))
