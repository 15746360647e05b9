"""What every part of the library works with: the folder, the database and the HTTP client."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import Connection

from podmill.library.publishing.cache import FeedCache
from podmill.net.client import HttpClient
from podmill.store import episodes, feeds
from podmill.store.database import Database
from podmill.store.editions import Edition
from podmill.store.episodes import StoredEpisode
from podmill.store.feeds import StoredFeed

_THIS_PROCESS = secrets.token_hex(8)


@dataclass(frozen=True)
class Resources:
    folder: Path
    database: Database
    client: HttpClient
    base_url: str = ""
    """Where the server is reached. Without it, the addresses that we give out are only paths."""
    feed_cache: FeedCache = field(default_factory=FeedCache)

    @property
    def is_shared(self) -> bool:
        """Whether it is in PostgreSQL, where other machines may use it too."""
        return self.database.is_shared

    def feed_folder(self, feed_id: int) -> Path:
        return self.folder / "media" / str(feed_id)

    def episode_folder(self, episode: StoredEpisode) -> Path:
        return self.feed_folder(episode.feed_id) / episode.id

    def audio_path(self, episode: StoredEpisode, edition: Edition) -> Path:
        """The file that holds the edition's bytes, which for a recipe is its original's."""
        return self.episode_folder(episode) / edition.file_name

    def own_part_of(self, folder: Path) -> Path:
        """Where this process may write unfinished files, with a file lock as their only guard."""
        return folder / _THIS_PROCESS if self.is_shared else folder

    def holds(self, episode: StoredEpisode, edition: Edition) -> bool:
        """The database alone is not enough: it may have been restored without the media."""
        return edition.stored and self.audio_path(episode, edition).is_file()


class Service:
    """One subject of `Library`. Each method is a whole action: it opens its own transactions."""

    def __init__(self, library: Resources) -> None:
        self._library = library
        self._read, self._write = library.database.read, library.database.write


def find_episode(
    connection: Connection, slug: str, episode_id: str
) -> tuple[StoredFeed, StoredEpisode]:
    feed = feeds.by_slug(connection, slug)
    return feed, episodes.by_id(connection, feed.id, episode_id)
