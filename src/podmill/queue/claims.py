"""What workers do to the queue: claim an episode, report on it, and let it go.

A claimed row keeps its place, so an episode that comes back, for whatever reason, has its turn.
"""

import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection

from podmill.errors import Cancelled, DiskFull, PodmillError
from podmill.queue.retries import plan_retry
from podmill.store import order, queue, settings
from podmill.store.queue import QueueRow, State

MAX_CRASHES = 3
LEASE_S = 60
"""How long a worker may be silent before its episode is taken from it."""


class NoRoom(DiskFull):
    """An episode is within the disk limits, but must wait for others to go.

    Its group waits behind it. Else the shorter episodes would take each bit of room that is freed,
    and since none is deleted unheard, they would keep the listener from the next one for good.
    """


def claim_next(connection: Connection, worker: str, now: float) -> QueueRow | None:
    """Claim the first waiting episode. The row returned is the claim, for the functions below."""
    if queue.is_paused(connection):
        return None
    turns = order.turns(connection, offset=0, limit=1)
    if turns and group_waits_for_room(connection, turns[0].row):
        # It came after its group was deferred, and the feed's order must choose among them all.
        queue.resume_beside(connection, turns[0].row, NoRoom.__name__)
        turns = order.turns(connection, offset=0, limit=1)
    for turn in turns:
        order.take_place(connection, turn)
        claimed: dict[str, Any] = {"state": "processing", "claim": secrets.token_hex(8)}
        claimed |= {"worker": worker, "started_at": now, "heartbeat_at": now}
        queue.change(connection, turn.row.episode_pk, **claimed)
        return replace(turn.row, place=turn.place, **claimed)
    return None


def group_waits_for_room(connection: Connection, row: QueueRow) -> bool:
    """If so, the episode must take no room before it has been claimed."""
    return queue.any_deferred_beside(connection, row, NoRoom.__name__)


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


def complete(connection: Connection, claim: QueueRow) -> None:
    require(connection, claim)
    queue.remove(connection, [claim.episode_pk], standing="completed")


def release(connection: Connection, claim: QueueRow) -> None:
    """Give the episode back untried, as a worker does when it is asked to stop."""
    _let_go(connection, require(connection, claim), "pending")


def give_up(connection: Connection, claim: QueueRow, error: PodmillError, now: float) -> bool:
    """Defer, retry or fail the episode, as `error` calls for. True if it will come back."""
    row = require(connection, claim)
    retry = plan_retry(row, error, settings.load(connection), now)
    if retry is None:
        queue.fail(connection, row.episode_pk, str(error))
        return False
    waiting: dict[str, Any] = {"waits_for": error.kind, "wait_reason": retry.reason}
    waiting |= {"wait_began_at": now, "resume_at": retry.resume_at}
    deferred_at = row.deferred_at or now
    _let_go(connection, row, "deferred", tries=retry.tries, deferred_at=deferred_at, **waiting)
    if isinstance(error, NoRoom):
        behind = "Waiting for disk space, behind another episode of this feed."
        order.take_shown_places(connection, queue.pending_beside(connection, row))
        queue.defer_beside(connection, replace(row, **waiting), behind)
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
