import logging
import signal
from typing import Any

import click

from podmill.cli.json_logs import log_format_option
from podmill.cli.library import (
    data_dir_option,
    database_url_option,
    network_options,
    opened_library,
)

log = logging.getLogger(__name__)


@click.command("worker")
@data_dir_option
@database_url_option
@click.option(
    "--limit", type=click.IntRange(min=1), help="Exit after this many episodes, or when none waits."
)
@log_format_option
@network_options
def command(limit: int | None, log_format: str, **options: Any) -> None:
    """Process episodes, beside a server that uses the same data folder and database."""
    from concurrent.futures import ThreadPoolExecutor

    from podmill.cli.terminal import terminal
    from podmill.worker.episodes import Worker

    # A worker that keeps running may be started a moment before its server's first start.
    with terminal(log_format), opened_library(**options, create=limit is None) as library:
        if library.status.metrics().figures.feeds:
            log.info("Working on %s", library.folder)
        else:
            log.warning("%s has no feeds. Is that the server's --data-dir?", library.folder)
        worker = Worker(library, slots=1)
        for stop_signal in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop_signal, lambda *_: worker.stop())
        # A signal's handler runs in this thread, which must hold none of the locks that it takes.
        with ThreadPoolExecutor() as other_thread:
            other_thread.submit(worker.run, limit).result()
    if limit and worker.had_failure:
        raise SystemExit(1)
