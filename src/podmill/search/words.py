"""Dividing text into words, and folding away what a person who searches would not type.

The index holds the results, so a change to these rules needs every transcript indexed again.
"""

import unicodedata
from functools import lru_cache

import regex

# Nothing marks where words end in these scripts, so each character counts as one, and a typed
# word is a phrase of them. Korean has spaces, but attaches its particles.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Line_Break=Complex_Context}ーｰ]"
_APOSTROPHE = "['’‘ʼʻ`´]"
_LETTER = rf"[\p{{L}}\p{{N}}--{_UNSPACED}--{_APOSTROPHE}]"
# Vowel signs and accents; then the soft hyphen and the joiners, which cannot be seen.
_MARK = r"[\p{M}\p{Grapheme_Extend}\xad\u200d\u2060]"
_WORD = regex.compile(
    rf"""
    [A-Za-z] (?: \+\+ | \# ) (?!{_LETTER})                # C++ and F# are not C and F.
    | [0-9]{{1,3}} (?: ,[0-9]{{3}} )+ (?!{_LETTER})       # 10,000 is 10000.
    | {_LETTER} [a-zA-Z{_LETTER}{_MARK}]*+                # Naming a-z first is only quicker.
      (?: {_APOSTROPHE} (?<=[nN].) [tT] (?!{_LETTER}) )?  # "Ada's" has "Ada", "won't" no "won".
    | [{_UNSPACED}&&[\p{{L}}\p{{N}}]] {_MARK}*+
    """,
    regex.VERBOSE | regex.VERSION1,
)
# Accents and the vowel points of Arabic and Hebrew are optional. The marks of Indic scripts and
# Thai, the voicing of kana and the breve of й make another word.
_OPTIONAL_MARK = regex.compile(
    r"(?!(?<=и)\u0306)[\p{M}&&[\p{Inherited}\p{Arabic}\p{Hebrew}]--[\u3099\u309a]]", regex.VERSION1
)
_NOT_IN_A_WORD = regex.compile(rf"[^\p{{L}}\p{{N}}\p{{M}}+#]|{_APOSTROPHE}|\N{{ARABIC TATWEEL}}")
# Letters that Unicode does not take apart, and characters that keyboards use for each other.
_PLAIN_LETTERS = str.maketrans(
    dict(zip("øłđðħŧıٱىیکة‘’", "olddhtiاييكه''", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
)


def compose(text: str) -> str:
    """The form that `find_words` needs, in which a Korean syllable is one character."""
    return unicodedata.normalize("NFC", text)


def find_words(text: str) -> list[regex.Match[str]]:
    return list(_WORD.finditer(text))


def fold_accents(text: str) -> str:
    """The text in lower case, without the accents that a person who searches may leave out."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return _OPTIONAL_MARK.sub("", decomposed).translate(_PLAIN_LETTERS)


@lru_cache(maxsize=50_000)
def fold(word: str) -> str:
    """Never empty, and with no space or ASCII punctuation but `+` and `#`."""
    plain = _NOT_IN_A_WORD.sub("", fold_accents(word))
    return compose("".join(str(unicodedata.decimal(it, it)) for it in plain)) or word
