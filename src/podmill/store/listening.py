"""What the listener has done with each episode: downloaded it, played it, or stopped part way."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, exists, insert, select, update

from podmill.store.lists import among
from podmill.store.schema import episodes, listening

_LISTENER_ID = 1

OF_EPISODE = (listening.c.episode_pk == episodes.c.pk) & (listening.c.listener_id == _LISTENER_ID)
"""Joins an episode to its row, which it lacks until the listener has done something."""
IS_PLAYED = exists().where(OF_EPISODE, listening.c.played_at.is_not(None)).correlate(episodes)
IS_HEARD = (
    exists()
    .where(OF_EPISODE, listening.c.downloaded_at.is_not(None) | listening.c.played_at.is_not(None))
    .correlate(episodes)
)
"""Of an episode. An app says nothing of what it plays, so a download is all that we can go by."""


def record(connection: Connection, episode_pks: Collection[int], now: float, **facts: Any) -> None:
    """Set `downloaded_at`, `played_at` or `position_s`."""
    theirs = among(listening.c.episode_pk, episode_pks) & (listening.c.listener_id == _LISTENER_ID)
    facts["updated_at"] = now
    known = set(connection.scalars(select(listening.c.episode_pk).where(theirs)))
    connection.execute(update(listening).where(theirs).values(facts))
    if new := set(episode_pks) - known:
        rows = [{"episode_pk": pk, "listener_id": _LISTENER_ID, **facts} for pk in new]
        connection.execute(insert(listening), rows)
