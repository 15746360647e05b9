"""Moving a library from one machine's workers to many machines'."""

from contextlib import closing

from podmill.errors import Conflict, InvalidValue
from podmill.library import Library
from podmill.library.admin.location import mark_as_shared, open_postgres, sqlite_path
from podmill.worker.presence import is_anyone_present


def move_to_postgres(library: Library, database_url: str) -> dict[str, int]:
    """Copy everything or nothing, and return each table's count of rows."""
    if library.database.is_shared or sqlite_path(library.folder, database_url):
        raise InvalidValue("A library moves from SQLite to a postgresql:// URL.")
    with closing(open_postgres(database_url)) as postgres, library.database.write() as source:
        from podmill.store.copying import copy_library

        if is_anyone_present(library.folder):
            raise Conflict("Stop the server and its workers first, or their changes would be lost.")
        with postgres.write() as target:
            counts = copy_library(source, target)
        mark_as_shared(library.folder)
    return counts
