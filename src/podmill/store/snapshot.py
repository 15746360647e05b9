"""A database as a file: copying it while it is in use, and telling whether it is sound."""

import os
import sqlite3
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, create_engine

from podmill.errors import DiskError, DiskFull, PodmillError
from podmill.store.database import DamagedDatabase, Database, DatabaseUnavailable, sqlite_errors


class DumpFailed(PodmillError):
    """`pg_dump` is missing, or gave up."""


def copy_database(source: Path, target: Path) -> None:
    """Copy one moment of `source`, whatever its version, without holding up its writers."""
    try:
        with _opened(source) as live, closing(sqlite3.connect(target)) as copy:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # So that the one file is the whole of it.
    except DamagedDatabase:
        raise
    except (DiskFull, DatabaseUnavailable) as error:  # SQLite does not say which file failed it.
        family = DiskFull if isinstance(error, DiskFull) else DiskError
        message = f"{source} could not be copied to {target.parent}: {error.__cause__}."
        raise family(message) from error


def check_database(path: Path) -> None:
    """Read every page of an SQLite file. Raises `DamagedDatabase`."""
    with _opened(path) as connection:
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise DamagedDatabase(f"The database is damaged: {verdict.splitlines()[-1]}.")
        if not connection.execute("PRAGMA table_info(alembic_version)").fetchone():
            raise DamagedDatabase("The database holds no library.")


def dump_postgres(database: Database, target: Path) -> None:
    """Write one moment of the database in the format of `pg_restore`."""
    from psycopg.conninfo import make_conninfo

    from podmill.store.postgres import PostgresDatabase

    assert isinstance(database, PostgresDatabase)
    parameters = dict(database.parameters)
    # Any user of this machine can read a process's arguments.
    secret = {"PGPASSWORD": parameters.pop("password")} if "password" in parameters else {}
    command = ["pg_dump", "--format=custom", "--no-password", f"--file={target}"]
    try:
        subprocess.run(
            [*command, f"--dbname={make_conninfo(**parameters)}"],
            env=os.environ | secret,
            capture_output=True,
            text=True,
            check=True,
        )
    except FileNotFoundError:
        raise DumpFailed("Backing up needs pg_dump. Install PostgreSQL's client.") from None
    except subprocess.CalledProcessError as error:
        raise DumpFailed(f"{' '.join(error.stderr.split()).rstrip('.')}.") from None


@contextmanager
def read_untouched(path: Path) -> Iterator[Connection]:
    """Read a database without changing it or its log, even if they are damaged."""
    with (
        _opened(path, "ro") as opened,
        create_engine("sqlite://", creator=lambda: opened).connect() as connection,
    ):
        yield connection


@contextmanager
def _opened(path: Path, mode: str = "rw") -> Iterator[sqlite3.Connection]:
    # Without the mode, a file that is missing would be created.
    address = f"{path.absolute().as_uri()}?mode={mode}"
    with sqlite_errors(path), closing(sqlite3.connect(address, uri=True)) as opened:
        yield opened
