"""Whether an episode that met a fault is tried again, and when.

Patience is counted in tries and not in days, so neither a clock that jumps nor a machine that was
switched off for a week uses it up.
"""

import math
from dataclasses import dataclass

from podmill.errors import (
    DiskFull,
    NetworkError,
    NoAudioYet,
    PodmillError,
    ShortAudio,
    TranscriptError,
    Unavailable,
)
from podmill.net.errors import HttpStatusError, TlsError, TooManyRedirects
from podmill.settings import Settings
from podmill.store.queue import QueueRow

_QUICK_TRIES = 10
"""After this many tries there is always a wait, even with a `retry_delay_seconds` of 0."""
_LONGEST_WAIT_PER_TRY_S = 5 * 60
"""The default 50 tries then take four days, with two hours between them after the first day."""
_LONGEST_WAIT_S = 24 * 3600
_LONGEST_WAIT_FOR_ROOM_S = 15 * 60
"""For space that other programs free. When Podmill frees any, the wait ends at once."""
_LONGEST_WAIT_FOR_HOST_S = 3600
_STUCK_AFTER_S = 10 * 60
_STUCK_AFTER_TRIES = 5


@dataclass(frozen=True, slots=True)
class Retry:
    tries: int
    """How many have been spent."""
    resume_at: float
    reason: str


def plan_retry(row: QueueRow, error: PodmillError, server: Settings, now: float) -> Retry | None:
    """For a claimed `row`. None if the episode fails."""
    if isinstance(error, Unavailable):
        wait_s = _wait_for_return_s(error, waited_s=now - (row.deferred_at or now))
        return Retry(row.tries, now + wait_s, str(error))
    if not (_is_passing(error) or (row.is_news and _may_be_too_early(error))):
        return None
    if is_early(row):
        return Retry(row.tries, row.resume_at or now, str(error))
    tries = row.tries + 1
    resume_at = now + _wait_after_s(tries, server.retry_delay_seconds)
    if isinstance(error, ShortAudio):  # It never fails: in the end it is published with a note.
        return Retry(tries, resume_at, str(error))
    if tries >= server.max_tries:
        return None
    return Retry(tries, resume_at, f"Try {tries} of {server.max_tries} failed. {error}")


def is_early(row: QueueRow) -> bool:
    """Whether somebody asked for this try before the wait was over, which makes it free."""
    return bool(row.started_at and row.resume_at and row.started_at < row.resume_at)


def is_stuck(row: QueueRow, now: float) -> bool:
    """Whether a deferred episode has waited long enough for its owner to be told."""
    return row.tries >= _STUCK_AFTER_TRIES or now - (row.deferred_at or now) >= _STUCK_AFTER_S


def _is_passing(error: PodmillError) -> bool:
    """A lapsed certificate or any server error is also a host that is down."""
    is_server_error = isinstance(error, HttpStatusError) and error.status >= 500
    return error.transient or is_server_error or isinstance(error, TlsError)


def _may_be_too_early(error: PodmillError) -> bool:
    """A feed often lists an episode before its files have reached their host."""
    return isinstance(error, HttpStatusError | TooManyRedirects | NoAudioYet | TranscriptError)


def _wait_after_s(tries: int, first_s: float) -> float:
    quick_s = first_s * 4.0 ** (tries - 1) if tries < _QUICK_TRIES else math.inf
    return min(quick_s, max(first_s, tries * _LONGEST_WAIT_PER_TRY_S))


def _wait_for_return_s(error: Unavailable, waited_s: float) -> float:
    """What has been away for long is asked for less often."""
    if isinstance(error, DiskFull):
        return min(max(error.retry_after_s, waited_s), _LONGEST_WAIT_FOR_ROOM_S)
    if isinstance(error, NetworkError):
        return max(error.retry_after_s, min(waited_s / 10, _LONGEST_WAIT_FOR_HOST_S))
    return min(error.retry_after_s, _LONGEST_WAIT_S)
