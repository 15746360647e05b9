"""Asking a publisher's host whether it still has an episode, before our copy is deleted."""

import threading

from cachetools import TTLCache

from podmill.errors import PodmillError
from podmill.library.resources import Resources
from podmill.magic_bytes import is_audio_or_video
from podmill.net.policy import AUDIO
from podmill.store import editions, episodes, feeds

_FIRST_BYTES = {"Range": "bytes=0-1023", "Accept-Encoding": "identity"}

_refused: TTLCache[str, bool] = TTLCache(100_000, ttl=3600)
"""By edition. A library that is short of room would otherwise ask again every few seconds."""
_lock = threading.Lock()


def was_refused(edition_id: str) -> bool:
    with _lock:
        return edition_id in _refused


def is_still_offered(library: Resources, edition_id: str) -> bool:
    """A feed often goes on listing a file that has gone, so the first bytes must really come."""
    if was_refused(edition_id):
        return False
    try:
        is_offered = _ask(library, edition_id)
    except PodmillError:
        is_offered = False
    if not is_offered:
        with _lock:
            _refused[edition_id] = True
    return is_offered


def _ask(library: Resources, edition_id: str) -> bool:
    with library.database.read() as connection:
        if (edition := editions.by_id(connection, edition_id)) is None:
            return False
        episode = episodes.by_pk(connection, edition.episode_pk)
        scope = library.scope_of(feeds.by_id(connection, episode.feed_id))
    if episode.details.audio is None:
        return False
    url = episode.details.audio.url
    with scope.stream("GET", url, headers=_FIRST_BYTES, purpose=AUDIO) as stream:
        return stream.status in (200, 206) and is_audio_or_video(next(stream.chunks(), b""))
