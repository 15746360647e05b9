"""The times that show notes give, such as "(12:30) The railway": moving them, and as chapters."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from podmill.chapters.model import Chapter
from podmill.feeds.notes import notes_as_text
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
_UNTIL = re.compile(r"\s*(?:[-–—]|to)\s*")
_ADDRESS = re.compile(r"\(?https?://\S+")
_BULLETS = " \n-–—|:,;•·*@>→"
_TITLE_CHARACTERS = 120

_Found = tuple[re.Match[str], float]


def retime_notes(notes: str, move: Callable[[float], float], duration_s: float) -> str:
    """Rewrite each time within the episode by `move`, in the form that it has."""
    if not _ANY_TIME.search(notes):
        return notes
    text = f"\n{notes}\n"
    pieces, position = [], 0
    for match, time_s in _find_times(text, duration_s):
        pieces += [text[position : match.start()], _written_like(match["time"], move(time_s))]
        position = match.end()
    return "".join([*pieces, text[position:]])[1:-1]


@lru_cache(maxsize=1024)
def chapters_in_notes(notes: str, duration_s: float) -> tuple[Chapter, ...]:
    """The notes' longest list of rising times with titles, if they have one."""
    if len(_ANY_TIME.findall(notes)) < _FEWEST_IN_A_LIST:
        return ()
    text = f"\n{notes_as_text(notes)}\n"
    found = _find_times(text, duration_s)
    lists: list[list[Chapter]] = [[]]
    for _, grouped in groupby(found, key=lambda it: text.rfind("\n", 0, it[0].start())):
        for chapter in _chapters_of_line(text, list(grouped)):
            if lists[-1] and chapter.start_s < lists[-1][-1].start_s:
                lists.append([])
            if not lists[-1] or chapter.start_s > lists[-1][-1].start_s:
                lists[-1].append(chapter)
    longest = max(lists, key=len)
    return tuple(longest) if len(longest) >= _FEWEST_IN_A_LIST else ()


def _chapters_of_line(text: str, times: Sequence[_Found]) -> Iterator[Chapter]:
    begin, end = text.rfind("\n", 0, times[0][0].start()), text.find("\n", times[-1][0].end())
    edges = [begin, *(edge for match, _ in times for edge in match.span()), end]
    gaps = [text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True)]
    if len(times) == 2 and _UNTIL.fullmatch(gaps[1]):  # As in "1:00 - 5:00 The railway".
        times, gaps = times[:1], gaps[::2]
    titles = list(map(_as_title, gaps))
    if not any(titles):  # The title may have the next line to itself.
        following = text[end + 1 : text.find("\n", end + 1)]
        titles[-1] = "" if _ANY_TIME.search(following) else _as_title(following)
    chosen = titles[1:] if titles[-1] else titles[:-1]
    return (Chapter(time_s, it) for (_, time_s), it in zip(times, chosen, strict=True) if it)


def _as_title(text: str) -> str:
    title = _ADDRESS.sub("", text).lstrip(f"{_BULLETS}.)]").rstrip(f"{_BULLETS}([")
    return "".join(textwrap.wrap(title, _TITLE_CHARACTERS, max_lines=1, placeholder="…"))


def _find_times(text: str, duration_s: float) -> list[_Found]:
    """The times that are moments of the episode.

    "John 3:16" and "doors open at 7:30" look the same, so a time in running text does not count,
    unless it is in brackets or is one of a rising list.
    """
    found = [
        (it, time_s)
        for it in _TIME.finditer(text)
        if it["time"] and not _OF_THE_DAY.match(text, it.end())
        if (time_s := parse_timecode(it["time"]) or 0) <= duration_s
    ]
    times_s = [time_s for _, time_s in found]
    # A list of chapters begins at the beginning, which a run of verses or a timetable does not.
    is_list = len(found) >= _FEWEST_IN_A_LIST and times_s == sorted(times_s) and times_s[0] == 0
    return [it for it in found if is_list or _stands_apart(text, it[0])]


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
