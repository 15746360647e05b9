"""Letting other feeds pass an episode whose host is slow.

The episode is deferred but keeps its claim, so its download goes on while its worker takes the
next. The rest of its feed, apart from higher priorities, is deferred behind it to keep their order.
"""

from sqlalchemy import Connection

from podmill.queue.retries import is_early
from podmill.store import order, queue
from podmill.store.queue import SLOW_HOST, QueueRow

_LEASE_S = 60
"""Its worker keeps renewing the wait. If that worker dies, the episode returns to its turn."""
_SLOW = "Waiting for a slow host. The download goes on while other feeds have their turns."
_BEHIND = "Waiting for a slow host, behind another episode of this feed."


def holds_up_others(connection: Connection, row: QueueRow) -> bool:
    return not queue.is_paused(connection) and queue.any_pending_past(connection, row)


def give_way(connection: Connection, row: QueueRow, now: float) -> None:
    """Defer a running episode, and leave it its claim."""
    queue.change(
        connection,
        row.episode_pk,
        state="deferred",
        waits_for=SLOW_HOST,
        wait_reason=_SLOW,
        deferred_at=row.deferred_at or now,
        # An early retry is known by `resume_at`, which the lease overwrites, so refund its try now.
        tries=max(0, row.tries - is_early(row)),
        **dict.fromkeys(["worker", "started_at", "heartbeat_at", "stage", "progress"]),
    )
    _lease(connection, row, now)


def renew(connection: Connection, row: QueueRow, now: float) -> None:
    if _has_given_way(row) and (row.resume_at or 0) < now + _LEASE_S / 2:
        _lease(connection, row, now)


def ask_for_turn(connection: Connection, row: QueueRow) -> None:
    """The host has delivered, so the episode returns to its place."""
    if _has_given_way(row):
        queue.change(connection, row.episode_pk, state="pending", resume_at=None)
        line_up(connection, row.feed_id)


def line_up(connection: Connection, feed_id: int) -> None:
    """Defer exactly those of a feed's waiting episodes that are behind a slow one."""
    queue.resume_behind_slow(connection, feed_id)
    if slow := queue.highest_slow(connection, feed_id):
        order.take_shown_places(connection, queue.pending_behind(connection, slow))
        queue.defer_behind(connection, slow, _BEHIND)


def _has_given_way(row: QueueRow) -> bool:
    return row.state == "deferred" and row.waits_for == SLOW_HOST


def _lease(connection: Connection, row: QueueRow, now: float) -> None:
    queue.change(connection, row.episode_pk, wait_began_at=now, resume_at=now + _LEASE_S)
    line_up(connection, row.feed_id)
