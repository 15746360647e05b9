"""A decision can be kept to its own episode."""

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"


def upgrade() -> None:
    op.add_column(
        "cuts", sa.Column("only_here", sa.Boolean, nullable=False, server_default=sa.false())
    )
