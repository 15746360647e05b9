from pathlib import Path

import click

from podmill.cli.library import data_dir_option, data_folder, database_url_option
from podmill.errors import Conflict


@click.command("restore")
@click.argument("backup", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_dir_option
@database_url_option
@click.option("--replace", is_flag=True, help="Move an existing library aside.")
@click.option("--check", is_flag=True, help="Only check the backup.")
def command(
    backup: Path, data_dir: Path | None, database_url: str | None, replace: bool, check: bool
) -> None:
    """Check a backup, and make it the library. Stop the server and its workers first."""
    from podmill.cli.terminal import printable, terminal
    from podmill.library.admin.location import is_shared_folder, sqlite_path
    from podmill.library.admin.permissions import keep_private
    from podmill.library.admin.restore import check_backup, restore_backup

    if check:
        with terminal() as progress:
            check_backup(backup, progress)
        click.echo("The backup is sound, and this version can restore it.")
        return
    folder = data_folder(data_dir)
    database = sqlite_path(folder, database_url)
    if database is None or is_shared_folder(folder):
        raise Conflict(
            "This library is in PostgreSQL. Load a .pgdump file into an empty database with "
            "`pg_restore --no-owner --single-transaction --dbname URL FILE`. Restore a .zip file "
            "to a new --data-dir, with no database URL, and then run `podmill move`."
        )
    keep_private(folder)
    with terminal() as progress:
        restored = restore_backup(backup, folder, database, replace=replace, progress=progress)
    click.echo(
        f"Restored to {click.format_filename(folder)}. Feeds: {restored.feeds:,}. "
        f"Episodes queued again: {restored.queued_again:,}."
    )
    for path in restored.kept_in:
        click.echo(f"What it replaced is in {click.format_filename(path)}")
    if restored.revived:
        click.echo("These credentials work again. Revoke any that you had revoked or changed:")
    for name in restored.revived:
        click.echo(f"  {printable(name)}")
