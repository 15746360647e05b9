"""Quotes, and clips of them."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from fastapi.responses import FileResponse

from podmill.api.context import EpisodeId, TheLibrary
from podmill.library.quotes import Quote
from podmill.urls import EPISODE

router = APIRouter(tags=["Search"])

Time = Annotated[float, Query(ge=0, le=10**7, description="Seconds into the publisher's audio.")]


def _temporary_folder() -> Iterator[Path]:
    with TemporaryDirectory(prefix="podmill-") as name:
        yield Path(name)


@router.get(f"{EPISODE}/quote")
def get_quote(
    library: TheLibrary,
    slug: str,
    episode_id: EpisodeId,
    start: Time,
    end: Time,
    sentences: bool = False,
) -> Quote:
    """What is said between two times, up to ten minutes apart, with its citation and its clip.

    For a search hit, give its `originalStart` and `originalEnd`, and ask for whole `sentences`.
    """
    return library.quotes.quote(slug, episode_id, start, end, sentences=sentences)


@router.get(
    f"{EPISODE}/clip",
    response_class=FileResponse,
    responses={status: {"content": {"*/*": {}}} for status in (200, 206)},
)
def get_clip(
    library: TheLibrary,
    slug: str,
    episode_id: EpisodeId,
    start: Time,
    end: Time,
    folder: Annotated[Path, Depends(_temporary_folder)],
) -> FileResponse:
    """A stretch of the original, as a file in its own format. Use a quote's `clipUrl`."""
    path = library.quotes.clip(slug, episode_id, start, end, folder)
    name = f"{slug}-{int(start)}{path.suffix}"
    return FileResponse(path, filename=name, content_disposition_type="inline")
