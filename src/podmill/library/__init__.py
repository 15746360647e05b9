"""The one way into a library, for the API, the command line, the worker and Python users."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from podmill.library.admin.backup import back_up_before_upgrade
from podmill.library.admin.location import open_database, require_shared_folder, sqlite_path
from podmill.library.admin.lock import locked_folder
from podmill.library.admin.pacing import paced_client
from podmill.library.resources import Resources
from podmill.net.policy import NetworkPolicy
from podmill.store.listeners import Listener
from podmill.store.migrations import migrate

if TYPE_CHECKING:
    from podmill.library.accounts.access import Access
    from podmill.library.accounts.listeners import Listeners
    from podmill.library.admin.configuration import Configuration
    from podmill.library.admin.saved_backups import Backups
    from podmill.library.admin.status import Status
    from podmill.library.admin.webhooks import Webhooks
    from podmill.library.cuts.service import Cuts
    from podmill.library.episodes.service import Episodes
    from podmill.library.episodes.speakers import Speakers
    from podmill.library.listening.player import Player
    from podmill.library.publishing.service import Published
    from podmill.library.queue import Queue
    from podmill.library.quotes import Quotes
    from podmill.library.search import Search
    from podmill.library.shows.service import Feeds
    from podmill.library.sync.adoption import AppShows
    from podmill.library.sync.passwords import AppPasswords
    from podmill.library.sync.service import Sync


def _service(module: str, name: str) -> Any:
    """Imported on first use, so that a short command loads only what it needs."""
    return property(lambda library: getattr(import_module(module, __name__), name)(library))


class Library(Resources):
    """An open library. Any number of threads may use it at once."""

    feeds: "Feeds" = _service(".shows.service", "Feeds")
    episodes: "Episodes" = _service(".episodes.service", "Episodes")
    speakers: "Speakers" = _service(".episodes.speakers", "Speakers")
    player: "Player" = _service(".listening.player", "Player")
    cuts: "Cuts" = _service(".cuts.service", "Cuts")
    queue: "Queue" = _service(".queue", "Queue")
    search: "Search" = _service(".search", "Search")
    quotes: "Quotes" = _service(".quotes", "Quotes")
    published: "Published" = _service(".publishing.service", "Published")
    access: "Access" = _service(".accounts.access", "Access")
    listeners: "Listeners" = _service(".accounts.listeners", "Listeners")
    app_passwords: "AppPasswords" = _service(".sync.passwords", "AppPasswords")
    app_shows: "AppShows" = _service(".sync.adoption", "AppShows")
    sync: "Sync" = _service(".sync.service", "Sync")
    settings: "Configuration" = _service(".admin.configuration", "Configuration")
    webhooks: "Webhooks" = _service(".admin.webhooks", "Webhooks")
    backups: "Backups" = _service(".admin.saved_backups", "Backups")
    status: "Status" = _service(".admin.status", "Status")

    def for_listener(self, listener: Listener) -> Self:
        """The same library as one listener has it. As opened, it is the first listener's."""
        return replace(self, listener_id=listener.id, is_admin=listener.is_admin)

    def served_at(self, base_url: str) -> Self:
        """The same library, giving out addresses that begin with `base_url`."""
        return replace(self, base_url=base_url.rstrip("/"))


@contextmanager
def open_library(
    folder: str | Path,
    policy: NetworkPolicy | None = None,
    database_url: str | None = None,
    *,
    media: bool = True,
) -> Iterator[Library]:
    """Open the library in `folder`, creating or upgrading it as needed.

    A caller that touches no `media` may open a PostgreSQL library without its shared folder.
    """
    folder = Path(folder).expanduser()
    path = sqlite_path(folder, database_url)
    with (
        locked_folder(folder) if path else nullcontext(),
        closing(open_database(folder, database_url)) as database,
        paced_client(policy or NetworkPolicy(), database) as client,
    ):
        with database.write() as connection:
            back_up_before_upgrade(folder, path or database, connection)
            migrate(connection)
            if database.is_shared and media:
                from podmill.store import tickets

                require_shared_folder(folder, connection)
                tickets.install(connection)
        yield Library(folder, database, client)
