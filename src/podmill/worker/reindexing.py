"""The loop that brings the search index up to date, one episode at a time."""

import logging
import threading
import time

from podmill.errors import Unavailable
from podmill.library import Library

log = logging.getLogger(__name__)

_LOOK_EVERY_S = 10


def keep_index_current(library: Library, stopped: threading.Event) -> None:
    failed: set[int] = set()
    while not stopped.is_set():
        try:
            for episode_pk in library.search.outdated():
                started = time.monotonic()
                if episode_pk not in failed and not _reindex(library, episode_pk):
                    failed.add(episode_pk)
                if stopped.wait(time.monotonic() - started):  # Half of the time is left to others.
                    return
        except Unavailable:
            pass  # The worker and the health check report a database or a disk that is away.
        stopped.wait(_LOOK_EVERY_S)


def _reindex(library: Library, episode_pk: int) -> bool:
    try:
        library.search.reindex(episode_pk)
    except Unavailable:
        raise
    except Exception:
        log.exception("An episode could not be indexed anew. It stays searchable as it was")
        return False
    return True
