"""Passages: the searchable text of each episode's published edition.

An episode's passages have consecutive ids. The index only narrows a search down; what matches,
and how well, is decided in `podmill.search`.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import (
    Connection,
    delete,
    func,
    insert,
    select,
)

from podmill.search.passages import LOOKAHEAD_WORDS, Passage
from podmill.search.query import Phrase
from podmill.store import passage_index
from podmill.store.episodes import StoredEpisode
from podmill.store.lists import among
from podmill.store.schema import passages


class Candidate(NamedTuple):
    id: int
    episode_pk: int
    words: str
    following: str
    """The words of the episode's next passage, if it has one."""


def save(connection: Connection, episode: StoredEpisode, divided: Sequence[Passage]) -> None:
    """Replace what is searchable of the episode."""
    remove(connection, [episode.pk])
    if divided:
        owner = {"episode_pk": episode.pk, "feed_id": episode.feed_id}
        rows = [owner | {name: getattr(it, name) for name in Passage.__slots__} for it in divided]
        connection.execute(insert(passages), rows)
        passage_index.add_episode(connection, episode.pk)


def remove(connection: Connection, episode_pks: Collection[int]) -> None:
    connection.execute(delete(passages).where(among(passages.c.episode_pk, episode_pks)))


def candidates(
    connection: Connection,
    listener_id: int,
    phrases: Sequence[Phrase],
    feed_id: int | None,
    limit: int,
) -> list[Candidate]:
    """Passages that may have all the phrases, the last indexed first."""
    # From a passage's last word, this is as far as the index can see.
    beginnings = [phrase[: 1 + LOOKAHEAD_WORDS] for phrase in phrases]
    own, after = passages.c, passages.alias()
    is_next = (after.c.id == own.id + 1) & (after.c.episode_pk == own.episode_pk)
    latest = passage_index.latest_with(connection, listener_id, beginnings, feed_id, limit)
    rows = (
        select(own.id, own.episode_pk, own.words, func.coalesce(after.c.words, ""))
        .outerjoin_from(passages, after, is_next)
        .where(own.id.in_(latest))
        .order_by(own.id.desc())
    )
    return [Candidate(*row) for row in connection.execute(rows)]


def around(connection: Connection, wanted: Collection[Candidate]) -> dict[tuple[int, int], Passage]:
    """These passages and their neighbours, by episode and id."""
    ids = {candidate.id + step for candidate in wanted for step in (-1, 0, 1)}
    columns = passages.c["episode_pk", "id", *Passage.__slots__]
    rows = connection.execute(select(*columns).where(passages.c.id.in_(ids)))
    return {(row.episode_pk, row.id): Passage(*row[2:]) for row in rows}
