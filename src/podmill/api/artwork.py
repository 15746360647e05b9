"""Covers, from our own origin, so that the page contacts no publisher."""

from fastapi import APIRouter, Response

from podmill.api.context import TheLibrary, TheServer
from podmill.api.waiting import waits_for_host
from podmill.library.shows.artwork import MEDIA_TYPE, version_of
from podmill.urls import API

router = APIRouter(
    tags=["Artwork"],
    default_response_class=Response,
    responses={200: {"content": {MEDIA_TYPE: {}}}},
)


def directory_artwork_url(url: str | None) -> str | None:
    return f"{API}/directory/artwork/{version_of(url)}" if url else None


@router.get("/feeds/{slug}/artwork")
@waits_for_host
def get_feed_artwork(library: TheLibrary, slug: str) -> Response:
    """The show's cover, at most 600 pixels on a side. Use the feed's `artworkUrl`."""
    return _reply(library.feeds.artwork(slug))


@router.get("/directory/artwork/{version}")
@waits_for_host
def get_directory_artwork(server: TheServer, version: str) -> Response:
    """The cover of a recent search result. Use the result's `artworkUrl`."""
    return _reply(server.directory.artwork(version))


def _reply(picture: bytes) -> Response:
    return Response(picture, 200, {"Cache-Control": "private, max-age=2592000"}, MEDIA_TYPE)
