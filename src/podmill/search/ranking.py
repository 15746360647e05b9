"""Scoring every passage at once, from the postings alone.

The score is BM25, with no term for length since passages are equally long. A passage also earns
some of it for the words in its neighbours and in its episode's title, and for pairs of words that
stand as they were typed. The weights were chosen with `python -m benchmarks.relevance`.
"""

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from podmill.search.index import GAP_SLOTS, Address, Index, Voices
from podmill.search.passages import LOOKAHEAD_WORDS
from podmill.search.postings import (
    BLOCK_SLOTS,
    JUST_AFTER,
    Codes,
    phrase_keys,
    speaker_key,
    stem_key,
    write_codes,
)
from podmill.search.query import Query, Term

MAX_PARTIAL = 50

_SATURATION = 0.9
"""BM25's k1: at this many mentions a term earns half its weight."""
_CONTEXT_WEIGHT = 1.25
_CONTEXT_SATURATION = 2.0
_CONTEXT_PASSAGES = GAP_SLOTS
_PAIR_WEIGHT = 0.2
_TITLE_WEIGHT = 0.2
_RUNNER_UP_SHARE = 0.7
"""What a passage keeps beside a better one, so that the first page shows several places."""
_COMMON_SHARE = 0.25
"""A word in more of the passages than this says nothing of their subject."""
_IMAGINED_PASSAGES = 20
"""Added to every count of all passages, so that no word seems common in a tiny library."""
_MAX_TERMS = 10
_MAX_PHRASE_WORDS = 7
"""No more than these are looked up, which bounds the time. The rest are checked in the text."""
_FIRST_SORTED = 2000

_Mask = NDArray[np.bool_]
_Scores = NDArray[np.float32]
_T = TypeVar("_T", bound=np.generic)


class Ranking:
    """The passages that match a query, best first."""

    def __init__(self, index: Index, query: Query, voices: Voices | None) -> None:
        """With `voices`, only the passages count in which one of those speakers has a turn."""
        self._slots = slots = _Slots(index)
        self._terms = terms = sorted(query.terms, key=_likely_rarity, reverse=True)[:_MAX_TERMS]
        self._is_long = len(query.as_typed) > LOOKAHEAD_WORDS
        self.is_exact = (
            voices is None
            and not self._is_long
            and len(terms) == len(query.terms)
            and all(len(term.words) <= 2 for term in terms)
        )
        """Whether every match is sure. If not, each must be checked in its text."""

        scored = [*terms, *query.hints][:_MAX_TERMS]
        pairs = phrase_keys(query.as_typed[:_MAX_PHRASE_WORDS])
        keys = [key for term in scored for key in slots.keys_of(term)]
        slots.read([*keys, *pairs, *map(speaker_key, voices or ())])
        self._codes = {term: slots.codes_of(term) for term in scored}
        self._pairs = [slots.codes[key] for key in pairs]
        self.weights: dict[Term, float] = {}
        self._has_telling_term = np.zeros(slots.count, bool)
        self._scores = self._score()
        self._allowed = slots.live if voices is None else slots.spoken_by(voices)
        self._full = self._match_fully()
        self.full_count = int(np.count_nonzero(self._full))

    def full(self) -> Iterator[Address]:
        """Those with all the terms."""
        slots = np.flatnonzero(self._full)
        scores = self._scores[slots]
        runners_up = scores * np.float32(_RUNNER_UP_SHARE)
        return self._best_first(slots, np.where(_are_peaks(slots, scores), scores, runners_up))

    def partial(self) -> Iterator[Address]:
        """Of those with only some terms, the best of each stretch of talk."""
        quoted = (self._codes[term] > JUST_AFTER for term in self._terms if term.is_quoted)
        wanted = reduce(np.logical_and, quoted, self._has_telling_term & self._allowed)
        beside_full = self._full | np.roll(self._full, 1) | np.roll(self._full, -1)
        slots = np.flatnonzero(wanted & ~self._slots.preface & ~beside_full)
        slots = slots[_are_peaks(slots, self._scores[slots])]
        return self._best_first(slots, self._scores[slots])

    def _score(self) -> _Scores:
        scores = np.zeros(self._slots.count, np.float32)
        context = np.zeros_like(scores)
        for term, codes in self._codes.items():
            mentions = codes - (codes > 0).view(np.uint8)
            self.weights[term] = weight = self._rarity(mentions)
            if not mentions.any():
                continue
            scores += _saturated(mentions, _SATURATION, weight)
            if (is_telling := weight > -math.log(_COMMON_SHARE)) or term.is_quoted:
                self._has_telling_term |= mentions > 0
            if is_telling:
                nearby = _sum_nearby(mentions, _CONTEXT_PASSAGES)
                context += _saturated(nearby, _CONTEXT_SATURATION, weight * _CONTEXT_WEIGHT)
        for codes in self._pairs:
            has_pair = codes > JUST_AFTER
            scores += has_pair * np.float32(_PAIR_WEIGHT * self._rarity(has_pair))
        titles = scores[self._slots.episodes["first_slot"]]
        scores += context + self._slots.spread(titles * np.float32(_TITLE_WEIGHT))
        return scores

    def _rarity(self, mentions: Codes | _Mask) -> float:
        return math.log((self._slots.size + _IMAGINED_PASSAGES) / (np.count_nonzero(mentions) + 1))

    def _match_fully(self) -> _Mask:
        codes = [self._codes[term] for term in self._terms]
        least, most = reduce(np.minimum, codes), reduce(np.maximum, codes)
        alone = least > JUST_AFTER
        # A match that runs over a passage's end is not repeated if the next has one of its own.
        full = alone | ((least > 0) & (most > JUST_AFTER) & ~np.roll(alone, -1))
        if self._is_long:  # Said just as typed, it may run further than the postings look ahead.
            full |= _phrase_codes(self._pairs) > JUST_AFTER
        full &= self._allowed
        return self._slots.without_needless_prefaces(full)

    def _best_first(self, slots: NDArray[np.intp], scores: _Scores) -> Iterator[Address]:
        # Sorting a million matches is slow, and few people page so far.
        bar = (
            np.partition(scores, -_FIRST_SORTED)[-_FIRST_SORTED]
            if slots[_FIRST_SORTED:].size
            else 0
        )
        for compare in (np.greater_equal, np.less):
            chosen = compare(scores, bar)
            yield from self._slots.in_order(slots[chosen], scores[chosen])


