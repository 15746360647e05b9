"""Feeds and OPML lists that the user has as files."""

import os
import re
from pathlib import Path

from podmill.errors import FeedError
from podmill.feeds.model import Feed
from podmill.feeds.parse import explain_lost_letters, parse_feed
from podmill.files import disk_errors, read_limited
from podmill.net.policy import FEED
from podmill.net.redact import mask_login

_URL = re.compile(r"\s*[a-z][a-z0-9+.-]+://", re.IGNORECASE)


def is_url(location: str) -> bool:
    return _URL.match(location) is not None


def shown_path(location: str) -> Path:
    """As far as its folders exist: it may be an address, secrets and all, that lacks its scheme."""
    if os.path.lexists(location):
        return Path(location)
    path = Path(mask_login(location).partition("?")[0])
    while not os.path.lexists(path.parent) and path != path.parent:
        path = path.parent
    return path


def read_feed_file(location: str) -> bytes:
    path, shown = Path(location), shown_path(location)
    with disk_errors(shown):
        try:
            with path.open("rb") as file:
                return read_limited(file, FEED.max_bytes)
        except FileNotFoundError:
            raise FeedError(
                f"There is no file {shown}. An address must begin with https:// or http://."
            ) from None


def parse_feed_file(data: bytes, *, details: bool = False) -> Feed:
    """Refuses titles that have lost letters, which the owner can mend before they name files."""
    feed = parse_feed(data, details=details)
    if cause := explain_lost_letters(feed, data):
        raise FeedError(f"{cause} Save it as UTF-8.")
    return feed
