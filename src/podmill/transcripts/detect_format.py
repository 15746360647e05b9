"""Telling formats apart by their first few kilobytes."""

import re

from podmill.errors import TranscriptError
from podmill.magic_bytes import media_kind
from podmill.transcripts.error_pages import is_error_message

_HEAD_BYTES = 4096

_CLOCK = r"-?\d{1,6}(?:[:.,] ?\d{1,20}){1,3}"
TIMING_LINE = re.compile(
    rf"^[ \t]*+(?P<start>{_CLOCK})[ \t]*+[-–—]{{1,3}} ?(?:>|&gt;)[ \t]*+(?P<end>{_CLOCK})"
    r"(?![\w:.,])(?P<rest>.*)",
    re.MULTILINE,
)
"""The line that gives a WebVTT or SRT cue its times."""

_DOCUMENTS = {b"%PDF-": ".pdf", b"{\\rtf": ".rtf", b"\xd0\xcf\x11\xe0": ".doc"}
_ZIPPED_DOCUMENTS = {b"word/document": ".docx", b"opendocument.text": ".odt"}
_CONTROLS = bytes([*range(0x09), *range(0x0E, 0x1A)])
_BLANKS = "\ufeff \t\r\n\0"
# Behind a comment or a code fence it is broken JSON, which must not pass for plain text.
_JSON = re.compile(
    r'(?:(?:```|//).*+\s++)?(?:\{\s*+(?:["}]|\Z)|\[\s*+(?:\{\s*+(?:["}]|\Z)|\]\s*+\Z|\Z))'
)
_ROOT = re.compile(r"(?:<(?:\?[^>]*+|!--.*?--|![^>]*+)>\s*+)*+<(?:\w+:)?([\w-]+)[\s/>]", re.DOTALL)
_HTML_START = re.compile(
    r"(?:html|head|body|meta|title|link|script|style|main|article|section|header|div|center|table"
    r"|[oud]l|h[1-6]|p|pre|blockquote|br|cite|time|span|strong|b|font)"
)
_HTML_ANYWHERE = re.compile(r"<!doctype html|<html|</(?:p|cite)>", re.IGNORECASE)
_OTHER_XML = {
    "rss": "a feed",
    "feed": "a feed",
    "opml": "a list of feeds",
    "svg": "an image",
    "error": "an error message",
    "errors": "an error message",
    "errorresponse": "an error message",
}


def detect_format(data: bytes) -> str | None:
    """Name the format by its usual extension; None is plain text.

    Raises `TranscriptError` if the opening bytes already show that this is no transcript.
    """
    if media := media_kind(data):
        raise _not_a_transcript(media)
    if document := _document_extension(data):
        return document
    head = _head(data)
    if not head:
        raise TranscriptError("The transcript is empty.")
    if head[:6].upper() == "WEBVTT":
        may_have_cues_later = len(data) > _HEAD_BYTES and b">" in data
        if not ("->" in head or may_have_cues_later or TIMING_LINE.search(head)):
            raise TranscriptError("The WebVTT file has a header but no cues.")
        return ".vtt"
    if _JSON.match(head):
        return ".json"
    extension = _markup_extension(head) or _headerless_cues_extension(head)
    if extension is None and _HTML_ANYWHERE.search(head):
        return ".html"
    if extension is None and len(head) < 400 and is_error_message(head):
        raise _not_a_transcript("an error message")
    return extension


def _not_a_transcript(what: str) -> TranscriptError:
    return TranscriptError(f"This is {what}, not a transcript.")


def _document_extension(data: bytes) -> str | None:
    if data.startswith(b"PK\x03\x04"):
        return next((name for mark, name in _ZIPPED_DOCUMENTS.items() if mark in data), ".zip")
    opening = data[:32].lstrip(b"\xef\xbb\xbf \r\n")
    return next((name for mark, name in _DOCUMENTS.items() if opening.startswith(mark)), None)


def _head(data: bytes) -> str:
    """The opening text, of which only the ASCII matters."""
    head = data.lstrip()[:_HEAD_BYTES]
    if b"\0" in head or head.startswith((b"\xff\xfe", b"\xfe\xff")):
        # Only UTF-16 and UTF-32 need the decoder, which is slow to import.
        from podmill.text import decode_text

        head = decode_text(data[:_HEAD_BYTES]).rstrip("\0").encode(errors="replace")
    if len(head.translate(None, _CONTROLS)) < 0.98 * len(head) - 1 or head[:2] == b"\x1f\x8b":
        raise _not_a_transcript("binary data")
    return head.decode(errors="replace").strip(_BLANKS).strip().replace("\r", "\n")


def _markup_extension(head: str) -> str | None:
    root = _ROOT.match(head)
    if root is None:
        # The root may lie beyond the head, behind a long comment or DTD.
        is_comment = head.startswith("<!--") and "-->" not in head
        return ".xml" if head.startswith("<?xml") else ".html" if is_comment else None
    name = root[1].lower()
    if name in _OTHER_XML:
        raise _not_a_transcript(_OTHER_XML[name])
    if _HTML_START.fullmatch(name):
        return ".html"
    return ".xml" if head.startswith("<?xml") or name in ("transcripts", "tt") else None


def _headerless_cues_extension(head: str) -> str | None:
    # A title may stand above the first cue; after more than that, this is text that quotes a cue.
    opening = [line for line in head.split("\n", 30)[:30] if line.strip()][:10]
    for before, line in zip(["", *opening], opening, strict=False):
        if timing := TIMING_LINE.match(line):
            return ".srt" if "," in timing["start"] or before.strip().isdecimal() else ".vtt"
    return None
