"""WebVTT and SRT.

Publishers mix the two and break the rules of both, so one reader serves. It goes by the timing
lines, which are always there, and not by blank lines or cue numbers, which often are not.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from podmill.errors import TranscriptError
from podmill.transcripts.detect_format import TIMING_LINE
from podmill.transcripts.model import Segment, Transcript
from podmill.transcripts.prose import join_text, tidy
from podmill.transcripts.readers.fields import language_tag, read_time, unescape, valid_end
from podmill.transcripts.speakers import find_labels, split_label

_BROKEN_TIMING = re.compile(
    r"^[ \t]*+(?:\S{0,20}\d[:.,]\d\S{0,20} *+-->|\S{0,20} *+--> *+\d+:\d)"
    r"|(?<=\n\n)(?:\d+\n\d\d?:[\d:]|\d+:\d\d:\d\d[.,]\d)",
    re.MULTILINE,
)
_SETTING = re.compile(r"\b(?:vertical|line|position|size|align|region|[XY][12]):\s?\S+")
_BLANK_LINES = re.compile(r"\n(?:[ \t]*+\n)+")
_NOT_A_CUE = re.compile(r"NOTE(?:\s|$)|(?:STYLE|REGION)[ \t]*\n|WEBVTT")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*+)?\s([^<>]*+)>")
_LINE_BREAK = re.compile(r"\n|<br ?/?>")
_WORD_TIME = re.compile(r"<\d[\d:]*+[.,]\d+>")
# Anything else in angle brackets, such as <laughs>, is somebody's text.
_MARKUP = re.compile(
    r"<rt>[^<]*+|</?(?:[bcisuv]|em|strong|ruby|rt)(?:\.[^\s<>]*+)?>"
    rf"|</?(?:font|span|lang)\b[^<>]*+>|\{{\\[^{{}}]*+\}}|{_WORD_TIME.pattern}",
    re.IGNORECASE,
)
_LANGUAGE = re.compile(r"^Language: *(\S+)", re.MULTILINE)


class _Cue(NamedTuple):
    start_s: float
    end_s: float | None
    markup: str


class _Line(NamedTuple):
    cue_index: int
    speaker: str | None
    text: str


def read_subtitles(text: str) -> Transcript:
    """One segment for each cue, or for each speaker within a cue."""
    text = text.replace("\ufeff", "")
    cues = list(_cues(text))
    lines = [line for index, cue in enumerate(cues) for line in _lines(index, cue.markup)]
    if "<c>" in text and _WORD_TIME.search(text):
        lines = _without_rolling_repeats(lines)
    if not any(line.speaker for line in lines):
        lines = _with_labelled_speakers(lines)
    segments = [
        Segment(
            join_text(line.text for line in group), cues[index].start_s, cues[index].end_s, speaker
        )
        for (index, speaker), group in groupby(_carry_speakers(lines), key=lambda line: line[:2])
    ]
    language = _LANGUAGE.search(text[:200].partition("-->")[0])
    return Transcript(tuple(segments), language_tag(language and language[1]))


def _cues(text: str) -> Iterator[_Cue]:
    timings = list(TIMING_LINE.finditer(text))
    header_end = timings[0].start() if timings else len(text)
    _refuse_broken_timing(text, 0, header_end)
    number = _last_number(text[:header_end])
    stops = [*(timing.start() for timing in timings[1:]), len(text)]
    for timing, stop in zip(timings, stops, strict=False):
        start_s, end_s = read_time(timing["start"]), read_time(timing["end"])
        if start_s is None or end_s is None:
            raise _unreadable(text, timing.start())
        _refuse_broken_timing(text, timing.end(), stop)
        body = _SETTING.sub("", timing["rest"]) + text[timing.end() : stop]
        markup = _cue_text(body, number, is_last=stop == len(text))
        number = _last_number(body)
        yield _Cue(start_s, valid_end(start_s, end_s), markup)


def _cue_text(body: str, number: int | None, *, is_last: bool) -> str:
    """From all that stands between two timing lines, remove comments and the next cue's id."""
    first, *later = _BLANK_LINES.split(body)
    blocks = [first, *(block for block in later if block.strip() and not _NOT_A_CUE.match(block))]
    text = "\n".join(blocks).strip()
    before, _, last_line = text.rpartition("\n")
    stands_alone = len(blocks) > 1 and blocks[-1].strip() == last_line.strip()
    touches_timing = not is_last and body[:-1].rstrip(" \t").endswith(last_line)
    if number is not None and (following := _last_number(last_line)) is not None:
        if is_last:
            is_id = following == number + 1 and stands_alone and bool(before)
        else:
            is_id = following == number + 1 or touches_timing
    else:
        is_id = stands_alone and touches_timing and (bool(before) or " " not in last_line)
    return before if is_id else text


