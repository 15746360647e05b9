"""Listening: downloaded and played are two facts, and belong to a listener."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    episode = sa.ForeignKey("episodes.pk", ondelete="CASCADE")
    op.create_table(
        "listening",
        sa.Column("episode_pk", sa.Integer, episode, primary_key=True),
        sa.Column("listener_id", sa.Integer, primary_key=True),
        sa.Column("downloaded_at", sa.Double),
        sa.Column("played_at", sa.Double),
        sa.Column("position_s", sa.Double),
        sa.Column("updated_at", sa.Double, nullable=False),
        sqlite_with_rowid=False,
    )
    # "Heard" meant either. Downloaded is the reading under which no only copy can be deleted.
    op.execute(
        "INSERT INTO listening (episode_pk, listener_id, downloaded_at, position_s, updated_at)"
        " SELECT pk, 1, heard_at, position_s, coalesce(heard_at, completed_at, 0) FROM episodes"
        " WHERE heard_at IS NOT NULL OR position_s IS NOT NULL"
    )
    op.drop_index("episodes_to_total", "episodes")
    op.drop_column("episodes", "heard_at")
    op.drop_column("episodes", "position_s")
    found_by = ["feed_id", "standing", "ordinal"]
    summed = ["completed_at", "awaiting_since", "audio_s", "removed_s", "work_s"]
    op.create_index("episodes_to_total", "episodes", [*found_by, *summed])

    # A library that is in use keeps its rule, by which nothing is deleted for its age.
    in_use = "SELECT 1 FROM feeds UNION SELECT 1 FROM password UNION SELECT 1 FROM settings"
    if op.get_bind().scalar(sa.text(in_use)):
        for name in ("keep_played_days", "keep_downloaded_days"):
            op.execute(f"INSERT INTO settings (name, value) VALUES ('{name}', 'null')")
