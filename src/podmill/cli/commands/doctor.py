import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from podmill.cli.library import (
    data_dir_option,
    data_folder,
    database_url_option,
    opened_library,
    require_library,
)
from podmill.cli.terminal import printable

if TYPE_CHECKING:
    from podmill.library.admin.doctor import Diagnosis

_COLOURS = {"ok": "green", "warning": "yellow", "fault": "red"}


@click.command("doctor")
@data_dir_option
@database_url_option
@click.option("--public-url", help="The address at which podcast apps reach the server.")
def command(data_dir: Path | None, database_url: str | None, public_url: str | None) -> None:
    """Check the folders, database, disk, models and public address. Exits 1 on a fault.

    Run it as the server's user, with the server's options. It fetches a published feed and the
    first bytes of an episode, which does not count as listening.
    """
    levels = set()
    for diagnosis in _examine(data_dir, database_url, public_url):
        levels.add(diagnosis.level)
        level = click.style(f"{diagnosis.level:8}", fg=_COLOURS[diagnosis.level])
        click.echo(f"{level} {diagnosis.topic:9} {printable(diagnosis.text)}")
    if "fault" in levels:
        raise SystemExit(1)


def _examine(
    data_dir: Path | None, database_url: str | None, public_url: str | None
) -> Iterator["Diagnosis"]:
    """The later checks need what the first two prove."""
    from podmill.library.admin import doctor
    from podmill.library.admin.address_check import check_public_address

    folder = data_folder(data_dir)
    if not os.path.lexists(folder):  # Nothing is wrong with a disk before the first start.
        require_library(data_dir, database_url)
    yield (diagnosis := doctor.check_folders(folder))
    if diagnosis.level != "ok":
        return
    require_library(data_dir, database_url)
    yield (diagnosis := doctor.check_stored_data(folder, database_url))
    if diagnosis.level != "ok":
        return
    with opened_library(data_dir, database_url) as library:
        yield doctor.check_disk(library)
        yield doctor.check_audio(library)
        yield from doctor.check_speech_models(library)
        yield from doctor.check_work(library)
        yield from check_public_address(library, public_url)
