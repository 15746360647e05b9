"""Telling feeds and OPML files from the other things that arrive in their place."""

import re

from podmill.magic_bytes import media_kind
from podmill.text import decode_text

FEED = "a feed"
OPML = "an OPML file"

_HEAD_BYTES = 128 * 1024
_SIGNATURES = {
    b"\x1f\x8b": "a compressed file",
    b"PK\x03\x04": "a compressed file",
    b"%PDF-": "a PDF file",
}
_LANDMARK = re.compile(
    r"<!--.*?(?:-->|\Z)"
    r"|(?P<page><(?:!doctype\s+)?html[\s>])"
    r"|(?P<opml><opml[\s/>])"
    r"|(?P<feed><(?:\w{1,20}:)?(?:rss|rdf|feed|channel)[\s/>])",
    re.IGNORECASE | re.DOTALL,
)
_OPENINGS = {
    r"\Z": "empty",
    r'\{\s*["}]|\[\s*["{\[\]]': "JSON",
    r"WEBVTT|\d+\s+[\d:,.]+ -->": "a transcript",
    r"(?is).*?<(?:head|body|div|script|meta|h1|p|br|a)[\s/>]": "a web page",
    r"<": "another kind of XML",
    r"[^\0]*\Z": "plain text",
}


def detect_format(data: bytes) -> str:
    """Return `FEED`, `OPML` or other words that finish the sentence "This is ..."."""
    if kind := media_kind(data):
        return kind
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            return kind
    head = decode_text(data[:_HEAD_BYTES]).lstrip()
    # JSON may quote a whole feed.
    if not head.startswith("{") and (root := find_root(head)):
        return {"feed": FEED, "opml": OPML}.get(root.lastgroup or "", "a web page")
    openings = (kind for opening, kind in _OPENINGS.items() if re.match(opening, head))
    return next(openings, "binary data")


def find_root(text: str) -> re.Match[str] | None:
    """Find the document's first tag, past whatever a server printed ahead of it."""
    return next((match for match in _LANDMARK.finditer(text) if match.lastgroup), None)
