"""Subscribing to the feeds of an OPML file. Each is read, and has an outcome of its own."""

import re
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from queue import Empty, SimpleQueue
from time import monotonic

from podmill.download.feed import FeedDownload
from podmill.errors import Conflict, FeedError, InvalidValue, PodmillError, explain
from podmill.feeds.model import Subscription
from podmill.feeds.opml import parse_opml_entries
from podmill.library.resources import Resources
from podmill.library.shows import starting, subscriptions
from podmill.library.shows.addresses import FeedAddresses
from podmill.library.shows.refresh import read_source
from podmill.library.shows.refresher import CONCURRENT_REFRESHES
from podmill.library.shows.starting import Start
from podmill.library.shows.transfer import (
    MAX_IMPORTED_FEEDS,
    FeedEntry,
    FeedImport,
    Imported,
    ImportedFeed,
)
from podmill.net.privacy import mask_secrets
from podmill.net.redact import MASK
from podmill.store import feeds
from podmill.threads import EndTurn, run_each

WAIT_S = 25
"""Less than the 30 s after which many clients and proxies give up on a request."""

_HOST_FIRST = re.compile(r"(?://)?(?=[\w-]+(\.[\w-]+)+(:\d+)?([/?]|$))")

_Reading = FeedDownload | PodmillError


def import_opml(library: Resources, data: bytes, start: Start, wait_s: float) -> Imported:
    """A feed that is not read within `wait_s`, or whose host is only down, is added unread.

    Raises `InvalidValue` if this is no OPML file, or none of its entries has a usable address.
    """
    outcomes: dict[int, ImportedFeed] = {}
    entries: dict[int, FeedEntry] = {}
    new: dict[int, str] = {}
    listed = _parse(data)
    with library.database.read() as connection:
        addresses = FeedAddresses(connection, library.listener_id)
        for number, subscription in enumerate(listed):
            try:
                entry = _entry_of(subscription)
                if _needs_reading(addresses, entry.source_url):
                    new[number] = entry.source_url
                entries[number] = entry
            except InvalidValue as error:
                outcomes[number] = _failed(subscription.title or f"Entry {number + 1}", error)
    if outcomes and not entries:
        raise InvalidValue(f"{outcomes[0].title[:80]}: {outcomes[0].reason}", field="opml")

    setbacks: dict[int, str] = {}
    for number, reading in _read_all(library, new, wait_s):
        if isinstance(reading, FeedDownload):
            outcomes[number] = _add(library, entries.pop(number), reading, start)
        elif reading.transient:
            setbacks[number] = str(reading)
        else:
            outcomes[number] = _failed(_name_of(entries.pop(number)), reading)

    for number, outcome in zip(entries, _add_unread(library, entries.values(), start), strict=True):
        has_setback = outcome.outcome == "unread" and number in setbacks
        outcomes[number] = outcome.model_copy(
            update={"reason": setbacks[number]} if has_setback else {}
        )
    return Imported.of([outcomes[number] for number in sorted(outcomes)])


def _add_unread(
    library: Resources, entries: Iterable[FeedEntry], start: Start
) -> list[ImportedFeed]:
    """Also takes those that need no reading, because the library has them already."""
    with library.database.write() as connection:
        importing = FeedImport(library, connection)
        for entry in entries:
            feed = importing.find_or_subscribe(entry)
            if feed is None or importing.outcomes[-1].outcome == "existing":
                continue
            if wanted := starting.settings_for(start):
                is_joining = len(feeds.subscribers(connection, feed.id)) > 1
                subscriptions.change_overrides(connection, feed, wanted, is_joining=is_joining)
            if start == "latest":
                starting.prepare_newest_once_read(connection, feed)
    return importing.outcomes


def _parse(data: bytes) -> list[Subscription]:
    try:
        listed = parse_opml_entries(data)
    except FeedError as error:
        raise InvalidValue(str(error), field="opml") from None
    if len(listed) > MAX_IMPORTED_FEEDS:
        raise InvalidValue(f"The file lists more than {MAX_IMPORTED_FEEDS:,} feeds.", field="opml")
    return listed


def _entry_of(subscription: Subscription) -> FeedEntry:
    url = subscription.url
    if not url:
        raise InvalidValue("The file gives no feed address for it.")
    if schemeless := _HOST_FIRST.match(url):
        url = f"https://{url[schemeless.end() :]}"
    try:
        return FeedEntry(title=subscription.title, source_url=url)
    except ValueError:
        raise InvalidValue("Its xmlUrl is no http or https address.") from None


def _needs_reading(addresses: FeedAddresses, url: str) -> bool:
    """Raises `InvalidValue` for an address of our own."""
    if MASK in url or addresses.slug_of(url):
        return False
    addresses.require_new(url)
    return addresses.shared_at(url) is None


def _read_all(
    library: Resources, urls: Mapping[int, str], wait_s: float
) -> Iterator[tuple[int, _Reading]]:
    """As they arrive, until the time is up. What arrives later is dropped."""
    deadline, arrived = monotonic() + wait_s, SimpleQueue[tuple[int, _Reading]]()

    def read(number: int, _: EndTurn) -> None:
        url = urls[number]
        try:
            scope = library.client.scope(url, trusted=library.is_admin)
            arrived.put((number, read_source(scope, url)))
        except Exception as error:  # noqa: BLE001
            arrived.put((number, explain(error)))

    arguments = (urls, read, CONCURRENT_REFRESHES, lambda: monotonic() < deadline)
    threading.Thread(target=run_each, args=arguments, name="import", daemon=True).start()
    with suppress(Empty):
        for _ in urls:
            if (left_s := deadline - monotonic()) <= 0:
                return
            yield arrived.get(timeout=left_s)


def _add(
    library: Resources, entry: FeedEntry, download: FeedDownload, start: Start
) -> ImportedFeed:
    url, wanted = entry.source_url, starting.settings_for(start)
    try:
        feed = subscriptions.add_read_feed(library, url, download, None, wanted)
    except (Conflict, InvalidValue) as error:
        # Two entries may be one show, which only their redirects tell.
        with library.database.read() as connection:
            addresses = FeedAddresses(connection, library.listener_id)
        if slug := addresses.slug_of(url) or addresses.slug_of(download.moved_to or url):
            return ImportedFeed(title=entry.title or slug, slug=slug, outcome="existing")
        return _failed(_name_of(entry), error)
    if start == "latest":
        with library.database.write() as connection:
            starting.prepare_newest_once_read(connection, feed)
    return ImportedFeed(title=feed.title, slug=feed.slug, outcome="added")


def _name_of(entry: FeedEntry) -> str:
    return entry.title or mask_secrets(entry.source_url)


def _failed(title: str, error: PodmillError) -> ImportedFeed:
    return ImportedFeed(title=title, outcome="failed", reason=str(error))
