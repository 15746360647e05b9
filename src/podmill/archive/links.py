"""The latest links of a feed's episodes, renewed when their signatures expire."""

import logging
import threading
from collections.abc import Callable
from time import monotonic
from typing import TypeVar

from podmill.archive.snapshot import Links
from podmill.download.expired_links import may_have_expired
from podmill.errors import PodmillError

log = logging.getLogger(__name__)

T = TypeVar("T")

_FUTILE_RENEWAL_REST_S = 60


class RenewableLinks:
    """All workers share one renewal. Renewals that help no episode come once a minute at most."""

    def __init__(self, links: dict[str, Links], renew: Callable[[], dict[str, Links]]) -> None:
        self._links = links
        self._renew = renew
        self._lock = threading.Lock()
        self._may_renew_at = 0.0

    def __getitem__(self, episode_id: str) -> Links:
        return self._links[episode_id]

    def use(self, episode_id: str, download: Callable[[Links], T]) -> T:
        """Call `download`, and once more if its links have expired and the feed has others."""
        links = self._links
        try:
            result = download(links[episode_id])
        except PodmillError as error:
            if not may_have_expired(error):
                raise
            stale, links = links, self._newer_than(links)
            if links[episode_id] == stale[episode_id]:
                raise
            result = download(links[episode_id])
            self._may_renew_at = 0
        return result

    def _newer_than(self, stale: dict[str, Links]) -> dict[str, Links]:
        with self._lock:
            if self._links is stale and monotonic() >= self._may_renew_at:
                try:
                    self._links = stale | self._renew()
                except PodmillError as error:
                    log.warning("The feed could not be read again for newer links. %s", error)
                self._may_renew_at = monotonic() + _FUTILE_RENEWAL_REST_S
            return self._links
