"""The inverted index: which passages have a word, a stem, a pair of words or a speaker.

Each of those is known by a key, a hash long enough that two never meet in practice. An entry is one
64-bit number: the key, the passage's slot, and a code for how often the passage has it. Sorted
entries are an index, so building, merging and searching are each a few array operations.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import pairwise, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from podmill.search.passages import LOOKAHEAD_WORDS, Document
from podmill.search.stems import STEMMER_VERSION, stem

INDEX_VERSION = f"1 {STEMMER_VERSION}"
"""Raise the number when words, passages or entries change. Episodes are then indexed anew."""

Entries = NDArray[np.uint64]
Postings = NDArray[np.uint16]
"""Entries without their key."""
Codes = NDArray[np.uint8]
"""For each slot: 0, `JUST_AFTER`, or one more than the number of mentions."""

JUST_AFTER = 1
"""The passage does not have it, but the first words of the next one do."""

_CODE_BITS, _SLOT_BITS, _BUCKET_BITS = 3, 13, 10
_POSTING_BITS = _CODE_BITS + _SLOT_BITS
_KEY_BITS = _BUCKET_BITS + 32
_MAX_CODE = 2**_CODE_BITS - 1
BLOCK_SLOTS = 2**_SLOT_BITS
_ODD_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@lru_cache(maxsize=100_000)
def word_key(word: str) -> int:
    return int.from_bytes(blake2b(word.encode(), digest_size=8).digest()) >> (64 - _KEY_BITS)


def stem_key(word: str, language: str) -> int:
    return word_key(f"~{stem(word, language)}")


def speaker_key(number: int) -> int:
    return word_key(f"@{number}")


def phrase_keys(words: Sequence[str]) -> list[int]:
    """The keys that a passage has if it has these very words in this order."""
    keys = _array(map(word_key, words))
    return list(map(int, _pair_keys(keys) if len(words) > 1 else keys))


def _pair_keys(keys: Entries) -> Entries:
    mixed = (keys[:-1] * _ODD_MULTIPLIER ^ keys[1:]) * _ODD_MULTIPLIER
    return mixed >> np.uint64(64 - _KEY_BITS)


def _array(numbers: Iterable[int]) -> Entries:
    return np.fromiter(numbers, np.uint64)


def index_document(document: Document) -> Entries:
    """Its entries, with the passages' numbers as slots."""
    passages = document.passages
    divided = [it.words.split() for it in passages]
    words = [word for it in divided for word in it]
    sizes = np.array(list(map(len, divided)))
    slots = np.repeat(np.arange(len(passages), dtype=np.uint64), sizes)
    continues = np.array([False, *(a.runs_into(b) for a, b in pairwise(passages))])
    places = np.arange(len(words)) - np.repeat(sizes.cumsum() - sizes, sizes)
    is_early = continues[slots] & (places < LOOKAHEAD_WORDS)
    is_paired = (continues[slots] | (places > 0))[1:]

    distinct = list(set(words))
    stems = dict(zip(distinct, map(stem_key, distinct, repeat(document.language)), strict=True))
    exact = _array(map(word_key, words))
    keys = np.concatenate(
        [exact, _array(map(stems.__getitem__, words)), _pair_keys(exact)[is_paired]]
    )
    key_slots = np.concatenate([slots, slots, slots[:-1][is_paired]])
    early = np.concatenate([is_early, is_early, is_early[:-1][is_paired]])
    turns = _array(
        speaker_key(number) << _SLOT_BITS | slot
        for slot, passage in enumerate(passages)
        if passage.turns
        for number in set(passage.speakers())
    )

    # The lowest bit tells a passage's own mentions from those just after it, which sort first.
    mentions = keys << np.uint64(_SLOT_BITS) | key_slots
    one = np.uint64(1)
    marked = np.sort(
        np.concatenate([mentions << one | one, turns << one | one, (mentions[early] - one) << one])
    )
    firsts = _firsts(marked >> one)
    codes = np.minimum(np.add.reduceat(marked & one, firsts) + one, _MAX_CODE)
    entries: Entries = marked[firsts] >> one << np.uint64(_CODE_BITS) | codes
    return entries


def _firsts(ordered: Entries) -> NDArray[np.intp]:
    """Where each run of equal values begins."""
    return np.flatnonzero(np.concatenate([[True], ordered[1:] != ordered[:-1]])[: len(ordered)])


def find_postings(entries: Entries, keys: Sequence[int]) -> Iterator[tuple[int, Postings]]:
    lowest = _array(keys) << np.uint64(_POSTING_BITS)
    bounds = entries.searchsorted([lowest, lowest + np.uint64(2**_POSTING_BITS)]).tolist()
    for key, begin, end in zip(keys, *bounds, strict=True):
        if begin < end:
            yield key, entries[begin:end].astype(np.uint16)


def write_codes(codes: Codes, first_slot: int, postings: Postings) -> None:
    codes[first_slot:][(postings >> _CODE_BITS).astype(np.intp)] = (
        postings.astype(np.uint8) & _MAX_CODE
    )


def move_slots(entries: Entries, moves: Iterable[tuple[int, int, int]]) -> Entries:
    """Keep the runs of slots that `moves` names by old beginning, length and new beginning."""
    shifts = np.full(BLOCK_SLOTS, BLOCK_SLOTS)
    for old, length, new in moves:
        shifts[old : old + length] = new - old
    shift = shifts[entries.astype(np.uint16) >> _CODE_BITS]
    moved = entries.view(np.int64) + (shift << _CODE_BITS)
    kept: Entries = moved[shift != BLOCK_SLOTS].view(np.uint64)
    return kept


class Bucket(NamedTuple):
    """The entries of a block whose keys begin alike: as much as is read to look up one key."""

    number: int
    hashes: bytes
    """The low 32 bits of each key, once."""
    ends: bytes
    """Where each key's postings end."""
    postings: bytes

    def find(self, key: int) -> Postings | None:
        hashes, ends = memoryview(self.hashes).cast("I"), memoryview(self.ends).cast("I")
        place = bisect_left(hashes, low := key & 0xFFFFFFFF)
        if place == len(hashes) or hashes[place] != low:
            return None
        begin = ends[place - 1] if place else 0
        return np.frombuffer(self.postings, np.uint16)[begin : ends[place]]


def bucket_of(key: int) -> int:
    return key >> 32


def pack_buckets(entries: Entries) -> Iterator[Bucket]:
    firsts = _firsts(entries >> np.uint64(_POSTING_BITS))
    keys, ends = entries[firsts] >> np.uint64(_POSTING_BITS), np.append(firsts[1:], len(entries))
    postings = entries.astype("<u2")
    for begin, end in pairwise([*_firsts(keys >> np.uint64(32)), len(keys)]):
        yield Bucket(
            bucket_of(int(keys[begin])),
            keys[begin:end].astype("<u4").tobytes(),
            (ends[begin:end] - firsts[begin]).astype("<u4").tobytes(),
            postings[firsts[begin] : ends[end - 1]].tobytes(),
        )


def unpack_bucket(bucket: Bucket) -> Entries:
    keys = np.frombuffer(bucket.hashes, "<u4").astype(np.uint64) | np.uint64(bucket.number << 32)
    lengths = np.frombuffer(bucket.ends, "<u4").astype(np.intp)
    lengths[1:] -= lengths[:-1].copy()
    entries: Entries = np.repeat(keys << np.uint64(_POSTING_BITS), lengths)
    entries |= np.frombuffer(bucket.postings, "<u2")
    return entries
