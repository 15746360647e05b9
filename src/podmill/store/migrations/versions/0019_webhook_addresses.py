"""Webhooks can be given addresses. Those that exist were added on the promise of none."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.add_column("webhooks", sa.Column("base_url", sa.Text))
