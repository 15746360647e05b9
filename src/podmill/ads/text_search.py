"""Finding a text again in an episode, though it was read or recognised a little differently."""

from collections import defaultdict
from collections.abc import Iterator

from podmill.ads.script import Script
from podmill.timemap import Span

_FEWEST_TRIPLES, _LEAST_TRIPLE_SHARE, _ENOUGH_TRIPLES = 8, 0.4, 30
"""Runs of three words. Two recognitions of one text share about two thirds of theirs."""
_LEAST_SENTENCE_SHARE = 0.6
_LONGEST_ASIDE_S = 8

_Triple = tuple[str, str, str]


class TextSearch:
    """In which sentences each run of three words ends."""

    def __init__(self, script: Script) -> None:
        self._sentences = script.sentences
        words = [(word, row) for row, it in enumerate(self._sentences) for word in it.text.split()]
        self._rows = [row for _, row in words]
        self._places: dict[_Triple, list[int]] = defaultdict(list)
        for place, triple in enumerate(_triples([word for word, _ in words])):
            self._places[triple].append(place)

    def find(self, text: str) -> Iterator[Span]:
        """The runs of sentences that are mostly words of `text`, and have much of it."""
        wanted = set(_triples(text.split()))
        needed = max(_FEWEST_TRIPLES, min(_ENOUGH_TRIPLES, _LEAST_TRIPLE_SHARE * len(wanted)))
        triples: dict[int, set[_Triple]] = defaultdict(set)
        matched: dict[int, set[int]] = defaultdict(set)
        for triple in wanted:
            for first in self._places.get(triple, ()):
                for place in range(first, first + 3):
                    triples[self._rows[place]].add(triple)
                    matched[self._rows[place]].add(place)
        runs: list[tuple[Span, set[_Triple]]] = []
        for row in sorted(matched):
            sentence = self._sentences[row]
            if len(matched[row]) < _LEAST_SENTENCE_SHARE * sentence.word_count:
                continue
            follows = runs and sentence.start_s - runs[-1][0].end_s <= _LONGEST_ASIDE_S
            span, found = runs.pop() if follows else (sentence, set())
            found |= triples[row]
            runs.append((Span(span.start_s, sentence.end_s), found))
        return (span for span, found in runs if len(found) >= needed)


def _triples(words: list[str]) -> Iterator[_Triple]:
    return zip(words, words[1:], words[2:], strict=False)
