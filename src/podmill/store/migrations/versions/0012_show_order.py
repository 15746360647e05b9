"""Each episode's place in its show, and what is known of a feed that was read only in part."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("episodes", sa.Column("ordinal", sa.Integer, nullable=False, server_default="0"))
    op.execute(
        "UPDATE episodes SET ordinal = ranked.place FROM (SELECT pk, row_number() OVER"
        " (PARTITION BY feed_id ORDER BY published_at NULLS LAST, pk) - 1 AS place FROM episodes)"
        " AS ranked WHERE ranked.pk = episodes.pk"
    )
    op.create_index("episodes_in_order", "episodes", ["feed_id", "ordinal"])
    op.drop_index("episodes_to_total")
    found_by = ["feed_id", "standing", "heard_at", "ordinal"]
    summed = ["completed_at", "awaiting_since", "audio_s", "removed_s", "work_s"]
    op.create_index("episodes_to_total", "episodes", [*found_by, *summed])

    op.add_column("feeds", sa.Column("warning", sa.Text))
    op.add_column("feeds", sa.Column("read_whole_at", sa.Double))
    # Without validators the next refresh reads each feed, and applies its episodes' numbers.
    op.execute("UPDATE feeds SET read_whole_at = refreshed_at, etag = NULL, last_modified = NULL")
