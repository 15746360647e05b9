"""Finding a show by name."""

from typing import Annotated

from fastapi import APIRouter, Query

from podmill.api.artwork import directory_artwork_url
from podmill.api.context import TheLibrary, TheServer
from podmill.api.waiting import waits_for_host
from podmill.validation import Model

router = APIRouter(tags=["Feeds"])


class DirectoryShow(Model):
    title: str
    author: str | None
    genre: str | None
    episode_count: int | None
    source_url: str
    """The feed's address, to subscribe with."""
    artwork_url: str | None
    slug: str | None
    """Set if the show is already the caller's."""


class DirectoryResults(Model):
    results: list[DirectoryShow]


@router.get("/directory/search")
@waits_for_host
def search_directory(
    server: TheServer, library: TheLibrary, q: Annotated[str, Query(min_length=1, max_length=200)]
) -> DirectoryResults:
    """Search Apple's podcast directory, which is sent the words and nothing else."""
    found = server.directory.search(q)
    shows = [
        DirectoryShow(
            title=it.title,
            author=it.author,
            genre=it.genre,
            episode_count=it.episode_count,
            source_url=it.feed_url,
            artwork_url=directory_artwork_url(it.image_url),
            slug=slug,
        )
        for it, slug in zip(found, library.feeds.slugs_of(it.feed_url for it in found), strict=True)
    ]
    return DirectoryResults(results=shows)
