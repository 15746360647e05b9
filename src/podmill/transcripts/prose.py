"""Words, spaces and sentences, in any script."""

import re
from collections.abc import Iterable, Sequence

from podmill.errors import TranscriptError

MAX_CHARACTERS = 10_000_000

_CJK_PUNCTUATION = "\u3001-\u303f\uff01-\uff0f\uff1a-\uff20\uff5b-\uff65"
_HAN_AND_KANA = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U000323af"
_THAI_LAO_TIBETAN_BURMESE_KHMER = "\u0e00-\u109f\u1780-\u17ff"
_UNSPACED_LETTERS = _HAN_AND_KANA + _THAI_LAO_TIBETAN_BURMESE_KHMER

_UNSPACED = re.compile(f"[{_UNSPACED_LETTERS}]")
_WIDE = re.compile(f"[{_HAN_AND_KANA}{_CJK_PUNCTUATION}\uac00-\ud7a3]")
# Matches around the line feed that stands for the place where two pieces meet.
_NO_SPACE_BETWEEN = re.compile(
    rf"[{_UNSPACED_LETTERS}][,.!?]?\n[{_UNSPACED_LETTERS}]"
    rf"|[{_HAN_AND_KANA}]\n\d|\d\n[{_HAN_AND_KANA}]"
    rf"|[{_CJK_PUNCTUATION}]\n|\n[{_CJK_PUNCTUATION}]"
)
_UNPRINTABLE = re.compile(
    "\x1b\\[[0-9;]*[A-Za-z]|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff]"
)
CLOSERS = "\"')]»«”“’」』）"
SENTENCE_MARKS = tuple(".!?…。！？؟۔।።")
ABBREVIATION = re.compile(r"(?:Mrs?|Ms|Dr|Prof|St|Sra?|vs|[A-HJ-Z]|(?:\w\.)+\w)\.")


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise TranscriptError(
            f"The transcript has more than the limit of {MAX_CHARACTERS:,} characters of speech."
        )


def tidy(text: str) -> str:
    """Put text on one line, with single spaces and no control characters or colour codes."""
    check_length(len(text))  # Split into words, it takes twenty times the memory.
    if not text.isprintable():
        text = _UNPRINTABLE.sub("", text)
    return " ".join(text.split())


def is_punctuation(text: str) -> bool:
    """Whether text is only marks that cling to the word before them."""
    return bool(text) and not text.strip(".,!?;:…%)]。、，！？」")


def needs_space(left: str, right: str) -> bool:
    """Whether a space belongs between two neighbouring pieces of text."""
    before, after = left[-2:], right[:1]
    return (before + after).isascii() or not _NO_SPACE_BETWEEN.search(f"{before}\n{after}")


def join_text(pieces: Iterable[str]) -> str:
    """Join pieces with spaces, except where the script uses none (Chinese, Japanese, Thai)."""
    parts: list[str] = []
    for piece in filter(None, map(str.strip, pieces)):
        if parts and needs_space(parts[-1], piece) and not is_punctuation(piece):
            parts.append(" ")
        parts.append(piece)
    return "".join(parts)


def width(text: str) -> int:
    """The room that text takes on a line: East Asian characters count twice."""
    return len(text) if text.isascii() else len(text) + len(_WIDE.findall(text))


def ends_sentence(text: str) -> bool:
    """The web UI's pattern is generated from the same constants, by `scripts/reference.py`."""
    last_word = text.rpartition(" ")[2].rstrip(CLOSERS)
    return last_word.endswith(SENTENCE_MARKS) and not ABBREVIATION.fullmatch(last_word)


def is_too_few_words(word_count: int, duration_s: float) -> bool:
    """Whether so few words in this long are no speech. Recognisers find a word or two in music."""
    return word_count < max(4, 0.25 * duration_s)


def are_single_words(texts: Sequence[str]) -> bool:
    """Whether nearly every text is one word or less."""
    phrases = sum(
        # In a script without spaces, only its length tells a phrase from a word.
        " " in text or (not text.isascii() and width(text) > 12 and bool(_UNSPACED.search(text)))
        for text in texts
    )
    return phrases * 5 < len(texts)
