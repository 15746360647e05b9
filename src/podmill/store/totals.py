"""Sums over episodes. The index `episodes_to_total` covers them, so no episode's row is read."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, select

from podmill.store.listening import IS_HEARD
from podmill.store.schema import episodes

DAY_S = 24 * 3600


@dataclass(frozen=True, slots=True)
class Tally:
    episodes: int = 0
    ready: int = 0
    unheard: int = 0
    """Of those that are ready."""
    waiting: int = 0
    failed: int = 0
    removed_s: float = 0


@dataclass(frozen=True, slots=True)
class Work:
    finished: int = 0
    audio_s: float = 0
    removed_s: float = 0
    work_s: float = 0
    """Spent on the episodes that have audio."""


def _sum(column: ColumnElement[Any], where: ColumnElement[bool]) -> ColumnElement[Any]:
    return func.coalesce(func.sum(column).filter(where), 0)


_FINISHED = episodes.c.completed_at.is_not(None)
_READY = _FINISHED & episodes.c.awaiting_since.is_(None)
_TALLIES = select(
    episodes.c.feed_id,
    func.count(),
    func.count().filter(_READY),
    func.count().filter(_READY & ~IS_HEARD),
    func.count().filter(episodes.c.standing == "queued"),
    func.count().filter(episodes.c.standing == "failed"),
    _sum(episodes.c.removed_s, _FINISHED),
).group_by(episodes.c.feed_id)
_WORK = (
    func.count(),
    _sum(episodes.c.audio_s, _FINISHED),
    _sum(episodes.c.removed_s, _FINISHED),
    _sum(episodes.c.work_s, episodes.c.audio_s.is_not(None)),
)


def tallies(connection: Connection, feed_id: int | None = None) -> dict[int, Tally]:
    """By feed, for one or for all. A feed with no episodes is left out."""
    wanted = _TALLIES if feed_id is None else _TALLIES.where(episodes.c.feed_id == feed_id)
    return {owner: Tally(*sums) for owner, *sums in connection.execute(wanted)}


def all_work(connection: Connection) -> Work:
    return Work(*connection.execute(select(*_WORK).where(_FINISHED)).one())


def work_by_day(connection: Connection, start: float) -> dict[int, Work]:
    """Days are numbered from 0, which begins at the moment `start`."""
    day = func.floor((episodes.c.completed_at - start) / DAY_S).label("day")
    wanted = select(day, *_WORK).where(episodes.c.completed_at >= start).group_by("day")
    return {int(number): Work(*sums) for number, *sums in connection.execute(wanted)}
