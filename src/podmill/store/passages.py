"""Passages: the searchable text of each episode's published edition, and who speaks in them."""

from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import UTC, date, datetime, time

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, Connection, Text, cast, delete, func, insert, select, update

from podmill.search.index import EPISODE, Address, Voices
from podmill.search.passages import Document, Passage
from podmill.search.postings import INDEX_VERSION, Entries, Postings
from podmill.store import postings
from podmill.store.lists import among
from podmill.store.schema import (
    episodes,
    indexed_episodes,
    indexed_speakers,
    new_postings,
    passages,
)

_MAX_SCANNED_HITS = 1000
_indexed, _speakers = indexed_episodes.c, indexed_speakers.c


def save(
    connection: Connection, episode_pk: int, feed_id: int, document: Document, entries: Entries
) -> None:
    """Replace what is searchable of the episode."""
    remove(connection, [episode_pk])
    owner = {"episode_pk": episode_pk}
    # Writers take turns, so the ids are consecutive.
    connection.execute(insert(passages), [owner | it._asdict() for it in document.passages])
    connection.execute(
        insert(indexed_episodes).values(
            **owner,
            feed_id=feed_id,
            first_id=select(func.min(passages.c.id)).filter_by(**owner).scalar_subquery(),
            size=len(document.passages),
            preface=document.preface,
            language=document.language,
            version=INDEX_VERSION,
        )
    )
    if named := [owner | {"number": n, "name": it} for n, it in document.speakers.items()]:
        connection.execute(insert(indexed_speakers), named)
    postings.add(connection, episode_pk, entries)


def remove(connection: Connection, episode_pks: Collection[int]) -> None:
    for table in (passages, indexed_episodes, indexed_speakers, new_postings):
        connection.execute(delete(table).where(among(table.c.episode_pk, episode_pks)))


def outdated(connection: Connection) -> Sequence[int]:
    """The episodes to index anew, the last added first."""
    wanted = select(_indexed.episode_pk).where(_indexed.version.is_distinct_from(INDEX_VERSION))
    return connection.scalars(wanted.order_by(_indexed.episode_pk.desc())).all()


def state_of(connection: Connection, episode_pk: int) -> object:
    """Changes whenever the episode is indexed, outdated or removed."""
    wanted = select(_indexed.first_id, _indexed.version).filter_by(episode_pk=episode_pk)
    return connection.execute(wanted).first()


def rename_speaker(connection: Connection, episode_pk: int, old: str, new: str) -> None:
    theirs = update(indexed_speakers).filter_by(episode_pk=episode_pk, name=old)
    connection.execute(theirs.values(name=new))


class StoredIndex:
    """The `Index` of some feeds' episodes, for the length of one transaction."""

    def __init__(
        self,
        connection: Connection,
        feed_ids: Collection[int],
        since: date | None = None,
        until: date | None = None,
    ) -> None:
        self._connection = connection
        scope = [among(_indexed.feed_id, feed_ids), *_published_within(since, until)]
        found = _read_episodes(connection, scope)
        self._unindexed = found["key"][found["size"] == 0].tolist()
        found = found[found["size"] > 0]
        self.episodes = found[np.argsort(-found["first_id"])]
        self._reader = postings.Reader(connection, self.episodes)

    def postings(self, keys: Sequence[int]) -> Iterator[tuple[int, int, Postings]]:
        return self._reader.read(keys)

    def passages(self, addresses: Collection[Address]) -> dict[Address, Passage]:
        ids = [it.passage_id for it in addresses]
        columns = passages.c["episode_pk", "id", *Passage._fields]
        rows = self._connection.execute(select(*columns).where(among(passages.c.id, ids)))
        return {Address(pk, id_): Passage(*own, turns or b"") for pk, id_, *own, turns in rows}  # type: ignore[call-arg]

    def speakers(self, episodes: Collection[int]) -> dict[tuple[int, int], str]:
        wanted = select(indexed_speakers).where(among(_speakers.episode_pk, episodes))
        return {(pk, number): name for pk, number, name in self._connection.execute(wanted)}

    def find_speakers(self, is_wanted: Callable[[str], bool]) -> Voices:
        names = filter(is_wanted, self._connection.scalars(select(_speakers.name).distinct()))
        wanted = select(_speakers.number, _listed(_speakers.episode_pk)).group_by(_speakers.number)
        rows = self._connection.execute(wanted.where(among(_speakers.name, names)))
        return {number: set(map(int, pks.split())) for number, pks in rows}

    def unindexed(self, words: Collection[str]) -> list[Address]:
        if not self._unindexed:
            return []
        padded = " " + passages.c.words + " "
        wanted = select(passages.c.episode_pk, passages.c.id).where(
            among(passages.c.episode_pk, self._unindexed),
            *(padded.contains(f" {word} ", autoescape=True) for word in set(words)),
        )
        in_order = wanted.order_by(passages.c.episode_pk.desc()).limit(_MAX_SCANNED_HITS)
        return [Address(*row) for row in self._connection.execute(in_order)]


def _listed(number: ColumnElement[int]) -> ColumnElement[str]:
    """A group's values as one string, since ten thousand rows would take a third of a search."""
    return func.aggregate_strings(cast(number, Text), " ")


def _read_episodes(connection: Connection, scope: list[ColumnElement[bool]]) -> NDArray[np.void]:
    numbers: dict[str, ColumnElement[int]] = {
        "key": _indexed.episode_pk,
        "first_slot": func.coalesce(_indexed.first_slot, -1),
        **{name: _indexed[name] for name in ("first_id", "size", "preface")},
    }
    lists = map(_listed, numbers.values())
    wanted = select(_indexed.language, func.count(), *lists).where(*scope)
    parts = [np.empty(0, EPISODE)]
    for language, count, *columns in connection.execute(wanted.group_by(_indexed.language)):
        parts.append(part := np.empty(count, EPISODE))
        part["language"] = language
        for name, column in zip(numbers, columns, strict=True):
            part[name] = np.fromstring(column, np.int64, sep=" ")
    return np.concatenate(parts)


def _published_within(since: date | None, until: date | None) -> list[ColumnElement[bool]]:
    if not (since or until):
        return []
    earliest = datetime.combine(since or date.min, time.min, UTC).timestamp()
    latest = datetime.combine(until or date.max, time.max, UTC).timestamp()
    dated = select(episodes.c.pk).where(episodes.c.published_at.between(earliest, latest))
    return [_indexed.episode_pk.in_(dated)]
