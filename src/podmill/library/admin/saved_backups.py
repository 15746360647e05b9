"""The backups that the server keeps in its data folder: nightly ones, and those asked for."""

import threading
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal

from podmill.errors import NotFound
from podmill.files import disk_errors
from podmill.library.admin.backup import BACKUPS_FOLDER, require_room, write_backup, write_dump
from podmill.library.resources import Service
from podmill.store import settings
from podmill.validation import Model

Kind = Literal["nightly", "manual", "upgrade"]

_PREFIXES: dict[Kind, str] = {
    "nightly": "nightly-",
    "manual": "manual-",
    "upgrade": "before-upgrade-",
}
_NIGHT_ENDS = timedelta(hours=3)
"""On the server's clock. A server that was off then makes that night's backup when it is back."""
_ONE_AT_A_TIME = threading.Lock()


class SavedBackup(Model):
    name: str
    kind: Kind
    size_bytes: int
    created_at: datetime


class Backups(Service):
    def every(self) -> list[SavedBackup]:
        """The latest first."""
        found = []
        for kind, prefix in _PREFIXES.items():
            for path in self._folder.glob(f"{prefix}*"):
                with suppress(FileNotFoundError):  # It was pruned meanwhile.
                    found.append(_describe(path, kind))
        return sorted(found, key=lambda it: it.created_at, reverse=True)

    def make(self) -> SavedBackup:
        """Back up the database, without the audio. It stays until it is deleted."""
        return self._make("manual", f"{datetime.now(UTC):%Y%m%d-%H%M%S}")

    def make_nightly(self) -> None:
        """Make last night's backup unless it is there, and only then drop the surplus ones."""
        with self._read() as connection:
            kept = settings.load(connection).nightly_backups
        if not kept:
            return
        night = datetime.fromtimestamp(time.time(), UTC).astimezone() - _NIGHT_ENDS
        latest = self._make("nightly", f"{night:%Y%m%d}")
        # The latest is set apart, since a clock that was ahead may have dated others after it.
        others = [it for it in self.every() if it.kind == "nightly" and it.name != latest.name]
        for surplus in others[kept - 1 :]:
            self.delete(surplus.name)

    def path_of(self, name: str) -> Path:
        if name not in (it.name for it in self.every()):
            raise NotFound("There is no such backup.")
        return self._folder / name

    def delete(self, name: str) -> None:
        with disk_errors(path := self.path_of(name)):
            path.unlink(missing_ok=True)

    @property
    def _folder(self) -> Path:
        return self._library.folder / BACKUPS_FOLDER

    def _make(self, kind: Kind, stamp: str) -> SavedBackup:
        database = self._library.database
        extension = ".pgdump" if database.is_shared else ".zip"
        target = self._folder / f"{_PREFIXES[kind]}{stamp}{extension}"
        with _ONE_AT_A_TIME, disk_errors(target):
            if not target.exists():
                self._folder.mkdir(mode=0o700, exist_ok=True)
                if database.is_shared:
                    write_dump(database, target)
                else:
                    # For a plain copy, and for the ZIP that is made of it.
                    require_room(self._folder, 2 * database.path.stat().st_size)
                    write_backup(database.path, target)
            return _describe(target, kind)


def _describe(path: Path, kind: Kind) -> SavedBackup:
    stat = path.stat()
    created_at = datetime.fromtimestamp(stat.st_mtime, UTC)
    return SavedBackup(name=path.name, kind=kind, size_bytes=stat.st_size, created_at=created_at)
