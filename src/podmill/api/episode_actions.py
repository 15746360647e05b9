"""What can be done to episodes, singly or in bulk."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from podmill.api.context import EpisodeId, TheLibrary, either
from podmill.library.episodes.service import MAX_BULK, BulkAction
from podmill.library.episodes.views import BulkResult, Episode, EpisodeFilter
from podmill.urls import EPISODE
from podmill.validation import Input

router = APIRouter(tags=["Episodes"])


class Bulk(Input):
    episode_ids: Annotated[list[str], Field(max_length=MAX_BULK)] | None = None
    filter: EpisodeFilter | None = None
    """Instead of `episodeIds`: every episode that the list would show."""
    action: BulkAction

    _one = either("episode_ids", "filter")


@router.post("/feeds/{slug}/episodes/bulk")
def act_in_bulk(library: TheLibrary, slug: str, bulk: Bulk) -> BulkResult:
    """Act on episodes in the order given. `delete` drops an episode's audio and transcript."""
    return library.episodes.act(slug, bulk.action, bulk.episode_ids, **dict(bulk.filter or {}))


@router.post("/episodes/pending-recuts/apply")
def apply_pending_recuts(library: TheLibrary) -> BulkResult:
    return library.episodes.apply_recuts()


@router.post(f"{EPISODE}/process")
def process_episode(library: TheLibrary, slug: str, episode_id: EpisodeId) -> Episode:
    """Queue an episode with the manual boost. Stages that are done are not done again."""
    return library.episodes.request(slug, episode_id, "manual")


@router.post(f"{EPISODE}/reprocess")
def reprocess_episode(library: TheLibrary, slug: str, episode_id: EpisodeId) -> Episode:
    """Queue an episode with the manual boost, and get its transcript anew. Decisions stay."""
    return library.episodes.request(slug, episode_id, "reprocess")


@router.post(f"{EPISODE}/recut")
def recut_episode(library: TheLibrary, slug: str, episode_id: EpisodeId) -> Episode:
    """Apply the episode's saved decisions to its audio."""
    return library.episodes.request(slug, episode_id, "recut")


@router.post(f"{EPISODE}/cancel")
def cancel_episode(library: TheLibrary, slug: str, episode_id: EpisodeId) -> Episode:
    """Take an episode off the queue, stopping it if it is running."""
    return library.episodes.cancel(slug, episode_id)


@router.post(f"{EPISODE}/approve")
def approve_episode(library: TheLibrary, slug: str, episode_id: EpisodeId) -> Episode:
    return library.episodes.approve(slug, episode_id)


@router.post(f"{EPISODE}/heard")
def mark_heard(library: TheLibrary, slug: str, episode_id: EpisodeId) -> Episode:
    """Mark an episode as played."""
    return library.episodes.set_heard(slug, episode_id)


@router.delete(f"{EPISODE}/heard")
def mark_unheard(library: TheLibrary, slug: str, episode_id: EpisodeId) -> Episode:
    """Mark an episode as neither played nor downloaded. If its audio was freed, it is queued."""
    return library.episodes.set_heard(slug, episode_id, False)
