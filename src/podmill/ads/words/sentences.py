"""Words, cues or paragraphs, as timed sentences in one spelling."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, groupby

from podmill.search.words import compose
from podmill.transcripts.model import Segment
from podmill.transcripts.prose import ends_sentence

_BREAKING_PAUSE_S = 1.0
_SHORTEST_PART, _LONGEST_SENTENCE = 6, 30
"""In words. Recognisers drop the punctuation for whole minutes, so long runs are divided."""
_SLOWEST_CHARACTER_S = 0.12
"""Half the usual pace. The rest of a segment that lasts longer is taken to be music or silence."""
_PACE_ERROR = 0.1
"""How far an interpolated time may be off, as a share of its distance from a stated one."""

DOMAINS = "com|org|net|edu|gov|io|ai|co|tv|fm|dev|app|uk|ca|de|fr|es|it|nl|ch|eu|mx|br|pl|se|ru"
_NUMBER = (
    r"(?:\d+(?:[.,]\d+)*|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred"
    r"|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|thousand)"
)
_RESPELLINGS = tuple(
    (re.compile(pattern), spoken)
    for pattern, spoken in [
        (r"’", "'"),
        (r"[$£€] ?(\d[\d.,]*)", r"\1 dollars "),
        (rf" ?(?<!\.)\.({DOMAINS})\b", r" dot \1"),
        (r"%|\bper cent\b", " percent "),
        (r"/|\bforward slash\b", " slash "),
        (r"&", " and "),
        (rf"\b{_NUMBER}(?:[ ,-]+{_NUMBER})*\b", " 9 "),
        (r"[^\w']|_|(?<!\w)'|'(?!\w)", " "),
    ]
)


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    """As `respell` gives it."""
    start_s: float
    end_s: float
    start_error_s: float = 0.0
    end_error_s: float = 0.0
    """How far each time may be off, where it falls inside a cue or a paragraph."""
    written: str = ""
    """As the transcript has it."""

    @property
    def word_count(self) -> int:
        return self.text.count(" ") + 1


def spell_out(text: str) -> str:
    """Lower case, no punctuation, symbols as they are said in English, and every number as 9.

    "Save 20% at Acme.com/pod" and "save twenty percent at acme dot com slash pod" come out alike.
    """
    text = text.lower()
    for pattern, spoken in _RESPELLINGS:
        text = pattern.sub(spoken, text)
    return " ".join(text.split())


def respell(text: str) -> str:
    """As `spell_out`, and without accents."""
    return spell_out(re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)))


def split_sentences(segments: Sequence[Segment], seams_s: Sequence[float] = ()) -> list[Sentence]:
    """The sentences in order of time, none empty. Segments without a start are left out.

    No sentence runs across a seam, which is where the sound is known to be spliced.
    """
    return [sentence for _, sentence in group_words(list(timed_words(segments)), seams_s)]


def group_words(
    words: Sequence[Sentence], seams_s: Sequence[float], start_log_odds: Sequence[float] = ()
) -> Iterator[tuple[slice, Sentence]]:
    """Each sentence, and which of the words it has.

    `start_log_odds`, that each word starts a sentence, stand in for missing punctuation.
    """
    first, log_odds = 0, start_log_odds or [0.0] * len(words)
    for _, take in groupby(words, partial(take_of, sorted(seams_s))):
        stop = first + len(list(take))
        for rows in _group(words, log_odds, first, stop):
            if text := respell(written := " ".join(word.text for word in words[rows])):
                one, last = words[rows.start], words[rows.stop - 1]
                errors_s = one.start_error_s, last.end_error_s
                yield rows, Sentence(text, one.start_s, last.end_s, *errors_s, written)
        first = stop


def take_of(seams_s: Sequence[float], sentence: Sentence) -> int:
    """How many of the seams, which are in order, come before most of a sentence or word."""
    return bisect(seams_s, (sentence.start_s + sentence.end_s) / 2)


def timed_words(segments: Sequence[Segment]) -> Iterator[Sentence]:
    """Each word as it is written, with its share of its segment's time."""
    timed = sorted(
        ((it.start_s, it) for it in segments if it.start_s is not None), key=lambda it: it[0]
    )
    next_starts_s = [*(start_s for start_s, _ in timed[1:]), float("inf")]
    for (start_s, segment), next_s in zip(timed, next_starts_s, strict=False):
        words = compose(segment.text).split()
        offsets = list(accumulate((len(word) + 1 for word in words), initial=0))
        end_s = start_s + 1 + offsets[-1] * _SLOWEST_CHARACTER_S
        if segment.end_s is not None:
            end_s = min(end_s, segment.end_s)
        end_s = max(start_s, min(end_s, next_s))
        times_s = [start_s + (end_s - start_s) * it / max(1, offsets[-1]) for it in offsets]
        errors_s = [_PACE_ERROR * min(it - start_s, end_s - it) for it in times_s]
        yield from map(Sentence, words, times_s, times_s[1:], errors_s, errors_s[1:])


def _group(
    words: Sequence[Sentence], start_log_odds: Sequence[float], first: int, stop: int
) -> Iterator[slice]:
    def pause_before_s(index: int) -> float:
        return words[index].start_s - words[index - 1].end_s

    def fitness_to_start(index: int) -> float:
        text = words[index].text
        capital = text.istitle() and not words[index - 1].text.istitle()
        comma = words[index - 1].text.endswith(",")
        return pause_before_s(index) + 0.2 * capital + 0.15 * comma + 0.2 * start_log_odds[index]

    for index in range(first + 1, stop):
        is_marked = ends_sentence(words[index - 1].text) or start_log_odds[index] > 0
        if is_marked or pause_before_s(index) >= _BREAKING_PAUSE_S:
            split = index
        elif index - first >= _LONGEST_SENTENCE:
            split = max(range(index, first + _SHORTEST_PART, -1), key=fitness_to_start)
        else:
            continue
        yield slice(first, split)
        first = split
    yield slice(first, stop)
