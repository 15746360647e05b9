"""The sentence in which a match begins, as it was written, with its speaker and its time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise

from podmill.search.passages import Passage
from podmill.search.query import Match, Query
from podmill.search.words import find_words
from podmill.transcripts.prose import SENTENCE_MARKS, ends_sentence

_CONTEXT_WORDS = 12
_MAX_SENTENCE_WORDS = 40
"""How far from a match its sentence's beginning or end is looked for."""
_UNNAMED = "Another speaker"


@dataclass(frozen=True, slots=True)
class Part:
    text: str
    match: bool


@dataclass(frozen=True, slots=True)
class Snippet:
    parts: list[Part]
    """An ellipsis stands for what is left out. Another's turn has a line and a name of its own."""
    speaker: str | None
    start_s: float | None
    end_s: float | None
    """When what follows the match's last sentence begins, if that is known."""


def make_snippet(
    query: Query,
    match: Match,
    around: tuple[Passage | None, Passage, Passage | None],
    language: str,
    name_of: Callable[[int], str | None],
) -> Snippet:
    """For a match in the middle one of three passages."""
    text = _Text([it for it in around if it])
    shift = len(around[0].words.split()) if around[0] else 0
    first, stop = match.words.start + shift, match.words.stop + shift
    marked = sorted({it[:2] for it in query.places(text.words, language)})
    inside = [it for it in marked if first <= it[0] < stop] or [(first, stop)]

    opening = text.sentence_start(first)
    closing = text.sentence_stop(stop)
    begin = text.turn_edge(first, first - _CONTEXT_WORDS) if opening is None else opening
    end = text.turn_edge(stop - 1, stop + _CONTEXT_WORDS)
    if closing is not None:
        end = max(closing, text.last_sentence_stop(stop, end))
    near = [(max(begin, a - _CONTEXT_WORDS), min(end, b + _CONTEXT_WORDS)) for a, b in inside]
    shown = _runs([(begin, first), *near, (stop, end)])

    parts = [] if text.begins_sentence(begin) else [Part("… ", False)]
    speaker = text.speakers[begin]
    for number, (run_first, run_stop) in enumerate(shown):
        parts += [Part(" … ", False)] if number else []
        for voice, grouped in groupby(range(run_first, run_stop), text.speakers.__getitem__):
            if voice != speaker:
                parts.append(Part(f"\n{name_of(speaker := voice) or _UNNAMED}: ", False))
            turn = list(grouped)
            parts += text.parts(turn[0], turn[-1] + 1, marked)
    parts += [] if text.begins_sentence(end) else [Part(" …", False)]
    return Snippet(
        list(_joined(parts)),
        name_of(text.speakers[first]),
        text.time_of(first if opening is None else opening),
        text.time_after(closing or stop),
    )


class _Text:
    """Neighbouring passages as one text, by the numbers of its words."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self._text = "".join(it.text for it in passages)
        self._found = find_words(self._text)
        self.words = [word for it in passages for word in it.words.split()]
        self.speakers = [number for it in passages for number in it.speakers()]
        offsets = accumulate((len(it.text) for it in passages), initial=0)
        self._marks = [
            (offset + place, time_s)
            for offset, passage in zip(offsets, passages, strict=False)
            for place, time_s in passage.marks()
        ]
        self._has_sentences = any(self.speakers) or any(it in self._text for it in SENTENCE_MARKS)

    def begins_sentence(self, word: int) -> bool:
        if word in (0, len(self.words)) or self.speakers[word] != self.speakers[word - 1]:
            return True
        gap = self._text[self._found[word - 1].end() : self._found[word].start()]
        if gap == " " or (gap.isascii() and " " not in gap):  # As in "3.5" or "example.org".
            return False
        end = self._end_of(word - 1)
        return ends_sentence(self._text[max(0, end - 20) : end])

    def sentence_start(self, word: int) -> int | None:
        earlier = range(word, max(-1, word - _MAX_SENTENCE_WORDS), -1)
        return self._first_boundary(earlier)

    def sentence_stop(self, stop: int) -> int | None:
        later = range(stop, min(len(self.words) + 1, stop + _MAX_SENTENCE_WORDS))
        return self._first_boundary(later)

    def last_sentence_stop(self, stop: int, limit: int) -> int:
        return self._first_boundary(range(limit, stop, -1)) or stop

    def _first_boundary(self, words: range) -> int | None:
        return next(filter(self.begins_sentence, words), None) if self._has_sentences else None

    def turn_edge(self, word: int, wanted: int) -> int:
        """The place between words nearest to `wanted` that is still in the turn of `word`."""
        voice, edge = self.speakers[word], word
        while edge < min(wanted, len(self.words)) and self.speakers[edge] == voice:
            edge += 1
        while edge > max(wanted, 0) and self.speakers[edge - 1] == voice:
            edge -= 1
        return edge

    def time_of(self, word: int) -> float | None:
        begun_s = [it for offset, it in self._marks if offset <= self._found[word].start()]
        return begun_s[-1] if begun_s else None

    def time_after(self, stop: int) -> float | None:
        end, last_s = self._found[stop - 1].end(), self.time_of(stop - 1) or 0
        return next((it for offset, it in self._marks if offset >= end and it > last_s), None)

    def parts(self, first: int, stop: int, marked: Sequence[tuple[int, int]]) -> Iterator[Part]:
        edges = [self._start_of(first)]
        for a, b in _runs((a, b) for a, b in marked if a < stop and b > first):
            edges += [self._found[max(a, first)].start(), self._found[min(b, stop) - 1].end()]
        edges.append(self._end_of(stop - 1))
        return (Part(self._text[a:b], n % 2 == 1) for n, (a, b) in enumerate(pairwise(edges)))

    def _start_of(self, word: int) -> int:
        """Before any mark that opens it."""
        end = self._end_of(word - 1) if word else 0
        return end + (self._text[end : end + 1] == " ")

    def _end_of(self, word: int) -> int:
        """After any mark that clings to it."""
        if word + 1 == len(self._found):
            return len(self._text.rstrip())
        end = self._found[word].end()
        return end + len(self._text[end : self._found[word + 1].start()].partition(" ")[0])


def _runs(stretches: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """Join sorted stretches of words where they touch."""
    runs: list[tuple[int, int]] = []
    for first, stop in stretches:
        if runs and first <= runs[-1][1]:
            runs[-1] = (runs[-1][0], max(stop, runs[-1][1]))
        else:
            runs.append((first, stop))
    return runs


def _joined(parts: Sequence[Part]) -> Iterator[Part]:
    for match, alike in groupby((part for part in parts if part.text), lambda part: part.match):
        yield Part("".join(part.text for part in alike), match)
