"""The sponsor's name, which ties a long read together however far the host wanders."""

import re
from collections.abc import Sequence

import numpy as np

from podmill.ads.words.cues import ADDRESS, SPONSOR, TAKES_BACK
from podmill.ads.words.sentences import Sentence, respell
from podmill.ads.words.tagger import Mask

_FILLER = r"(?:the|our|good|friends|folks|people|at|a|is|today|for|this|that|episode|show|podcast)"
_INTRODUCED = re.compile(rf"{SPONSOR.pattern.pattern} (?:{_FILLER} )*(?!{_FILLER}\b)(\w{{4,}})")
_ADDRESSED = re.compile(r"(\w{4,}) dot (?:com|org|net|io|co)\b")
_LONGEST_READ_S = 300
_LONGEST_DIGRESSION_S = 60


def sponsor_names(text: str) -> set[str]:
    """The names that a passage introduces as sponsors or gives an address for.

    Each is folded: one word, in lower case and without accents.
    """
    words = respell(text)
    return {*_INTRODUCED.findall(words), *_ADDRESSED.findall(words)}


def find_reads(sentences: Sequence[Sentence]) -> Mask:
    """Which sentences lie between a sponsor's introduction and that sponsor's address."""
    in_read = np.zeros(len(sentences), np.bool_)
    for first, opener in enumerate(sentences):
        if not (introduced := _INTRODUCED.search(opener.text)):
            continue
        named_s = opener.start_s
        for row in range(first + 1, len(sentences)):
            text, now_s = sentences[row].text, sentences[row].start_s
            is_over = now_s > min(opener.start_s + _LONGEST_READ_S, named_s + _LONGEST_DIGRESSION_S)
            if is_over or _INTRODUCED.search(text) or TAKES_BACK.search(text):
                break
            # A recogniser may divide a name in one place and not in another.
            if introduced[1] in text.replace(" ", ""):
                named_s = now_s
                if ADDRESS.pattern.search(text):
                    in_read[first : row + 1] = True
    return in_read
