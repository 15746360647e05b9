"""How the server is doing: health, disk use, and progress as it happens."""

import asyncio
import time
from collections.abc import AsyncIterator
from typing import Literal

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from sqlalchemy.exc import SQLAlchemyError

from podmill import __version__
from podmill.api.context import Server, TheLibrary, TheServer
from podmill.api.queue import QueueItem
from podmill.library.context import Library
from podmill.library.disk import measure_disk
from podmill.library.media import is_media_away
from podmill.queue import view
from podmill.queue.actions import is_waiting_for_room
from podmill.store import queue
from podmill.store.database import DatabaseUnavailable
from podmill.validation import Model

router = APIRouter(tags=["Status"])

_LOOK_EVERY_S = 0.5
_KEEP_ALIVE_S = 15
"""A whole event and not a comment, since the page takes each as its cue to read itself again."""


class Health(Model):
    status: Literal["healthy", "degraded", "unhealthy"]
    """Degraded while episodes wait for disk space. Everything else works, so the reply is 200."""
    checks: dict[str, bool]
    version: str


class Disk(Model):
    used_bytes: int
    budget_bytes: int | None
    free_bytes: int
    floor_bytes: int


class Activity(Model):
    """One event of the status stream."""

    running: list[QueueItem]
    pending: int
    deferred: int
    paused: bool


class EventStream(StreamingResponse):
    media_type = "text/event-stream"


@router.get("/health", responses={503: {"model": Health}})
def get_health(library: TheLibrary, response: Response) -> Health:
    checks = _run_checks(library)
    if not (checks["database"] and checks["storage"]):
        response.status_code = 503
        return Health(status="unhealthy", checks=checks, version=__version__)
    return Health(
        status="healthy" if checks["room"] else "degraded", checks=checks, version=__version__
    )


@router.get("/system/disk")
def get_disk_use(library: TheLibrary) -> Disk:
    with library.database.read() as connection:
        return Disk.model_validate(measure_disk(library, connection), from_attributes=True)


@router.get("/status/stream", response_class=EventStream, responses={200: {"model": Activity}})
async def stream_status(server: TheServer) -> EventStream:
    """Server-sent events: the running episodes and the queue's counts, now and on each change."""
    # The second header keeps nginx from holding events back.
    return EventStream(
        _events(server), headers={"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    )


async def _events(server: Server) -> AsyncIterator[str]:
    # Workers may be other processes, so the database is the one place to hear of them all.
    sent, sent_at = "", 0.0
    while not server.stopping.is_set():
        activity = (await run_in_threadpool(_activity, server.library)).model_dump_json()
        if activity != sent or time.monotonic() - sent_at > _KEEP_ALIVE_S:
            sent, sent_at = activity, time.monotonic()
            yield f"data: {activity}\n\n"
        await asyncio.sleep(_LOOK_EVERY_S)


def _activity(library: Library) -> Activity:
    with library.database.read() as connection:
        return Activity(
            running=[
                QueueItem.of(it) for it in view.list_queue(connection, time.time(), 0, 0).running
            ],
            pending=queue.count(connection, "pending"),
            deferred=queue.count(connection, "deferred"),
            paused=queue.is_paused(connection),
        )


def _run_checks(library: Library) -> dict[str, bool]:
    has_folder = library.folder.is_dir()
    try:
        with library.database.read() as connection:
            return {
                "database": True,
                "storage": has_folder and not is_media_away(library, connection),
                "room": not is_waiting_for_room(connection),
            }
    except (SQLAlchemyError, DatabaseUnavailable):
        return {"database": False, "storage": has_folder, "room": True}
