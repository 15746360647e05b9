"""What tells a worker when to claim, and which other workers are gone.

An engine hands out *tickets*. A ticket says "process the next episode", and a claim is made in its
name. Everything else about an episode's work is the same on either engine.
"""

import threading
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from sqlalchemy import Connection

from podmill.library import Library
from podmill.queue import claims
from podmill.store import queue
from podmill.worker.presence import is_present, present


class Engine(Protocol):
    def tickets(self) -> set[str]:
        """Those that this worker holds: at most one for each of its slots."""

    def give_back(self, tickets: Collection[str]) -> None:
        """Say that these tickets found nothing to claim."""

    def take_upkeep(self) -> bool:
        """Whether it is this worker's turn to look for lost claims and ended waits."""

    def living(self, connection: Connection) -> set[str]:
        """The tickets, of any worker, whose claims stand. Ours too may have been taken away."""


@contextmanager
def start_engine(library: Library, slots: int, wake: threading.Event) -> Iterator[Engine]:
    """`wake` is set whenever there is a new ticket, or upkeep falls due."""
    if library.database.is_shared:
        from podmill.worker.shared import shared_engine

        with shared_engine(library.database, slots, wake) as engine:
            yield engine
    else:
        with present(library.folder) as name:
            yield _LocalEngine(library.folder, name, slots)


class _LocalEngine:
    """On one machine, looking at the queue costs next to nothing, so each slot keeps its ticket."""

    def __init__(self, data_folder: Path, name: str, slots: int) -> None:
        self._data_folder = data_folder
        self._tickets = {f"{name}.{slot}" for slot in range(slots)}

    def tickets(self) -> set[str]:
        return self._tickets

    def give_back(self, tickets: Collection[str]) -> None:
        pass

    def take_upkeep(self) -> bool:
        return True

    def living(self, connection: Connection) -> set[str]:
        heard_since = time.time() - claims.LEASE_S
        others = {
            row.worker
            for row in queue.running(connection)
            if row.worker and row.worker not in self._tickets
            if (row.heartbeat_at or 0) >= heard_since
        }
        return self._tickets | {
            ticket for ticket in others if is_present(self._data_folder, ticket.partition(".")[0])
        }
