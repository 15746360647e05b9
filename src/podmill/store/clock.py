"""Correcting the times that were stored while the clock was set in the future."""

from sqlalchemy import Connection, update

from podmill.store.schema import outbox, queue

_SKEW_S = 60
"""Machines that share a library may differ by this much."""


def heal_queue(connection: Connection, now: float) -> None:
    """A wait that began in the future begins now, and keeps its length."""
    future = now + _SKEW_S
    resume_at = now + (queue.c.resume_at - queue.c.wait_began_at)
    moving = update(queue).where(queue.c.wait_began_at > future)
    connection.execute(moving.values(wait_began_at=now, resume_at=resume_at))
    for moment in queue.c["queued_at", "deferred_at", "started_at", "heartbeat_at"]:
        connection.execute(update(queue).where(moment > future).values({moment: now}))


def heal_outbox(connection: Connection, now: float, longest_wait_s: float, lease_s: float) -> None:
    future = now + _SKEW_S
    is_too_late = (outbox.c.due_at > future + longest_wait_s) | (
        (outbox.c.due_at > future) & (outbox.c.tries == 0)
    )
    connection.execute(update(outbox).where(is_too_late).values(due_at=now))
    overlong = update(outbox).where(outbox.c.sending_until > future + lease_s)
    connection.execute(overlong.values(sending_until=None))
