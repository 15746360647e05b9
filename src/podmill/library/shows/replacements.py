"""Noticing in a feed that the publisher may have replaced an episode's file.

A feed can only raise the suspicion, since a new load of ads changes its figures too. A worker then
downloads the file and compares the sound: see `pipeline/comparison.py`.
"""

import time
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath
from urllib.parse import parse_qsl, unquote, urlsplit

from sqlalchemy import Connection

from podmill.feeds.model import Episode
from podmill.queue.actions import enqueue
from podmill.store import editions, episodes
from podmill.store.episodes import AudioChange, StoredEpisode

_NAMING_KEYS = frozenset(
    ["v", "ver", "version", "rev", "revision", "updated", "modified", "file", "filename", "id"]
)
"""The parts of a query that say which file is meant. The others sign the address, or track it."""
_LEAST_SIZE_BYTES = 10_000
"""Below this, a stated size is a placeholder."""
_SAME_LENGTH_S = 2
_LARGE_CHANGE = 0.25
_MOST_SMALL_CHECKS = 3
"""Some hosts change a file's name or figures at every request."""
_FEWEST_AT_ONCE = 3


def change_between(before: Episode, now: Episode) -> AudioChange | None:
    """The strongest sign that the audio is another. A new host, prefix or signature is none."""
    if before.audio is None or now.audio is None:
        return None
    sizes, lengths_s = _sizes(before, now), _lengths_s(before, now)
    is_same_size = sizes is not None and sizes[0] == sizes[1]
    hosts = {urlsplit(it.url).hostname for it in (before.audio, now.audio)}
    is_copied = is_same_size and len(hosts) > 1
    if _name_in(before.audio.url) != _name_in(now.audio.url) and not is_copied:
        return "file"
    if is_same_size:
        return None
    if lengths_s and abs(lengths_s[0] - lengths_s[1]) > _SAME_LENGTH_S:
        return "length"
    return "size" if sizes else None


def note_changed_audio(
    connection: Connection, changed: Sequence[tuple[StoredEpisode, Episode]], listed_count: int
) -> None:
    """Mark the episodes whose file may be another, and queue those that someone is waiting for."""
    suspects = [(it, now, sign) for it, now in changed if (sign := change_between(it.details, now))]
    # Publishers replace a file or two. What happens to most of a feed at once is its host's doing.
    counts = Counter(sign for _, _, sign in suspects)
    common = {sign for sign, n in counts.items() if n >= _FEWEST_AT_ONCE and n > listed_count / 2}
    marked = []
    for episode, now, sign in suspects:
        is_begun = (
            episode.original_id or episode.transcript_source or episode.status == "processing"
        )
        is_telling = sign not in common and episode.audio_checks < _MOST_SMALL_CHECKS
        if is_begun and (is_telling or _is_large(episode.details, now)):
            strongest = "file" if episode.audio_change == "file" else sign
            episodes.change(connection, episode, audio_change=strongest)
            marked.append(episode.pk)
    if marked:
        queue_checks(connection, marked)


def queue_checks(connection: Connection, episode_pks: Sequence[int]) -> None:
    """An episode that is finished with keeps its mark, and is checked if it is wanted again."""
    marked = [it for it in episodes.by_pks(connection, episode_pks).values() if it.audio_change]
    current = editions.by_ids(connection, [it.edition_id for it in marked])
    wanted = [
        it
        for it in marked
        if it.completed_at is not None and it.played_at is None
        if not it.is_heard or (it.edition_id and current[it.edition_id].stored)
    ]
    enqueue(connection, wanted, "automatic", time.time(), kind="revisit")


def _name_in(url: str) -> tuple[str, list[tuple[str, str]]]:
    parts = urlsplit(url)
    naming = sorted(it for it in parse_qsl(parts.query) if it[0].lower() in _NAMING_KEYS)
    return PurePosixPath(unquote(parts.path)).name, naming


def _sizes(before: Episode, now: Episode) -> tuple[int, int] | None:
    old, new = ((it.audio and it.audio.size_bytes) or 0 for it in (before, now))
    return (old, new) if min(old, new) >= _LEAST_SIZE_BYTES else None


def _lengths_s(before: Episode, now: Episode) -> tuple[float, float] | None:
    return (before.duration_s, now.duration_s) if before.duration_s and now.duration_s else None


def _is_large(before: Episode, now: Episode) -> bool:
    pairs = filter(None, [_sizes(before, now), _lengths_s(before, now)])
    return any(min(pair) < (1 - _LARGE_CHANGE) * max(pair) for pair in pairs)
