"""The loop that keeps `--mirror-dir` up to date."""

import logging
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from podmill.errors import explain
from podmill.library import Library

if TYPE_CHECKING:
    from podmill.library.mirror.mirror import Mirror

log = logging.getLogger(__name__)

_LOOK_EVERY_S = 2
_TRY_AGAIN_AFTER_S = 60


@dataclass
class MirrorStatus:
    folder: str | None = None
    obstacle: str | None = None


def start_mirroring(
    library: Library, root: Path, status: MirrorStatus, stopped: threading.Event
) -> None:
    """Raises as `Mirror` does, so that a wrong folder stops the server from starting."""
    from podmill.library.mirror.mirror import Mirror

    arguments = [Mirror(library, root), status, stopped]
    status.folder = str(root.absolute())
    threading.Thread(target=_keep_mirrored, args=arguments, name="mirror", daemon=True).start()


def _keep_mirrored(mirror: "Mirror", status: MirrorStatus, stopped: threading.Event) -> None:
    while not stopped.is_set():
        try:
            mirror.update()
            status.obstacle = None
        except Exception as error:  # noqa: BLE001
            if (obstacle := str(explain(error))) != status.obstacle:
                log.warning("The mirror waits: %s", obstacle)
            status.obstacle = obstacle
        stopped.wait(_TRY_AGAIN_AFTER_S if status.obstacle else _LOOK_EVERY_S)
