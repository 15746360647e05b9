"""Which stored audio may go, in which order, and when."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, auto

from podmill.settings import Settings
from podmill.store.stored_files import StoredFile

_DAY_S = 24 * 3600
_APP_MAY_RETURN_S = _DAY_S
"""An app that streams, or whose download broke at its very end, asks for the same bytes again."""


class _Need(IntEnum):
    """How much a file would be missed, least first."""

    SPARE = auto()
    """Listeners get the episode from another file, and no app was told of this one."""
    PLAYED = auto()
    REPLACED = auto()
    """An edition that apps were told of before a recut."""
    UNUSED = auto()
    """It was only needed for recognition, or its episode was cancelled."""
    DOWNLOADED = auto()
    TO_RECUT = auto()
    DROPPED = auto()
    """Played, but the publisher no longer offers it."""


@dataclass(frozen=True, slots=True)
class Expendable:
    edition_id: str
    size_bytes: int
    needs_publisher: bool
    """It may go only once the publisher's host has shown that it still has the episode."""


def when_short_of_room(files: Iterable[StoredFile], now: float) -> list[Expendable]:
    """What may go to make room, in the order in which it should."""
    ranked = [(need, it) for it in files if (need := _need_of(it, now))]
    ranked.sort(key=lambda pair: (pair[0], _last_used_at(pair[1])))
    return [
        Expendable(it.edition_id, it.size_bytes, _is_last_copy(it) and it.played_at is None)
        for _, it in ranked
    ]


def for_its_age(files: Iterable[StoredFile], chosen: Settings, now: float) -> list[Expendable]:
    """What goes though there is room: audio that is finished with, and can be had again."""

    def is_old(file: StoredFile) -> bool:
        need = _need_of(file, now)
        if need in (None, _Need.TO_RECUT, _Need.DROPPED):
            return False
        if need is _Need.SPARE and file.is_original and not (file.played_at or file.downloaded_at):
            return False  # Undoing a cut needs it.
        is_unplayed = file.downloaded_at is not None and file.played_at is None
        days = chosen.keep_downloaded_days if is_unplayed else chosen.keep_played_days
        return days is not None and now - _last_used_at(file) > days * _DAY_S

    return [
        Expendable(it.edition_id, it.size_bytes, _is_last_copy(it)) for it in files if is_old(it)
    ]


def _need_of(file: StoredFile, now: float) -> _Need | None:
    """None for a file that must stay."""
    if not _is_last_copy(file):
        if file.is_original and file.played_at is None and (file.is_to_recut or not file.is_listed):
            return None
        return _Need.SPARE if file.is_original or file.replaced_at is None else _Need.REPLACED
    if file.played_at is not None:
        if not file.is_listed:
            return _Need.DROPPED
        return _Need.TO_RECUT if file.is_to_recut else _Need.PLAYED
    if not file.is_listed:
        return None
    if file.downloaded_at is not None:
        if now - _last_used_at(file) < _APP_MAY_RETURN_S:
            return None
        return _Need.TO_RECUT if file.is_to_recut else _Need.DOWNLOADED
    return None if file.removes_ads and file.completed_at is not None else _Need.UNUSED


def _is_last_copy(file: StoredFile) -> bool:
    return file.is_served or not file.has_served_file


def _last_used_at(file: StoredFile) -> float:
    return max(it or 0 for it in (file.listened_at, file.completed_at, file.replaced_at))
