"""The refresh schedule."""

import logging
import threading

from podmill.library import Library
from podmill.library.shows.refresher import Refresher
from podmill.store.database import DatabaseUnavailable

log = logging.getLogger(__name__)

_LOOK_EVERY_S = 1


def keep_feeds_fresh(library: Library, stopped: threading.Event) -> None:
    """Each feed's own last check decides when it is due, so a restart causes no burst."""
    refresher = Refresher(library)
    if library.database.is_shared:
        from podmill.worker.shared import refresh_on_schedule

        refresh_on_schedule(library.database, lambda: _refresh_logging_faults(refresher), stopped)
    else:
        while not stopped.wait(_LOOK_EVERY_S):
            _refresh_logging_faults(refresher)


def _refresh_logging_faults(refresher: Refresher) -> None:
    try:
        refresher.start_due()
    except DatabaseUnavailable:
        pass  # The worker reports an outage, once.
    except Exception:
        log.exception("The refresh schedule could not reach the database")
