"""Speakers: who speaks in an episode, and naming them."""

from fastapi import APIRouter

from podmill.api.context import EpisodeId, TheLibrary
from podmill.library.episodes.speakers import Speaker, SpeakerName
from podmill.urls import EPISODE
from podmill.validation import Model

router = APIRouter(tags=["Speakers"])


class SpeakerList(Model):
    speakers: list[Speaker]


@router.get(f"{EPISODE}/speakers")
def list_speakers(library: TheLibrary, slug: str, episode_id: EpisodeId) -> SpeakerList:
    """Those that Podmill found. There are none where the publisher names the speakers."""
    return SpeakerList(speakers=library.speakers.of_episode(slug, episode_id))


@router.put(EPISODE + "/speakers/{number}")
def name_speaker(
    library: TheLibrary, slug: str, episode_id: EpisodeId, number: int, change: SpeakerName
) -> SpeakerList:
    """Name a speaker, and the same voice in the show's other episodes, past and to come."""
    return SpeakerList(speakers=library.speakers.name(slug, episode_id, number, **dict(change)))
