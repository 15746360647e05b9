"""Any source of evidence about ads may fail and leave a note, not only the second download."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.alter_column("detections", "comparison_fault", new_column_name="faults")
    detections = sa.table("detections", sa.column("faults", sa.Text))
    faults, connection = detections.c.faults, op.get_bind()
    for fault in connection.scalars(sa.select(faults).distinct().where(faults.is_not(None))).all():
        connection.execute(
            detections.update().where(faults == fault).values(faults=json.dumps([fault]))
        )
