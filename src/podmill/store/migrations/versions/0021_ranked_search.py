"""Ranked search: postings of our own replace the database's full-text index.

Episodes are indexed later, in the background. Until then their old passages are scanned.
"""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    if is_sqlite:
        op.execute("DROP TRIGGER unindex_passage")
    op.execute("DROP TABLE passage_index")
    op.execute("DROP VIEW passage_terms")
    op.drop_column("passages", "lookahead")
    op.drop_column("passages", "feed_id")
    source = sa.Column("source", sa.Text, nullable=False, server_default="transcript")
    op.add_column("passages", source)
    op.add_column("passages", sa.Column("turns", sa.LargeBinary))

    def episode_pk() -> sa.Column[int]:
        episode = sa.ForeignKey("episodes.pk", ondelete="CASCADE")
        return sa.Column("episode_pk", sa.Integer, episode, primary_key=True)

    op.create_table(
        "indexed_episodes",
        episode_pk(),
        sa.Column("feed_id", sa.Integer, nullable=False),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("first_id", "size", "preface")),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("first_slot", sa.Integer),
        sa.Column("version", sa.Text),
    )
    op.create_table(
        "indexed_speakers",
        episode_pk(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False, index=True),
    )
    op.create_table(
        "new_postings", episode_pk(), sa.Column("entries", sa.LargeBinary, nullable=False)
    )
    arrays = ("hashes", "ends", "postings")
    op.create_table(
        "postings",
        sa.Column("bucket", sa.Integer, primary_key=True),
        sa.Column("block", sa.Integer, primary_key=True, index=True),
        *(sa.Column(name, sa.LargeBinary, nullable=False) for name in arrays),
    )
    for name in () if is_sqlite else arrays:  # Trying to compress hashes only wastes time.
        op.execute(f"ALTER TABLE postings ALTER {name} SET STORAGE EXTERNAL")
    op.execute(
        "INSERT INTO indexed_episodes (episode_pk, feed_id, first_id, size, preface, language)"
        " SELECT pk, feed_id, 0, 0, 0, '' FROM episodes WHERE completed_at IS NOT NULL"
    )