class _Slots:
    """The searched passages as places in arrays, with gaps where others or none are."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._precedence = np.argsort(index.episodes["first_slot"])
        self.episodes = index.episodes[self._precedence]
        firsts, sizes = self.episodes["first_slot"], self.episodes["size"]
        self.size = int(sizes.sum())
        self.count = int((firsts + sizes).max(initial=0)) + GAP_SLOTS
        self.live = self.spread(np.ones(len(firsts), bool))
        self.preface = self.spread(np.ones(len(firsts), bool), "preface")
        self.codes: dict[int, Codes] = {}
        self._languages = set(self.episodes["language"])

    def spread(self, values: NDArray[_T], length: str = "size") -> NDArray[_T]:
        """Give each episode's value to its slots, and zero to the rest."""
        firsts = self.episodes["first_slot"]
        edges = np.column_stack([firsts, firsts + self.episodes[length]]).ravel()
        runs = np.zeros(len(edges) + 1, values.dtype)
        runs[1::2] = values
        return np.repeat(runs, np.diff(edges, prepend=0, append=self.count))

    def keys_of(self, term: Term) -> list[int]:
        if term.is_stemmed:
            return [stem_key(term.words[0], language) for language in self._languages]
        return phrase_keys(term.words[:_MAX_PHRASE_WORDS])

    def read(self, keys: Sequence[int]) -> None:
        found = {key: np.zeros(self.count + BLOCK_SLOTS, np.uint8) for key in keys}
        for key, first_slot, postings in self._index.postings(list(found)):
            write_codes(found[key], first_slot, postings)
        self.codes = {key: codes[: self.count] for key, codes in found.items()}
        for codes in self.codes.values():
            codes *= self.live.view(np.uint8)

    def codes_of(self, term: Term) -> Codes:
        keys = self.keys_of(term)
        if not term.is_stemmed:
            return _phrase_codes([self.codes[key] for key in keys])
        if len(set(keys)) == 1:
            return self.codes[keys[0]]
        codes = np.zeros(self.count, np.uint8)
        for language, key in zip(self._languages, keys, strict=True):
            codes += self.codes[key] * self.spread(self.episodes["language"] == language)
        return codes

    def spoken_by(self, voices: Voices) -> _Mask:
        spoken = np.zeros(self.count, bool)
        for number, episodes in voices.items():
            is_theirs = self.spread(np.isin(self.episodes["key"], list(episodes)))
            spoken |= is_theirs & (self.codes[speaker_key(number)] > 0)
        return spoken

    def without_needless_prefaces(self, matches: _Mask) -> _Mask:
        """A title or notes make one hit, and only if the episode has none at a time of its own."""
        inside: _Mask = matches & ~self.preface
        slots = np.flatnonzero(matches & self.preface)
        owners, firsts = np.unique(self._owners(slots), return_index=True)
        has_hit = np.logical_or.reduceat(inside, self.episodes["first_slot"])
        inside[slots[firsts[~has_hit[owners]]]] = True
        return inside

    def in_order(self, slots: NDArray[np.intp], scores: _Scores) -> Iterator[Address]:
        owners = self._owners(slots)
        for place in np.lexsort((slots, self._precedence[owners], -scores)):
            key, first_id, first_slot, *_ = self.episodes[owners[place]].item()
            yield Address(key, first_id + int(slots[place]) - first_slot)

    def _owners(self, slots: NDArray[np.intp]) -> NDArray[np.intp]:
        return np.searchsorted(self.episodes["first_slot"], slots, "right") - 1


def _likely_rarity(term: Term) -> tuple[bool, int]:
    return term.is_quoted, sum(map(len, term.words))


def _phrase_codes(pairs: Sequence[Codes]) -> Codes:
    """A phrase may be where its first pair is, if the other pairs are there or just after."""
    return reduce(lambda first, other: first * (other > 0), pairs)


def _saturated(mentions: Codes, half: float, weight: float) -> _Scores:
    scores = mentions.astype(np.float32)
    scores /= scores + np.float32(half)
    scores *= np.float32(weight)
    return scores


def _sum_nearby(values: Codes, reach: int) -> Codes:
    total = values.copy()
    for step in range(1, reach + 1):
        total[step:] += values[:-step]
        total[:-step] += values[step:]
    return total


def _are_peaks(slots: NDArray[np.intp], scores: _Scores) -> _Mask:
    """Whether each of these ascending slots has no better one among them nearby."""
    is_beaten = np.zeros(len(slots), bool)
    for step in range(1, _CONTEXT_PASSAGES + 1):
        is_near = slots[step:] - slots[:-step] <= _CONTEXT_PASSAGES
        is_beaten[step:] |= is_near & (scores[:-step] > scores[step:])
        is_beaten[:-step] |= is_near & (scores[step:] > scores[:-step])
    return ~is_beaten
