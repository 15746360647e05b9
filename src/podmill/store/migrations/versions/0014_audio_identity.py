"""Audio's identity: what is derived from a download names it, and a cut MP3 is a recipe."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("editions", sa.Column("content_hash", sa.Text))
    op.add_column("editions", sa.Column("shifts", sa.Text))
    has_file = sa.Column("has_file", sa.Boolean, nullable=False, server_default=sa.true())
    op.add_column("editions", has_file)
    op.drop_index("editions_on_disk", "editions")
    op.create_index("editions_on_disk", "editions", ["stored", "has_file", "size_bytes"])
    op.create_table(
        "recipes",
        sa.Column("edition_id", sa.Text, _edition(), primary_key=True),
        sa.Column("pieces", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "earlier_texts",
        sa.Column("original_id", sa.Text, _edition(), primary_key=True),
        sa.Column("language", sa.Text),
        sa.Column("transcript", sa.LargeBinary, nullable=False),
        sa.Column("chapters", sa.Text, nullable=False),
    )
    for table in ("cuts", "detections", "transcripts"):
        _name_the_original(table)
    for table in ("detections", "transcripts"):
        op.add_column(table, sa.Column("made_by", sa.Text))

    removes_ads = sa.Column("removes_ads", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("episodes", removes_ads)
    op.add_column("episodes", sa.Column("audio_change", sa.Text))
    op.add_column(
        "episodes", sa.Column("audio_checks", sa.Integer, nullable=False, server_default="0")
    )
    op.execute(
        "UPDATE episodes SET removes_ads = true"
        " WHERE original_id IS NOT NULL AND pk IN (SELECT episode_pk FROM detections)"
    )


def _edition() -> sa.ForeignKey:
    return sa.ForeignKey("editions.id", ondelete="CASCADE")


def _name_the_original(table: str) -> None:
    """Until now the audio was known by its length. Of several that fit, the current one counts."""
    op.add_column(table, sa.Column("original_id", sa.Text))
    fitting = (
        "SELECT min(editions.id) FROM editions JOIN episodes ON episodes.pk = editions.episode_pk"
        f" WHERE editions.episode_pk = {table}.episode_pk AND editions.original_id IS NULL"
        f" AND abs(editions.duration_s - {table}.audio_duration_s) < 0.5"
    )
    op.execute(
        f"UPDATE {table} SET original_id = coalesce("
        f"({fitting} AND editions.id = episodes.original_id), ({fitting}), 'unknown')"
        " WHERE audio_duration_s IS NOT NULL"
    )
    op.drop_column(table, "audio_duration_s")
