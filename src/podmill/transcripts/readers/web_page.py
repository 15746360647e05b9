"""HTML: `cite`, `time` and `p` as Podcasting 2.0 has them, or any page of paragraphs."""

import re
from collections import Counter
from collections.abc import Sequence
from html.parser import HTMLParser
from itertools import groupby

from podmill.errors import TranscriptError
from podmill.transcripts.error_pages import is_error_message
from podmill.transcripts.model import Segment, Transcript
from podmill.transcripts.prose import ends_sentence, tidy
from podmill.transcripts.readers.fields import language_tag, read_time
from podmill.transcripts.readers.turns import Line, read_turns

_UNSPOKEN = re.compile("script|style|noscript|template|svg|nav|aside|footer|button|select|label")
_HEADING = re.compile("title|h[1-6]")
_BLOCK = re.compile("p|div|li|tr|d[dt]|blockquote|pre|section|article|main|header|body|center|hr")
_TITLE_PARTS = re.compile(r" [-–—|·•] |: ")
_NOTICE_CHARACTERS = 600
_ERROR_PAGE_CHARACTERS = 3000
_OPENING_CHARACTERS = 4000


def read_html(text: str, *, expected: bool = True) -> Transcript:
    """Raises `TranscriptError` for an error page and, unless `expected`, for any doubtful page."""
    page = _Page(text)
    segments = read_turns(page.lines)
    if not _is_plainly_transcript(page, segments):
        _refuse_error_page(page, segments)
        if not expected:
            raise TranscriptError("This is a web page, not the transcript that was announced.")
    return Transcript(segments, page.language)


def check_html(text: str, *, expected: bool) -> None:
    """Refuse what `read_html` would, reading only the opening if that settles it."""
    opening = _Page(text[:_OPENING_CHARACTERS])
    if sum(segment.start_s is not None for segment in read_turns(opening.lines)) < 3:
        read_html(text, expected=expected)


def _is_plainly_transcript(page: "_Page", segments: Sequence[Segment]) -> bool:
    timed = [segment for segment in segments if segment.start_s is not None]
    # One time by itself may be the clock of an audio player.
    if len(timed) > 1 or (timed and (timed[0].speaker or not page.has_scripts)):
        return True
    turns = Counter(speaker for speaker, _ in groupby(segment.speaker for segment in segments))
    return any(count > 1 for speaker, count in turns.items() if speaker)


def _refuse_error_page(page: "_Page", segments: Sequence[Segment]) -> None:
    length = sum(len(segment.text) for segment in segments)
    headings = [line.text for line in page.lines if line.is_heading]
    suspects = [part for heading in headings[:3] for part in _TITLE_PARTS.split(heading)]
    if length < _NOTICE_CHARACTERS:
        suspects += [line.text for line in page.lines if not line.is_heading][:2]
    if length < _ERROR_PAGE_CHARACTERS:
        if page.asks_for_password:
            raise TranscriptError("This is a login page, not a transcript.")
        if notice := next(filter(is_error_message, suspects), None):
            raise TranscriptError(f'This is an error page ("{notice[:80]}"), not a transcript.')
    is_speech = any(segment.speaker or ends_sentence(segment.text) for segment in segments)
    if length == 0 or (length < _NOTICE_CHARACTERS and page.has_scripts and not is_speech):
        raise TranscriptError("This web page holds no transcript; it may need a browser to load.")


class _Page(HTMLParser):
    """The lines that a page shows, less its menus and controls."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self.language: str | None = None
        self.has_scripts = self.asks_for_password = False
        self._line = Line("", opens_paragraph=True)
        self._pieces: list[str] = []
        self._has_words = False
        self._opening_tag: str | None = None
        self._unspoken_tag: str | None = None
        self._unspoken_depth = 0
        self._in_pre = False
        # A last tag flushes the text. `close` would too, but is quadratic in unfinished tags.
        # Python's parser raises on "<![" where browsers see a comment.
        self.feed(text.replace("<![", "<!-[") + "<p>")
        self._end_line(opens_paragraph=True)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.has_scripts |= tag == "script"
        self.asks_for_password |= tag == "input" and ("type", "password") in attrs
        if self._unspoken_tag or _UNSPOKEN.fullmatch(tag):
            self._unspoken_tag = self._unspoken_tag or tag
            self._unspoken_depth += tag == self._unspoken_tag
        elif tag == "html":
            self.language = language_tag(dict(attrs).get("lang"))
        elif tag in ("cite", "time"):
            # Within a sentence, these mark the title of a work or a time of day.
            if not self._has_words:
                self._opening_tag = tag
        elif tag == "br":
            self._end_line(opens_paragraph=not self._has_words)
        elif tag in ("td", "th"):
            self._pieces.append(" ")
        elif _BLOCK.fullmatch(tag) or _HEADING.fullmatch(tag):
            self._end_line(opens_paragraph=True)
            self._line.is_heading = bool(_HEADING.fullmatch(tag))
            self._in_pre = tag == "pre"

    def handle_endtag(self, tag: str) -> None:
        if self._unspoken_tag:
            self._unspoken_depth -= tag == self._unspoken_tag
            if not self._unspoken_depth:
                self._unspoken_tag = None
        elif tag == self._opening_tag:
            self._end_opening_tag(tag)
        elif _BLOCK.fullmatch(tag) or _HEADING.fullmatch(tag):
            self._end_line(opens_paragraph=True)
            self._in_pre = False

    def handle_data(self, data: str) -> None:
        if self._unspoken_tag:
            return
        for index, row in enumerate(data.split("\n") if self._in_pre else [data]):
            if index:
                self._end_line(opens_paragraph=not self._has_words)
            self._pieces.append(row)
            self._has_words |= any(map(str.isalnum, row))

    def _end_opening_tag(self, tag: str) -> None:
        text = tidy("".join(self._pieces))
        self._opening_tag = None
        if tag == "cite":
            line = Line("", speaker=text.strip(":： ") or None)
        elif ":" in text and (start_s := read_time(text.strip("[]() "))) is not None:
            line = Line("", start_s=start_s)
        else:
            return
        self.lines.append(line)
        self._pieces, self._has_words = [], False

    def _end_line(self, *, opens_paragraph: bool) -> None:
        text = tidy("".join(self._pieces))
        if self.lines and self.lines[-1].opens_turn:
            text = text.lstrip(")]: ")
        if text:
            self._line.text = text
            self.lines.append(self._line)
        self._line = Line("", opens_paragraph, self._line.is_heading and not opens_paragraph)
        self._pieces, self._has_words, self._opening_tag = [], False, None
