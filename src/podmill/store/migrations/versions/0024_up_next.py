"""Up next: the episodes that each listener has chosen to play, in their order."""

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    episode = sa.ForeignKey("episodes.pk", ondelete="CASCADE")
    listener = sa.ForeignKey("listeners.id", ondelete="CASCADE")
    op.create_table(
        "up_next",
        sa.Column("episode_pk", sa.Integer, episode, primary_key=True),
        sa.Column("listener_id", sa.Integer, listener, primary_key=True),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("listed_at", sa.Double, nullable=False),
    )
