"""Which database belongs to a data folder.

Numbers in the database name the media folders, and files that it does not know are removed. So a
folder must never be opened with the wrong database, as a forgotten option would have it.
"""

import re
from contextlib import closing, suppress
from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import Connection, inspect

from podmill.errors import Conflict, InvalidValue, PodmillError
from podmill.files import disk_errors
from podmill.store import feeds
from podmill.store.database import Database

_DEFAULT_FILE = "podmill.db"
_MARKER_FILE = "uses-postgresql"
_SQLITE_URL = "sqlite:///"


def sqlite_path(folder: Path, database_url: str | None) -> Path | None:
    """The library's file, or None if it is in PostgreSQL. Raises `InvalidValue` for other URLs."""
    if not database_url:
        return folder / _DEFAULT_FILE
    if re.match(r"postgres(ql)?(\+\w+)?://", database_url):
        return None
    path = database_url.removeprefix(_SQLITE_URL)
    if path in (database_url, "", ":memory:"):
        raise InvalidValue(
            "The database URL should look like postgresql://user:password@host/name, "
            "sqlite:///relative/path or sqlite:////absolute/path."
        )
    return Path(path).expanduser()


def open_database(folder: Path, database_url: str | None) -> Database:
    path = sqlite_path(folder, database_url)
    if path is None:
        return open_postgres(database_url or "")
    if is_shared_folder(folder):
        raise Conflict(
            f"The library of {folder} is in PostgreSQL. "
            "Name it with --database-url or PODMILL_DATABASE_URL."
        )
    with disk_errors(path):
        # The database holds the addresses and passwords of private feeds.
        for parent in (folder, path.parent):
            parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
    return Database(path)


def open_postgres(database_url: str) -> Database:
    if not all(map(find_spec, ["psycopg", "procrastinate"])):
        raise PodmillError(
            "PostgreSQL needs podmill[postgres]. In a clone: pip install '.[postgres]'"
        )
    from podmill.store.postgres import PostgresDatabase

    return PostgresDatabase(database_url)


def is_empty_postgres(database_url: str) -> bool:
    """False if it cannot be reached, which whoever opens it next will report."""
    with (
        suppress(PodmillError),
        closing(open_postgres(database_url)) as database,
        database.read() as connection,
    ):
        return not inspect(connection).has_table("feeds")
    return False


def require_shared_folder(folder: Path, connection: Connection) -> None:
    """Raise `Conflict` unless `folder` is this PostgreSQL library's, or both are new."""
    if is_shared_folder(folder):
        return
    if (folder / _DEFAULT_FILE).exists():
        raise Conflict(
            f"{folder} holds an SQLite library. Move it with `podmill move`, "
            "or choose another --data-dir."
        )
    if feeds.every(connection):
        raise Conflict(
            f"{folder} is not this library's shared folder. Mount that, and name it with "
            f"--data-dir. If it is lost, create the empty file {folder / _MARKER_FILE}."
        )
    mark_as_shared(folder)


def is_shared_folder(folder: Path) -> bool:
    return (folder / _MARKER_FILE).exists()


def mark_as_shared(folder: Path) -> None:
    with disk_errors(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / _MARKER_FILE).touch()
