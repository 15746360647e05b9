"""Values that several formats write in the same way."""

import html
import re

from podmill.timecodes import parse_timecode

_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|\w{2,32});")
_LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,3}(?:-[A-Za-z0-9]{2,8})*")


def read_time(text: str) -> float | None:
    """Read a time in seconds, allowing for the slips of transcript tools; None if it is none."""
    clock = text.replace(" ", "").removesuffix("s")
    if clock.startswith("-"):
        # Shifting a transcript can push its first cue before the start.
        return None if parse_timecode(clock[1:]) is None else 0.0
    if clock.count(":") == 3:
        clock = ".".join(clock.rsplit(":", 1))
    if ":" in clock and clock.endswith((",1000", ".1000")):
        # Milliseconds that were rounded up and not carried.
        whole_s = parse_timecode(clock[:-5])
        return None if whole_s is None else whole_s + 1
    return parse_timecode(clock)


def valid_end(start_s: float | None, end_s: float | None) -> float | None:
    """The end, or None if it lies before the start."""
    return None if start_s is not None and end_s is not None and end_s < start_s else end_s


def unescape(text: str) -> str:
    """Decode complete entities only, which leaves "?a=1&copy=2" as it is."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def language_tag(value: object) -> str | None:
    return value if isinstance(value, str) and _LANGUAGE_TAG.fullmatch(value) else None
