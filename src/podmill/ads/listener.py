"""What a listener decided in one episode, found again in another by sound and by words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from podmill.ads.model import Finding
from podmill.ads.script import Script
from podmill.ads.sound import Fingerprint, find_passages
from podmill.ads.words.sponsors import sponsor_names
from podmill.settings import Category
from podmill.timemap import Span

_LEAST_SOUND_SHARE, _ENOUGH_SOUND_S = 0.6, 10
"""A shorter match may be only a jingle that the marked span happened to hold."""
_FEWEST_TRIPLES, _LEAST_TRIPLE_SHARE, _ENOUGH_TRIPLES = 8, 0.4, 30
"""Runs of three words. Two recognitions of one text share about two thirds of theirs."""
_LEAST_SENTENCE_SHARE = 0.6
_LONGEST_ASIDE_S = 8

_Triple = tuple[str, str, str]


@dataclass(frozen=True, slots=True)
class Lesson:
    category: Category | None
    """None for a span that the listener restored."""
    sound: bytes
    """Its fingerprint, as it is stored."""
    words: str


def recall(
    lessons: Sequence[Lesson], fingerprint: Fingerprint | None, script: Script
) -> Iterator[Finding]:
    """Where each lesson recurs, in the order of `lessons`."""
    if not lessons:
        return
    sounds = [Fingerprint.from_bytes(lesson.sound) for lesson in lessons]
    heard = find_passages(sounds, fingerprint) if fingerprint else [[] for _ in lessons]
    concordance = _Concordance(script)
    for lesson, sound, spans in zip(lessons, sounds, heard, strict=True):
        decided = f"a span that you {'confirmed' if lesson.category else 'restored'}"
        shortest_s = min(_ENOUGH_SOUND_S, _LEAST_SOUND_SHARE * sound.duration_s)
        for span in spans:
            if span.duration_s >= shortest_s:
                yield Finding(span, lesson.category, True, 1, (f"sounds the same as {decided}",))
        for span in concordance.find(lesson.words):
            yield Finding(span, lesson.category, True, 1, (f"has the words of {decided}",), True)


def pardoned_names(lessons: Sequence[Lesson]) -> set[str]:
    """The sponsors whose message was last restored. A show's made-up one is read anew each week."""
    latest = {name: it for it in reversed(lessons) for name in sponsor_names(it.words)}
    return {name for name, lesson in latest.items() if lesson.category is None}


class _Concordance:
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
