"""From what the user typed to the feeds that it stands for."""

import logging
import traceback
from collections.abc import Sequence
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path

from podmill.archive.cache import Cache
from podmill.archive.feed_cache import keep_copy, request_changed
from podmill.archive.snapshot import FeedSnapshot, digest
from podmill.download.feed import FeedDownload, FeedPage, Validators, read_pages, request_feed
from podmill.download.feed_file import is_url, parse_feed_file, read_feed_file, shown_path
from podmill.download.new_feed_url import follow_move
from podmill.errors import FeedError
from podmill.feeds.model import Subscription
from podmill.feeds.opml import is_opml, parse_opml
from podmill.net.address import Address
from podmill.net.client import HttpClient, Scope
from podmill.net.mask_tokens import mask_tokens
from podmill.net.redact import redact_url
from podmill.threads import EndTurn, run_each

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class FeedSource:
    location: str = field(repr=False)
    is_file: bool
    typed_url: str | None = field(repr=False)
    """The address that the user vouched for, on whose behalf this feed's requests are made."""
    in_opml: bool = False
    label: str = field(default="", compare=False)
    """Tells it from other feeds on its host, since the rest of the address is never shown."""

    @classmethod
    def typed(cls, location: str, label: str = "") -> "FeedSource":
        is_file = not is_url(location)
        return cls(location, is_file, None if is_file else location, label=label)

    def __str__(self) -> str:
        if self.is_file:
            return str(shown_path(self.location))
        return redact_url(self.location) + (f" ({self.label})" if self.label else "")


@dataclass(frozen=True, slots=True)
class LoadedFeed:
    scope: Scope
    snapshot: FeedSnapshot
    addresses: list[str]
    """Digests of where the feed was read, and of where it has moved for good."""
    outline: str
    """The digest of the address without its query, and with other tokens masked."""


Loaded = LoadedFeed | Exception


class Loader:
    def __init__(
        self, client: HttpClient, cache: Cache | None, workers: int, *, details: bool
    ) -> None:
        self._details = details
        self._client = client
        self._cache = cache
        self._workers = workers

    def load_all(self, locations: Sequence[str]) -> dict[FeedSource, Loaded]:
        """Each feed once, in the order given, with the entries of an OPML file in its place."""
        given = (
            FeedSource.typed(location, f"feed {number}" if len(locations) > 1 else "")
            for number, location in enumerate(locations, 1)
        )
        typed = self._load_each(list(dict.fromkeys(given)))
        entries = [entry for it in typed.values() if isinstance(it, list) for entry in it]
        results = typed | self._load_each(list(dict.fromkeys(entries)))
        loaded = {}
        for source, result in typed.items():
            for member in result if isinstance(result, list) else [source]:
                feed = results[member]
                assert not isinstance(feed, list)
                loaded[member] = feed
        return loaded

    def _load_each(self, sources: list[FeedSource]) -> dict[FeedSource, Loaded | list[FeedSource]]:
        results: dict[FeedSource, Loaded | list[FeedSource]] = {}

        def load(source: FeedSource, _: EndTurn) -> None:
            try:
                results[source] = self._read(source) if source.is_file else self._download(source)
            except Exception as error:  # noqa: BLE001 - One bad feed never stops the rest.
                traceback.clear_frames(error.__traceback__)  # They hold the whole feed.
                results[source] = error

        run_each(sources, load, self._workers)
        return {source: results[source] for source in sources}

    def _read(self, source: FeedSource) -> LoadedFeed | list[FeedSource]:
        data = read_feed_file(source.location)
        if is_opml(data):
            return [FeedSource(it.url, False, it.url, True, it.title) for it in _listed_in(data)]
        snapshot = FeedSnapshot.of(parse_feed_file(data, details=self._details))
        # People save one feed after another under the same name.
        path = str(Path(source.location).resolve())
        address = digest(f"{path}\n{snapshot.title}")
        return LoadedFeed(self._client.scope(None), snapshot, [address], digest(path))

    def _download(self, source: FeedSource) -> LoadedFeed | list[FeedSource]:
        scope, url = self._client.scope(source.typed_url), source.location
        cache = self._cache
        response = request_changed(cache, scope, url) if cache else request_feed(scope, url)
        if is_opml(response.body) and not source.in_opml:
            listed = _listed_in(response.body)
            return [FeedSource(it.url, False, source.typed_url, True, it.title) for it in listed]
        snapshot, moved_to = read_snapshot(scope, url, response, details=self._details)
        if response.status == HTTPStatus.NOT_MODIFIED:
            log.info("%s has not changed since the last run.", source)
        elif cache:
            keep_copy(cache, url, response)
        addresses = [Address.parse(it) for it in (url, response.moved_to, moved_to) if it]
        outline = mask_tokens(f"//{addresses[0].origin.host}{addresses[0].target}").partition("?")[
            0
        ]
        return LoadedFeed(scope, snapshot, [digest(it.url) for it in addresses], digest(outline))


def read_snapshot(
    scope: Scope, url: str, first: FeedPage, *, details: bool = False
) -> tuple[FeedSnapshot, str | None]:
    """What the feed with this first page lists now, and where it is if it has moved."""
    download = FeedDownload(read_pages(scope, first, details=details), Validators(), first.moved_to)
    download = follow_move(scope, url, download)
    assert download.feed
    if download.moved_to:
        log.info(
            "A feed at %s has moved to a new address at %s.",
            redact_url(url),
            redact_url(download.moved_to),
        )
    return FeedSnapshot.of(download.feed), download.moved_to


def _listed_in(opml: bytes) -> Sequence[Subscription]:
    if not (listed := parse_opml(opml)):
        raise FeedError("This OPML file lists no feeds.")
    return listed
