"""Conditional requests, as RFC 9110 orders them in section 13.2.2."""

from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz
from typing import Literal

CONDITIONS = ("If-Match", "If-Unmodified-Since", "If-None-Match", "If-Modified-Since")


def failed_condition(
    headers: Mapping[str, str], etag: str, modified_at: int | None = None
) -> Literal[304, 412] | None:
    """The status with which to answer a GET or HEAD in place of the content, if any."""
    if "If-Match" in headers:
        if not _tags(headers["If-Match"]) & {"*", None if etag.startswith("W/") else etag}:
            return 412
    elif _is_newer(modified_at, headers.get("If-Unmodified-Since", "")):
        return 412
    if "If-None-Match" in headers:
        held = {tag.removeprefix("W/") for tag in _tags(headers["If-None-Match"])}
        return 304 if held & {"*", etag.removeprefix("W/")} else None
    return 304 if _is_newer(modified_at, headers.get("If-Modified-Since", "")) is False else None


def _tags(header: str) -> set[str]:
    return {tag.strip() for tag in header.split(",")}


def _is_newer(modified_at: int | None, http_date: str) -> bool | None:
    """None if either moment is unknown."""
    try:
        date = parsedate_tz(http_date)
        return None if modified_at is None or date is None else modified_at > mktime_tz(date)
    except (ValueError, OverflowError):
        return None
