"""Searching what is said in the published editions."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from sqlalchemy import Connection

from podmill.library.resources import Service, for_listeners
from podmill.search.passages import LOOKAHEAD_WORDS
from podmill.search.query import Match, Query, parse_query
from podmill.search.snippets import Part, make_snippet
from podmill.store import editions, episodes, feeds, passages
from podmill.store.editions import time_map_of
from podmill.store.passages import Candidate
from podmill.validation import Model

MAX_RANKED = 2000
"""How many passages one look at the index yields. This keeps the commonest word quick."""


class Hit(Model):
    slug: str
    episode_id: str
    title: str
    feed_title: str
    published: datetime | None
    start: float | None
    """When the matching word or cue begins in the cut audio. Null in an untimed transcript."""
    original_start: float | None
    """The same moment in the publisher's audio."""
    snippet: str
    """Plain text."""
    parts: list[Part]
    """The snippet, divided into what matches and what does not."""


class SearchResults(Model):
    hits: list[Hit]
    total: int
    """How many hits can be paged through."""
    capped: bool
    """Whether the search stopped early, so that the library may have more than `total`."""


class Search(Service):
    @for_listeners
    def find(
        self, text: str, slug: str | None = None, offset: int = 0, limit: int = 20
    ) -> SearchResults:
        """Best matches first. Raises `InvalidValue` for too long a text, or `NotFound`."""
        with self._read() as connection:
            return _search(connection, self._listener_id, text, slug, offset, limit)


def _search(
    connection: Connection, listener_id: int, text: str, slug: str | None, offset: int, limit: int
) -> SearchResults:
    query = parse_query(text)
    feed_id = feeds.by_slug(connection, listener_id, slug).id if slug else None
    if not query.phrases:
        return SearchResults(hits=[], total=0, capped=False)
    found = passages.candidates(connection, listener_id, query.phrases, feed_id, MAX_RANKED)
    capped = len(found) == MAX_RANKED
    if len(query.phrases) > 1 and (capped or len(query.as_typed) > LOOKAHEAD_WORDS):
        # The best hits have the words just as typed. They must not be lost for being old, or for
        # running far into the next passage.
        found += passages.candidates(connection, listener_id, [query.as_typed], feed_id, MAX_RANKED)
    matches = {it: match for it in set(found) if (match := query.match(it.words, it.following))}
    ranked = sorted(matches.items(), key=lambda pair: (pair[1].rank, -pair[0].id))
    hits = _describe(connection, listener_id, query, ranked[offset : offset + limit])
    return SearchResults(hits=list(hits), total=len(ranked), capped=capped)


def _describe(
    connection: Connection, listener_id: int, query: Query, page: Sequence[tuple[Candidate, Match]]
) -> Iterator[Hit]:
    stored = passages.around(connection, [candidate for candidate, _ in page])
    owners = episodes.by_pks(
        connection, {candidate.episode_pk for candidate, _ in page}, listener_id
    )
    audio = editions.by_ids(connection, [episode.edition_id for episode in owners.values()])
    feed_ids = {episode.feed_id for episode in owners.values()}
    shows = {feed_id: feeds.by_id(connection, feed_id).show for feed_id in feed_ids}
    for candidate, match in page:
        episode = owners[candidate.episode_pk]
        passage = stored[episode.pk, candidate.id]
        before, after = (stored.get((episode.pk, candidate.id + step)) for step in (-1, 1))
        parts = make_snippet(query, match, before, passage, after)
        start_s = passage.time_of(match.words.start)
        time_map = time_map_of(audio.get(episode.edition_id))
        yield Hit(
            slug=episode.slug,
            episode_id=episode.id,
            title=episode.title,
            feed_title=shows[episode.feed_id].title,
            published=episode.details.published,
            start=start_s,
            original_start=None if start_s is None else time_map.to_original(start_s),
            snippet="".join(part.text for part in parts),
            parts=parts,
        )
