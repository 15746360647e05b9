"""Show notes as plain text."""

import html
import re

import nh3

_LINE_BREAK = re.compile(r"(?i)</?(?:br|p|li|div|tr|h\d|blockquote|ul|ol)\b[^<>]*>")
_WITHOUT_MARKUP = nh3.Cleaner(tags=set())


def notes_as_text(notes: str) -> str:
    """The words of notes in HTML or text, with a line for each paragraph or item of a list."""
    text = html.unescape(_WITHOUT_MARKUP.clean(_LINE_BREAK.sub("\n", notes)))
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))
