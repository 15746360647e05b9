"""Reducing words to their stems, with Snowball, so that `pump` finds `pumps`.

Words are folded first. That hides a few accented endings from the stemmer, but a word then has the
same stem whether or not its accents were typed.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

import Stemmer

from podmill.transcripts.english import is_english

STEMMER_VERSION: str = Stemmer.version()

_ALIASES = {"nb": "no", "nn": "no", "hr": "sr", "bs": "sr"}


def stemming_language(tag: str | None, texts: Iterable[str]) -> str:
    """The language to stem these texts in, or "" if Snowball has no rules for it."""
    code = re.split(r"[-_ ]", (tag or "").strip().lower())[0]
    if not code or code == "en" or is_english(texts):
        return "en"
    try:
        Stemmer.Stemmer(code := _ALIASES.get(code, code))
    except (KeyError, UnicodeError):
        return ""
    return code


@lru_cache(maxsize=100_000)
def stem(word: str, language: str) -> str:
    # Threads must not share a stemmer, and a new one costs only a microsecond or two.
    return (language and Stemmer.Stemmer(language, 0).stemWord(word)) or word
