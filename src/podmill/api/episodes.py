"""Episodes: listing them, and reading their transcripts."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from podmill.api.context import EpisodeId, Limit, Offset, TheLibrary
from podmill.library.episodes.views import MAX_QUERY_LENGTH, EpisodePage, Sort, Status, WaitingList
from podmill.transcripts.formats import MEDIA_TYPES, TranscriptFormat
from podmill.transcripts.write import write_transcript
from podmill.urls import EPISODE

router = APIRouter(tags=["Episodes"])


@router.get("/feeds/{slug}/episodes")
def list_episodes(
    library: TheLibrary,
    slug: str,
    limit: Limit = 100,
    offset: Offset = 0,
    status: Status | None = None,
    heard: bool | None = None,
    q: Annotated[
        str, Query(max_length=MAX_QUERY_LENGTH, description="Words that the title must contain.")
    ] = "",
    sort: Sort = "newest",
) -> EpisodePage:
    return library.episodes.page(slug, offset, limit, status=status, heard=heard, q=q, sort=sort)


@router.get(
    f"{EPISODE}/transcript",
    response_class=Response,
    responses={200: {"content": {media_type: {} for media_type in MEDIA_TYPES.values()}}},
)
def get_transcript(
    library: TheLibrary,
    slug: str,
    episode_id: EpisodeId,
    format: TranscriptFormat = "json",
    original: bool = False,
) -> Response:
    """The transcript of the cut audio, or with `original` of the whole."""
    transcript = library.episodes.transcript(slug, episode_id, original=original)
    return Response(write_transcript(transcript, format), media_type=MEDIA_TYPES[format])


@router.get("/episodes/pending-recuts")
def list_pending_recuts(library: TheLibrary, offset: Offset = 0, limit: Limit = 500) -> WaitingList:
    """Episodes whose saved decisions are not yet in their audio, longest waiting first."""
    return library.episodes.pending_recuts(offset, limit)


@router.get("/episodes/awaiting-approval")
def list_awaiting_approval(
    library: TheLibrary, offset: Offset = 0, limit: Limit = 500
) -> WaitingList:
    """Finished episodes that are not published until approved, longest waiting first."""
    return library.episodes.awaiting_approval(offset, limit)
