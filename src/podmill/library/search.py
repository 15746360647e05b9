"""Searching the published editions, and keeping their index."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import date

from sqlalchemy import Connection

from podmill.feeds.notes import notes_as_text
from podmill.library.episodes.retimed import chapters_for, transcript_for
from podmill.library.resources import Service, for_listeners
from podmill.search.find import BaseHit, Found, check_dates, find_hits
from podmill.search.passages import Document, divide_episode
from podmill.search.postings import Entries, index_document
from podmill.search.query import parse_query
from podmill.store import editions, episodes, feeds, passages, subscriptions
from podmill.store.editions import Edition, time_map_of
from podmill.store.episodes import StoredEpisode
from podmill.validation import Model


class Hit(BaseHit):
    """Its `start` and `end` are times in the cut audio."""

    original_start: float | None
    """The same moments in the publisher's audio."""
    original_end: float | None


class SearchResults(Model):
    hits: list[Hit]
    total: int
    """How many hits can be paged through."""
    capped: bool
    """Whether the count stopped early. A later page then has a higher `total`."""


class Search(Service):
    @for_listeners
    def find(
        self,
        text: str,
        slug: str | None = None,
        offset: int = 0,
        limit: int = 20,
        *,
        speaker: str | None = None,
        since: date | None = None,
        until: date | None = None,
    ) -> SearchResults:
        """Best matches first. Raises `InvalidValue` for the text or the dates, or `NotFound`."""
        query = parse_query(text)
        check_dates(since, until)
        with self._read() as connection:
            feed_ids: Collection[int] = subscriptions.slugs(connection, self._listener_id)
            if slug:
                feed_ids = [self._find_feed(connection, slug).id]
            index = passages.StoredIndex(connection, feed_ids, since, until)
            found = find_hits(index, query, speaker, offset, limit)
            hits = list(_describe(connection, self._listener_id, found))
        return SearchResults(hits=hits, total=found.total, capped=found.capped)

    def outdated(self) -> Sequence[int]:
        """The keys of episodes that an older version indexed, or that have been reworded."""
        with self._read() as connection:
            return passages.outdated(connection)

    def reindex(self, episode_pk: int) -> None:
        """Does nothing if the episode changes meanwhile: it is then indexed, or still outdated."""
        with self._read() as connection:
            if (before := passages.state_of(connection, episode_pk)) is None:
                return
            episode = episodes.by_pk(connection, episode_pk)
            edition = editions.by_id(connection, episode.edition_id)
            searchable = make_searchable(connection, episode, edition)
        with self._write() as connection:
            if passages.state_of(connection, episode_pk) == before:
                passages.save(connection, episode_pk, episode.feed_id, *searchable)


def make_searchable(
    connection: Connection, episode: StoredEpisode, edition: Edition | None
) -> tuple[Document, Entries]:
    """The slow part of indexing, which needs no write lock."""
    transcript = transcript_for(connection, episode, edition)
    language = transcript.language or feeds.by_id(connection, episode.feed_id).language
    document = divide_episode(
        replace(transcript, language=language),
        episode.title,
        notes_as_text(episode.details.description),
        chapters_for(connection, episode, edition),
    )
    return document, index_document(document)


def _describe(connection: Connection, listener_id: int, found: Found) -> Iterator[Hit]:
    owners = episodes.by_pks(connection, {pk for pk, _ in found.hits})
    shows = feeds.subscribed(connection, listener_id, {it.feed_id for it in owners.values()})
    audio = editions.by_ids(connection, [episode.edition_id for episode in owners.values()])
    for pk, hit in found.hits:
        episode = owners[pk]
        to_original = time_map_of(audio.get(episode.edition_id)).to_original
        yield Hit(
            slug=shows[episode.feed_id].slug,
            episode_id=episode.id,
            title=episode.title,
            feed_title=shows[episode.feed_id].title,
            published=episode.details.published,
            original_start=None if hit["start"] is None else to_original(hit["start"]),
            original_end=None if hit["end"] is None else to_original(hit["end"]),
            **hit,
        )