def _last_number(text: str) -> int | None:
    last_line = text.rstrip().rpartition("\n")[2].strip()
    return int(last_line) if last_line.isdecimal() and len(last_line) < 10 else None


def _refuse_broken_timing(text: str, start: int, stop: int) -> None:
    if text.find(":", start, stop) < 0 and text.find(">", start, stop) < 0:
        return
    if broken := _BROKEN_TIMING.search(text, start, stop):
        raise _unreadable(text, broken.end() - 1)


def _unreadable(text: str, position: int) -> TranscriptError:
    line_number = text.count("\n", 0, position) + 1
    line = tidy(text.split("\n", line_number)[line_number - 1])[:80]
    return TranscriptError(
        f'Line {line_number}: "{line}" cannot be read as times like 00:01:02.500 --> 00:01:04.000.'
    )


def _lines(cue_index: int, markup: str) -> list[_Line]:
    """A cue's lines without markup; a cue without words has one empty line."""
    unvoiced, *voiced = _VOICE.split(markup)
    spans = [("", unvoiced), *zip(voiced[::2], voiced[1::2], strict=True)]
    lines = [
        _Line(cue_index, tidy(unescape(voice)) or None, text)
        for voice, span in spans
        for line in _LINE_BREAK.split(span)
        if line and (text := tidy(unescape(_MARKUP.sub("", line))))
    ]
    # The dash or arrows before a voice only announce it.
    if voiced and len(lines) > 1:
        lines = [line for line in lines if line.text not in ("-", ">>")] or lines
    return lines or [_Line(cue_index, tidy(unescape(spans[-1][0])) or None, "")]


def _without_rolling_repeats(lines: list[_Line]) -> list[_Line]:
    """YouTube's captions scroll: each cue opens with the line that the one before ended with."""
    spoken = [line for line in lines if line.text]
    fresh = [
        line
        for before, line in zip([None, *spoken], spoken, strict=False)
        if before is None or line.text != before.text or line.cue_index == before.cue_index
    ]
    return fresh if len(fresh) < 0.75 * len(spoken) else lines


def _with_labelled_speakers(lines: list[_Line]) -> list[_Line]:
    """Turn "Name:" into a speaker, at the start of a cue or of a line after a finished one."""
    parts: list[list[_Line]] = []
    for line in lines:
        before = parts[-1][-1] if parts else None
        if (
            before is None
            or before.cue_index != line.cue_index
            or (not before.text[-1].isalnum() and split_label(line.text))
        ):
            parts.append([])
        parts[-1].append(line)
    texts = [join_text(line.text for line in part) for part in parts]
    return [
        _Line(part[0].cue_index, *(label or (None, text)))
        for part, text, label in zip(parts, texts, find_labels(texts), strict=True)
    ]


def _carry_speakers(lines: list[_Line]) -> Iterator[_Line]:
    speaker = None
    for line in lines:
        speaker = line.speaker or speaker
        yield _Line(line.cue_index, speaker, line.text)
