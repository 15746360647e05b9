"""Speakers and times as people and tools lay them out in running text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from podmill.transcripts.model import Segment
from podmill.transcripts.prose import ends_sentence, join_text
from podmill.transcripts.readers.fields import read_time, valid_end
from podmill.transcripts.speakers import could_be_name, find_labels, is_name

_CLOCK = r"\d{1,3}:[0-5]\d(?::[0-5]\d)?(?:[.,:]\d{1,3})?"
_STAMP = (
    rf"(?P<bracket>[\[(] ?)?(?P<start>{_CLOCK})"
    rf"(?:[\])]? ?(?:-->|[-–—,]|to) ?[\[(]?(?P<end>{_CLOCK}))?(?(bracket) ?[\])]|(?![^\s:]))"
)
_AFTER_STAMP = r"(?P<colon>:)?(?: [-–—|](?= ))? ?(?P<rest>.*)"
_STAMP_FIRST = re.compile(_STAMP + _AFTER_STAMP)
_NAME_FIRST = re.compile(
    rf"(?P<name>[^:]{{1,60}}?)(?P<label>:)?(?: [-–—|·•@])?(?: |(?=[\[(])){_STAMP}{_AFTER_STAMP}"
)
_INLINE_STAMP = re.compile(rf" ?\[{_CLOCK}\]")


@dataclass(slots=True)
class Line:
    """A line of a document, with whatever its markup says about it."""

    text: str
    opens_paragraph: bool = False
    is_heading: bool = False
    speaker: str | None = None
    start_s: float | None = None
    end_s: float | None = None

    @property
    def opens_turn(self) -> bool:
        return self.speaker is not None or self.start_s is not None


def read_turns(lines: Sequence[Line]) -> tuple[Segment, ...]:
    """One segment for each time in the document or, where it has none, for each paragraph."""
    _take_stamps(lines)
    _take_names_beside_stamps(lines)
    _take_labels(lines)
    turns = list(_turns(lines))
    # A time every few minutes is a bookmark; it does not say when each speaker speaks.
    is_timed = 2 * sum(head.start_s is not None for head, _ in turns) >= sum(
        head.opens_turn for head, _ in turns
    )
    segments = []
    speaker = None
    for head, paragraphs in turns:
        speaker = head.speaker or speaker
        if is_timed and head.start_s is not None:
            text = join_text(piece for paragraph in paragraphs for piece in paragraph)
            end_s = valid_end(head.start_s, head.end_s)
            segments.append(Segment(text, head.start_s, end_s, speaker))
        else:
            segments += [Segment(join_text(pieces), speaker=speaker) for pieces in paragraphs]
    return tuple(segments)


def _take_stamps(lines: Sequence[Line]) -> None:
    """Read "[01:02] text", "Ada (01:02): text", "Ada: [01:02] text" and "Ada  1:02"."""
    stamps = [(line, match) for line in lines if (match := _match_stamp(line.text))]
    # "10:30 suits me" opens with a time too, but such lines do not run through a document.
    trust_bare = len(stamps) > 1 and len(stamps) * 10 >= len(lines)
    for line, stamp in stamps:
        if line.start_s is None and (trust_bare or stamp["bracket"] or not stamp["rest"]):
            line.text = stamp["rest"]
            line.speaker = stamp.groupdict().get("name", line.speaker)
            line.start_s = read_time(stamp["start"])
            line.end_s = read_time(stamp["end"] or "")


def _match_stamp(text: str) -> re.Match[str] | None:
    if stamp := _STAMP_FIRST.match(text):
        return stamp
    stamp = _NAME_FIRST.match(text) if ":" in text[:70] else None
    if stamp is None or not could_be_name(name := stamp["name"]):
        return None
    if stamp["bracket"]:
        is_header = stamp["label"] or stamp["colon"] or not stamp["rest"]
    elif stamp["rest"]:
        has_seconds = stamp["start"].count(":") > 1 or stamp["start"].startswith("0")
        is_header = is_name(name) and (stamp["colon"] or (stamp["label"] and has_seconds))
    else:
        is_header = is_name(name) or " " not in name
    return stamp if is_header else None


def _take_names_beside_stamps(lines: Sequence[Line]) -> None:
    """Read names without a colon, if most times have one beside them, below them or above them."""
    edge = Line("", start_s=0)
    padded = [edge, edge, *lines, edge, edge]
    stamps = [index for index, line in enumerate(lines, 2) if line.start_s is not None]
    # A line is no name if that would leave its turn, or the one before, without words.
    layouts = (
        [padded[i] for i in stamps if not padded[i + 1].opens_turn],
        [padded[i + 1] for i in stamps if not padded[i].text and not padded[i + 2].opens_turn],
        [
            padded[i - 1]
            for i in stamps
            if not padded[i - 1].opens_turn and (padded[i - 2].text or padded[i - 2] is edge)
        ],
    )
    names = max(([line for line in layout if _is_bare_name(line)] for layout in layouts), key=len)
    if 2 * len(names) > len(stamps) and not any(line.speaker for line in lines):
        for line in names:
            line.speaker, line.text = line.text, ""


def _is_bare_name(line: Line) -> bool:
    return ":" not in line.text and not ends_sentence(line.text) and is_name(line.text)


def _take_labels(lines: Sequence[Line]) -> None:
    """Read "Ada: text"."""
    known = {line.speaker for line in lines if line.speaker}
    lines = [line for line in lines if not line.is_heading]
    labels = find_labels([line.text for line in lines], known)
    counts = Counter(label.name for label in labels if label)
    is_named = False
    for line, label in zip(lines, labels, strict=True):
        is_named |= line.speaker is not None
        # Right after a speaker's name, "Dune: it is out" is speech.
        if label and (not is_named or counts[label.name] > 1):
            line.speaker, line.text = label
        is_named &= not line.text


def _turns(lines: Sequence[Line]) -> Iterator[tuple[Line, list[list[str]]]]:
    """Each turn's speaker and times, which may come from several lines, and its paragraphs."""
    head = Line("")
    paragraphs: list[list[str]] = []
    for line in lines:
        if line.opens_turn:
            if paragraphs:
                yield head, paragraphs
            if paragraphs or (line.speaker and head.speaker):
                head, paragraphs = Line(""), []
            head.speaker = line.speaker or head.speaker
            if line.start_s is not None:
                head.start_s, head.end_s = line.start_s, line.end_s
        if not line.is_heading and (text := _INLINE_STAMP.sub("", line.text)):
            if line.opens_paragraph or not paragraphs:
                paragraphs.append([])
            paragraphs[-1].append(text)
    if paragraphs:
        yield head, paragraphs
