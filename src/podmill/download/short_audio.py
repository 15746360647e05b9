"""Audio that falls far short of what its feed states.

A host that states no length can end early unnoticed, and an upload can be unfinished. But feeds
often state a wrong size or a wrong length, so only the two together count.
"""

import math
from pathlib import Path
from typing import NamedTuple

from podmill.errors import ShortAudio
from podmill.feeds.model import Episode
from podmill.files import disk_errors, replace_bytes

_FAR_SHORT = 0.75
"""Stated figures may include ads that our download was not given."""
_TIMES_ALIKE = 4
_TIMES_IN_ALL = 10
_ALIKE = 0.1


class Stated(NamedTuple):
    """What a feed says of an episode's audio."""

    size_bytes: int | None
    duration_s: float | None

    @classmethod
    def of(cls, episode: Episode) -> "Stated":
        return cls(episode.audio.size_bytes if episode.audio else None, episode.duration_s)


def describe_shortfall(stated: Stated, size_bytes: int, duration_s: float) -> str | None:
    """A sentence for the listener, or None if the audio passes for whole."""
    if not (stated.size_bytes and stated.duration_s):
        return None
    share = duration_s / stated.duration_s
    if max(share, size_bytes / stated.size_bytes) >= _FAR_SHORT:
        return None
    return f"This episode may be incomplete: its host gave {share:.0%} of the stated length."


def refuse_if_short(stated: Stated, path: Path, duration_s: float) -> None:
    """Remove a short download and raise `ShortAudio`, until it is clear that no more will come.

    The sizes of the short downloads so far are kept in a file beside `path`.
    """
    record = path.with_name(f"{path.name}.short")
    with disk_errors(path):
        size_bytes = path.stat().st_size
        shortfall = describe_shortfall(stated, size_bytes, duration_s)
        sizes = [*map(int, record.read_bytes().split() if record.exists() else []), size_bytes]
        alike = sum(math.isclose(it, size_bytes, rel_tol=_ALIKE) for it in sizes)
        if shortfall is None or alike >= _TIMES_ALIKE or len(sizes) >= _TIMES_IN_ALL:
            record.unlink(missing_ok=True)
            return
        path.unlink()
        replace_bytes(record, " ".join(map(str, sizes)).encode())
    raise ShortAudio(f"{shortfall} It is kept if a few more tries give no more.")
