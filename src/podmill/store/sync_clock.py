"""Stamps, which put a listener's changes in order, and how far each of their apps has got.

A stamp is a whole second since 1970, because some apps ask for the changes since the time on their
own clock. It is also higher than the one before, so it runs ahead while changes come quickly.
"""

import time
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    Table,
    bindparam,
    delete,
    func,
    insert,
    select,
)

from podmill.errors import NotFound
from podmill.store.listening import HAS_UNSENT
from podmill.store.schema import app_passwords, listeners, sync_clocks
from podmill.store.subscriptions import HAS_UNANNOUNCED

Stream = Literal["shows_sent", "actions_sent"]


@dataclass(frozen=True, slots=True)
class SyncState:
    """All that it takes to tell an app that nothing has changed."""

    stamp: int
    """Of the listener's last change."""
    shows_sent: int
    actions_sent: int
    """The `stamp` as it was when this app last asked."""
    synced_at: float | None
    has_unannounced_shows: bool
    has_unsent_progress: bool


@dataclass(frozen=True, slots=True)
class Cursor:
    """What an app lacks: by its own word, and by ours.

    Its word alone would lose changes. AntennaPod and Kasts ask for those since their last upload,
    which passes over any that came between their download and that upload.
    """

    app_id: int
    since: int
    sent: int

    def lacks(self, table: Table) -> ColumnElement[bool]:
        stamp, is_others = table.c.stamp, table.c.sent_by.is_distinct_from(self.app_id)
        return (stamp >= min(self.since, self.sent + 1)) & ((stamp >= self.since) | is_others)


_STATE: Select[*tuple[Any, ...]] = (
    select(
        func.coalesce(sync_clocks.c.stamp, 0),
        *app_passwords.c["shows_sent", "actions_sent"],
        listeners.c.synced_at,
        HAS_UNANNOUNCED,
        HAS_UNSENT,
    )
    .select_from(app_passwords.join(listeners).outerjoin(sync_clocks))
    .where(app_passwords.c.id == bindparam("app_id"))
)


def state_of(connection: Connection, app_id: int) -> SyncState:
    if row := connection.execute(_STATE, {"app_id": app_id}).first():
        return SyncState(*row)
    raise NotFound("The app password has been revoked.")


def after(stamp: int) -> int:
    """The least stamp that a further change can get."""
    return max(int(time.time()), stamp + 1)


def last(connection: Connection, listener_id: int) -> int:
    return connection.scalar(select(sync_clocks.c.stamp).filter_by(listener_id=listener_id)) or 0


def tick(connection: Connection, listener_id: int) -> int:
    stamp = after(last(connection, listener_id))
    connection.execute(delete(sync_clocks).filter_by(listener_id=listener_id))
    connection.execute(insert(sync_clocks), {"listener_id": listener_id, "stamp": stamp})
    return stamp
