"""The output folder: the lock on it, and which of its folders belongs to which feed."""

import logging
from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path

from podmill.archive.folder import remove_temporary_files
from podmill.archive.index import Index, read_index, show_folders
from podmill.archive.names import fold, folder_names
from podmill.archive.sources import LoadedFeed
from podmill.errors import PodmillError
from podmill.feeds.known import KnownEpisode
from podmill.files import disk_errors

log = logging.getLogger(__name__)

LOCK_NAME = ".podmill.lock"


@contextmanager
def locked(root: Path) -> Iterator[None]:
    """Have the output folder to oneself. The system ends the lock when its holder dies."""
    from filelock import FileLock, Timeout

    lock = FileLock(root / LOCK_NAME)
    with disk_errors(root):
        root.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            log.info("Waiting for another run to finish with %s.", root)
            lock.acquire()
    try:
        remove_temporary_files(root)
        yield
    finally:
        lock.release()


class FolderAssigner:
    """Gives each feed of a run its folder. It writes nothing."""

    def __init__(self, root: Path, addresses_in_run: Collection[str]) -> None:
        self._root = root
        self._addresses_in_run = set(addresses_in_run)
        self._indexes: dict[str, Index] = {}
        self._unreadable: dict[str, PodmillError] = {}
        self._given: set[str] = set()
        for folder in show_folders(root):
            try:
                self._indexes[folder.name] = read_index(folder)
            except PodmillError as error:
                self._unreadable[folder.name] = error

    def place(self, feed: LoadedFeed) -> tuple[Path, Index] | None:
        """The feed's folder, old or new; None if this run has met the feed at another address."""
        name = self._known_by_address(feed) or self._known_by_episodes(feed) or self._new(feed)
        if name in self._given:
            return None
        self._given.add(name)
        index = self._indexes.setdefault(name, Index())
        index.title = feed.snapshot.title
        index.addresses = list(dict.fromkeys([*index.addresses, *feed.addresses]))
        index.outline = feed.outline
        return self._root / name, index

    def _known_by_address(self, feed: LoadedFeed) -> str | None:
        for address in feed.addresses:
            for name, index in self._indexes.items():
                if address in index.addresses:
                    return name
        return None

    def _known_by_episodes(self, feed: LoadedFeed) -> str | None:
        for name, index in self._indexes.items():
            if self._addresses_in_run.isdisjoint(index.addresses) and _continues(feed, index):
                return name
        return None

    def _new(self, feed: LoadedFeed) -> str:
        taken = set(map(fold, self._indexes))
        names = folder_names(feed.snapshot.title)
        name = next(it for it in names if it not in taken and not (self._root / it).is_file())
        if name in self._unreadable:
            raise self._unreadable[name]  # The folder is most likely this feed's own.
        return name


def _continues(feed: LoadedFeed, index: Index) -> bool:
    """Whether a feed at a new address is the one that `index` was made from.

    In doubt it is not: a second folder wastes room, but a shared one would mix two shows.
    """
    listed = feed.snapshot.episodes
    known = [entry.episode for entry in index.entries.values()]

    def mostly_share(key: Callable[[KnownEpisode], Hashable]) -> bool:
        shared = set(filter(None, map(key, listed))) & set(map(key, known))
        return 2 * len(shared) > min(len(listed), len(known))

    if mostly_share(lambda it: it.audio_url and (it.audio_url, it.guid, it.title)):
        return True  # It has moved, and offers the very same files.
    if feed.outline != index.outline:
        return False
    # Its token has changed, and perhaps with it the title, or each GUID that held the token.
    if feed.snapshot.title == index.title:
        return mostly_share(lambda it: (it.title, it.published or it.guid))
    return mostly_share(lambda it: it.guid and (it.guid, it.title, it.published))
