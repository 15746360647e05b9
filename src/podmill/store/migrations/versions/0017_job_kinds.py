"""A queue row says what kind of job it is."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("queue", sa.Column("kind", sa.Text, nullable=False, server_default="process"))
    op.execute(
        "UPDATE queue SET kind = 'revisit' WHERE request = 'automatic' AND NOT redo_transcript"
        " AND episode_pk IN (SELECT pk FROM episodes WHERE completed_at IS NOT NULL)"
    )
