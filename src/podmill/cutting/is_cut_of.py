"""Whether one file is a cut of another. Only their contents can tell: no cut is marked."""

import mmap
from pathlib import Path

from podmill.errors import AudioError
from podmill.timemap import TimeMap

_PROBES, _PROBE_BYTES = 64, 24
_MOST_MISSED = 4
"""A probe may fall on a join, a tag or the container's own bytes."""
_LEAST_SHARED = 0.8
"""All of a cut is in its source, but a match stops short of each join and of long silences."""


def is_cut_of(cut: Path, source: Path) -> bool:
    """Raises `OSError` and `DiskError`."""
    return _has_its_bytes(cut, source) or _has_its_sound(cut, source)


def _has_its_bytes(cut: Path, source: Path) -> bool:
    """Settles it in milliseconds for the usual cut, whose frames were copied."""
    size_bytes, missed = cut.stat().st_size, 0
    if size_bytes < 2 * _PROBES * _PROBE_BYTES:
        return False
    with (
        cut.open("rb") as probed,
        source.open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as original,
    ):
        # The second half only: the first may be mostly artwork, which a show's episodes share.
        for number in range(_PROBES, 2 * _PROBES):
            probed.seek(offset := size_bytes * number // (2 * _PROBES))
            probe = probed.read(_PROBE_BYTES)
            missed += original.find(probe, offset) < 0 and original.find(probe, 0) < 0
            if missed > _MOST_MISSED:
                return False
    return True


def _has_its_sound(cut: Path, source: Path) -> bool:
    from podmill.ads.sound import find_passages, fingerprint_file

    try:
        sound = fingerprint_file(cut)
    except AudioError:
        return False
    [shared] = find_passages([fingerprint_file(source)], sound)
    return TimeMap(shared).removed_s >= _LEAST_SHARED * sound.duration_s
