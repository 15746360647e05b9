"""Small files that can be made again. Each name keeps one version, and goes with its feed."""

from contextlib import suppress
from pathlib import Path

from podmill.errors import DiskError
from podmill.files import disk_errors, replace_bytes
from podmill.library.resources import Resources


def load_cached(library: Resources, feed_id: int, name: str, version: str) -> bytes | None:
    with suppress(OSError):
        kept_version, _, data = _path(library, feed_id, name).read_bytes().partition(b"\n")
        if kept_version == version.encode():
            return data
    return None


def save_cached(library: Resources, feed_id: int, name: str, version: str, data: bytes) -> None:
    """A disk with no room for it only costs the time to make it again."""
    path = _path(library, feed_id, name)
    with suppress(DiskError), disk_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_bytes(path, version.encode() + b"\n" + data)


def _path(library: Resources, feed_id: int, name: str) -> Path:
    # Not in an episode's own folder, which is swept of all but its editions.
    return library.feed_folder(feed_id) / ".cache" / name
