"""Copying a library from SQLite into PostgreSQL.

The tables are those that the migrations make, read back from the target, so none can be forgotten.
"""

import psycopg
from sqlalchemy import Connection, MetaData, Table, column, func, inspect, select, table, text

from podmill.errors import Conflict
from podmill.store.migrations import migrate

_LAST_NUMBER = text("SELECT seq FROM sqlite_sequence WHERE name = :name")


def copy_library(source: Connection, target: Connection) -> dict[str, int]:
    """Copy inside the callers' transactions, and return each table's count of rows.

    The source must be fully migrated. Raises `Conflict` if the target has any table, or refuses.
    """
    if inspect(target).get_table_names():
        raise Conflict("The PostgreSQL database already has tables. Create an empty one.")
    target.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
    migrate(target)
    made = MetaData()
    made.reflect(target, only=lambda name, _: name != "alembic_version")
    counts = {it.name: _copy_table(source, target, it) for it in made.sorted_tables}
    target.exec_driver_sql(f"ANALYZE {', '.join(counts)}")
    return counts


def _copy_table(source: Connection, target: Connection, made: Table) -> int:
    target.execute(made.delete())  # A migration may have put first rows there.
    names = made.c.keys()
    # Without their types, so that the values pass through just as they are stored.
    rows = source.execute(select(table(made.name, *map(column, names))))
    quoted = ", ".join(f'"{name}"' for name in names)
    driver = target.connection.driver_connection
    assert isinstance(driver, psycopg.Connection)
    try:
        with driver.cursor() as cursor:
            with cursor.copy(f'COPY "{made.name}" ({quoted}) FROM STDIN'.encode()) as copy:
                for row in rows:
                    copy.write_row(row)
            count = cursor.rowcount
    except psycopg.Error as error:
        # Its later lines quote the row, which may hold a feed's password.
        reason = str(error).partition("\n")[0]
        raise Conflict(f"Could not copy the table {made.name}: {reason}.") from None
    _continue_numbering(source, target, made)
    return count


def _continue_numbering(source: Connection, target: Connection, made: Table) -> None:
    """Skip the ids of deleted rows too, since a feed's id names its media folder."""
    if (key := made.autoincrement_column) is not None:
        ever = source.scalar(_LAST_NUMBER, {"name": made.name})
        if last := ever or target.scalar(select(func.max(key))):
            sequence = func.pg_get_serial_sequence(made.name, key.name)
            target.execute(select(func.setval(sequence, last)))
