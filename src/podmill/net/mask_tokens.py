"""What stays the same in an address when its token or signature is replaced.

This is a guess, so it never decides what is logged or exported. An archive's index stores a digest
of its feed's masked address, so a change to any pattern here changes those digests.
"""

import re

from podmill.net.redact import MASK, mask_login

_PARTS = re.compile(r"((?:[^/?#]*//)?[^/?#]*)([^?#]*)(\?[^#]*)?", re.S)
_EXTENSION = re.compile(r"\.[a-z][a-z0-9]{1,4}$", re.I)
_ANNOUNCES_SECRET = re.compile(r"auth|access|keys?|members?|premium|private|secrets?|tokens?", re.I)
_NAMES_SECRET = re.compile(r"secret|token|passw", re.I)
_PLAIN_WORD = re.compile(r"[A-Z]?[a-z]{0,15}|[A-Z]{1,5}|\d{1,8}|[A-Z]?[a-z]{1,7}\d{1,4}")
_SHORTEST_TOKEN = 8


def mask_tokens(url: str) -> str:
    """Mask the login, the query and each path segment that may be a token. Never raises."""
    parts = _PARTS.match(mask_login(url))
    assert parts is not None
    origin, path, query = parts.groups("")
    segments = path.split("/")
    shown = map(_mask_segment, segments, ["", *segments])
    return origin + "/".join(shown) + (f"?{MASK}" if query else "")


def _mask_segment(segment: str, previous: str) -> str:
    stem = _EXTENSION.sub("", segment)
    announced = _ANNOUNCES_SECRET.fullmatch(previous) and stem not in ("", "feed", "rss")
    if announced or (len(stem) >= _SHORTEST_TOKEN and not _reads_as_words(stem)):
        return MASK + segment[len(stem) :]
    return segment


def _reads_as_words(text: str) -> bool:
    words = re.split(r"[-_.+ ]|%20", text)
    return all(map(_PLAIN_WORD.fullmatch, words)) and not _NAMES_SECRET.search(text)
