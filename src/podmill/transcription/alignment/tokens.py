"""Words, cues or paragraphs as one row of comparable tokens, each with an estimated time."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from statistics import median

import numpy as np
from numpy.typing import NDArray

from podmill.search.words import compose, find_words, fold
from podmill.transcripts.model import Segment
from podmill.transcripts.prose import ends_sentence

_STAGE_DIRECTION = re.compile(r"\[[^\[\]]{1,80}\]")
_LONGEST_USUAL_SEGMENT_S = 300
_USUAL_LETTER_S = 0.07
_FASTEST, _SLOWEST = 0.9, 1.5
"""The time that a segment's words may take, as a share of what they usually would."""

SENTENCE_END = 1.0
_SEGMENT_END = 0.3


def is_timed(segments: Sequence[Segment]) -> bool:
    """Whether there are words, and times close enough together to tell where they are."""
    spoken = [it for it in segments if any(map(str.isalnum, it.text))]
    starts_s = sorted({it.start_s for it in spoken if it.start_s is not None})
    ends_s = [it.end_s for it in spoken if it.end_s is not None]
    times_s = sorted({*starts_s, max(ends_s)}) if starts_s and ends_s else starts_s
    steps_s = [later - earlier for earlier, later in pairwise(times_s)]
    return bool(steps_s) and median(steps_s) <= _LONGEST_USUAL_SEGMENT_S


class Tokens:
    """A token is a word or, in a script without spaces, a character.

    Boundary `n` lies before token `n`, and there is one more at the end.
    """

    def __init__(self, segments: Sequence[Segment]) -> None:
        self.segments = [replace(it, text=compose(it.text)) for it in segments]
        self.keys: list[str] = []
        self.closures: list[float] = []
        """For each boundary, how much comes to an end there: up to `SENTENCE_END`."""
        self._places: list[tuple[int, int]] = []
        """For each boundary, its segment and its offset in that segment's text."""
        for number, segment in enumerate(self.segments):
            self._add(number, segment.text)
        self._places.append((len(self.segments), 0))
        self.closures.append(SENTENCE_END)

        self.starts_s, self.ends_s = np.zeros((2, len(self.keys)))
        self.guessed_s = np.zeros(len(self.keys))
        """How far a token is from the nearest time that its source states."""
        self.openers = np.zeros(len(self.keys), int)
        """For each token, the first of its segment: the last one whose start is stated."""
        self.spare_s = np.zeros(len(self.keys))
        """How much of a token's segment may hold something other than its words."""
        self.rounding_s = float(all((it.start_s or 0) % 1 == 0 for it in segments))
        """Paragraphs are often timed in whole seconds."""
        if self.keys:
            self._estimate_times()

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def boundaries_s(self) -> NDArray[np.float64]:
        """When each token starts, and then when the last one ends."""
        return np.append(self.starts_s, self.ends_s[-1])

    def excerpt(self, tokens: range) -> Iterator[Segment]:
        """The segments that hold `tokens`. One that holds others too is trimmed to fit."""
        if not tokens:
            return
        first, start = self._places[tokens.start] if tokens.start else (0, 0)
        last, stop = self._places[tokens.stop]
        for number in range(first, last + bool(stop)):
            segment = self.segments[number]
            if number == last:
                end_s = float(self.ends_s[tokens[-1]])
                segment = replace(segment, text=segment.text[:stop].rstrip(), end_s=end_s)
            if number == first and start:
                start_s = float(self.starts_s[tokens.start])
                segment = replace(segment, text=segment.text[start:], start_s=start_s)
            yield segment

    def _add(self, number: int, text: str) -> None:
        reached = 0
        for word in find_words(_STAGE_DIRECTION.sub(lambda it: " " * len(it[0]), text)):
            if reached:
                # Opening marks go with the word that follows, and closing ones stay behind.
                offset = text.rfind(" ", reached, word.start()) + 1 or word.start()
                before = text[max(0, offset - 20) : offset].rstrip()
                closure = SENTENCE_END * ends_sentence(before)
            else:
                offset, before = 0, self.segments[number - 1].text.rstrip()
                closure = SENTENCE_END if not self.keys or ends_sentence(before) else _SEGMENT_END
            self.keys.append(fold(word[0]))
            self.closures.append(closure)
            self._places.append((number, offset))
            reached = word.end()

    def _estimate_times(self) -> None:
        """Share each segment's time among its tokens by their length. An untimed segment counts
        as part of the one before."""
        stated = np.array([(it.start_s, it.end_s) for it in self.segments], float)
        numbers = np.array([number for number, _ in self._places[:-1]])
        timed = np.flatnonzero(~np.isnan(stated[:, 0]))
        groups = (np.searchsorted(timed, numbers, "right") - 1).clip(0)
        starts_s, ends_s = stated[timed].T
        ends_s = np.where(ends_s > starts_s, ends_s, np.r_[starts_s[1:], np.inf])

        # The pause after a sentence takes about as long as a word.
        pauses = 5 * (np.array(self.closures[1:]) == SENTENCE_END)
        letters = np.array([len(key) + 1 for key in self.keys])
        totals = np.bincount(groups, letters + pauses, len(timed))
        lengths_s = (ends_s - starts_s).clip(0)
        usable = (totals > 0) & (lengths_s > 0) & np.isfinite(lengths_s)
        letter_s = np.median(lengths_s[usable] / totals[usable]) if any(usable) else _USUAL_LETTER_S
        needed_s = totals * letter_s
        self.spare_s = np.where(usable, lengths_s - _FASTEST * needed_s - 1, 0).clip(0)[groups]
        is_loose = lengths_s > _SLOWEST * needed_s + 1
        lengths_s = np.where(is_loose, needed_s, lengths_s)

        before = np.cumsum(letters + pauses) - letters - pauses - (totals.cumsum() - totals)[groups]
        # A stated end is that of the last word, and leaves no time for a pause after it.
        is_last = np.r_[groups[1:] != groups[:-1], True]
        totals -= np.bincount(groups, pauses * is_last, len(timed)) * (stated[timed, 1] > 0)
        step_s = lengths_s[groups] / totals[groups]
        into_s = before * step_s
        self.starts_s = starts_s[groups] + into_s
        self.ends_s = self.starts_s + letters * step_s
        left_s = np.where(is_loose[groups], np.inf, lengths_s[groups] - into_s)
        self.guessed_s = np.minimum(into_s, left_s)
        self.openers = np.searchsorted(groups, groups)
