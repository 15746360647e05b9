"""The words and sponsors of proved ads, which help to find fresh reads in other episodes."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    cut = sa.ForeignKey("cuts.id", ondelete="CASCADE")
    op.create_table(
        "known_ads",
        sa.Column("cut_id", sa.Integer, cut, primary_key=True),
        sa.Column("words", sa.Text, nullable=False),
        sa.Column("sponsors", sa.JSON, nullable=False),
    )
