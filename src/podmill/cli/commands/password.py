import sys
from pathlib import Path

import click

from podmill.cli.library import (
    data_dir_option,
    database_url_option,
    opened_library,
    require_library,
)
from podmill.errors import InvalidValue

_MAX_INPUT_BYTES = 4096


@click.command("password")
@data_dir_option
@database_url_option
def command(data_dir: Path | None, database_url: str | None) -> None:
    """Set or reset the password of the web UI, and log every browser out.

    It is asked for on a terminal, and otherwise read as one line of standard input. The server
    may be running.
    """
    from podmill.text import decode_text

    require_library(data_dir, database_url)  # Before anything is typed.
    if sys.stdin.isatty():
        password = click.prompt("New password", hide_input=True, confirmation_prompt=True, err=True)
    elif len(piped := sys.stdin.buffer.read(_MAX_INPUT_BYTES + 1)) > _MAX_INPUT_BYTES:
        raise InvalidValue("Standard input is far too long. Give the password alone, on one line.")
    else:
        password = decode_text(piped).partition("\n")[0].removesuffix("\r")
    with opened_library(data_dir, database_url, media=False) as library:
        library.access.reset_password(password)
    place = "the library in PostgreSQL" if library.is_shared else library.folder
    click.echo(f"Set the password of {click.format_filename(place)}.", err=True)
