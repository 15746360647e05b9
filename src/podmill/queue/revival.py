"""Bringing back a failed or deferred episode whose publisher has changed its links."""

from collections.abc import Sequence

from sqlalchemy import Connection

from podmill.feeds.model import Episode
from podmill.queue.actions import enqueue
from podmill.store import episodes, queue, stuck
from podmill.store.episodes import StoredEpisode

# Some feeds sign their links anew for each request, in the query or in the path. Without limits,
# their dead links would be tried at every refresh for ever.
_MOST_FOR_ANY_CHANGE = 2
_MOST_FOR_A_NEW_PATH = 10


def revive_relinked(
    connection: Connection, changed: Sequence[tuple[StoredEpisode, Episode]], now: float
) -> None:
    """Call this after a refresh is stored. Each pair is an episode before it, and after."""
    relinked = [
        (before, _paths(before.details) != _paths(details))
        for before, details in changed
        if before.status in ("failed", "deferred")
        if _links(details) and _links(details) != _links(before.details)
    ]
    if not relinked:
        return
    times = stuck.times_revived(connection, [it.pk for it, _ in relinked])
    due = [
        it
        for it, has_moved in relinked
        if times.get(it.pk, 0) < (_MOST_FOR_A_NEW_PATH if has_moved else _MOST_FOR_ANY_CHANGE)
    ]
    stuck.set_times_revived(connection, {it.pk: times.get(it.pk, 0) + 1 for it in due})

    deferred = {it.pk: {"state": "pending"} for it in due if it.status == "deferred"}
    queue.change_each(connection, deferred)
    failed = [it.pk for it in due if it.status == "failed" and not it.is_heard]
    stored = episodes.by_pks(connection, failed)
    enqueue(connection, [stored[pk] for pk in failed], "automatic", now)
    # If it fails again, that is the failure that the webhooks already know of.
    queue.change_each(connection, {pk: {"told": "failed"} for pk in failed})


def _links(episode: Episode) -> list[str]:
    """Those that the episode cannot do without."""
    return [episode.audio.url] if episode.audio else [it.url for it in episode.transcripts]


def _paths(episode: Episode) -> list[str]:
    return [link.partition("?")[0] for link in _links(episode)]
