import gc
import ipaddress
import os
import re
from pathlib import Path
from typing import Any

import click

from podmill.cli.json_logs import log_format_option
from podmill.cli.library import (
    data_dir_option,
    database_url_option,
    network_options,
    opened_library,
)


def _check_public_url(context: click.Context, parameter: click.Parameter, url: str | None) -> Any:
    if url is not None and not re.fullmatch(r"https?://[^\s/?#@]+[^\s?#]*", url):
        raise click.BadParameter("Give an address such as https://podmill.example.org.")
    return url


def _check_proxies(context: click.Context, parameter: click.Parameter, given: Any) -> list[str]:
    try:
        return [str(ipaddress.ip_network(it, strict=False)) for it in given]
    except ValueError:
        raise click.BadParameter("Give an address or a range, such as 172.16.0.0/12.") from None


@click.command("serve")
@data_dir_option
@database_url_option
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="The port to listen on. 0 picks a free one.",
)
@click.option(
    "--workers",
    type=click.IntRange(0, 64),
    default=1,
    show_default=True,
    help="How many episodes to process at once. 0 processes none.",
)
@click.option(
    "--public-url",
    callback=_check_public_url,
    help="The address at which podcast apps reach this server.  [default: that of each request]",
)
@click.option(
    "--trusted-proxy",
    multiple=True,
    callback=_check_proxies,
    help="The address or CIDR range of a reverse proxy whose X-Forwarded-For and "
    "X-Forwarded-Proto count. Repeatable.",
)
@click.option(
    "--mirror-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="Also keep the ad-free episodes in this folder, as tagged files with their transcripts.",
)
@click.option("--demo", is_flag=True, help="Add the bundled sample show, and process it.")
@log_format_option
@network_options
def command(
    host: str,
    port: int,
    workers: int,
    public_url: str | None,
    trusted_proxy: list[str],
    mirror_dir: Path | None,
    demo: bool,
    log_format: str,
    **options: Any,
) -> None:
    """Run the server: the web UI, the API, the published feeds, refreshing and processing.

    Until a password is set, it prints a link that logs in once. The API also takes the token in
    PODMILL_API_TOKEN, or else the one in the file api-token in the data folder.
    """
    # What the imports make lives as long as the server, so no search for garbage need visit it.
    gc.disable()
    from podmill.api.context import Server
    from podmill.api.serve import serve
    from podmill.cli.terminal import terminal
    from podmill.library.shows.directory import APPLE

    gc.freeze()
    gc.enable()

    token = os.environ.get("PODMILL_API_TOKEN", "").strip()
    directory_url = os.environ.get("PODMILL_DIRECTORY_URL") or APPLE
    with terminal(log_format), opened_library(**options, create=True) as library:
        server = Server(library, public_url, directory_url)
        serve(server, host, port, workers, token, trusted_proxy, demo, mirror_dir)
