import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from podmill.cli.library import data_dir_option, database_url_option, opened_library
from podmill.cli.terminal import printable, terminal
from podmill.timecodes import format_timecode

if TYPE_CHECKING:
    from podmill.archive.search import ArchiveHit, ArchiveResults
    from podmill.library.search import Hit, SearchResults


@click.command("search")
@click.argument("words", nargs=-1, required=True)
@data_dir_option
@database_url_option
# Named apart from the options of other commands, whose PODMILL_ variables must not apply here.
@click.option(
    "--archive",
    "search_archive",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Search this folder of `podmill fetch` instead of the library.",
)
@click.option("--feed", "search_feed", metavar="SLUG", help="Search only this feed.")
@click.option(
    "--limit",
    "search_limit",
    type=click.IntRange(min=1),
    default=20,
    show_default=True,
    help="The most hits to print.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, as the API does.")
def command(
    words: tuple[str, ...],
    data_dir: Path | None,
    database_url: str | None,
    search_archive: Path | None,
    search_feed: str | None,
    search_limit: int,
    as_json: bool,
) -> None:
    """Search the transcripts of the server's library, or of an archive.

    For an exact phrase, keep its quotes from the shell: podmill search '"solar power"'
    """
    query = (" ".join(words), search_feed, search_limit)
    results = (
        _in_archive(search_archive, *query)
        if search_archive
        else _in_library(data_dir, database_url, *query)
    )
    if as_json:
        click.echo(json.dumps(results.model_dump(mode="json")))
        return
    for hit in results.hits:
        click.echo(_as_lines(hit))
    total = f"{'at least ' if getattr(results, 'capped', False) else ''}{results.total:,}"
    summary = f"{len(results.hits):,} of {total} {'hit' if results.total == 1 else 'hits'}."
    click.echo(summary if results.total else "No hits.", err=True)


def _in_archive(folder: Path, text: str, slug: str | None, limit: int) -> "ArchiveResults":
    from podmill.archive.search import search_archive

    with terminal() as progress:
        return search_archive(folder.expanduser(), text, slug, limit, progress)


def _in_library(
    data_dir: Path | None, database_url: str | None, text: str, slug: str | None, limit: int
) -> "SearchResults":
    with opened_library(data_dir, database_url, media=False) as library:
        return library.search.find(text, slug, limit=limit)


def _as_lines(hit: "Hit | ArchiveHit") -> str:
    time = "untimed" if hit.start is None else format_timecode(hit.start).partition(".")[0]
    where = getattr(hit, "file", None) or f"{hit.slug}: {hit.title}"
    heading = printable(f"{time:8}  {click.format_filename(where)}")
    snippet = "".join(click.style(printable(part.text), bold=part.match) for part in hit.parts)
    return f"{heading}\n  {snippet}\n"
