"""The queue: reading it, pausing it, and moving one episode in it."""

import time
from datetime import datetime
from typing import Annotated, Self

from fastapi import APIRouter

from podmill.api.context import EPISODE, EpisodePath, Limit, Offset, TheLibrary, as_datetime, either
from podmill.library.episode_actions import clear_queue
from podmill.queue import actions, view
from podmill.queue.priority import HAND_SET_LIMIT, explain
from podmill.store import episodes, queue
from podmill.store.queue import State
from podmill.validation import Between, Input, Model

router = APIRouter(tags=["Queue"])

_STATUS_ITEMS = 100
Points = Annotated[int, Between(-HAND_SET_LIMIT, HAND_SET_LIMIT)]


class QueueItem(Model):
    episode_id: str
    slug: str
    title: str
    published: datetime | None
    status: State
    priority: int
    priority_reason: str
    stage: str
    """`queued`, `deferred`, or what a running episode is doing."""
    progress: float | None
    """How much of the stage is done, from 0 to 1."""
    queued_at: datetime | None
    queue_position: int | None
    """Among the waiting episodes, from 1."""
    wait_reason: str | None
    resumes_at: datetime | None
    ready_in_seconds: int | None
    """A rough figure, from the speed of the last episodes. Null until one has been finished."""

    @classmethod
    def of(cls, entry: view.Entry, **more: int) -> Self:
        row, episode = entry.row, entry.episode
        stages = {"pending": "queued", "deferred": "deferred", "processing": "starting"}
        return cls(
            episode_id=episode.id,
            slug=episode.slug,
            title=episode.title,
            published=episode.details.published,
            status=row.state,
            priority=row.priority,
            priority_reason=explain(row),
            stage=row.stage or stages[row.state],
            progress=row.progress,
            queued_at=as_datetime(row.queued_at),
            queue_position=entry.position,
            wait_reason=entry.wait_reason,
            resumes_at=as_datetime(row.resume_at) if row.state == "deferred" else None,
            ready_in_seconds=None if entry.ready_in_s is None else round(entry.ready_in_s),
            **more,
        )


class ProcessingItem(QueueItem):
    queue_total: int
    """How many episodes wait."""


class QueueStatus(Model):
    pending: int
    processing: int
    deferred: int
    completed: int
    failed: int
    paused: bool
    items: list[QueueItem]
    """The first 100 of the running, then the waiting, then the deferred episodes."""


class DeferredList(Model):
    count: int
    episodes: list[QueueItem]


class PriorityChange(Input):
    priority: Points | None = None
    delta: Points | None = None

    _one = either("priority", "delta")


class PrioritySet(Model):
    episode_id: str
    priority: int


class Dropped(Model):
    deleted: int


class Paused(Model):
    paused: bool


@router.get("/episodes/processing")
def list_processing(
    library: TheLibrary, offset: Offset = 0, limit: Limit = 100
) -> list[ProcessingItem]:
    """The running episodes, then one page of the waiting ones, in the order of their turns."""
    with library.database.read() as connection:
        listing = view.list_queue(connection, time.time(), offset, limit)
        total = queue.count(connection, "pending")
    return [ProcessingItem.of(it, queue_total=total) for it in listing.running + listing.waiting]


@router.get("/episodes/deferred")
def list_deferred(library: TheLibrary, offset: Offset = 0, limit: Limit = 100) -> DeferredList:
    """Episodes that wait for a retry, or for something that is away, longest waiting first."""
    with library.database.read() as connection:
        items = [QueueItem.of(it) for it in view.list_deferred(connection, offset, limit)]
        return DeferredList(count=queue.count(connection, "deferred"), episodes=items)


@router.get("/system/queue")
def get_queue_status(library: TheLibrary) -> QueueStatus:
    with library.database.read() as connection:
        listing = view.list_queue(connection, time.time(), 0, _STATUS_ITEMS)
        entries = (listing.running + listing.waiting)[:_STATUS_ITEMS]
        entries += view.list_deferred(connection, 0, _STATUS_ITEMS - len(entries))
        return QueueStatus(
            pending=queue.count(connection, "pending"),
            processing=len(listing.running),
            deferred=queue.count(connection, "deferred"),
            completed=episodes.count(connection, "completed"),
            failed=episodes.count(connection, "failed"),
            paused=queue.is_paused(connection),
            items=[QueueItem.of(entry) for entry in entries],
        )


@router.get("/system/queue/next")
def get_next_episode(library: TheLibrary) -> QueueItem | None:
    """The episode that the next claim will take."""
    with library.database.read() as connection:
        waiting = view.list_queue(connection, time.time(), 0, 1).waiting
    return QueueItem.of(waiting[0]) if waiting else None


@router.delete("/system/queue")
def drop_waiting(library: TheLibrary) -> Dropped:
    """Drop every waiting and deferred episode. Running ones go on, and listening ahead pauses."""
    with library.database.write() as connection:
        return Dropped(deleted=clear_queue(connection))


@router.post("/system/queue/pause")
def pause_queue(library: TheLibrary) -> Paused:
    """Claim no more episodes, even after a restart. Running ones go on."""
    with library.database.write() as connection:
        queue.set_paused(connection, True)
    return Paused(paused=True)


@router.post("/system/queue/resume")
def resume_queue(library: TheLibrary) -> Paused:
    with library.database.write() as connection:
        queue.set_paused(connection, False)
    return Paused(paused=False)


@router.post(f"{EPISODE}/queue-priority")
def set_queue_priority(
    library: TheLibrary, path: EpisodePath, change: PriorityChange
) -> PrioritySet:
    """Set a waiting episode's priority by hand. It then no longer follows its feed's."""
    with library.database.write() as connection:
        _, episode = path.find(connection)
        step = change.delta or 0
        priority = actions.set_priority(connection, episode.pk, value=change.priority, step=step)
    return PrioritySet(episode_id=episode.id, priority=priority)
