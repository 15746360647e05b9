"""What podcast apps request. The key in each address stands in for a login."""

import gzip
import math
from functools import partial
from pathlib import PurePosixPath

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from sqlalchemy import Connection

from podmill.api.audio import AudioResponse, CountedAudioResponse
from podmill.api.conditions import failed_condition
from podmill.api.context import BaseUrl, TheLibrary, TheServer
from podmill.api.relay import relay
from podmill.chapters.write import write_chapters
from podmill.errors import NotFound
from podmill.library import listening, results
from podmill.library.context import Library
from podmill.library.media import find_audio
from podmill.publish.cache import Document
from podmill.publish.listing import PUBLISHERS, Listing, audio_url, is_ready
from podmill.publish.rss import CHAPTERS_TYPE
from podmill.store import editions, episodes, feeds
from podmill.store.editions import Edition
from podmill.store.episodes import StoredEpisode
from podmill.store.feeds import StoredFeed
from podmill.transcripts.formats import MEDIA_TYPES, TranscriptFormat
from podmill.transcripts.timing import with_ends
from podmill.transcripts.write import write_transcript

router = APIRouter(prefix="/{key}")
readable = partial(router.api_route, methods=["GET", "HEAD"])


@readable("/feed.xml")
def get_feed(request: Request, server: TheServer, base_url: BaseUrl, key: str) -> Response:
    return _text(request, server.published.get(key, base_url), "application/rss+xml")


@readable("/artwork.{extension}")
def get_show_artwork(request: Request, library: TheLibrary, key: str) -> Response:
    with library.database.read() as connection:
        feed = feeds.by_listen_key(connection, key)
    return relay(request, library, feed, feed.show.image_url)


@readable("/{episode_id}/artwork.{extension}")
def get_artwork(request: Request, library: TheLibrary, key: str, episode_id: str) -> Response:
    with library.database.read() as connection:
        feed, episode, _ = _find(connection, key, episode_id, PUBLISHERS)
    return relay(request, library, feed, episode.details.image_url)


@readable("/{episode_id}/{edition_id}/transcript.{format}")
def get_transcript(
    request: Request,
    library: TheLibrary,
    key: str,
    episode_id: str,
    edition_id: str,
    format: TranscriptFormat,
) -> Response:
    with library.database.read() as connection:
        _, episode, edition = _find(connection, key, episode_id, edition_id)
        if edition:
            transcript = results.transcript_for(connection, episode, edition)
        else:
            transcript = results.publishers_transcript(connection, episode)
    duration_s = edition.duration_s if edition else episode.details.duration_s or math.inf
    transcript = with_ends(transcript, duration_s) if format == "json" else transcript
    document = Document.of(write_transcript(transcript, format).encode())
    return _text(request, document, MEDIA_TYPES[format])


@readable("/{episode_id}/{edition_id}/chapters.json")
def get_chapters(
    request: Request, library: TheLibrary, key: str, episode_id: str, edition_id: str
) -> Response:
    with library.database.read() as connection:
        feed, episode, edition = _find(connection, key, episode_id, edition_id)
        if edition:
            chapters = results.chapters_for(connection, episode, edition)
        else:
            chapters = results.publishers_chapters(connection, episode)
    text = Listing.of(feed, "").mask(write_chapters(chapters))
    return _text(request, Document.of(text.encode()), CHAPTERS_TYPE)


@readable("/{episode_id}/{file_name}")
def get_audio(
    request: Request,
    server: TheServer,
    base_url: BaseUrl,
    key: str,
    episode_id: str,
    file_name: str,
) -> Response:
    """An edition's bytes. Once those are freed, its address leads to the best audio left."""
    library = server.library
    with library.database.read() as connection:
        feed, episode, edition = _find(connection, key, episode_id, PurePosixPath(file_name).stem)
        current = editions.by_id(connection, episode.edition_id)
        audio = find_audio(library, connection, episode, edition)
    if audio:
        # Someone who listens in order to approve is not the listener.
        if episode.downloaded_at or not is_ready(episode):
            return AudioResponse(audio)
        return CountedAudioResponse(
            audio, server.downloads, partial(_mark_downloaded, library, episode)
        )
    if edition and current and library.holds(episode, current):
        return RedirectResponse(audio_url(base_url, feed, episode, current), 302)
    if episode.details.audio is None:
        raise NotFound("The episode has no audio.")
    if Listing.of(feed, base_url).is_private(episode.details.audio.url):
        return relay(request, library, feed, episode.details.audio.url)
    return RedirectResponse(episode.details.audio.url, 302)


def _mark_downloaded(library: Library, episode: StoredEpisode) -> None:
    with library.database.write() as connection:
        listening.mark_downloaded(connection, feeds.by_id(connection, episode.feed_id), episode)


def _find(
    connection: Connection, key: str, episode_id: str, edition_id: str
) -> tuple[StoredFeed, StoredEpisode, Edition | None]:
    feed = feeds.by_listen_key(connection, key)
    episode = episodes.by_id(connection, feed.id, episode_id)
    edition = editions.by_id(connection, edition_id)
    if edition_id != PUBLISHERS and (edition is None or edition.episode_pk != episode.pk):
        raise NotFound("The episode has no such file.")
    return feed, episode, edition


def _text(request: Request, document: Document, media_type: str) -> Response:
    compress = _accepts_gzip(request.headers.get("Accept-Encoding", ""))
    # Weak, because the compressed and the plain form are the same document.
    etag = f'W/"{document.digest}"'
    headers = {"ETag": etag, "Vary": "Accept-Encoding"}
    if status := failed_condition(request.headers, etag):
        return Response(status_code=status, headers=headers)
    if compress:
        headers["Content-Encoding"] = "gzip"
    body = document.gzipped if compress else gzip.decompress(document.gzipped)
    return Response(body, media_type=f"{media_type}; charset=utf-8", headers=headers)


def _accepts_gzip(header: str) -> bool:
    offers = (offer.replace(" ", "").partition(";q=") for offer in header.lower().split(","))
    return any(name == "gzip" and (not weight or weight.strip("0.")) for name, _, weight in offers)
