"""What a player needs of one episode: its notes, chapters, audio, waveform and position."""

from typing import Annotated

from fastapi import APIRouter, Path, Request, Response
from pydantic import Field

from podmill.api.audio import AudioResponse
from podmill.api.context import EpisodeId, TheLibrary
from podmill.api.relay import RelayedResponse
from podmill.library.cuts.service import Seconds
from podmill.library.listening.player import EpisodeDetail, Waveform
from podmill.library.media.files import HeldAudio
from podmill.urls import EPISODE
from podmill.validation import Input

router = APIRouter(tags=["Episodes"])


class NewPosition(Input):
    position: Seconds
    edition_id: Annotated[str, Field(max_length=64)] | None = None
    """The audio that is playing, if it may be the original or a cut since replaced."""


@router.get(EPISODE)
def get_episode(library: TheLibrary, slug: str, episode_id: EpisodeId) -> EpisodeDetail:
    return library.player.episode(slug, episode_id)


@router.get(
    EPISODE + "/audio/{editionId}",
    response_class=Response,
    responses={status: {"content": {"*/*": {}}} for status in (200, 206)},
)
def get_episode_audio(
    request: Request,
    library: TheLibrary,
    slug: str,
    episode_id: EpisodeId,
    edition_id: Annotated[str, Path(alias="editionId")],
) -> Response:
    """Use the episode's `playUrl` or `originalUrl`. Takes ranges, and never counts as heard."""
    audio = library.player.audio(slug, episode_id, edition_id)
    return AudioResponse(audio) if isinstance(audio, HeldAudio) else RelayedResponse(request, audio)


@router.put(f"{EPISODE}/position", status_code=204)
def save_position(library: TheLibrary, slug: str, episode_id: EpisodeId, new: NewPosition) -> None:
    """Remember where the listener is, in seconds of the cut audio. A recut keeps the place."""
    library.player.save_position(slug, episode_id, new.position, new.edition_id)


@router.get(f"{EPISODE}/waveform")
def get_waveform(library: TheLibrary, slug: str, episode_id: EpisodeId) -> Waveform:
    """The first request is slow, since it decodes the whole original."""
    return library.player.waveform(slug, episode_id)
