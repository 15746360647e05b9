"""The options of every command that opens the server's library."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from podmill.cli.options import allow_host_option, together, user_agent_option
from podmill.errors import NotFound
from podmill.net.policy import NetworkPolicy

if TYPE_CHECKING:
    from podmill.library import Library

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder of the database and the audio.  [default: your user's data folder]",
)
database_url_option = click.option(
    "--database-url",
    metavar="URL",
    help="postgresql://user:password@host/name, or sqlite:///path. PODMILL_DATABASE_URL keeps the "
    "password out of the list of processes.  [default: podmill.db in the data folder]",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, as the API does.")
network_options = together(
    allow_host_option(),
    user_agent_option(),
    click.option(
        "--host-request-interval-ms",
        type=click.IntRange(0, 3_600_000),
        default=0,
        show_default=True,
        help="The least time between two requests to one host, from any worker.",
    ),
)


def data_folder(data_dir: Path | None) -> Path:
    from platformdirs import user_data_path

    return data_dir.expanduser() if data_dir else user_data_path("podmill", appauthor=False)


def require_library(data_dir: Path | None, database_url: str | None) -> None:
    """For a command that has no use for a new, empty library."""
    from podmill.library.admin.location import is_empty_postgres, is_shared_folder, sqlite_path

    folder = data_folder(data_dir)
    path = sqlite_path(folder, database_url)
    if not path and is_empty_postgres(database_url or ""):
        raise NotFound(
            "There is no library in that database. Name the server's with --database-url."
        )
    if path and not path.is_file() and not is_shared_folder(folder):
        place = path if database_url else folder
        raise NotFound(
            f"There is no library in {place}. Name the server's with --data-dir, or make one with "
            "`podmill serve`. A folder of `podmill fetch` is searched with "
            "`podmill search --archive`."
        )


@contextmanager
def opened_library(
    data_dir: Path | None,
    database_url: str | None = None,
    allow_host: tuple[str, ...] = (),
    user_agent: str | None = None,
    host_request_interval_ms: int = 0,
    *,
    media: bool = True,
    create: bool = False,
) -> Iterator["Library"]:
    """Without `create`, a mistyped or forgotten --data-dir raises `NotFound`."""
    from podmill.library import open_library
    from podmill.library.admin.permissions import keep_private

    policy = NetworkPolicy(
        allowed_hosts=allow_host,
        user_agent=user_agent or NetworkPolicy.user_agent,
        host_request_interval_ms=host_request_interval_ms,
        # The queue and the schedule try again later, which holds up no other feed.
        http_retry_total=1,
        rss_retry_total=1,
    )
    if not create:
        require_library(data_dir, database_url)
    folder = data_folder(data_dir)
    keep_private(folder)
    with open_library(folder, policy, database_url, media=media) as library:
        yield library
