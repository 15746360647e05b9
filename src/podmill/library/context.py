"""An open library: its folder, its database and its HTTP client."""

import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from podmill.library.backup import back_up_before_upgrade
from podmill.library.location import open_database, require_shared_folder, sqlite_path
from podmill.library.occupancy import occupying
from podmill.library.pacing import paced_client
from podmill.net.client import HttpClient
from podmill.net.policy import NetworkPolicy
from podmill.store.database import Database
from podmill.store.editions import Edition
from podmill.store.episodes import StoredEpisode
from podmill.store.migrations import migrate

_THIS_PROCESS = secrets.token_hex(8)


@dataclass(frozen=True)
class Library:
    folder: Path
    database: Database
    client: HttpClient

    def feed_folder(self, feed_id: int) -> Path:
        return self.folder / "media" / str(feed_id)

    def episode_folder(self, episode: StoredEpisode) -> Path:
        return self.feed_folder(episode.feed_id) / episode.id

    def audio_path(self, episode: StoredEpisode, edition: Edition) -> Path:
        """The file that holds the edition's bytes, which for a recipe is its original's."""
        return self.episode_folder(episode) / edition.file_name

    def own_part_of(self, folder: Path) -> Path:
        """Where this process may write unfinished files, with a file lock as their only guard."""
        return folder / _THIS_PROCESS if self.database.is_shared else folder

    def holds(self, episode: StoredEpisode, edition: Edition) -> bool:
        """The database alone is not enough: it may have been restored without the media."""
        return edition.stored and self.audio_path(episode, edition).is_file()


@contextmanager
def open_library(
    folder: Path, policy: NetworkPolicy, database_url: str | None = None, *, media: bool = True
) -> Iterator[Library]:
    """Open the library in `folder`, creating or upgrading it as needed.

    A caller that touches no `media` may open a PostgreSQL library without its shared folder.
    """
    path = sqlite_path(folder, database_url)
    with (
        occupying(folder) if path else nullcontext(),
        closing(open_database(folder, database_url)) as database,
        paced_client(policy, database) as client,
    ):
        with database.write() as connection:
            back_up_before_upgrade(folder, path or database, connection)
            migrate(connection)
            if database.is_shared and media:
                from podmill.store import tickets

                require_shared_folder(folder, connection)
                tickets.install(connection)
        yield Library(folder, database, client)
