"""What a person typed, and where a passage has it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import regex

from podmill.errors import InvalidValue
from podmill.search.passages import LOOKAHEAD_WORDS, PASSAGE_WORDS
from podmill.search.stems import stem
from podmill.search.words import compose, find_words, fold

MAX_CHARACTERS = 1000
MAX_WORDS = PASSAGE_WORDS
"""So a phrase ends, at the latest, in the passage after the one that it begins in."""

_QUOTES = '"“”„‟«»＂「」『』'
# Hebrew writes its abbreviations with a quotation mark inside.
_QUOTE = rf"(?:(?<!\p{{Hebrew}})[{_QUOTES}]|[{_QUOTES}](?!\p{{Hebrew}}))"
_SEPARATORS = r"\s,;、，；"
_TERM = regex.compile(
    rf"(?s)(?P<quoted>{_QUOTE}.*?{_QUOTE})|(?:(?!{_QUOTE})[^{_SEPARATORS}]|(?<=\d),(?=\d))+"
)
_POSSESSIVE = regex.compile(r"(?i)(?<=\w)['’]s\W*$")
_LETTERS_OR_DIGITS = regex.compile(r"\d{2,}|\D{2,}")
_TELLING_SHARE = 1 / 3
"""A partial match is placed by its terms that weigh at least this much of its heaviest."""


class Term(NamedTuple):
    words: tuple[str, ...]
    """Folded. They must follow each other. Most terms have just one."""
    is_quoted: bool = False

    @property
    def is_stemmed(self) -> bool:
        return len(self.words) == 1 and not self.is_quoted


class Place(NamedTuple):
    first: int
    stop: int
    term: Term


class Match(NamedTuple):
    """Where in a passage the query's terms come closest to each other."""

    words: range
    is_partial: bool


@dataclass(frozen=True, slots=True)
class Query:
    terms: tuple[Term, ...]
    """A full match has all of them, in any order. A partial one has at least the quoted ones."""
    hints: tuple[Term, ...]
    """The parts of terms like `shape-shifting` and `5600XT`, which can match partially."""
    as_typed: tuple[str, ...]

    def places(self, words: Sequence[str], language: str) -> list[Place]:
        """Wherever a term or a hint occurs, in order."""
        found = []
        stems: list[str] = []
        for term in (*self.terms, *self.hints):
            if term.is_stemmed:
                stems = stems or [stem(word, language) for word in words]
                firsts = _find((stem(term.words[0], language),), stems)
            else:
                firsts = _find(term.words, words)
            found += [Place(first, first + len(term.words), term) for first in firsts]
        return sorted(found)

    def match(
        self, own: list[str], following: list[str], language: str, weights: Mapping[Term, float]
    ) -> Match | None:
        """The best match that begins in a passage's `own` words, and may end in the `following`."""
        words = own + following[: max(LOOKAHEAD_WORDS + 1, len(self.as_typed))]
        if (first := next(_find(self.as_typed, words), len(own))) < len(own):
            return Match(range(first, first + len(self.as_typed)), False)
        places = self.places(words, language)
        if span := _shortest_span(places, self.terms, len(own)):
            return Match(span, False)
        present = {it.term: weights.get(it.term, 0) for it in places if it.first < len(own)}
        quoted = [term for term in self.terms if term.is_quoted]
        if not present or not all(term in present for term in quoted):
            return None
        least = _TELLING_SHARE * max(present.values())
        telling = {*quoted, *(term for term, weight in present.items() if weight >= least)}
        return Match(_shortest_span(places, telling, len(own)), True)


def parse_query(text: str) -> Query:
    """Any text is a query: only paired quotes mean anything. Raises `InvalidValue` if too long.

    What is typed without a space, like `COVID-19` or a Chinese word, is a phrase too.
    """
    if len(text) > MAX_CHARACTERS:
        raise InvalidValue(f"A search can have at most {MAX_CHARACTERS:,} characters.")
    typed = list(_TERM.finditer(compose(text)))
    as_typed = tuple(word for it in typed for word in folded_words(it[0]))
    if len(as_typed) > MAX_WORDS:
        raise InvalidValue(
            f"A search can have at most {MAX_WORDS} words,"
            " or characters of a script that is written without spaces."
        )
    parsed = (
        Term(folded_words(it["quoted"] or _POSSESSIVE.sub("", it[0])), bool(it["quoted"]))
        for it in typed
    )
    terms = dict.fromkeys(term for term in parsed if term.words)
    loose = (word for term in terms if not term.is_quoted for word in term.words)
    parts = (Term((part,)) for word in loose for part in _LETTERS_OR_DIGITS.findall(word))
    hints = dict.fromkeys(part for part in parts if part not in terms)
    return Query(tuple(terms), tuple(hints), as_typed)


def folded_words(text: str) -> tuple[str, ...]:
    return tuple(fold(word[0]) for word in find_words(compose(text)))


def _find(phrase: tuple[str, ...], words: Sequence[str]) -> Iterator[int]:
    """The numbers of the words at which the phrase begins."""
    first = -1
    for _ in range(words.count(phrase[0])):
        first = words.index(phrase[0], first + 1)
        if tuple(words[first : first + len(phrase)]) == phrase:
            yield first


def _shortest_span(places: Sequence[Place], terms: Collection[Term], before: int) -> range:
    """The first shortest stretch with all the terms that begins `before` a word. Empty if none."""
    stops: dict[Term, int] = {}
    spans = []
    for first, stop, term in reversed(places):
        if term in terms:
            stops[term] = stop
            if len(stops) == len(terms) and first < before:
                spans.append(range(first, max(stops.values())))
    return min(reversed(spans), key=len, default=range(0))
