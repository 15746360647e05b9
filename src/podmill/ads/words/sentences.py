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

_NUMBER = (
    r"(?:\d+(?:[.,]\d+)*|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred"
    r"|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|thousand)"
)
_RESPELLINGS = tuple(
    (re.compile(pattern), spoken)
    for pattern, spoken in [
        (r"[\u0300-\u036f]", ""),
        (r"’", "'"),
        (r"[$£€] ?(\d[\d.,]*)", r"\1 dollars "),
        (r" ?\.(com|org|net|edu|gov|io|ai|co|tv|fm|dev|app|uk|ca)\b", r" dot \1"),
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


def respell(text: str) -> str:
    """Lower case, no punctuation, symbols as they are said, and every number as 9.

    "Save 20% at Acme.com/pod" and "save twenty percent at acme dot com slash pod" come out alike.
    """
    text = unicodedata.normalize("NFKD", text).lower()
    for pattern, spoken in _RESPELLINGS:
        text = pattern.sub(spoken, text)
    return " ".join(text.split())


def split_sentences(segments: Sequence[Segment], seams_s: Sequence[float] = ()) -> list[Sentence]:
    """The sentences in order of time, none empty. Segments without a start are left out.

    No sentence runs across a seam, which is where the sound is known to be spliced.
    """
    sentences = []
    takes = groupby(_timed_words(segments), partial(take_of, sorted(seams_s)))
    for words in (words for _, take in takes for words in _group(list(take))):
        if text := respell(written := " ".join(word.text for word in words)):
            first, last = words[0], words[-1]
            errors_s = first.start_error_s, last.end_error_s
            sentences.append(Sentence(text, first.start_s, last.end_s, *errors_s, written))
    return sentences


def take_of(seams_s: Sequence[float], sentence: Sentence) -> int:
    """How many of the seams, which are in order, come before most of a sentence or word."""
    return bisect(seams_s, (sentence.start_s + sentence.end_s) / 2)


def _timed_words(segments: Sequence[Segment]) -> Iterator[Sentence]:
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


def _group(words: list[Sentence]) -> Iterator[list[Sentence]]:
    def pause_before_s(index: int) -> float:
        return words[index].start_s - words[index - 1].end_s

    def fitness_to_start(index: int) -> float:
        text = words[index].text
        capital = text.istitle() and not words[index - 1].text.istitle()
        return pause_before_s(index) + 0.2 * capital + 0.15 * words[index - 1].text.endswith(",")

    first = 0
    for index in range(1, len(words)):
        if ends_sentence(words[index - 1].text) or pause_before_s(index) >= _BREAKING_PAUSE_S:
            split = index
        elif index - first >= _LONGEST_SENTENCE:
            split = max(range(index, first + _SHORTEST_PART, -1), key=fitness_to_start)
        else:
            continue
        yield words[first:split]
        first = split
    if words:
        yield words[first:]
