"""An episode's two folders: who may write there, and clearing up what a crash left."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from podmill.files import disk_errors
from podmill.library import Library
from podmill.library.media.files import match_disk
from podmill.pipeline.job import Job
from podmill.progress import Progress
from podmill.queue import claims
from podmill.store import editions, queue


@contextmanager
def download_turn(library: Library, episode_pk: int, progress: Progress) -> Iterator[Path]:
    """Yield the folder to download this episode in, once nobody else is using it."""
    folder = library.own_part_of(_download_folder(library, episode_pk))
    lock = FileLock(folder / "lock")
    with disk_errors(folder), progress.task("Waiting", None, "seconds") as advance:
        while not lock.is_locked:
            folder.mkdir(parents=True, exist_ok=True)
            with suppress(Timeout):
                lock.acquire(timeout=0.5)
            if not lock.is_locked:
                advance(0)
    try:
        yield folder
    finally:
        lock.release()


def sweep_downloads(library: Library) -> None:
    """Remove the unfinished downloads of episodes that are no longer in the queue."""
    pks = [int(it.name) for it in library.folder.glob("downloads/*") if it.name.isdecimal()]
    with library.database.read() as connection:
        queued = queue.by_pks(connection, pks)
    for pk in set(pks) - queued.keys():
        folder = _download_folder(library, pk)
        with suppress(Timeout), FileLock(folder / "lock", blocking=False):
            shutil.rmtree(folder, ignore_errors=True)


def tidy_episode_folder(job: Job) -> None:
    """Remove what a crash left, and note which files are there. Raises if their disk is away.

    Call this within a `download_turn`, or it may meet the file that a prefetch is storing.
    """
    library, episode = job.library, job.episode()
    match_disk(library, episode.pk)
    # Listed before the claim is checked, so that none is the file of a worker that took over.
    found = list(library.episode_folder(episode).glob("*"))
    with library.database.read() as connection:
        claims.require(connection, job.claim)
        known = {it.file_name for it in editions.of_episodes(connection, [episode.pk])}
    for path in found:
        if path.name not in known:
            with disk_errors(path):
                path.unlink(missing_ok=True)


def _download_folder(library: Library, episode_pk: int) -> Path:
    return library.folder / "downloads" / str(episode_pk)
