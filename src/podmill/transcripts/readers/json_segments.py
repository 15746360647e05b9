"""JSON transcripts: Podcasting 2.0, Podlove, and the Whisper family.

They are all a list of timed pieces of text, and differ only in what they call things.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from podmill.errors import TranscriptError
from podmill.transcripts.model import Segment, Transcript
from podmill.transcripts.prose import are_single_words, is_punctuation, needs_space, tidy
from podmill.transcripts.readers.fields import language_tag, read_time, valid_end
from podmill.transcripts.readers.plain_text import read_text

_LIST_KEYS = ("segments", "transcription", "transcripts", "transcript", "chunks", "word_segments")
_TEXT_KEYS = ("body", "text", "word")
_START_KEYS = ("startTime", "start_ms", "start", "start_time")
_END_KEYS = ("endTime", "end_ms", "end", "end_time")
_STATUS_KEYS = {"errormessage", "message", "msg", "detail", "code", "status"}
_MAX_TIME_S = 1e9
_MAX_TOKEN_GAP_S = 0.5
_MAX_WORD_CHARACTERS = 100


def read_json(text: str) -> Transcript:
    try:
        document = _load(text)
    except json.JSONDecodeError as error:
        raise TranscriptError(
            f"Line {error.lineno}, column {error.colno}: this is not valid JSON ({error.msg})."
        ) from error
    items = _items(document)
    if items is not None:
        return Transcript(tuple(_tidied(list(_segments(items)))), _language(document))
    if whole_text := _whole_text(document):
        return Transcript(read_text(whole_text).segments, _language(document))
    raise TranscriptError('This JSON is not a transcript: it has no list of "segments".')


def check_json(text: str) -> None:
    """Refuse JSON that is cut off, empty or an error. Any other may still be of use."""
    with suppress(json.JSONDecodeError):
        _items(_load(text))


def _load(text: str) -> Any:
    """Raises `JSONDecodeError` only for JSON that arrived whole, but breaks the grammar."""
    try:
        return json.loads(text.lstrip("\ufeff"), strict=False)
    except json.JSONDecodeError as error:
        rest = error.doc[error.pos :]
        never_closes = "]" not in rest and "}" not in rest and error.msg != "Extra data"
        if never_closes or error.msg.startswith("Unterminated"):
            raise TranscriptError(f"The JSON is cut off at line {error.lineno}.") from error
        raise
    except (RecursionError, ValueError) as error:
        raise TranscriptError("The JSON is nested too deeply or has an endless number.") from error


def _items(document: Any) -> list[Any] | None:
    """The list of segments, or None if the layout is unknown."""
    match document:
        case [{"error": _}]:
            raise _error_message()
        case list():
            lists = [document]
        case _:
            lists = [document[key] for key in _LIST_KEYS if isinstance(document.get(key), list)]
            match document.get("words"):
                case [{"word": _}, *_] as words:
                    lists.append(words)
    if items := next(filter(None, lists), None):
        return list(items)
    if document and _whole_text(document):
        return None
    if lists or not document or "segments" in document:
        raise TranscriptError("The JSON transcript has no segments.")
    keys = {key.lower() for key, value in document.items() if value}
    has_content = any(value and isinstance(value, list | dict) for value in document.values())
    if keys & {"error", "errors"} or (keys & _STATUS_KEYS and not has_content):
        raise _error_message()
    return None


def _error_message() -> TranscriptError:
    return TranscriptError("This is an error message in JSON, not a transcript.")


def _whole_text(document: dict[str, Any]) -> str | None:
    text = document.get("text") or document.get("transcript")
    return text if isinstance(text, str) else None


def _language(document: Any) -> str | None:
    match document:
        case {"language": language} | {"result": {"language": language}}:
            return language_tag(language)
    return None


def _segments(items: list[Any]) -> Iterator[Segment]:
    """Segments with their text as it is written, since its spaces tell tokens from words."""
    speaker = None
    for number, group in enumerate(items, 1):
        if not isinstance(group, dict):
            raise TranscriptError(f"Segment {number} is not a JSON object.")
        if "speaker" in group or "voice" in group:
            speaker = _speaker(group)
        # Podlove can group the segments of one speaker.
        members = group.get("items")
        for item in members if isinstance(members, list) else (group,):
            text = _text(item, number)
            start_s, end_s = _times(item, number)
            yield Segment(text, start_s, valid_end(start_s, end_s), speaker)


def _speaker(item: dict[str, Any]) -> str | None:
    # In Podlove's files, "speaker" is a database key and "voice" is the name.
    name = item.get("voice") or item.get("speaker")
    if isinstance(name, dict):
        name = name.get("name")
    return (tidy(str(name)) or None) if isinstance(name, str | int) else None


def _text(item: Any, number: int) -> str:
    for key in _TEXT_KEYS if isinstance(item, dict) else ():
        if key in item and not isinstance(text := item[key], list | dict):
            return "" if text is None else str(text)
    raise TranscriptError(f'Segment {number} has no "body" or "text".')


def _times(item: dict[str, Any], number: int) -> tuple[float | None, float | None]:
    start_s, end_s = _time(item, _START_KEYS, number), _time(item, _END_KEYS, number)
    if start_s is None:
        match item:
            case {"timestamps": {"from": start, "to": end}} | {"timestamp": [start, end]}:
                return _seconds(start, number), _seconds(end, number)
            case {"offsets": {"from": start, "to": end}}:
                return _seconds(start, number, per_s=1000), _seconds(end, number, per_s=1000)
    elif end_s is None and (duration_s := _seconds(item.get("duration"), number)):
        return start_s, round(start_s + duration_s, 6)
    return start_s, end_s


def _time(item: dict[str, Any], keys: tuple[str, ...], number: int) -> float | None:
    for key in keys:
        if (value := item.get(key)) is not None:
            return _seconds(value, number, per_s=1000 if key.endswith("_ms") else 1)
    return None


def _seconds(value: Any, number: int, per_s: int = 1) -> float | None:
    if value is None or value == "":
        return None
    time: Any = read_time(value) if isinstance(value, str) else value
    if type(time) not in (int, float) or not abs(time) < _MAX_TIME_S:
        raise TranscriptError(f"Segment {number}: {json.dumps(value)[:40]} is not a time.")
    return max(0.0, float(time) / per_s)


def _tidied(pieces: list[Segment]) -> Iterator[Segment]:
    texts = [tidy(piece.text) for piece in pieces]
    spaced = sum(piece.text != piece.text.strip() for piece in pieces)
    if spaced * 4 > len(pieces) and are_single_words(texts):
        return _words(pieces, texts)
    return (
        piece if text == piece.text else replace(piece, text=text)
        for piece, text in zip(pieces, texts, strict=True)
    )


def _words(tokens: list[Segment], texts: list[str]) -> Iterator[Segment]:
    """Make words of tokens that spell out their own spaces: " Fri", "day", ","."""
    word = None
    is_after_space = True
    for token, text in zip(tokens, texts, strict=True):
        if word and text and _continues(word, token, is_after_space):
            word = Segment(word.text + text, word.start_s, token.end_s or word.end_s, word.speaker)
        elif text:
            if word:
                yield word
            word = Segment(text, token.start_s, token.end_s, token.speaker)
        is_after_space = token.text[-1:].isspace()
    if word:
        yield word


def _continues(word: Segment, token: Segment, is_after_space: bool) -> bool:
    if word.speaker != token.speaker or len(word.text) > _MAX_WORD_CHARACTERS:
        return False
    return is_punctuation(token.text.rstrip()) or (
        not (is_after_space or token.text[0].isspace())
        and needs_space(word.text, token.text)
        and (token.start_s or 0) - (word.end_s or token.start_s or 0) < _MAX_TOKEN_GAP_S
    )
