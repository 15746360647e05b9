"""Moving the times that show notes give, such as "(12:30) The railway", along with the audio."""

import re
from collections.abc import Callable

from podmill.timecodes import parse_timecode

_ANY_TIME = re.compile(r":[0-5]\d")
_TIME = re.compile(
    r"<[^<>]*>|://[^\s<]+"  # Passed over: a time in a tag or an address is not for the reader.
    r"|(?<![\w.:])(?P<time>(?:\d{1,2}:[0-5]\d|\d{1,3}):[0-5]\d)(?![:.,]?\d|\w)"
)
_LINE_BREAK = r"\n|</?(?:br|p|li|div|tr|td|h\d)\b[^<>]*>"
_FILLER = r"(?:<[^<>]*>|&#?\w+;|[^\w<\n])*?"
"""Bullets, dashes, spaces and markup."""
_OPENS_LINE = re.compile(rf"(?:{_LINE_BREAK}){_FILLER}\Z", re.IGNORECASE)
_ENDS_LINE = re.compile(rf"{_FILLER}(?:{_LINE_BREAK})", re.IGNORECASE)
_AFTER_MARK = re.compile(r"(?:[-–—|@(\[]|\w:|&#?\w+;)(?:\s|<[^<>]*>)*\Z")
_OF_THE_DAY = re.compile(
    r"\s?(?:[ap]\.?m\b|uhr\b|h\b|hrs?\b|(?-i:(?:[ECMP][SD]?T|UTC|GMT|BST|CES?T)\b))", re.IGNORECASE
)
_CONTEXT = 200
_FEWEST_IN_A_LIST = 3


def retime_notes(notes: str, move: Callable[[float], float], duration_s: float) -> str:
    """Rewrite each time within the episode by `move`, in the form that it has.

    "John 3:16" and "doors open at 7:30" look the same, so a time in running text stays as it is,
    unless it is in brackets or is one of a rising list.
    """
    if not _ANY_TIME.search(notes):
        return notes
    text = f"\n{notes}\n"
    found = [
        (it, time_s)
        for it in _TIME.finditer(text)
        if it["time"] and not _OF_THE_DAY.match(text, it.end())
        if (time_s := parse_timecode(it["time"]) or 0) <= duration_s
    ]
    times_s = [time_s for _, time_s in found]
    # A list of chapters begins at the beginning, which a run of verses or a timetable does not.
    is_list = len(found) >= _FEWEST_IN_A_LIST and times_s == sorted(times_s) and times_s[0] == 0
    pieces, position = [], 0
    for match, time_s in found:
        if is_list or _stands_apart(text, match):
            pieces += [text[position : match.start()], _written_like(match["time"], move(time_s))]
            position = match.end()
    return "".join([*pieces, text[position:]])[1:-1]


def _stands_apart(text: str, time: re.Match[str]) -> bool:
    before = text[max(0, time.start() - _CONTEXT) : time.start()]
    after = text[time.end() : time.end() + _CONTEXT]
    return bool(
        _OPENS_LINE.search(before)
        or before[-1] + after[0] in ("()", "[]")
        or time["time"].count(":") == 2
        or (_AFTER_MARK.search(before) and _ENDS_LINE.match(after))
    )


def _written_like(model: str, time_s: float) -> str:
    first, *others = model.split(":")
    minutes, seconds = divmod(round(time_s), 60)
    if len(others) == 1:
        return f"{minutes:0{min(len(first), 2)}}:{seconds:02}"
    return f"{minutes // 60:0{len(first)}}:{minutes % 60:02}:{seconds:02}"
