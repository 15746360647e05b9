"""What a run is to do. A dry run prints the plan; a real run carries out the same one."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from podmill.archive.cache import Cache
from podmill.archive.folder import ShowFolder, transcript_names
from podmill.archive.index import Index, IndexEntry
from podmill.archive.links import RenewableLinks
from podmill.archive.names import RunSuffix
from podmill.archive.options import FetchOptions
from podmill.archive.output_folder import FolderAssigner
from podmill.archive.report import FeedReport, Outcome, Report
from podmill.archive.snapshot import Links
from podmill.archive.sources import FeedSource, LoadedFeed, Loader, read_snapshot
from podmill.download.feed import request_feed
from podmill.feeds.details import Describer
from podmill.net.client import HttpClient, Scope

log = logging.getLogger(__name__)

RECOGNISED_EXTENSION = ".vtt"


@dataclass(frozen=True, slots=True)
class FeedPlan:
    source: FeedSource
    scope: Scope
    language: str | None
    folder: ShowFolder
    links: RenewableLinks
    report: FeedReport
    tasks: list["EpisodeTask"] = field(default_factory=list, repr=False)


@dataclass(slots=True)
class EpisodeTask:
    """One episode's remaining steps. Each is set to False when done, so that a retry resumes."""

    feed: FeedPlan
    entry: IndexEntry
    outcome: Outcome
    """What the episode counts as, should the remaining steps save no transcript."""
    download: bool
    transcribe: bool
    keep_audio: bool
    tries: int = 0
    retry_at: float = 0
    own_error: Exception | None = None
    """Its latest failure, which a report shows in place of a later `CircuitOpen`."""

    @property
    def label(self) -> str:
        return f"{self.feed.folder.path.name}/{self.entry.name}"


class Planner:
    def __init__(self, options: FetchOptions, suffix: RunSuffix, report: Report) -> None:
        self.feeds: list[FeedPlan] = []
        self._options = options
        self._suffix = suffix
        self._report = report

    def plan(self, client: HttpClient, locations: Sequence[str], *, dry_run: bool) -> None:
        """Read the feeds and number their episodes. A feed that fails is reported and left out."""
        options = self._options
        cache = None
        if options.rss_conditional_get:
            cache = Cache("feeds", options.output_dir, read_only=dry_run)
        loaded = Loader(client, cache, options.workers, details=not dry_run).load_all(locations)
        feeds = [feed for feed in loaded.values() if isinstance(feed, LoadedFeed)]
        folders = FolderAssigner(
            options.output_dir, [it for feed in feeds for it in feed.addresses]
        )
        failures = 0
        for source, feed in loaded.items():
            if failures == options.max_failures:
                self._report.stopped = True
                return
            try:
                if isinstance(feed, Exception):
                    raise feed
                self._plan_feed(source, feed, folders, dry_run=dry_run)
            except Exception as error:  # noqa: BLE001 - One bad feed never stops the rest.
                self._report.fail_feed(self._report.add_feed(str(source)), error)
                failures += 1

    def _plan_feed(
        self, source: FeedSource, feed: LoadedFeed, folders: FolderAssigner, *, dry_run: bool
    ) -> None:
        place = folders.place(feed)
        if place is None:
            log.info("%s is a feed that this run already has.", source)
            return
        path, index = place
        snapshot = feed.snapshot
        entries = index.number(snapshot.episodes)
        folder = ShowFolder(path, index, self._suffix)
        selected = snapshot.select(self._options)
        if not dry_run:
            index.language = snapshot.language
            describer = Describer(snapshot.show, [] if source.is_file else [source.location])
            for position in selected:
                entries[position].details = describer.describe(snapshot.listed[position])
            folder.prepare()
        links = {it.episode.id: links for it, links in zip(entries, snapshot.links, strict=True)}
        renewable = RenewableLinks(links, partial(_renew_links, source, feed.scope, index))
        report = self._report.add_feed(str(source), snapshot.title, path.name, len(selected))
        plan = FeedPlan(source, feed.scope, snapshot.language, folder, renewable, report)
        self.feeds.append(plan)
        for position in selected:
            self._plan_episode(plan, entries[position], snapshot.links[position])
        without = sum(not snapshot.links[position].transcripts for position in selected)
        log.info(
            "%s: %d of %d episodes selected, %d of them without a transcript.",
            *(path.name, len(selected), len(entries), without),
        )

    def _plan_episode(self, feed: FeedPlan, entry: IndexEntry, links: Links) -> None:
        options, folder = self._options, feed.folder
        held = transcript_names(entry)
        has_audio = links.audio_url is not None
        # Audio and recognised text are never taken twice: inserted ads would make each copy differ.
        task = EpisodeTask(
            feed,
            entry,
            outcome="skipped" if held else "no_transcript",
            download=bool(links.transcripts) and not (held and options.skip_existing),
            transcribe=options.transcribe_missing and has_audio and not (links.transcripts or held),
            keep_audio=options.audio and has_audio and not folder.audio(entry),
        )
        if held and not task.download:
            log.info("Skipped %s/%s, which exists.", folder.path.name, held[0])
        if task.download or task.transcribe or task.keep_audio:
            feed.tasks.append(task)
        else:
            feed.report.counts[task.outcome] += 1


def _renew_links(source: FeedSource, scope: Scope, index: Index) -> dict[str, Links]:
    if source.is_file:
        return {}
    log.info("Reading %s again, in case its links have expired.", source)
    snapshot, _ = read_snapshot(scope, source.location, request_feed(scope, source.location))
    episodes = index.identify(snapshot.episodes)
    return {episode.id: links for episode, links in zip(episodes, snapshot.links, strict=True)}
