"""The search index's postings, as arrays in ordinary rows, which serve both databases alike.

A new episode's entries wait in a row of their own. Every so often those are merged into blocks of
about 80 hours, each divided into buckets by key, so that a word costs one small row a block.
Removing an episode only frees its slots: the next merge into that block drops its entries.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from podmill.search.index import GAP_SLOTS
from podmill.search.postings import (
    BLOCK_SLOTS,
    Bucket,
    Entries,
    Postings,
    bucket_of,
    find_postings,
    move_slots,
    pack_buckets,
    unpack_bucket,
)
from podmill.store.lists import among
from podmill.store.schema import indexed_episodes, new_postings, postings

MERGE_EVERY = 32
"""Episodes. Fewer would rewrite a block more often; more would make each search read more."""
_FULL_SLOTS = BLOCK_SLOTS * 7 // 8

_indexed = indexed_episodes.c
_BLOCK = _indexed.first_slot // BLOCK_SLOTS
_BUCKET = postings.c["bucket", "hashes", "ends", "postings"]


def add(connection: Connection, episode_pk: int, entries: Entries) -> None:
    data = entries.astype("<u8").tobytes()
    connection.execute(insert(new_postings).values(episode_pk=episode_pk, entries=data))
    waiting = connection.execute(select(func.count()).select_from(new_postings)).scalar_one()
    if waiting >= MERGE_EVERY:
        _merge(connection)


class Reader:
    def __init__(self, connection: Connection, episodes: NDArray[np.void]) -> None:
        """Gives those of `episodes` that are in no block yet their slots, after all blocks."""
        self._connection = connection
        slots = episodes["first_slot"]
        is_new = slots < 0
        self._blocks = np.unique(slots[~is_new] // BLOCK_SLOTS).tolist()
        room = episodes["size"][is_new] + GAP_SLOTS
        slots[is_new] = (max(self._blocks, default=-1) + 1) * BLOCK_SLOTS + room.cumsum() - room
        self._new_slots = dict(episodes[is_new][["key", "first_slot"]].tolist())

    def read(self, keys: Sequence[int]) -> Iterator[tuple[int, int, Postings]]:
        by_bucket = defaultdict(list)
        for key in keys:
            by_bucket[bucket_of(key)].append(key)
        wanted = select(postings.c.block, *_BUCKET).where(
            among(postings.c.bucket, by_bucket), among(postings.c.block, self._blocks)
        )
        for block, *arrays in self._connection.execute(wanted).all():
            bucket = Bucket(*arrays)
            for key in by_bucket[bucket.number]:
                if (found := bucket.find(key)) is not None:
                    yield key, block * BLOCK_SLOTS, found
        new = select(new_postings).where(among(new_postings.c.episode_pk, self._new_slots))
        for episode_pk, data in self._connection.execute(new):
            for key, found in find_postings(np.frombuffer(data, "<u8"), keys):
                yield key, self._new_slots[episode_pk], found


def _merge(connection: Connection) -> None:
    in_blocks = select(_indexed.first_slot, _indexed.size).where(_indexed.first_slot.is_not(None))
    used: dict[int, int] = defaultdict(int)
    for first_slot, size in connection.execute(in_blocks):
        used[first_slot // BLOCK_SLOTS] += size + GAP_SLOTS
    stored = connection.scalars(select(postings.c.block).distinct())
    connection.execute(delete(postings).where(among(postings.c.block, set(stored) - set(used))))

    new = select(new_postings, _indexed.size).join(
        indexed_episodes, _indexed.episode_pk == new_postings.c.episode_pk
    )
    arrivals = defaultdict(list)
    block = None
    for episode_pk, data, size in connection.execute(new.order_by(_indexed.first_id)):
        room = size + GAP_SLOTS
        if block is None or used[block] + room > BLOCK_SLOTS:
            limit = min(_FULL_SLOTS, BLOCK_SLOTS - room)
            block = next(it for it in range(len(used) + 1) if used.get(it, 0) <= limit)
        used[block] += room
        arrivals[block].append((episode_pk, size, np.frombuffer(data, "<u8")))
    for block, episodes in arrivals.items():
        _rewrite(connection, block, episodes)
    connection.execute(delete(new_postings))


def _rewrite(
    connection: Connection, block: int, arrivals: Sequence[tuple[int, int, Entries]]
) -> None:
    """Close up the block's episodes, and put the arrivals after them."""
    base, free = block * BLOCK_SLOTS, 0
    members = select(_indexed.episode_pk, _indexed.size, _indexed.first_slot).where(_BLOCK == block)  # noqa: SIM300
    staying = connection.execute(members.order_by(_indexed.first_slot)).all()
    slots = {}
    for episode_pk, size, _ in (*staying, *arrivals):
        slots[episode_pk], free = free, free + size + GAP_SLOTS

    moves = [(first_slot - base, size, slots[pk]) for pk, size, first_slot in staying]
    rows = connection.execute(select(*_BUCKET).where(postings.c.block == block))
    old = np.concatenate([np.empty(0, np.uint64), *(unpack_bucket(Bucket(*it)) for it in rows)])
    added = (move_slots(entries, [(0, size, slots[pk])]) for pk, size, entries in arrivals)
    merged = np.sort(np.concatenate([move_slots(old, moves), *added]))

    connection.execute(delete(postings).where(postings.c.block == block))
    names = [column.name for column in _BUCKET]
    if buckets := [dict(zip(names, it, strict=True), block=block) for it in pack_buckets(merged)]:
        connection.execute(insert(postings), buckets)
    connection.execute(
        update(indexed_episodes).where(_indexed.episode_pk == bindparam("pk")),
        [{"pk": pk, "first_slot": base + slot} for pk, slot in slots.items()],
    )
