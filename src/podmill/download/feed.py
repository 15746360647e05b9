"""Getting a feed, with all its pages, from its host."""

import io
import logging
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from http import HTTPStatus

from podmill.download.feed_file import is_url, parse_feed_file, read_feed_file
from podmill.errors import FeedError, PodmillError
from podmill.feeds.dates import parse_date
from podmill.feeds.identity import join_pages
from podmill.feeds.model import Feed
from podmill.feeds.parse import check_episode_count, explain_lost_letters, parse_feed
from podmill.net.client import HttpClient, Scope
from podmill.net.errors import BodyCutShort, TooLarge
from podmill.net.policy import FEED, MIB, NetworkPolicy
from podmill.net.redact import redact_url
from podmill.net.response import Response
from podmill.text import REPLACEMENT

log = logging.getLogger(__name__)

MAX_PAGES = 1000

_CLOCK_SLACK_S = 3600
_ACCEPT = "application/rss+xml, application/atom+xml, application/xml;q=0.9, */*;q=0.8"


@dataclass(frozen=True, slots=True)
class FeedPage(Response):
    cut_short: BodyCutShort | None = None
    """Set if the transfer broke off, so that `body` is only the beginning."""


@dataclass(frozen=True, slots=True)
class Validators:
    """What lets a host answer that a feed has not changed."""

    etag: str | None = None
    last_modified: str | None = None

    @classmethod
    def of(cls, response: Response) -> "Validators":
        return cls(response.headers.get("ETag"), response.headers.get("Last-Modified"))


@dataclass(frozen=True, slots=True)
class FeedDownload:
    feed: Feed | None
    """None if the host says that nothing has changed."""
    validators: Validators
    moved_to: str | None = field(default=None, repr=False)
    """Set when the redirects from the start were permanent. The host chose it, not the user."""


def download_feed(scope: Scope, url: str, validators: Validators | None = None) -> FeedDownload:
    """Raises `NetworkError` or `FeedError` unless some of the feed can be read."""
    first = request_feed(scope, url, validators)
    if validators and first.status == HTTPStatus.NOT_MODIFIED:
        return FeedDownload(None, validators, first.moved_to)
    feed = read_pages(scope, first)
    # With validators, "not modified" would hide the missing part until the first page changes.
    return FeedDownload(feed, Validators() if feed.gap else Validators.of(first), first.moved_to)


def request_feed(scope: Scope, url: str, validators: Validators | None = None) -> FeedPage:
    """One page, unread, for a caller that also takes OPML; or 304 if `validators` hold."""
    known = validators or Validators()
    # If the host's clock was ahead, no change would count as later than its date.
    is_ahead = (last_modified_at(known.last_modified) or 0) > time.time() + _CLOCK_SLACK_S
    since = None if is_ahead else known.last_modified
    conditions = {"If-None-Match": known.etag, "If-Modified-Since": since}
    conditional = {name: value for name, value in conditions.items() if value}
    headers = {"Accept": _ACCEPT, **conditional}
    page = _receive(scope, url, headers)
    if page.cut_short and scope.policy.rss_retry_total:
        page = _receive(scope, url, headers)
    if not (conditional and page.status == HTTPStatus.NOT_MODIFIED):
        page.raise_for_status()
    return page


def last_modified_at(header: str | None) -> float | None:
    date = parse_date(header) if header else None
    return date.timestamp() if date else None


def _receive(scope: Scope, url: str, headers: Mapping[str, str]) -> FeedPage:
    body, cut = io.BytesIO(), None
    with scope.stream("GET", url, headers=headers, purpose=FEED) as stream:
        try:
            body.writelines(stream.chunks())
        except BodyCutShort as error:
            cut = error
    return FeedPage(
        stream.status, stream.headers, body.getvalue(), stream.url, stream.moved_to, cut
    )


def read_pages(scope: Scope, first: FeedPage, *, details: bool = True) -> Feed:
    """Read a feed's first page and those that follow it. One that fails is the feed's `gap`."""
    pages = [_parse_page(first, details)]
    seen = {first.url}
    size_bytes = len(first.body)
    while (url := pages[-1].next_page_url) and url not in seen:
        if len(pages) == MAX_PAGES or size_bytes > FEED.max_bytes:
            raise TooLarge(
                f"{redact_url(first.url)} goes on past the limit of {MAX_PAGES:,} pages "
                f"or {FEED.max_bytes // MIB} MiB."
            )
        try:
            response = request_feed(scope, url)
            page = _parse_page(response, details)
        except PodmillError as error:
            error.args = (f"Page {len(pages) + 1} of the feed failed. {error}",)
            return replace(join_pages(pages), gap=error)
        # Some hosts offer one more page for ever: an empty one, or the last one again.
        if page.episodes == pages[-1].episodes:
            break
        pages.append(page)
        check_episode_count(sum(len(it.episodes) for it in pages))
        seen |= {url, response.url}
        size_bytes += len(response.body)
    return join_pages(pages)


def explain_gap(feed: Feed) -> str | None:
    if feed.gap is None:
        return None
    return f"Only part of the feed was read, so episodes may be missing. {feed.gap}"


def read_feed(location: str, policy: NetworkPolicy | None = None) -> Feed:
    """Read a URL, or a file, whose next page is not requested. Episodes have no details."""
    if not is_url(location):
        return parse_feed_file(read_feed_file(location))
    with HttpClient(policy) as client:
        scope = client.scope(location)
        return read_pages(scope, request_feed(scope, location), details=False)


def _parse_page(response: FeedPage, details: bool) -> Feed:
    try:
        feed = parse_feed(response.body, response.url, details=details)
    except FeedError as error:
        raise response.cut_short or error from None
    if cause := explain_lost_letters(feed, response.body):
        log.warning("%s: %s Such letters become %s.", redact_url(response.url), cause, REPLACEMENT)
    return replace(feed, gap=response.cut_short or feed.gap)
