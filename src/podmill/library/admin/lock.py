"""Any number of processes may use an SQLite library at once, but a restore needs it to itself."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import ReadWriteLock, Timeout

from podmill.errors import Conflict, DiskError
from podmill.files import disk_errors


@contextmanager
def locked_folder(folder: Path, *, alone: bool = False) -> Iterator[None]:
    """Hold the folder until the block or the process ends. Raises `Conflict` at once."""
    path = folder / "podmill.db.lock"
    with ExitStack() as held:
        with disk_errors(folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                lock = ReadWriteLock(path, blocking=False, is_singleton=False)
                held.enter_context(closing(lock))
                held.enter_context(lock.write_lock() if alone else lock.read_lock())
            except sqlite3.Error as error:  # The lock is a database itself.
                raise DiskError(f"{path}: {error}.") from error
            except Timeout:
                raise Conflict(
                    f"Podmill is using {folder}. Stop its server and its workers first."
                    if alone
                    else f"A backup is being restored to {folder}. Try again when that is done."
                ) from None
        yield
