"""Up next: the episodes that each listener has chosen to play, in their order."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, func, insert, select

from podmill.store.listening import row_of
from podmill.store.schema import episodes, listening, up_next
from podmill.store.subscriptions import is_subscribed


def episode_pks(connection: Connection, listener_id: int) -> list[int]:
    """An episode leaves the list when it is played, wherever that happens."""
    listed = select(up_next.c.episode_pk).select_from(
        up_next.join(episodes).outerjoin(listening, row_of(listener_id))
    )
    waiting = listed.where(
        up_next.c.listener_id == listener_id,
        is_subscribed(listener_id, episodes.c.feed_id),
        func.coalesce(listening.c.played_at, 0) < up_next.c.listed_at,
    )
    return list(connection.scalars(waiting.order_by(up_next.c.number)))


def replace(connection: Connection, listener_id: int, pks: Sequence[int], now: float) -> None:
    connection.execute(delete(up_next).filter_by(listener_id=listener_id))
    if pks:
        adding = insert(up_next).values(listener_id=listener_id, listed_at=now)
        connection.execute(adding, [{"episode_pk": pk, "number": n} for n, pk in enumerate(pks)])
