"""Searching all transcripts."""

from fastapi import APIRouter

from podmill.api.context import Limit, Offset, TheLibrary
from podmill.library.search import SearchResults

router = APIRouter(tags=["Search"])


@router.get("/search")
def search_transcripts(
    library: TheLibrary, q: str, feed: str | None = None, limit: Limit = 20, offset: Offset = 0
) -> SearchResults:
    """Find where all the words and "quoted phrases" of `q` are said together, best matches first.

    `feed` is a slug. `q` may be any text of up to 1,000 characters and 100 words.
    """
    return library.search.find(q, feed, offset, limit)
