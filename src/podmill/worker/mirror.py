"""The loop that keeps `--mirror-dir` up to date."""

import logging
import threading
from pathlib import Path

from podmill.errors import PodmillError
from podmill.library import Library
from podmill.library.mirror.mirror import Mirror

log = logging.getLogger(__name__)

_LOOK_EVERY_S = 2
_TRY_AGAIN_AFTER_S = 60


def start_mirroring(library: Library, root: Path, stopped: threading.Event) -> None:
    """Raises as `Mirror` does, so that a wrong folder stops the server from starting."""
    arguments = [Mirror(library, root), stopped]
    threading.Thread(target=_keep_mirrored, args=arguments, name="mirror", daemon=True).start()


def _keep_mirrored(mirror: Mirror, stopped: threading.Event) -> None:
    wait_s, obstacle = 0, None
    while not stopped.wait(wait_s):
        wait_s = _TRY_AGAIN_AFTER_S
        try:
            mirror.update()
            wait_s, obstacle = _LOOK_EVERY_S, None
        except PodmillError as error:
            if str(error) != obstacle:
                log.warning("The mirror waits: %s", obstacle := str(error))
        except Exception:
            log.exception("The mirror could not be updated")
