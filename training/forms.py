"""A clean transcript, degraded to the other forms that Podmill meets."""

import random
import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace

from podmill.ads.words.sentences import timed_words
from podmill.transcripts.model import Segment, Transcript

_CUE_CHARACTERS = 80
_WORD_ERROR_RATE = 0.12


def as_cues(transcript: Transcript) -> Transcript:
    """Subtitles filled to two lines, with no regard for sentences."""
    cues: list[Segment] = []
    for word in _words(transcript):
        if cues and len(cues[-1].text) < _CUE_CHARACTERS and word.start_s - cues[-1].end_s < 1:
            cues[-1] = replace(cues[-1], text=f"{cues[-1].text} {word.text}", end_s=word.end_s)
        else:
            cues.append(word)
    return Transcript(tuple(cues))


def as_recognised(transcript: Transcript, seed: int = 0) -> Transcript:
    """A small recogniser's output: wrong words, lost and stray full stops, and rough times."""
    rng = random.Random(seed)
    said = _words(transcript)
    vocabulary = sorted({it.text.lower().strip(".,?!") for it in said})
    words = []
    for word in said:
        text = mishear(word.text, vocabulary, rng, _WORD_ERROR_RATE)
        text = re.sub(r"\.(?=com|org)", " dot ", text).replace("/", " slash ")
        if rng.random() < 0.25:
            text = text.rstrip(".,?!")
        elif text and rng.random() < 0.015:
            text += "."
        start_s = max(words[-1].start_s if words else 0, word.start_s + rng.gauss(0, 0.08))
        words.append(Segment(text, start_s, max(start_s, word.end_s + rng.gauss(0, 0.08))))
    return Transcript(tuple(word for word in words if word.text))


def as_captions(transcript: Transcript) -> Transcript:
    """Automatic captions: wrong words, and no punctuation, capitals or pauses."""
    cues = as_cues(as_recognised(transcript)).segments
    ends_s = [*(it.start_s for it in cues[1:]), cues[-1].end_s]
    return Transcript(
        tuple(
            Segment(re.sub(r"[.,?!…]+(?!\w)", "", it.text.lower()), it.start_s, end_s)
            for it, end_s in zip(cues, ends_s, strict=True)
        )
    )


def mishear(word: str, vocabulary: Sequence[str], rng: random.Random, rate: float) -> str:
    """Sometimes drop the word, or swap it for one spelled much like it; long ones more often."""
    if rng.random() >= rate * (1.6 if len(word) > 6 else 0.85):
        return word
    if rng.random() < 0.25:
        return ""
    near = bisect_left(vocabulary, word.lower()) + rng.choice([-1, 1]) * rng.randint(2, 12)
    return vocabulary[near % len(vocabulary)] + word[len(word.rstrip(".,?!")) :]


def garble(name: str, rng: random.Random) -> str:
    """A name that the recogniser does not know: divided, or with a sound wrong or missing."""
    at = rng.randrange(1, max(2, len(name.partition(".")[0])))
    return name[:at] + rng.choice([" " + name[at : at + 1], "", *"aeiost"]) + name[at + 1 :]


def _words(transcript: Transcript) -> list[Segment]:
    return [Segment(it.text, it.start_s, it.end_s) for it in timed_words(transcript.segments)]


FORMS: dict[str, Callable[[Transcript], Transcript]] = {
    "As published": lambda transcript: transcript,
    "Subtitle cues": as_cues,
    "Recogniser-like": as_recognised,
    "Bare captions": as_captions,
}
