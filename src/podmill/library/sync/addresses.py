"""Telling this server's addresses from publishers', in what apps send.

Ours are stored as paths, so that each app gets them under the name by which it reaches the server.
"""

import re
from typing import NamedTuple

from podmill.urls import LISTEN

_PUBLISHED = re.compile(rf"{LISTEN}/([0-9a-f]{{32}})/(?:([^/]+)/([^/.]+))?")


class PublishedAddress(NamedTuple):
    key: str
    episode_id: str | None
    edition_id: str | None


def parse_published(url: str) -> PublishedAddress | None:
    """The parts of a Podmill feed's address or its audio's, whatever its host."""
    found = _PUBLISHED.search(url)
    return PublishedAddress(*found.groups()) if found else None


def is_own(stored_url: str) -> bool:
    return stored_url.startswith("/")


def as_stored(base_url: str, url: str) -> str:
    return url.removeprefix(base_url) if url.startswith(f"{base_url}{LISTEN}/") else url


def as_sent(base_url: str, stored_url: str) -> str:
    return base_url + stored_url if is_own(stored_url) else stored_url
