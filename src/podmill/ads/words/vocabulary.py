"""Written words as the tagger's tokens."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from podmill.ads.words.sentences import spell_out
from podmill.transcripts.prose import ends_sentence

UNKNOWN, WORD_START = "<unk>", "▁"
_LONGEST_WORD = 40
_NO_SPELLING = (-np.inf, list[int]())


class Vocabulary:
    """SentencePiece's unigram model: each word is spelled with its likeliest run of pieces."""

    def __init__(self, lines: Sequence[str]) -> None:
        """Each line is a piece, a space, and the piece's cost: minus its log probability."""
        pieces, costs = zip(*map(str.split, lines), strict=True)
        self._ids = {piece: index for index, piece in enumerate(pieces)}
        self._costs = list(map(float, costs))
        self.unknown = self._ids[UNKNOWN]
        self._encode_word = lru_cache(maxsize=20_000)(self._encode_anew)

    def encode(self, words: Sequence[str]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The words' tokens end to end, and how many each has: at least one."""
        rows = list(map(self._encode_word, words))
        tokens = [token for row in rows for token in row]
        return np.array(tokens, np.int64), np.array(list(map(len, rows)), np.int64)

    def _encode_anew(self, word: str) -> list[int]:
        said = spell_out(unicodedata.normalize("NFKC", word[:_LONGEST_WORD]))
        tokens = [token for part in said.split() for token in self._spell(WORD_START + part)]
        # Recognisers differ in commas and capitals, so only the end of a sentence is kept.
        if ends_sentence(word):
            tokens.append(self._ids["?" if re.search(r"\?\W*$", word) else "."])
        return tokens or [self._ids[WORD_START]]

    def _spell(self, text: str) -> list[int]:
        best: list[tuple[float, list[int]]] = [(0.0, [])]
        for stop in range(1, len(text) + 1):
            ways = (
                (score - self._costs[token], [*tokens, token])
                for start, (score, tokens) in enumerate(best)
                if (token := self._ids.get(text[start:stop])) is not None
            )
            best.append(max(ways, default=_NO_SPELLING))
        score, tokens = best[-1]
        return tokens if score > -np.inf else [self.unknown]
