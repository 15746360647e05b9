"""Feeds that announce a new address in their XML, instead of by an HTTP redirect."""

import logging
from dataclasses import replace

from podmill.download.feed import FeedDownload, Validators, download_feed
from podmill.errors import PodmillError
from podmill.net.address import Address
from podmill.net.client import Scope
from podmill.net.privacy import has_secrets

log = logging.getLogger(__name__)


def follow_move(scope: Scope, url: str, download: FeedDownload) -> FeedDownload:
    """The feed at its `itunes:new-feed-url`, if that one works; else `download`."""
    new_url = download.feed and download.feed.new_feed_url
    try:
        if not new_url or not _is_move(download.moved_to or url, new_url):
            return download
        moved = download_feed(scope, new_url)
        if moved.feed and moved.feed.gap:
            raise moved.feed.gap
    except PodmillError as error:
        log.warning("A feed names a new address, which does not work yet: %s", error)
        return replace(download, validators=Validators())
    if not moved.feed or not moved.feed.episodes or moved.feed.new_feed_url == url:
        return download
    return replace(moved, moved_to=moved.moved_to or new_url)


def _is_move(url: str, new_url: str) -> bool:
    """Private feeds often name their public version, or themselves without the listener's token."""
    old, new = Address.parse(url), Address.parse(new_url)
    keeps_access = has_secrets(new_url) or (old.login and old.origin == new.origin)
    is_same = old.url.partition("?")[0].rstrip("/") == new.url.partition("?")[0].rstrip("/")
    return not is_same and bool(keeps_access or not has_secrets(url))
