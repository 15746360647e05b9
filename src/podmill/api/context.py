"""What routes are given: the library, and the things that a path names."""

import threading
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path as FilePath
from typing import Annotated, Any

from fastapi import Depends, Path, Query, Request
from pydantic import model_validator
from pydantic.alias_generators import to_camel

from podmill.api.attempts import Attempts
from podmill.api.downloads import Downloads
from podmill.library import Library
from podmill.library.shows.directory import APPLE, Directory
from podmill.library.shows.refresher import Refresher
from podmill.worker.backups import NightlyStatus
from podmill.worker.mirror import MirrorStatus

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
    mirror: MirrorStatus = field(default_factory=MirrorStatus)
    nightly: NightlyStatus = field(default_factory=NightlyStatus)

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
    """The caller's view. It gives out the public address, else the one of this request."""
    server = await _server(request)
    library: Library = request.state.library
    return library.served_at(server.public_url or str(request.base_url))


TheServer = Annotated[Server, Depends(_server)]
TheLibrary = Annotated[Library, Depends(_library)]
Offset = Annotated[int, Query(ge=0, le=10**9)]
Limit = Annotated[int, Query(ge=1, le=MAX_PAGE)]
EpisodeId = Annotated[str, Path(alias="id")]
RowId = Annotated[int, Path(alias="id", ge=0, lt=2**31)]


def either(first: str, second: str) -> Any:
    """A validator for a body that must have exactly one of two fields."""

    def check(body: Any) -> Any:
        if (getattr(body, first) is None) == (getattr(body, second) is None):
            raise ValueError(f"Send either {to_camel(first)} or {to_camel(second)}")
        return body

    return model_validator(mode="after")(check)
