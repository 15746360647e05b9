"""The Range header, as RFC 9110 has it in section 14."""

import re
from collections.abc import Mapping

from podmill.timemap import Span, TimeMap

_RANGE = re.compile(r"\s*(?:(\d{1,18})-(\d{1,18})?|-(\d{1,18}))\s*", re.ASCII)
_MOST_RANGES = 100


def wanted_ranges(
    headers: Mapping[str, str], size_bytes: int, validators: tuple[str, ...]
) -> list[range] | None:
    """The parts asked for, in order. None means the whole, and none that all lie past the end."""
    unit, _, listed = headers.get("Range", "").partition("=")
    is_current = headers.get("If-Range", validators[0]) in validators
    parts = [_RANGE.fullmatch(it) for it in listed.split(",", _MOST_RANGES)]
    if unit.strip().lower() != "bytes" or not is_current or not all(parts):
        return None
    spans = []
    for first, last, suffix in (it.groups() for it in parts if it):
        start = int(first) if first else size_bytes - int(suffix)
        spans.append(Span(start, min(int(last) + 1, size_bytes) if last else size_bytes))
    # A time map merges spans whatever their unit.
    return [range(int(it.start_s), int(it.end_s)) for it in TimeMap(spans).removed]
