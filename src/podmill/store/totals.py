"""Sums over episodes. The index `episodes_to_total` covers them, so no episode's row is read."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, func, select, tuple_

from podmill.store.listening import IS_HEARD
from podmill.store.schema import episodes

DAY_S = 24 * 3600
_BEFORE_THE_FIRST = -(2**31)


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


class _Listening:
    """The queries for one direction of listening."""

    def __init__(self, sign: int) -> None:
        key = (sign * episodes.c.ordinal, sign * episodes.c.pk)
        of_feed = episodes.c.feed_id == bindparam("feed_id")
        self.key_of = select(*key).where(of_feed, episodes.c.id == bindparam("id"))
        from_start = tuple_(*key) >= tuple_(bindparam("place"), bindparam("number"))
        # Spelt as two equalities: a list would be expanded anew for each of a thousand feeds.
        wanted = (episodes.c.standing == "completed") | (episodes.c.standing == "queued")
        candidates = select(episodes.c.pk).where(
            of_feed, wanted, ~IS_HEARD, episodes.c.awaiting_since.is_(None), from_start
        )
        self.first = candidates.order_by(*key).limit(1)


_OLDEST_FIRST, _NEWEST_FIRST = _Listening(1), _Listening(-1)


def next_up(
    connection: Connection, feed_id: int, *, newest_first: bool, start_id: str | None
) -> int | None:
    """The first unheard episode from `start_id` on that is finished or on its way."""
    order, feed = _NEWEST_FIRST if newest_first else _OLDEST_FIRST, {"feed_id": feed_id}
    start = connection.execute(order.key_of, feed | {"id": start_id}).first() if start_id else None
    place, number = start or (_BEFORE_THE_FIRST, 0)
    pk: int | None = connection.scalar(order.first, feed | {"place": place, "number": number})
    return pk
