"""What routes are given: the library, the base address, and the things that a path names."""

import threading
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path as FilePath
from typing import Annotated, Any

from fastapi import Depends, Path, Query, Request
from pydantic import model_validator
from pydantic.alias_generators import to_camel
from sqlalchemy import Connection

from podmill.api.attempts import Attempts
from podmill.library.context import Library
from podmill.library.directory import APPLE, Directory
from podmill.library.refresher import Refresher
from podmill.publish.cache import FeedCache
from podmill.publish.downloads import Downloads
from podmill.store import episodes, feeds
from podmill.store.episodes import StoredEpisode
from podmill.store.feeds import StoredFeed

API = "/api/v1"
EPISODE = "/feeds/{slug}/episodes/{id}"
MAX_PAGE = 500


@dataclass(frozen=True)
class Server:
    library: Library
    public_url: str | None
    directory_url: str = APPLE
    ui_folder: FilePath = FilePath(__file__).parents[1] / "ui_dist"
    stopping: threading.Event = field(default_factory=threading.Event)
    attempts: Attempts = field(default_factory=Attempts)
    downloads: Downloads = field(default_factory=Downloads)

    @cached_property
    def published(self) -> FeedCache:
        return FeedCache(self.library)

    @cached_property
    def refresher(self) -> Refresher:
        return Refresher(self.library)

    @cached_property
    def directory(self) -> Directory:
        return Directory(self.library.client, self.directory_url)


async def _server(request: Request) -> Server:
    server: Server = request.app.state.server
    return server


async def _library(request: Request) -> Library:
    return (await _server(request)).library


async def _base_url(request: Request) -> str:
    """The configured public address, else the one at which this request found us."""
    return ((await _server(request)).public_url or str(request.base_url)).rstrip("/")


TheServer = Annotated[Server, Depends(_server)]
TheLibrary = Annotated[Library, Depends(_library)]
BaseUrl = Annotated[str, Depends(_base_url)]
Offset = Annotated[int, Query(ge=0, le=10**9)]
Limit = Annotated[int, Query(ge=1, le=MAX_PAGE)]
RowId = Annotated[int, Path(alias="id", ge=0, lt=2**31)]


@dataclass(frozen=True)
class _EpisodePath:
    slug: str
    episode_id: str

    def find(self, connection: Connection) -> tuple[StoredFeed, StoredEpisode]:
        feed = feeds.by_slug(connection, self.slug)
        return feed, episodes.by_id(connection, feed.id, self.episode_id)


async def _episode_path(slug: str, episode_id: Annotated[str, Path(alias="id")]) -> _EpisodePath:
    return _EpisodePath(slug, episode_id)


EpisodePath = Annotated[_EpisodePath, Depends(_episode_path)]


def either(first: str, second: str) -> Any:
    """A validator for a body that must have exactly one of two fields."""

    def check(body: Any) -> Any:
        if (getattr(body, first) is None) == (getattr(body, second) is None):
            raise ValueError(f"Send either {to_camel(first)} or {to_camel(second)}")
        return body

    return model_validator(mode="after")(check)


def as_datetime(moment: float | None) -> datetime | None:
    return None if moment is None else datetime.fromtimestamp(moment, UTC)
