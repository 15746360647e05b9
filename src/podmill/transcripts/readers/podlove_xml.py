"""Podlove's Simple Transcripts: `speech` elements, each a `speaker` and timed `item`s."""

import html
import re
from xml.etree import ElementTree

from podmill.errors import TranscriptError
from podmill.transcripts.model import Segment, Transcript
from podmill.transcripts.prose import tidy
from podmill.transcripts.readers.fields import read_time, unescape, valid_end

_CDATA_OR_AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?:#?\w{1,32};)?", re.DOTALL)
_PODLOVE_ROOT = re.compile(r"<(?:\w+:)?transcripts[\s/>]")


def read_xml(text: str) -> Transcript:
    if not _PODLOVE_ROOT.search(text):
        raise TranscriptError("This XML is not a Podlove transcript, the one kind Podmill reads.")
    segments: list[Segment] = []
    speaker = None
    for element in _parse(text).iter():
        match element.tag.rpartition("}")[2]:
            case "speech":
                name = element.findtext("{*}speaker") or element.get("speaker", "")
                speaker = tidy(name) or None
            case "item":
                number = len(segments) + 1
                start_s, end_s = _time(element, "start", number), _time(element, "end", number)
                words = tidy("".join(element.itertext()))
                segments.append(Segment(words, start_s, valid_end(start_s, end_s), speaker))
    if not segments:
        raise TranscriptError("The Podlove transcript has no items.")
    return Transcript(tuple(segments))


def check_xml(text: str) -> None:
    """Refuse a Podlove transcript that is cut off or empty. Other XML may still be of use."""
    if _PODLOVE_ROOT.search(text):
        read_xml(text)


def _parse(text: str) -> ElementTree.Element:
    if "<!ENTITY" in text:
        raise TranscriptError("The XML declares entities, which Podmill does not load.")
    # HTML's entities and bare ampersands are common, and XML allows neither.
    repaired = _CDATA_OR_AMPERSAND.sub(
        lambda match: match[1] or html.escape(unescape(match[0])), text.lstrip("\ufeff \t\r\n")
    )
    try:
        return ElementTree.fromstring(repaired)
    except ElementTree.ParseError as error:
        raise TranscriptError(f"The XML is broken or cut off ({error}).") from error


def _time(item: ElementTree.Element, attribute: str, number: int) -> float | None:
    value = item.get(attribute)
    time_s = read_time(value) if value else None
    if value and time_s is None:
        raise TranscriptError(f'Item {number}: "{tidy(value)[:40]}" is not a time.')
    return time_s
