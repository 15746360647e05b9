from pathlib import Path

import click

from podmill.cli.library import data_dir_option, database_url_option, opened_library


@click.command("move")
@click.option(
    "--to",
    "move_to",
    metavar="URL",
    required=True,
    help="An empty database, as postgresql://user:password@host/name.",
)
@data_dir_option
@database_url_option
def command(move_to: str, data_dir: Path | None, database_url: str | None) -> None:
    """Move an SQLite library to PostgreSQL. Stop its server and workers first.

    Everything is copied, or nothing. The audio stays where it is, and so does the SQLite file.
    """
    from podmill.worker.moving import move_to_postgres

    if database_url == move_to:  # The variable is already set for what comes after the move.
        database_url = None
    with opened_library(data_dir, database_url) as library:
        counts = move_to_postgres(library, move_to)
    click.echo(
        f"Moved {sum(counts.values()):,} rows (feeds: {counts['feeds']:,}, episodes: "
        f"{counts['episodes']:,}). From now on, give each command that URL as --database-url.",
        err=True,
    )
