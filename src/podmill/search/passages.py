"""An episode, divided into the short stretches that are indexed."""

import re
import struct
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

from podmill.chapters.model import Chapter
from podmill.search.stems import stemming_language
from podmill.search.words import compose, find_words, fold
from podmill.transcripts.model import Segment, Transcript
from podmill.transcripts.prose import is_punctuation, needs_space, tidy
from podmill.transcripts.timing import with_spans

PASSAGE_WORDS = 100
LOOKAHEAD_WORDS = 15
"""How far into the next passage a match may reach."""
MAX_PASSAGES = 8000
"""About 80 hours of speech. What one episode has beyond that is not searched."""

Source = Literal["title", "notes", "transcript", "chapter"]

_MAX_NOTES_PASSAGES = 50
_MAX_CHAPTERS = 500
_SHORT_CUE_CHARACTERS = 100
_SENTENCE_OR_STRETCH = re.compile(r".{1,200}?[.!?…。！？؟।]+\W*|.{1,150}\S*\s*")
_TIME = struct.Struct("<Id")
_TURN = struct.Struct("<BI")


class Passage(NamedTuple):
    source: Source
    words: str
    """Folded, with one space between each two."""
    text: str
    """As written. A transcript's passages add up to its whole text."""
    times: bytes
    """Where in `text` a time is known, and that time."""
    turns: bytes
    """At which word each turn begins, and its speaker's number. Empty if nobody is named."""

    def marks(self) -> Iterator[tuple[int, float]]:
        return _TIME.iter_unpack(self.times)

    def speakers(self) -> list[int]:
        """For each word, its speaker's number, or 0."""
        numbers = [0] * (self.words.count(" ") + 1)
        for first, number in _TURN.iter_unpack(self.turns):
            numbers[first:] = [number] * (len(numbers) - first)
        return numbers

    def runs_into(self, following: "Passage") -> bool:
        return self.source == following.source != "chapter"


@dataclass(frozen=True, slots=True)
class Document:
    """All that is searched of one episode."""

    passages: list[Passage]
    """The title, the notes, the transcript and the chapters' titles, in that order."""
    speakers: dict[int, str]
    """Passages hold only the numbers, so a name can change without them."""
    language: str
    """As `stem` takes it."""

    @property
    def preface(self) -> int:
        """How many passages the title and the notes take."""
        return sum(it.source in ("title", "notes") for it in self.passages)


def divide_episode(
    transcript: Transcript, title: str = "", notes: str = "", chapters: Sequence[Chapter] = ()
) -> Document:
    """`notes` is plain text."""
    names = dict.fromkeys(it.speaker for it in transcript.segments if it.speaker)
    numbers = {name: number for number, name in enumerate(names, 1)}
    spoken = _divide("transcript", transcript.segments, numbers)
    headings = (Segment(it.title, it.start_s) for it in chapters[:_MAX_CHAPTERS] if not it.hidden)
    passages = [
        *(_divide("title", [Segment(title)], {})[:1] or [Passage("title", "", "", b"", b"")]),
        *_divide("notes", [Segment(notes)], {})[:_MAX_NOTES_PASSAGES],
        *spoken,
        *(passage for it in headings for passage in _divide("chapter", [it], {})[:1]),
    ]
    language = stemming_language(transcript.language, (it.words for it in spoken[:50]))
    speakers = {number: tidy(name) for name, number in numbers.items()}
    return Document(passages[:MAX_PASSAGES], speakers, language)


def _divide(source: Source, segments: Sequence[Segment], numbers: dict[str, int]) -> list[Passage]:
    text, times, turns = _run_together(segments, numbers)
    found = find_words(text)
    words = [fold(word[0]) for word in found]
    edges = [0, *(word.start() for word in found[PASSAGE_WORDS::PASSAGE_WORDS]), len(text)]
    turns_by_word = {bisect_left(found, at, key=lambda it: it.start()): who for at, who in turns}
    firsts = range(0, len(words), PASSAGE_WORDS)
    return list(
        map(
            Passage,
            [source] * len(firsts),
            (" ".join(words[first : first + PASSAGE_WORDS]) for first in firsts),
            (text[begin:end] for begin, end in pairwise(edges)),
            _share_out(_TIME, times, edges),
            _share_out(_TURN, list(turns_by_word.items()), [*firsts, len(words)]),
        )
    )


def _share_out(
    layout: struct.Struct, marks: Sequence[tuple[int, float]], edges: Iterable[int]
) -> Iterator[bytes]:
    """For each stretch between two edges, the mark in force at its beginning and those inside."""
    places = [place for place, _ in marks]
    for begin, end in pairwise(edges):
        own = marks[max(0, bisect_right(places, begin) - 1) : bisect_left(places, end)]
        yield b"".join([layout.pack(max(0, place - begin), value) for place, value in own])


def _run_together(
    segments: Sequence[Segment], numbers: dict[str, int]
) -> tuple[str, list[tuple[int, float]], list[tuple[int, int]]]:
    """The whole text, the times at offsets in it, and the offset and speaker of each turn.

    A segment without a time stays with the one before it, or else with the first that has one.
    """
    pieces: list[str] = []
    times: list[tuple[int, float]] = []
    turns: list[tuple[int, int]] = []
    length = speaker = 0
    for segment, span in with_spans(segments):
        if not (piece := compose(tidy(segment.text))):
            continue
        if pieces and needs_space(pieces[-1], piece) and not is_punctuation(piece):
            piece = f" {piece}"
        if segment.start_s is not None:
            times.append((length if times else 0, segment.start_s))
        if span and len(piece) > _SHORT_CUE_CHARACTERS:
            # Some transcripts time only whole turns. Speech inside one is taken to be even.
            pace_s = (span.end_s - span.start_s) / len(piece)
            offsets = [it.start() for it in _SENTENCE_OR_STRETCH.finditer(piece)][1:]
            times += [(length + it, round(span.start_s + it * pace_s, 2)) for it in offsets]
        if (number := numbers.get(segment.speaker or "", 0)) != speaker:
            turns.append((length, speaker := number))
        pieces.append(piece)
        length += len(piece)
    return "".join(pieces), times, turns
