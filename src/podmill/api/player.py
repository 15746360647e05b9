"""What a player needs: an episode's notes, chapters, audio and position, and what comes next."""

from typing import Annotated

from fastapi import APIRouter, Path, Request, Response
from pydantic import Field

from podmill.api.audio import AudioResponse
from podmill.api.context import EpisodeId, TheLibrary
from podmill.api.relay import RelayedResponse
from podmill.library.cuts.service import Seconds
from podmill.library.listening.player import MAX_UP_NEXT, EpisodeDetail, PlayerLists, Waveform
from podmill.library.media.files import HeldAudio
from podmill.urls import EPISODE
from podmill.validation import Input, Model

router = APIRouter(tags=["Episodes"])


class NewPosition(Input):
    position: Seconds
    edition_id: Annotated[str, Field(max_length=64)] | None = None
    """The audio that is playing, if it may be the original or a cut since replaced."""
    age: Annotated[float, Field(ge=0, le=1e9)] = 0
    """How many seconds ago the listener was there. It loses to anything later, from any device."""
    finished: bool = False
    """The audio played to its end, so the episode counts as played and starts afresh."""


class UpNextPlace(Input):
    index: Annotated[int, Field(ge=0, le=MAX_UP_NEXT)] | None = None
    """From 0. Without it, the episode goes last."""


class Following(Model):
    episode: EpisodeDetail | None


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
    library.player.save_position(
        slug, episode_id, new.position, new.edition_id, age_s=new.age, finished=new.finished
    )


@router.get("/player")
def get_player_lists(library: TheLibrary) -> PlayerLists:
    """Continue listening and Up next."""
    return library.player.lists()


@router.put(f"{EPISODE}/up-next", status_code=204)
def put_up_next(library: TheLibrary, slug: str, episode_id: EpisodeId, place: UpNextPlace) -> None:
    """Add an episode to Up next, or move it there."""
    library.player.put_up_next(slug, episode_id, place.index)


@router.delete(f"{EPISODE}/up-next", status_code=204)
def remove_up_next(library: TheLibrary, slug: str, episode_id: EpisodeId) -> None:
    library.player.remove_up_next(slug, episode_id)


@router.get(f"{EPISODE}/following")
def get_following(library: TheLibrary, slug: str, episode_id: EpisodeId) -> Following:
    """What plays after this episode: the first in Up next, or else its show's next, if ready."""
    return Following(episode=library.player.following(slug, episode_id))


@router.get(f"{EPISODE}/waveform")
def get_waveform(library: TheLibrary, slug: str, episode_id: EpisodeId) -> Waveform:
    """The first request is slow, since it decodes the whole original."""
    return library.player.waveform(slug, episode_id)
