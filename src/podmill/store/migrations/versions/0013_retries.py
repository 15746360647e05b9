"""What it takes to try an episode for days, and to tell the owner once that it is stuck."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("queue", sa.Column("is_news", sa.Boolean, nullable=False, server_default="0"))
    op.add_column("queue", sa.Column("told", sa.Text))
    op.add_column("queue", sa.Column("wait_began_at", sa.Double))
    op.execute("UPDATE queue SET is_news = (fresh_boost > 0), wait_began_at = resume_at")

    op.execute(
        "UPDATE episodes SET standing = 'completed'"
        " WHERE standing = 'failed' AND completed_at IS NOT NULL"
    )
    has_error = sa.text("error IS NOT NULL")
    op.create_index(
        "episodes_with_error",
        "episodes",
        ["feed_id"],
        sqlite_where=has_error,
        postgresql_where=has_error,
    )
    episode = sa.ForeignKey("episodes.pk", ondelete="CASCADE")
    op.create_table(
        "revivals",
        sa.Column("episode_pk", sa.Integer, episode, primary_key=True),
        sa.Column("times", sa.Integer, nullable=False),
    )
    feed = sa.ForeignKey("feeds.id", ondelete="CASCADE")
    op.create_table(
        "feed_flags",
        sa.Column("feed_id", sa.Integer, feed, primary_key=True),
        sa.Column("flag", sa.Text, primary_key=True),
    )

    # A webhook that asked for every event still gets every event.
    webhooks = sa.table("webhooks", sa.column("id"), sa.column("events", sa.JSON))
    for webhook_id, events in op.get_bind().execute(sa.select(webhooks)).all():
        if len(events) == 3:
            widened = webhooks.update().values(events=[*events, "feed.stuck"])
            op.execute(widened.where(webhooks.c.id == webhook_id))
