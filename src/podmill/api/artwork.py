"""Covers, from our own origin, so that the page contacts no publisher."""

from fastapi import APIRouter, Response

from podmill.api.context import API, TheServer
from podmill.api.waiting import waits_for_host
from podmill.library.artwork import MEDIA_TYPE, feed_artwork, version_of
from podmill.store import feeds
from podmill.store.feeds import StoredFeed

router = APIRouter(
    tags=["Artwork"],
    default_response_class=Response,
    responses={200: {"content": {MEDIA_TYPE: {}}}},
)


def feed_artwork_url(feed: StoredFeed) -> str | None:
    url = feed.show.image_url
    return f"{API}/feeds/{feed.slug}/artwork?v={version_of(url)}" if url else None


def directory_artwork_url(url: str | None) -> str | None:
    return f"{API}/directory/artwork/{version_of(url)}" if url else None


@router.get("/feeds/{slug}/artwork")
@waits_for_host
def get_feed_artwork(server: TheServer, slug: str) -> Response:
    """The show's cover, at most 600 pixels on a side. Use the feed's `artworkUrl`."""
    with server.library.database.read() as connection:
        feed = feeds.by_slug(connection, slug)
    return _reply(feed_artwork(server.library, feed))


@router.get("/directory/artwork/{version}")
@waits_for_host
def get_directory_artwork(server: TheServer, version: str) -> Response:
    """The cover of a recent search result. Use the result's `artworkUrl`."""
    return _reply(server.directory.artwork(version))


def _reply(picture: bytes) -> Response:
    return Response(picture, 200, {"Cache-Control": "private, max-age=2592000"}, MEDIA_TYPE)
