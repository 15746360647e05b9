"""What can be done to episodes, singly or in bulk."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field
from sqlalchemy import Connection

from podmill.api.context import EPISODE, BaseUrl, EpisodePath, TheLibrary, either
from podmill.api.episodes import Episode, EpisodeFilter, describe
from podmill.errors import InvalidValue
from podmill.library import decisions, episode_actions, listening, review
from podmill.library.context import Library
from podmill.store import episodes, feeds
from podmill.validation import Input, Model

router = APIRouter(tags=["Episodes"])

MAX_BULK = 20_000


class Bulk(Input):
    episode_ids: Annotated[list[str], Field(max_length=MAX_BULK)] | None = None
    filter: EpisodeFilter | None = None
    """Instead of `episodeIds`: every episode that the list would show."""
    action: episode_actions.BulkAction

    _one = either("episode_ids", "filter")


class BulkResult(Model):
    queued: int
    """How many episodes the action changed."""
    skipped: int


@router.post("/feeds/{slug}/episodes/bulk")
def act_in_bulk(library: TheLibrary, slug: str, bulk: Bulk) -> BulkResult:
    """Act on episodes in the order given. `delete` drops an episode's audio and transcript."""
    ids = _matching_ids(library, slug, bulk.filter) if bulk.filter else bulk.episode_ids or []
    changed = episode_actions.act_in_bulk(library, slug, ids, bulk.action)
    return BulkResult(queued=changed, skipped=len(ids) - changed)


def _matching_ids(library: Library, slug: str, wanted: EpisodeFilter) -> list[str]:
    with library.database.read() as connection:
        feed = feeds.by_slug(connection, slug)
        ids = episodes.selected_ids(connection, feed.id, wanted.selection())
    if len(ids) > MAX_BULK:
        raise InvalidValue(f"filter: {len(ids):,} episodes match, and the limit is {MAX_BULK:,}.")
    return ids


@router.post("/episodes/pending-recuts/apply")
def apply_pending_recuts(library: TheLibrary) -> BulkResult:
    with library.database.write() as connection:
        queued, skipped = review.apply_recuts(connection)
    return BulkResult(queued=queued, skipped=skipped)


@router.post(f"{EPISODE}/process")
def process_episode(library: TheLibrary, base_url: BaseUrl, path: EpisodePath) -> Episode:
    """Queue an episode with the manual boost. Stages that are done are not done again."""
    return _request(library, base_url, path, "manual")


@router.post(f"{EPISODE}/reprocess")
def reprocess_episode(library: TheLibrary, base_url: BaseUrl, path: EpisodePath) -> Episode:
    """Queue an episode with the manual boost, and get its transcript anew. Decisions stay."""
    return _request(library, base_url, path, "reprocess")


@router.post(f"{EPISODE}/recut")
def recut_episode(library: TheLibrary, base_url: BaseUrl, path: EpisodePath) -> Episode:
    """Apply the episode's saved decisions to its audio."""
    return _request(library, base_url, path, "recut")


@router.post(f"{EPISODE}/cancel")
def cancel_episode(library: TheLibrary, base_url: BaseUrl, path: EpisodePath) -> Episode:
    """Take an episode off the queue, stopping it if it is running."""
    with library.database.write() as connection:
        episode_actions.cancel_episode(connection, *path.find(connection))
        return _described(connection, base_url, path)


@router.post(f"{EPISODE}/approve")
def approve_episode(library: TheLibrary, base_url: BaseUrl, path: EpisodePath) -> Episode:
    with library.database.write() as connection:
        decisions.approve(connection, path.find(connection)[1])
        return _described(connection, base_url, path)


@router.post(f"{EPISODE}/heard")
def mark_heard(library: TheLibrary, base_url: BaseUrl, path: EpisodePath) -> Episode:
    """Mark an episode as played."""
    with library.database.read() as connection:
        feed, episode = path.find(connection)
    episode_actions.finish_with(library, feed.slug, [episode.id])
    with library.database.read() as connection:
        return _described(connection, base_url, path)


@router.delete(f"{EPISODE}/heard")
def mark_unheard(library: TheLibrary, base_url: BaseUrl, path: EpisodePath) -> Episode:
    """Mark an episode as neither played nor downloaded. If its audio was freed, it is queued."""
    with library.database.write() as connection:
        feed, episode = path.find(connection)
        listening.mark_unheard(connection, feed, [episode])
        return _described(connection, base_url, path)


def _request(
    library: Library, base_url: str, path: EpisodePath, request: episode_actions.SingleRequest
) -> Episode:
    with library.database.write() as connection:
        episode_actions.request_episode(connection, path.find(connection)[1], request)
        return _described(connection, base_url, path)


def _described(connection: Connection, base_url: str, path: EpisodePath) -> Episode:
    return describe(connection, base_url, [path.find(connection)[1]])[0]
