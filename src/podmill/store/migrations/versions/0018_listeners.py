"""Listeners: the one user becomes the first of several, with every key, token and position."""

import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    listeners = op.create_table(
        "listeners",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("is_admin", sa.Boolean, nullable=False),
        sa.Column("key", sa.Text, nullable=False, unique=True),
        sa.Column("synced_at", sa.Double),
        sqlite_autoincrement=True,
    )
    op.execute(listeners.insert().values(name="admin", is_admin=True, key=secrets.token_hex(16)))
    _subscribe_the_first_listener()
    op.add_column(
        "feeds", sa.Column("trusted", sa.Boolean, nullable=False, server_default=sa.true())
    )

    with op.batch_alter_table("password") as table:
        table.add_column(sa.Column("listener_id", sa.Integer, nullable=False, server_default="1"))
        table.create_foreign_key("password_listener", **_OF_LISTENER)
    with op.batch_alter_table("credentials", table_kwargs={"sqlite_autoincrement": True}) as table:
        table.add_column(sa.Column("listener_id", sa.Integer, nullable=False, server_default="1"))
        table.add_column(
            sa.Column("read_only", sa.Boolean, nullable=False, server_default=sa.false())
        )
        table.create_foreign_key("credentials_listener", **_OF_LISTENER)
    with op.batch_alter_table("listening", table_kwargs={"sqlite_with_rowid": False}) as table:
        table.add_column(sa.Column("counts_at", sa.Double))
        table.create_foreign_key("listening_listener", **_OF_LISTENER)

    op.create_table(
        "deliveries",
        sa.Column("episode_pk", sa.Integer, _owner("episodes.pk"), primary_key=True),
        sa.Column("listener_id", sa.Integer, _owner("listeners.id"), primary_key=True),
        sa.Column("delivered_at", sa.Double),
        sa.Column("queued_it", sa.Boolean, nullable=False),
        sqlite_with_rowid=False,
    )


_OF_LISTENER: dict[str, Any] = {
    "referent_table": "listeners",
    "local_cols": ["listener_id"],
    "remote_cols": ["id"],
    "ondelete": "CASCADE",
}


def _owner(column: str) -> sa.ForeignKey:
    return sa.ForeignKey(column, ondelete="CASCADE")


def _subscribe_the_first_listener() -> None:
    subscriptions = op.create_table(
        "subscriptions",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("listener_id", sa.Integer, _owner("listeners.id"), nullable=False),
        sa.Column("feed_id", sa.Integer, _owner("feeds.id"), nullable=False),
        sa.Column("slug", sa.Text, nullable=False),
        sa.Column("key", sa.Text, nullable=False, unique=True),
        sa.Column("overrides", sa.JSON, nullable=False),
        sa.Column("subscribed_at", sa.Double, nullable=False),
        sa.UniqueConstraint("listener_id", "slug"),
        sa.UniqueConstraint("listener_id", "feed_id"),
        sa.Index("subscriptions_by_feed", "feed_id", "listener_id"),
        sqlite_autoincrement=True,
    )
    columns = (
        sa.column("id", sa.Integer),
        sa.column("slug", sa.Text),
        sa.column("listen_key", sa.Text),
    )
    feeds = sa.table("feeds", *columns, sa.column("overrides", sa.JSON))
    connection = op.get_bind()
    for feed_id, slug, key, shared in connection.execute(sa.select(feeds).order_by("id")).all():
        personal = ("listen_ahead", "listen_from", "title_override")
        own = {name: shared.pop(name) for name in personal if name in shared}
        row = {"listener_id": 1, "feed_id": feed_id, "slug": slug, "key": key, "overrides": own}
        connection.execute(subscriptions.insert().values(**row, subscribed_at=0))
        connection.execute(feeds.update().where(feeds.c.id == feed_id).values(overrides=shared))
