"""How the audio stands against its limits, and what goes when room is needed."""

from typing import Literal

from sqlalchemy import Connection

from podmill.library.media.disk import expendable, measure_disk
from podmill.library.resources import Resources
from podmill.queue.actions import is_waiting_for_room
from podmill.store import editions, episodes, feeds
from podmill.validation import Model

_NAMED = 5


class NextToGo(Model):
    slug: str
    episode_id: str
    title: str
    size_bytes: int


class StorageOutlook(Model):
    used_bytes: int
    limit: Literal["budget", "floor"]
    """The one that is nearer, or further passed."""
    room_bytes: int
    """What fits within that limit. Negative once it is passed."""
    expendable_bytes: int
    """Of the audio, what may be deleted to make room."""
    is_waiting: bool
    """Whether an episode waits for room."""
    next_to_go: list[NextToGo]
    """The caller's first few episodes that would lose a file, in order."""


def storage_outlook(library: Resources, connection: Connection) -> StorageOutlook:
    use, files = measure_disk(library, connection), expendable(connection)
    is_budget = use.budget_bytes is not None and use.over_budget_bytes(0) == use.missing_bytes()
    found = editions.by_ids(connection, [it.edition_id for it in files])
    sizes: dict[int, int] = {}
    for file in files:
        pk = found[file.edition_id].episode_pk
        sizes[pk] = sizes.get(pk, 0) + file.size_bytes
    theirs = {it.id for it in feeds.of_listener(connection, library.listener_id)}
    owners = episodes.by_pks(connection, sizes, library.listener_id)
    named = [it for pk in sizes if (it := owners.get(pk)) and it.feed_id in theirs][:_NAMED]
    return StorageOutlook(
        used_bytes=use.used_bytes,
        limit="budget" if is_budget else "floor",
        room_bytes=-use.missing_bytes(),
        expendable_bytes=sum(sizes.values()),
        is_waiting=is_waiting_for_room(connection),
        next_to_go=[
            NextToGo(slug=it.slug, episode_id=it.id, title=it.title, size_bytes=sizes[it.pk])
            for it in named
        ],
    )
