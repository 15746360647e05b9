"""A transcript as Podcasting 2.0 JSON, WebVTT, SRT or text."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from podmill.errors import TranscriptError
from podmill.timecodes import format_timecode
from podmill.transcripts.cues import LINE_WIDTH, group_cues, wrap_cue
from podmill.transcripts.formats import TranscriptFormat
from podmill.transcripts.model import Segment, Transcript
from podmill.transcripts.prose import ends_sentence, join_text, tidy, width
from podmill.transcripts.speakers import find_labels, split_label

_SRT_LINE_WIDTH = 32
"""What Podcasting 2.0 asks of SRT."""
_SPOKEN_CHARACTERS_PER_S = 15
_PARAGRAPH_CHARACTERS = 500
_PARAGRAPH_PAUSE_S = 2.0
_NO_END = -1.0
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "{": "&#123;"}
_VTT_MARKUP = re.compile(r"[&<>]|\{(?=\\)")
# SRT has no escapes of its own, so only what a player would take for markup gets those of HTML.
_SRT_MARKUP = re.compile(r"&(?=#?\w+;)|<(?=/?\w[^<>]*>)|(?<=[-–—])>|(?<=[-–—] )>|\{(?=\\)")


class _Cue(NamedTuple):
    start_s: float
    end_s: float
    speaker: str | None
    text: str

    @property
    def timing(self) -> str:
        return f"{format_timecode(self.start_s)} --> {format_timecode(self.end_s)}"


def write_transcript(transcript: Transcript, format: TranscriptFormat) -> str:
    """Raises `TranscriptError` if subtitles are asked of a transcript without times."""
    writers = {"json": _write_json, "vtt": _write_vtt, "srt": _write_srt, "txt": _write_text}
    return writers[format](transcript.segments)


def as_cues(transcript: Transcript) -> Transcript:
    """The segments that subtitles would have, which is the JSON that podcast apps can show.

    AntennaPod puts a space between any two segments, which tears apart Chinese or Japanese that is
    timed by the word. It also drops a segment without both times, and fails on an empty one.
    """
    if all(it.start_s is None for it in transcript.segments):
        return transcript
    cues = (Segment(it.text, it.start_s, it.end_s, it.speaker) for it in _cues(transcript.segments))
    return Transcript(tuple(cues), transcript.language)


def _write_json(segments: Sequence[Segment]) -> str:
    rows = []
    for segment in segments:
        row: dict[str, str | float] = {}
        if segment.start_s is not None:
            row["startTime"] = round(segment.start_s, 3)
        if segment.end_s is not None:
            row["endTime"] = round(segment.end_s, 3)
        if segment.speaker:
            row["speaker"] = segment.speaker
        row["body"] = segment.text
        rows.append(row)
    return json.dumps({"version": "1.0.0", "segments": rows}, ensure_ascii=False) + "\n"


def _write_vtt(segments: Sequence[Segment]) -> str:
    blocks = ["WEBVTT\n\n"]
    for cue in _cues(segments):
        voice = f"<v {_escape(_VTT_MARKUP, cue.speaker)}>" if cue.speaker else ""
        blocks.append(f"{cue.timing}\n{voice}{_escape(_VTT_MARKUP, wrap_cue(cue.text))}\n\n")
    return "".join(blocks)


def _write_srt(segments: Sequence[Segment]) -> str:
    cues = _cues(segments, _SRT_LINE_WIDTH)
    names = [
        cue.speaker if index == 0 or cue.speaker != cues[index - 1].speaker else None
        for index, cue in enumerate(cues)
    ]
    texts = [_labelled(name, cue.text) for name, cue in zip(names, cues, strict=True)]
    # By custom a name appears only at a change. If that would not read back, every cue has one.
    if [label and label.name for label in find_labels(texts)] != names:
        texts = [_labelled(cue.speaker, cue.text) for cue in cues]
    return "".join(
        f"{number}\n{cue.timing.replace('.', ',')}\n{_escape(_SRT_MARKUP, _wrap_srt(text))}\n\n"
        for number, (cue, text) in enumerate(zip(cues, texts, strict=True), 1)
    )


def _wrap_srt(text: str) -> str:
    """Wrap, unless the second line would then seem to name another speaker."""
    wrapped = wrap_cue(text, _SRT_LINE_WIDTH)
    return text if split_label(wrapped.partition("\n")[2]) else wrapped


def _escape(markup: re.Pattern[str], text: str) -> str:
    return markup.sub(lambda match: _ENTITIES[match[0]], text)


def _write_text(segments: Sequence[Segment]) -> str:
    blocks = []
    for speaker, turn in groupby(paragraphs(segments), key=lambda it: it.speaker):
        first, *rest = (it.text for it in turn)
        blocks += [_labelled(speaker, first), *rest]
    return "\n".join(f"{block}\n" for block in blocks)


def paragraphs(segments: Sequence[Segment]) -> Iterator[Segment]:
    """Paragraphs of one speaker each, with their starts. One inside a cue has an estimate."""
    for speaker, turn in groupby(_spoken(segments), key=lambda cue: cue.speaker):
        for cues in _gathered(list(turn)):
            text, start_s, end_s = (
                join_text(it.text for it in cues),
                cues[0].start_s,
                cues[-1].end_s,
            )
            pace_s = 0 if start_s is None or end_s is None else (end_s - start_s) / len(text)
            for piece in _divide_wall_of_text(text):
                yield Segment(piece, start_s and round(start_s, 2), speaker=speaker)
                start_s = None if start_s is None else start_s + pace_s * (len(piece) + 1)


def _gathered(turn: Sequence[Segment]) -> Iterator[list[Segment]]:
    cues: list[Segment] = []
    length = 0
    for cue, following in zip(turn, [*turn[1:], None], strict=True):
        cues.append(cue)
        length += width(cue.text)
        if following is None or _ends_paragraph(cue, following, length):
            yield cues
            cues, length = [], 0


def _divide_wall_of_text(paragraph: str) -> Iterator[str]:
    start = 0
    if len(paragraph) > 3 * _PARAGRAPH_CHARACTERS:
        for mark in re.finditer(r"[.!?] |[。！？](?![」』])", paragraph):
            stop = mark.end()
            is_due = min(stop - start, len(paragraph) - stop) >= _PARAGRAPH_CHARACTERS
            if is_due and ends_sentence(paragraph[stop - 20 : stop].rstrip()):
                yield paragraph[start:stop].rstrip()
                start = stop
    yield paragraph[start:]


def _ends_paragraph(cue: Segment, following: Segment, length: int) -> bool:
    if not ends_sentence(cue.text):
        is_untimed_paragraph = cue.start_s is None and " " in cue.text
        return is_untimed_paragraph or length >= 2 * _PARAGRAPH_CHARACTERS
    if cue.end_s is None or following.start_s is None:
        return True
    return length >= _PARAGRAPH_CHARACTERS or following.start_s - cue.end_s >= _PARAGRAPH_PAUSE_S


def _labelled(speaker: str | None, text: str) -> str:
    return f"{speaker}: {text}" if speaker else text


def _spoken(segments: Sequence[Segment], line_width: int = LINE_WIDTH) -> list[Segment]:
    return [
        Segment(text, cue.start_s, cue.end_s, tidy(cue.speaker or "") or None)
        for cue in group_cues(segments, line_width)
        if (text := tidy(cue.text))
    ]


def _cues(segments: Sequence[Segment], line_width: int = LINE_WIDTH) -> list[_Cue]:
    """Cues as strict players want them: in order of time, each ending after it starts."""
    spoken = _spoken(segments, line_width)
    starts_s = sorted(round(max(cue.start_s, 0), 3) for cue in spoken if cue.start_s is not None)
    if spoken and not starts_s:
        raise TranscriptError(
            "This transcript has no times, which subtitles need. Convert it to txt or json."
        )
    cues = []
    for (start_s, end_s, speaker), group in groupby(_placed(spoken), key=lambda cue: cue[:3]):
        text = join_text(cue.text for cue in group)
        if end_s <= start_s:
            later = bisect_right(starts_s, start_s)
            next_start_s = starts_s[later] if later < len(starts_s) else None
            spoken_end_s = start_s + max(1, width(text) / _SPOKEN_CHARACTERS_PER_S)
            if end_s == _NO_END:
                end_s = next_start_s or spoken_end_s
            else:
                end_s = min(spoken_end_s, next_start_s or spoken_end_s)
        cues.append(_Cue(start_s, end_s, speaker, text))
    return sorted(cues, key=lambda cue: cue.start_s)


def _placed(segments: Sequence[Segment]) -> Iterator[_Cue]:
    """Give a segment without times those of the one before it."""
    timed = next((segment for segment in segments if segment.start_s is not None), Segment(""))
    for segment in segments:
        if segment.start_s is not None:
            timed = segment
        end_s = _NO_END if timed.end_s is None else round(timed.end_s, 3)
        yield _Cue(round(max(timed.start_s or 0, 0), 3), end_s, segment.speaker, segment.text)
