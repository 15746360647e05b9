"""The two ways in: `fetch` archives feeds, and `preview` says what it would do."""

from collections.abc import Sequence
from datetime import UTC, datetime

from podmill.archive.dry_run import planned_files
from podmill.archive.names import RunSuffix
from podmill.archive.options import FetchOptions
from podmill.archive.output_folder import locked
from podmill.archive.plan import Planner
from podmill.archive.report import Report
from podmill.archive.schedule import Scheduler
from podmill.errors import DiskError
from podmill.net.client import HttpClient
from podmill.progress import SILENT, Progress


def fetch(locations: Sequence[str], options: FetchOptions, progress: Progress = SILENT) -> Report:
    """Archive the transcripts of feeds, given as URLs, feed files or OPML files.

    Feeds and episodes that fail are in the report. Raises `DiskError` if the output folder itself
    cannot be written. `run.json` is written even if the run is interrupted.
    """
    report, planner = _begin(options)
    with HttpClient(options.network) as client, locked(options.output_dir):
        try:
            planner.plan(client, locations, dry_run=False)
            tasks = [task for feed in planner.feeds for task in feed.tasks]
            Scheduler(options, report, progress).run(tasks)
        except BaseException:
            report.interrupted = True
            raise
        finally:
            for feed in planner.feeds:
                try:
                    feed.folder.write_index()
                except DiskError as error:
                    report.fail_feed(feed.report, error)
            report.write(options.output_dir)
    return report


def preview(
    locations: Sequence[str], options: FetchOptions
) -> tuple[list[tuple[str, str]], Report]:
    """The address and destination of each file. Requests only the feeds, and writes nothing."""
    report, planner = _begin(options)
    with HttpClient(options.network) as client:
        planner.plan(client, locations, dry_run=True)
    return [file for feed in planner.feeds for file in planned_files(feed, options)], report


def _begin(options: FetchOptions) -> tuple[Report, Planner]:
    started_at = datetime.now(UTC)
    suffix = RunSuffix.of(options.run_id, started_at)
    report = Report(suffix.text, started_at)
    return report, Planner(options, suffix, report)
