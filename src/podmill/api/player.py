"""What a player needs of one episode: its notes, chapters, audio, waveform and position."""

from typing import Annotated

from fastapi import APIRouter, Path, Request, Response
from pydantic import Field
from sqlalchemy import Connection

from podmill.api.audio import AudioResponse
from podmill.api.context import API, EPISODE, BaseUrl, EpisodePath, TheLibrary
from podmill.api.cuts import Seconds
from podmill.api.episodes import Episode, describe
from podmill.api.relay import relay
from podmill.errors import NotFound
from podmill.library import results
from podmill.library.context import Library
from podmill.library.media import find_audio
from podmill.library.notes import safe_html
from podmill.library.position import position_in, remember_position
from podmill.publish.listing import PUBLISHERS, Listing
from podmill.store import editions
from podmill.store.editions import Edition, time_map_of
from podmill.store.episodes import StoredEpisode
from podmill.validation import Input, Model

router = APIRouter(tags=["Episodes"])


class Chapter(Model):
    start: float
    title: str


class RemovedSpan(Model):
    start: float
    end: float


class EpisodeDetail(Episode):
    notes: str
    """Sanitised HTML, with no pictures. Its times are those of the cut audio."""
    chapters: list[Chapter]
    """In the times of the cut audio."""
    original_chapters: list[Chapter]
    removed: list[RemovedSpan]
    """What the cut audio really lacks, in original times."""
    original_duration: float | None
    position: float
    """Where the listener stopped, in the times of the cut audio."""
    original_position: float
    play_url: str | None
    """The cut audio, or the publisher's if there is no cut. Null once a cut has been freed."""
    original_url: str | None
    """The original, or the publisher's audio if we do not hold it."""
    edition_id: str | None
    """Names the cut audio. It changes with each recut."""
    original_edition_id: str | None


class NewPosition(Input):
    position: Seconds
    edition_id: Annotated[str, Field(max_length=64)] | None = None
    """The audio that is playing, if it may be the original or a cut since replaced."""


class Waveform(Model):
    duration: float
    peaks: list[float]
    """From 0 to 1: the loudest sample in each equal stretch of the original."""


@router.get(EPISODE)
def get_episode(library: TheLibrary, base_url: BaseUrl, path: EpisodePath) -> EpisodeDetail:
    with library.database.read() as connection:
        feed, episode = path.find(connection)
        summary = describe(connection, base_url, [episode])[0]
        cut = editions.by_id(connection, episode.edition_id)
        original = editions.by_id(connection, episode.original_id)
        source = cut and editions.by_id(connection, cut.source_id)
        chapters, original_chapters = (_chapters(connection, episode, it) for it in (cut, None))
    notes = results.notes_for(episode, cut, source)
    original_url = _held_url(library, episode, original) or _publishers_url(episode)
    is_cut = cut is not None and bool(cut.removed)
    return EpisodeDetail(
        **dict(summary),
        notes=safe_html(Listing.of(feed, base_url).mask(notes)),
        chapters=chapters,
        original_chapters=original_chapters,
        removed=[RemovedSpan(start=it.start_s, end=it.end_s) for it in time_map_of(cut).removed],
        original_duration=original.duration_s if original else episode.details.duration_s,
        position=position_in(cut, episode),
        original_position=position_in(None, episode),
        play_url=_held_url(library, episode, cut) or (None if is_cut else original_url),
        original_url=original_url,
        edition_id=episode.edition_id,
        original_edition_id=episode.original_id,
    )


@router.get(
    EPISODE + "/audio/{editionId}",
    response_class=Response,
    responses={status: {"content": {"*/*": {}}} for status in (200, 206)},
)
def get_episode_audio(
    request: Request,
    library: TheLibrary,
    path: EpisodePath,
    edition_id: Annotated[str, Path(alias="editionId")],
) -> Response:
    """Use the episode's `playUrl` or `originalUrl`. Takes ranges, and never counts as heard."""
    with library.database.read() as connection:
        feed, episode = path.find(connection)
        audio = find_audio(library, connection, episode, editions.by_id(connection, edition_id))
    if edition_id == PUBLISHERS and episode.details.audio:
        return relay(request, library, feed, episode.details.audio.url)
    if audio is None:
        raise NotFound("The episode has no such audio on disk.")
    return AudioResponse(audio)


@router.put(f"{EPISODE}/position", status_code=204)
def save_position(library: TheLibrary, path: EpisodePath, new: NewPosition) -> None:
    """Remember where the listener is, in seconds of the cut audio. A recut keeps the place."""
    with library.database.write() as connection:
        remember_position(connection, path.find(connection)[1], new.position, new.edition_id)


@router.get(f"{EPISODE}/waveform")
def get_waveform(library: TheLibrary, path: EpisodePath) -> Waveform:
    """The first request is slow, since it decodes the whole original."""
    from podmill.library import waveform  # It loads the decoder, which start-up need not wait for.

    with library.database.read() as connection:
        _, episode = path.find(connection)
        original = editions.by_id(connection, episode.original_id)
    if original is None:
        raise NotFound("The episode's audio has not been downloaded.")
    peaks = waveform.peaks_of(library, episode, original)
    return Waveform(
        duration=original.duration_s, peaks=[round(it / waveform.FULL_SCALE, 3) for it in peaks]
    )


def _chapters(
    connection: Connection, episode: StoredEpisode, edition: Edition | None
) -> list[Chapter]:
    listed = (it for it in results.chapters_for(connection, episode, edition) if not it.hidden)
    return [Chapter(start=it.start_s, title=it.title) for it in listed]


def _held_url(library: Library, episode: StoredEpisode, edition: Edition | None) -> str | None:
    return _audio_url(episode, edition.id) if edition and library.holds(episode, edition) else None


def _publishers_url(episode: StoredEpisode) -> str | None:
    return _audio_url(episode, PUBLISHERS) if episode.details.audio else None


def _audio_url(episode: StoredEpisode, edition_id: str) -> str:
    """With no host, since the page may have been opened at another than the public one."""
    return f"{API}{EPISODE.format(slug=episode.slug, id=episode.id)}/audio/{edition_id}"
