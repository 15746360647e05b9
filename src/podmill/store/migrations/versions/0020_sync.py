"""Sync with podcast apps: their passwords, devices, subscriptions and episode actions."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    _add_what_is_due()
    _index_only_what_waits()
    op.create_table(
        "app_passwords",
        sa.Column("id", sa.Integer, primary_key=True),
        _listener_id(),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("username", sa.Text, nullable=False),
        sa.Column("digest", sa.Text, nullable=False, unique=True),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("used_at", sa.Double),
        sa.Column("awaits_poll", sa.Boolean, nullable=False),
        sa.Column("shows_sent", sa.BigInteger, nullable=False, server_default="0"),
        sa.Column("actions_sent", sa.BigInteger, nullable=False, server_default="0"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "sync_clocks",
        _listener_id(primary_key=True),
        sa.Column("stamp", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "app_devices",
        _listener_id(primary_key=True),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("caption", sa.Text, nullable=False),
        sa.Column("type", sa.Text, nullable=False),
    )
    op.create_table(
        "app_shows",
        sa.Column("id", sa.Integer, primary_key=True),
        _listener_id(),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("feed_id", sa.Integer),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("is_dismissed", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("stamp", sa.BigInteger, nullable=False),
        sa.Column("sent_by", sa.Integer),
        sa.Index("app_shows_by_stamp", "listener_id", "stamp"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "app_actions",
        _listener_id(primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("podcast", "episode", "verb")),
        sa.Column("acted_at", sa.BigInteger, nullable=False),
        *(sa.Column(name, sa.Text) for name in ("guid", "device")),
        *(sa.Column(name, sa.Integer) for name in ("started_s", "position_s", "total_s")),
        *(sa.Column(name, sa.Integer) for name in ("feed_id", "episode_pk")),
        sa.Column("edition_id", sa.Text),
        sa.Column("is_from_app", sa.Boolean, nullable=False),
        sa.Column("stamp", sa.BigInteger, nullable=False),
        sa.Column("sent_by", sa.Integer),
        sa.Index("app_actions_by_stamp", "listener_id", "stamp"),
        sa.Index("app_actions_by_episode", "listener_id", "episode_pk"),
    )


def _add_what_is_due() -> None:
    op.add_column(
        "subscriptions", sa.Column("announced_key", sa.Text, nullable=False, server_default="")
    )
    op.add_column("listening", sa.Column("progress_at", sa.Double))
    op.add_column(
        "listening", sa.Column("is_unsent", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.execute(
        "UPDATE listening SET progress_at = coalesce(played_at, updated_at)"
        " WHERE played_at IS NOT NULL OR position_s > 0"
    )
    for name, table, due in (
        (
            "subscriptions_to_announce",
            "subscriptions",
            sa.column("announced_key") != sa.column("key"),
        ),
        ("listening_to_send", "listening", sa.column("is_unsent") == sa.true()),
    ):
        op.create_index(name, table, ["listener_id"], sqlite_where=due, postgresql_where=due)


def _index_only_what_waits() -> None:
    for name, since in (
        ("episodes_to_recut", "recut_since"),
        ("episodes_to_approve", "awaiting_since"),
    ):
        waits = sa.column(since).is_not(None)
        op.drop_index(name, "episodes")
        op.create_index(name, "episodes", [since], sqlite_where=waits, postgresql_where=waits)


def _listener_id(*, primary_key: bool = False) -> sa.Column[int]:
    listener = sa.ForeignKey("listeners.id", ondelete="CASCADE")
    return sa.Column("listener_id", sa.Integer, listener, nullable=False, primary_key=primary_key)
