"""The loop that makes the nightly backups."""

import logging
import threading
from dataclasses import dataclass

from podmill.errors import explain
from podmill.library import Library

log = logging.getLogger(__name__)

_LOOK_EVERY_S = 600


@dataclass
class NightlyStatus:
    obstacle: str | None = None


def keep_backed_up(library: Library, status: NightlyStatus, stopped: threading.Event) -> None:
    """It waits first, so that a server which has just started does its other work first."""
    while not stopped.wait(_LOOK_EVERY_S):
        try:
            library.backups.make_nightly()
            status.obstacle = None
        except Exception as error:  # noqa: BLE001
            if (obstacle := str(explain(error))) != status.obstacle:
                log.warning("The nightly backup failed: %s", obstacle)
            status.obstacle = obstacle
