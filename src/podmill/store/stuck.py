"""The episodes that are stuck, counted by feed. Only their own rows are read."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, delete, func, insert, select

from podmill.store.listening import IS_PLAYED_BY_ALL
from podmill.store.lists import among
from podmill.store.schema import episodes, queue, revivals


@dataclass(frozen=True, slots=True)
class Stuck:
    """How many of a feed's episodes are stuck, and one of them as an example."""

    count: int
    episode_id: str
    title: str
    reason: str


def _by_feed(
    feed_id: ColumnElement[int],
    example_pk: ColumnElement[int],
    reason: ColumnElement[str],
    *conditions: ColumnElement[bool],
) -> Select[*tuple[Any, ...]]:
    counted = select(func.count().label("size"), example_pk.label("pk"))
    groups = counted.where(*conditions).group_by(feed_id).subquery()
    examples = groups.join(episodes, episodes.c.pk == groups.c.pk)
    return select(
        episodes.c.feed_id, groups.c.size, episodes.c.id, episodes.c.title, reason
    ).select_from(examples.outerjoin(queue, queue.c.episode_pk == groups.c.pk))


def _with_error(is_finished: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
    # Marking an episode heard is how a listener says that it no longer matters.
    wanted = (episodes.c.error.is_not(None), is_finished, ~IS_PLAYED_BY_ALL)
    return _by_feed(episodes.c.feed_id, func.max(episodes.c.pk), episodes.c.error, *wanted)


_FAILED = _with_error(episodes.c.completed_at.is_(None))
_FLAWED = _with_error(episodes.c.completed_at.is_not(None))
_DELAYED = _by_feed(
    queue.c.feed_id,
    # One that has a wait of its own, if there is any, and does not just wait behind another.
    func.coalesce(
        func.max(queue.c.episode_pk).filter(queue.c.deferred_at.is_not(None)),
        func.max(queue.c.episode_pk),
    ),
    queue.c.wait_reason,
    queue.c.state == "deferred",
    queue.c.told.is_not(None),
)


def failed(connection: Connection) -> dict[int, Stuck]:
    return _read(connection, _FAILED)


def flawed(connection: Connection) -> dict[int, Stuck]:
    """Those that are finished, and yet have an error."""
    return _read(connection, _FLAWED)


def delayed(connection: Connection) -> dict[int, Stuck]:
    return _read(connection, _DELAYED)


def _read(connection: Connection, query: Select[*tuple[Any, ...]]) -> dict[int, Stuck]:
    return {feed_id: Stuck(*values) for feed_id, *values in connection.execute(query)}


def times_revived(connection: Connection, episode_pks: list[int]) -> dict[int, int]:
    """How often a changed link has brought each episode back. One that it never has is left out."""
    wanted = select(revivals).where(among(revivals.c.episode_pk, episode_pks))
    return {row.episode_pk: row.times for row in connection.execute(wanted)}


def set_times_revived(connection: Connection, times: dict[int, int]) -> None:
    connection.execute(delete(revivals).where(among(revivals.c.episode_pk, times)))
    if rows := [{"episode_pk": pk, "times": count} for pk, count in times.items() if count]:
        connection.execute(insert(revivals), rows)
