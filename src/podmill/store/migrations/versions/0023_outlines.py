"""An episode may have chapters and a summary that an LLM wrote."""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.add_column("episodes", sa.Column("outline", sa.Text))
