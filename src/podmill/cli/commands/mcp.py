from importlib.util import find_spec
from pathlib import Path

import click

from podmill.cli.library import data_dir_option, database_url_option, opened_library


@click.command("mcp")
@data_dir_option
@database_url_option
@click.option(
    "--archive",
    "mcp_archive",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Read this folder of `podmill fetch` instead of the library.",
)
def command(data_dir: Path | None, database_url: str | None, mcp_archive: Path | None) -> None:
    """Let an assistant search and read the transcripts, by the Model Context Protocol.

    The assistant's app runs this command, and talks to it on standard input and output.
    """
    if find_spec("mcp") is None:
        raise click.ClickException("This needs podmill[mcp]. In a clone: pip install '.[mcp]'")

    from podmill.mcp.collection import ArchiveCollection, LibraryCollection
    from podmill.mcp.server import make_server

    if mcp_archive:
        make_server(ArchiveCollection(mcp_archive.expanduser())).run()
        return
    with opened_library(data_dir, database_url, media=False) as library:
        make_server(LibraryCollection(library)).run()
