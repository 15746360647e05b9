"""From tokens and their attention to words and their times."""

import codecs
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from podmill.speech.card import Card
from podmill.speech.reading import Reading
from podmill.transcripts.prose import needs_space

_FEWEST_INVENTED_WORDS = 3
"""A last word or two may get no frames and still have been said."""


@dataclass(slots=True)
class Word:
    text: str
    tokens: list[int]
    """Where its spoken tokens, as opposed to punctuation, are in the reading."""


@dataclass(frozen=True, slots=True)
class RecognisedWord:
    """Timed from the start of the sound that was read."""

    text: str
    start_s: float
    end_s: float
    peaks_s: list[float]
    """For each of its spoken tokens, where the decoder's attention was strongest."""
    confidence: float
    """The mean log-probability of those tokens."""

    def moved(
        self, by_s: float, earliest_s: float = 0, latest_s: float = np.inf
    ) -> "RecognisedWord":
        start_s, end_s, *peaks_s = (
            min(max(it + by_s, earliest_s), latest_s)
            for it in (self.start_s, self.end_s, *self.peaks_s)
        )
        return RecognisedWord(self.text, start_s, end_s, peaks_s, self.confidence)


def time_words(reading: Reading, card: Card) -> list[RecognisedWord]:
    """The words of `reading`, in order and not overlapping."""
    words = split_words([card.vocabulary[token].encode("latin-1") for token in reading.tokens])
    if not words:
        return []
    attention = np.stack([reading.attention[index] for word in words for index in word.tokens])
    edges_s, peaks_s = (
        (frames * card.frame_s + card.attention_lead_s).tolist()
        for frames in (align(attention), _peaks(attention))
    )
    bounds = pairwise(accumulate((len(word.tokens) for word in words), initial=0))
    timed = [
        RecognisedWord(
            word.text,
            edges_s[first],
            edges_s[end],
            peaks_s[first:end],
            fmean(reading.log_probabilities[index] for index in word.tokens),
        )
        for word, (first, end) in zip(words, bounds, strict=True)
    ]
    # Where speech breaks off, a model makes up an ending, for which there is no sound left.
    sounding = [word for word in timed if word.start_s < edges_s[-1]]
    return sounding if len(timed) - len(sounding) >= _FEWEST_INVENTED_WORDS else timed


def _peaks(attention: NDArray[np.float32]) -> NDArray[np.int64]:
    """Each token's frame of most attention, kept in order."""
    # Squared, so that faint attention to a long stretch does not draw a token away from its peak.
    spans = pairwise(align(attention**2))
    return np.array(
        [
            first + (row[first:end].argmax() if first < end else 0)
            for row, (first, end) in zip(attention, spans, strict=True)
        ]
    )


def split_words(pieces: Sequence[bytes]) -> list[Word]:
    """Group tokens into words, with their punctuation. Without spaces, each token is a word."""
    decoder = codecs.getincrementaldecoder("utf-8")("ignore")
    words: list[Word] = []
    marks = ""
    for index, piece in enumerate(pieces):
        text = decoder.decode(piece)
        if not any(map(str.isalnum, text)):
            marks += text
            continue
        closing, space, opening = (marks + text).rpartition(" ")
        if not words:
            words.append(Word((marks + text).lstrip(), [index]))
        elif space or not needs_space(words[-1].text + marks, text):
            words[-1].text += closing.rstrip() if space else marks
            words.append(Word(opening if space else text, [index]))
        else:
            words[-1].text += marks + text
            words[-1].tokens.append(index)
        marks = ""
    if words:
        words[-1].text += marks.rstrip()
    return words


def align(attention: NDArray[np.float32]) -> NDArray[np.int64]:
    """Share the frames out among the tokens, in order, so that each gets most of its attention.

    Returns the frame at which each token starts, and then the number of frames.
    """
    tokens, frames = attention.shape
    scores = np.sqrt(attention)
    gains = np.pad(scores.cumsum(axis=1), ((0, 0), (1, 0)))
    # openings[i, f]: the best total of the tokens before i if i starts at f, less i's gain to f.
    openings = np.empty_like(gains)
    best = np.zeros(frames + 1, np.float32)
    for token in range(tokens):
        openings[token] = best - gains[token]
        best = np.maximum.accumulate(openings[token]) + gains[token]
    edges = [frames]
    for token in reversed(range(tokens)):
        edges.append(int(openings[token, : edges[-1] + 1].argmax()))
    return np.array(edges[::-1])
