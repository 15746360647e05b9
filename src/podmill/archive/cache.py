"""What is kept about an archive only to save time.

It stays out of the archive, which people share, in a folder that only its owner can read.
"""

import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from platformdirs import user_cache_path

from podmill.archive.snapshot import digest
from podmill.files import disk_errors, replacing

_UNUSED_LIFE_S = 60 * 24 * 3600


class Cache:
    """Files of one `kind`, by key. Opening it removes those that have long gone unused."""

    def __init__(self, kind: str, archive: Path, *, read_only: bool = False) -> None:
        self._folder = user_cache_path("podmill", appauthor=False) / kind
        self._archive = archive.resolve()
        self._read_only = read_only
        if not read_only:
            self._remove_unused()

    def open(self, key: str) -> BinaryIO:
        """Raises `OSError` if nothing is kept under `key`."""
        path = self._path(key)
        file = path.open("rb")
        if not self._read_only:
            with suppress(OSError):
                path.touch()
        return file

    def keep(self, key: str, *parts: bytes) -> None:
        """Raises `DiskError`."""
        if self._read_only:
            return
        with disk_errors(self._folder):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with replacing(self._path(key)) as temporary, temporary.open("wb") as file:
            file.writelines(parts)

    def _remove_unused(self) -> None:
        with suppress(OSError):
            for path in self._folder.iterdir():
                if path.stat().st_mtime < time.time() - _UNUSED_LIFE_S:
                    path.unlink()

    def _path(self, key: str) -> Path:
        return self._folder / digest(f"{self._archive}\n{key}")
