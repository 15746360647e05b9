"""Putting a backup in a data folder's place. Nothing is deleted: what is in the way is moved."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import Connection

from podmill.errors import Conflict
from podmill.files import TEMPORARY_SUFFIX, disk_errors
from podmill.library.accounts.credentials import revived_credentials
from podmill.library.admin.backup import (
    BACKUPS_FOLDER,
    Backup,
    is_copy_of,
    open_backup,
    require_room,
)
from podmill.library.admin.lock import locked_folder
from podmill.library.media.files import mark_media, match_disk, unheard_without_audio
from podmill.library.resources import Resources
from podmill.net.client import HttpClient
from podmill.progress import SILENT, Progress
from podmill.queue import actions, claims
from podmill.store import editions, feeds, queue
from podmill.store.database import Database
from podmill.store.migrations import migrate
from podmill.store.snapshot import check_database


@dataclass(frozen=True, slots=True)
class Restored:
    feeds: int
    queued_again: int
    """Episodes that were running, and unheard ones whose audio is missing."""
    kept_in: list[Path]
    """The folders that hold what was replaced."""
    revived: list[str]
    """The credentials that work now, and did not before."""


def check_backup(source: Path, progress: Progress = SILENT) -> None:
    """Raise whatever a restore would, short of touching a data folder."""
    with open_backup(source, progress) as backup, _unpacked(backup, Path(tempfile.gettempdir())):
        pass


def restore_backup(
    source: Path, folder: Path, database: Path, *, replace: bool, progress: Progress = SILENT
) -> Restored:
    """Raises `Conflict` if the folder is in use, or holds a library and `replace` is false."""
    with locked_folder(folder, alone=True), disk_errors(folder):
        if database.exists() and not replace:
            raise Conflict(
                f"{folder} already holds a library. With --replace, it is moved to "
                f"{folder / BACKUPS_FOLDER} and the backup takes its place."
            )
        database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        aside = _Aside(folder)
        with open_backup(source, progress) as backup, _unpacked(backup, database.parent) as new:
            _extract_audio(backup, folder, aside, progress)
            with closing(Database(new)) as opened, HttpClient() as client:
                library = Resources(folder, opened, client)
                mark_media(library)
                match_disk(library)
                with opened.write() as connection:
                    queued_again = _queue_again(library, connection)
                    feed_count = len(feeds.every(connection))
                    strays = _strays(library, connection)
                    revived = revived_credentials(connection, database)
            # The old log would damage the new database. Unfinished downloads are filed by
            # numbers that may now mean other episodes.
            logs = [Path(f"{database}-wal"), Path(f"{database}-shm")]
            for path in [*strays, folder / "downloads", database, *logs]:
                aside.move(path)
            new.rename(database)
    return Restored(feed_count, queued_again, aside.folders(), revived)


@contextmanager
def _unpacked(backup: Backup, parent: Path) -> Iterator[Path]:
    """The backup's database, checked and upgraded, in a folder that goes when the block ends."""
    with disk_errors(parent), tempfile.TemporaryDirectory(TEMPORARY_SUFFIX, ".", parent) as name:
        require_room(parent, backup.database.file_size)
        path = Path(name, backup.database.filename)
        backup.extract(backup.database, path, lambda _: None)
        check_database(path)
        with closing(Database(path)) as database, database.write() as connection:
            migrate(connection)
        yield path


class _Aside:
    """Where replaced files go. Audio stays under `media`, which may be a disk of its own."""

    def __init__(self, folder: Path) -> None:
        name = f"replaced-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"
        self._media = folder / "media"
        self._for_audio, self._for_rest = self._media / name, folder / BACKUPS_FOLDER / name

    def move(self, path: Path) -> None:
        if not path.exists():
            return
        if path.is_relative_to(self._media):
            target = self._for_audio / path.relative_to(self._media)
        else:
            target = self._for_rest / path.name
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(path, target)

    def folders(self) -> list[Path]:
        return [it for it in (self._for_rest, self._for_audio) if it.exists()]


def _extract_audio(backup: Backup, folder: Path, aside: _Aside, progress: Progress) -> None:
    wanted = [it for it in backup.audio if not is_copy_of(it, folder / it.filename)]
    if size_bytes := sum(it.file_size for it in wanted):
        (folder / "media").mkdir(exist_ok=True)
        require_room(folder / "media", size_bytes)
    with progress.task("Restoring audio", size_bytes, "bytes") as advance:
        for member in wanted:
            aside.move(folder / member.filename)
            backup.extract(member, folder / member.filename, advance)


def _queue_again(library: Resources, connection: Connection) -> int:
    silent = unheard_without_audio(library, connection)
    running = queue.running(connection)
    for row in running:
        claims.release(connection, row)
    return len(running) + actions.enqueue(connection, silent, "bulk", time.time())


def _strays(library: Resources, connection: Connection) -> list[Path]:
    """Audio that only the replaced library knew, which a worker would sweep away."""
    known = {edition.file_name for edition, _, _ in editions.files(connection)}
    files = library.folder.glob("media/[0-9]*/[!.]*/*")
    return [path for path in files if path.name not in known]
