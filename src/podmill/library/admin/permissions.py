"""Keeping the data folder to its owner."""

import logging
import os
import stat
from itertools import chain
from pathlib import Path

log = logging.getLogger(__name__)

_OTHERS = stat.S_IRWXG | stat.S_IRWXO
# The folder may hold the user's own files too, and those are left as they are.
_OURS = ("podmill.db*", "api-token", "media", "downloads", "workers")


def keep_private(folder: Path) -> None:
    """Close `folder` and our files in it to other users, and whatever this process makes later."""
    os.umask(_OTHERS)
    if not folder.is_dir():
        return
    try:
        for path in chain.from_iterable(map(folder.glob, _OURS)):
            # A folder is closed last, so a closed one need not be walked on every start.
            if _is_open(path):
                for inner in path.rglob("*"):
                    if not inner.is_symlink():
                        _close(inner)
                _close(path)
        if not folder.stat().st_mode & stat.S_ISVTX:  # Such as /tmp, which is everyone's.
            _close(folder)
    except OSError as error:
        # Such as a network share, whose modes are set where it is mounted.
        log.warning("Other users may be able to read %s: %s.", error.filename, error.strerror)


def _is_open(path: Path) -> bool:
    return path.exists() and bool(path.stat().st_mode & _OTHERS)


def _close(path: Path) -> None:
    if _is_open(path):
        path.chmod(stat.S_IMODE(path.stat().st_mode) & ~_OTHERS)
