"""Finding a show by name, in Apple's public podcast directory."""

import threading
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from cachetools import LRUCache, TTLCache
from pydantic import BaseModel, Field, ValidationError

from podmill.errors import NetworkError, NotFound
from podmill.library.shows.artwork import fetch_artwork, version_of
from podmill.net.client import HttpClient
from podmill.net.policy import MIB, Purpose

APPLE = "https://itunes.apple.com"
MAX_RESULTS = 25

_SEARCH = Purpose(max_bytes=4 * MIB, max_total_s=20, patience_s=5)
_TOO_OFTEN = (403, 429)


class DirectoryEntry(BaseModel):
    """One result, under Apple's names. Shows that only Apple's app can play have no feed."""

    title: str = Field(alias="collectionName")
    feed_url: str = Field(alias="feedUrl", pattern=r"(?i)^https?://")
    author: str | None = Field(None, alias="artistName")
    genre: str | None = Field(None, alias="primaryGenreName")
    episode_count: int | None = Field(None, alias="trackCount")
    image_url: str | None = Field(None, alias="artworkUrl600")


class _Reply(BaseModel):
    results: list[Any]


class Directory:
    def __init__(self, client: HttpClient, base_url: str) -> None:
        self._scope = client.scope(base_url)
        self._base_url = base_url.rstrip("/")
        self._lock = threading.Lock()
        # Apple allows about 20 searches a minute.
        self._searches: TTLCache[str, list[DirectoryEntry]] = TTLCache(200, 3600)
        self._image_urls: LRUCache[str, str] = LRUCache(100 * MAX_RESULTS)

    def search(self, words: str) -> list[DirectoryEntry]:
        term = " ".join(words.lower().split())
        with self._lock:
            found = self._searches.get(term)
        if found is None:
            found = self._ask(term) if term else []
        with self._lock:
            self._searches.setdefault(term, found)
            self._image_urls.update({version_of(u): u for it in found if (u := it.image_url)})
        return found

    def artwork(self, version: str) -> bytes:
        """The cover of a recent result. Callers name no address, so none can be slipped in."""
        with self._lock:
            url = self._image_urls.get(version)
        if url is None:
            raise NotFound("No recent search result has this artwork.")
        return fetch_artwork(self._scope, url)

    def _ask(self, term: str) -> list[DirectoryEntry]:
        query = {"term": term, "media": "podcast", "entity": "podcast", "limit": MAX_RESULTS}
        url = f"{self._base_url}/search?{urlencode(query)}"
        advice = "Try again in a minute, or paste the show's feed address."
        try:
            response = self._scope.request("GET", url, purpose=_SEARCH)
            if response.status not in _TOO_OFTEN:
                response.raise_for_status()
                return _usable(_Reply.model_validate_json(response.body).results)
        except NetworkError as error:
            raise NetworkError(f"The podcast directory did not answer. {error} {advice}") from None
        except ValidationError:
            raise NetworkError(f"The podcast directory sent no list of shows. {advice}") from None
        raise NetworkError(f"The podcast directory is refusing searches for now. {advice}")


def _usable(results: list[Any]) -> list[DirectoryEntry]:
    found = []
    for result in results[:MAX_RESULTS]:
        with suppress(ValidationError):
            found.append(DirectoryEntry.model_validate(result))
    return found
