"""The voices that were found in each download, and those that a listener has named in each show."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    original = sa.ForeignKey("editions.id", ondelete="CASCADE")
    op.create_table(
        "voices",
        sa.Column("original_id", sa.Text, original, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("embedding", sa.LargeBinary, nullable=False),
        sa.Column("speech_s", sa.Double, nullable=False),
        sa.Column("name", sa.Text),
        sa.Column("is_decided", sa.Boolean, nullable=False),
    )
    feed = sa.ForeignKey("feeds.id", ondelete="CASCADE")
    op.create_table(
        "named_voices",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("feed_id", sa.Integer, feed, nullable=False, index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("embedding", sa.LargeBinary, nullable=False),
    )
