"""Times within an episode, as people and files write them."""

import re

_TIMECODE = re.compile(r"(?:(?:(\d{1,6}):)?(\d{1,6}):)?(\d{1,9}(?:[.,]\d+)?)")


def parse_timecode(text: str) -> float | None:
    """Read `75.5`, `1:15.5` or `00:01:15,500` as seconds; None if it is no such time."""
    match = _TIMECODE.fullmatch(text.strip())
    if match is None:
        return None
    hours, minutes, seconds = match.groups("0")
    return round(int(hours) * 3600 + int(minutes) * 60 + float(seconds.replace(",", ".")), 6)


def format_timecode(time_s: float) -> str:
    """Write seconds as `hh:mm:ss.mmm`."""
    seconds, milliseconds = divmod(round(time_s * 1000), 1000)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours:02}:{minutes:02}:{seconds:02}.{milliseconds:03}"


def format_clock(time_s: float) -> str:
    """Write seconds as a player shows them: `4:05` or `1:04:05`."""
    minutes, seconds = divmod(int(max(time_s, 0)), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
