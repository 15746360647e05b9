"""Searching all transcripts."""

from datetime import date

from fastapi import APIRouter

from podmill.api.context import Limit, Offset, TheLibrary
from podmill.library.search import SearchResults

router = APIRouter(tags=["Search"])


@router.get("/search")
def search_transcripts(
    library: TheLibrary,
    q: str,
    feed: str | None = None,
    speaker: str | None = None,
    since: date | None = None,
    until: date | None = None,
    limit: Limit = 20,
    offset: Offset = 0,
) -> SearchResults:
    """Find the words and "quoted phrases" of `q` in transcripts, titles, notes and chapter titles.

    Hits with all of them come first, best first; the best with only some follow. `q` may be any
    text of up to 1,000 characters and 100 words. `feed` is a slug, and `speaker` words of a name.
    `since` and `until` are days of publication in UTC, both included.
    """
    return library.search.find(q, feed, offset, limit, speaker=speaker, since=since, until=until)
