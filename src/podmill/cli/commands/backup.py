from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import click

from podmill.cli.library import data_dir_option, data_folder, database_url_option, require_library
from podmill.errors import Conflict, InvalidValue


@click.command("backup")
@click.argument("target", type=click.Path(path_type=Path), default=".")
@data_dir_option
@database_url_option
@click.option("--with-audio", is_flag=True, help="Include the audio. Not with PostgreSQL.")
def command(
    target: Path, data_dir: Path | None, database_url: str | None, with_audio: bool
) -> None:
    """Copy the library into one file, and print its path. The server may be running.

    TARGET is a new file, or a folder in which one is named by the time. It defaults to the current
    folder. The file holds feed keys and logins, so only you can read it. PostgreSQL needs pg_dump.
    """
    from podmill.cli.terminal import terminal
    from podmill.library.admin.backup import write_backup, write_dump
    from podmill.library.admin.location import open_database, sqlite_path

    require_library(data_dir, database_url)
    folder = data_folder(data_dir)
    path = sqlite_path(folder, database_url)
    target = _new_file(target.expanduser(), ".zip" if path else ".pgdump")
    if with_audio and not path:
        raise InvalidValue(f"With PostgreSQL, leave out --with-audio and copy {folder / 'media'}.")
    with closing(open_database(folder, database_url)) as database, terminal() as progress:
        if path:
            audio_of = folder if with_audio else None
            count = write_backup(path, target, audio_of=audio_of, progress=progress)
        else:
            write_dump(database, target)
    audio = f"Audio files: {count:,}." if with_audio else "The audio is not included."
    click.echo(f"Backed up the database. {audio}", err=True)
    click.echo(click.format_filename(target))


def _new_file(target: Path, extension: str) -> Path:
    if target.is_dir():
        target /= f"podmill-{datetime.now(UTC):%Y%m%d-%H%M%S}{extension}"
    elif not target.suffix and not target.exists():  # Perhaps a disk that is not mounted.
        raise InvalidValue(f"There is no folder {target}. Create it, or name a {extension} file.")
    if target.exists():
        raise Conflict(f"{target} exists already. Name a new file, or a folder.")
    return target
