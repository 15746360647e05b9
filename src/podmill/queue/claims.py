"""What workers do to the queue: claim an episode, report on it, and let it go.

A claimed row keeps its place, so an episode that comes back, for whatever reason, has its turn.
"""

import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection

from podmill.errors import Cancelled, DiskFull, PodmillError
from podmill.net.errors import Timeout, TooSlow
from podmill.queue.giving_way import line_up
from podmill.queue.retries import plan_retry
from podmill.store import order, queue, settings
from podmill.store.queue import SLOW_HOST, QueueRow, State

MAX_CRASHES = 3
LEASE_S = 60
"""How long a worker may be silent before its episode is taken from it."""
_SLOW_TRIES_IN_ORDER = 3
"""After this many tries, an episode whose host is slow no longer holds up the rest of its feed."""


class NoRoom(DiskFull):
    """An episode is within the disk limits, but must wait for others to go.

    Its group waits behind it. Else the shorter episodes would take each bit of room that is freed,
    and since none is deleted unheard, they would keep the listener from the next one for good.
    """


def claim_next(connection: Connection, worker: str, now: float) -> QueueRow | None:
    """Claim the first waiting episode. The row returned is the claim, for the functions below."""
    if queue.is_paused(connection):
        return None
    while turns := order.turns(connection, offset=0, limit=1):
        [turn] = turns
        # Either means that it was queued after the others of its feed were deferred.
        waits_for_room, is_behind_slow = queue.obstacles(connection, turn.row, NoRoom.__name__)
        if is_behind_slow:
            line_up(connection, turn.row.feed_id)
        elif waits_for_room:  # The feed's order must choose among them all.
            queue.resume_beside(connection, turn.row, NoRoom.__name__)
        else:
            return _claim(connection, turn, worker, now)
    return None


def _claim(connection: Connection, turn: order.Turn, worker: str, now: float) -> QueueRow:
    order.take_place(connection, turn)
    claimed: dict[str, Any] = {"state": "processing", "claim": secrets.token_hex(8)}
    claimed |= {"worker": worker, "started_at": now, "heartbeat_at": now}
    queue.change(connection, turn.row.episode_pk, **claimed)
    if turn.row.waits_for == SLOW_HOST:
        line_up(connection, turn.row.feed_id)
    return replace(turn.row, place=turn.place, **claimed)


def must_wait(connection: Connection, row: QueueRow) -> bool:
    """Whether a pending episode is behind a deferred one, and so must not be fetched ahead."""
    return any(queue.obstacles(connection, row, NoRoom.__name__))


def require(connection: Connection, claim: QueueRow) -> QueueRow:
    """Return the row as it is now, or raise `Cancelled` if the claim no longer holds.

    Call this in each transaction that stores a result, and a stale worker's result is refused.
    """
    row = queue.by_pk(connection, claim.episode_pk)
    if row is None or row.claim != claim.claim:
        raise Cancelled("The episode was cancelled, or taken over by another worker.")
    return row


def heartbeat(
    connection: Connection, claim: QueueRow, now: float, stage: str | None, progress: float | None
) -> None:
    require(connection, claim)
    queue.change(connection, claim.episode_pk, heartbeat_at=now, stage=stage, progress=progress)


def complete(connection: Connection, claim: QueueRow, flaw: str | None = None) -> None:
    require(connection, claim)
    queue.remove(connection, [claim.episode_pk], standing="completed", error=flaw)


def release(connection: Connection, claim: QueueRow) -> None:
    """Give the episode back untried, as a worker does when it is asked to stop."""
    _let_go(connection, require(connection, claim), "pending")
    line_up(connection, claim.feed_id)


def give_up(connection: Connection, claim: QueueRow, error: PodmillError, now: float) -> bool:
    """Defer, retry or fail the episode, as `error` calls for. True if it will come back."""
    row = require(connection, claim)
    retry = plan_retry(row, error, settings.load(connection), now)
    if retry is None:
        queue.fail(connection, row.episode_pk, str(error))
        return False
    keeps_order = isinstance(error, TooSlow | Timeout) and retry.tries <= _SLOW_TRIES_IN_ORDER
    kind = SLOW_HOST if keeps_order else error.kind
    waiting: dict[str, Any] = {"waits_for": kind, "wait_reason": retry.reason}
    waiting |= {"wait_began_at": now, "resume_at": retry.resume_at}
    deferred_at = row.deferred_at or now
    _let_go(connection, row, "deferred", tries=retry.tries, deferred_at=deferred_at, **waiting)
    if isinstance(error, NoRoom):
        behind = "Waiting for disk space, behind another episode of this feed."
        order.take_shown_places(connection, queue.pending_beside(connection, row))
        queue.defer_beside(connection, replace(row, **waiting), behind)
    if keeps_order:
        line_up(connection, row.feed_id)
    return True


def recover(connection: Connection, is_lost: Callable[[QueueRow], bool]) -> list[QueueRow]:
    """Take back the episodes whose workers are gone, and return their rows."""
    lost = [row for row in queue.running(connection) if is_lost(row)]
    for row in lost:
        if row.crashes + 1 < MAX_CRASHES:
            _let_go(connection, row, "pending", crashes=row.crashes + 1)
        else:
            error = f"The worker died {MAX_CRASHES} times at the same stage of this episode."
            queue.fail(connection, row.episode_pk, error)
    return lost


def _let_go(connection: Connection, row: QueueRow, state: State, **values: Any) -> None:
    unclaimed = dict.fromkeys(
        ["claim", "worker", "started_at", "heartbeat_at", "stage", "progress"]
    )
    queue.change(connection, row.episode_pk, state=state, **unclaimed, **values)
