"""What each listener has done with each episode: downloaded it, played it, or stopped part way."""

from collections.abc import Callable, Collection
from typing import Any

from sqlalchemy import ColumnElement, Connection, case, exists, func, insert, select, update

from podmill.store.lists import among
from podmill.store.schema import episodes, listening, subscriptions

_HEARD_AT = func.coalesce(listening.c.downloaded_at, listening.c.played_at)
"""Most apps say nothing of what they play, so a download is all that we can go by."""


def row_of(listener_id: int | ColumnElement[int]) -> ColumnElement[bool]:
    """Joins an episode to a listener's row, which it lacks until they have done something."""
    return (listening.c.episode_pk == episodes.c.pk) & (listening.c.listener_id == listener_id)


def is_heard_by(listener_id: int | ColumnElement[int]) -> ColumnElement[bool]:
    return exists().where(row_of(listener_id), _HEARD_AT.is_not(None)).correlate(episodes)


def is_passed_by(
    listener_id: ColumnElement[int], is_syncing: ColumnElement[bool], now: ColumnElement[float]
) -> ColumnElement[bool]:
    """Whether listening ahead may go past an episode.

    For a listener whose app syncs, that takes playing it. For others a download will do, from the
    moment `counts_at`.
    """
    download_counts = listening.c.downloaded_at.is_not(None) & ~is_syncing
    download_counts &= listening.c.counts_at.is_(None) | (listening.c.counts_at <= now)
    is_passed = listening.c.played_at.is_not(None) | download_counts
    return exists().where(row_of(listener_id), is_passed).correlate(episodes)


def _by_all(moment: ColumnElement[Any]) -> ColumnElement[Any]:
    """When the last of the feed's listeners got that far with an episode. Null while one has not.

    This is the library's one answer to "does anyone still need it?".
    """
    return (
        select(case((func.count() == func.count(moment), func.max(moment))))
        .select_from(subscriptions.outerjoin(listening, row_of(subscriptions.c.listener_id)))
        .where(subscriptions.c.feed_id == episodes.c.feed_id)
        .correlate(episodes)
        .scalar_subquery()
    )


def _highest(column: ColumnElement[Any]) -> ColumnElement[Any]:
    of_episode = select(func.max(column)).where(listening.c.episode_pk == episodes.c.pk)
    return of_episode.correlate(episodes).scalar_subquery()


HEARD_BY_ALL_AT, PLAYED_BY_ALL_AT = _by_all(_HEARD_AT), _by_all(listening.c.played_at)
IS_HEARD_BY_ALL, IS_PLAYED_BY_ALL = HEARD_BY_ALL_AT.is_not(None), PLAYED_BY_ALL_AT.is_not(None)
FURTHEST_POSITION_S, LAST_USED_AT = (
    _highest(listening.c.position_s),
    _highest(listening.c.updated_at),
)


def record(
    connection: Connection, listener_id: int, episode_pks: Collection[int], now: float, **facts: Any
) -> None:
    """Set `downloaded_at`, `counts_at`, `played_at` or `position_s`."""
    theirs = among(listening.c.episode_pk, episode_pks) & (listening.c.listener_id == listener_id)
    facts["updated_at"] = now
    known = set(connection.scalars(select(listening.c.episode_pk).where(theirs)))
    connection.execute(update(listening).where(theirs).values(facts))
    if new := set(episode_pks) - known:
        rows = [{"episode_pk": pk, "listener_id": listener_id, **facts} for pk in new]
        connection.execute(insert(listening), rows)


def last_counted(
    connection: Connection, listener_id: int, feed_id: int, limit: int
) -> list[tuple[float, float]]:
    """The `counts_at` and playing time of the listener's downloads of a feed, latest first."""
    playing_s = func.coalesce(episodes.c.audio_s - episodes.c.removed_s, 0)
    wanted = select(listening.c.counts_at, playing_s).join_from(
        episodes, listening, row_of(listener_id)
    )
    wanted = wanted.where(episodes.c.feed_id == feed_id, listening.c.counts_at.is_not(None))
    return list(
        map(tuple, connection.execute(wanted.order_by(listening.c.counts_at.desc()).limit(limit)))
    )


def forget_downloads(connection: Connection, episode_pk: int) -> None:
    everyones = update(listening).filter_by(episode_pk=episode_pk)
    connection.execute(everyones.values(downloaded_at=None, counts_at=None))


def move_positions(connection: Connection, episode_pk: int, move: Callable[[float], float]) -> None:
    """Carry each listener's position over to another download of the episode."""
    begun = select(*listening.c["listener_id", "position_s"]).filter_by(episode_pk=episode_pk)
    for listener_id, position_s in connection.execute(
        begun.where(listening.c.position_s > 0)
    ).all():
        theirs = update(listening).filter_by(episode_pk=episode_pk, listener_id=listener_id)
        connection.execute(theirs.values(position_s=move(position_s)))
