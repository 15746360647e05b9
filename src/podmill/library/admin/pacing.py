"""An HTTP client whose pace holds across every process that has the library open."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from podmill.net.address import Origin
from podmill.net.client import HttpClient
from podmill.net.hosts import HostGate, sleep
from podmill.net.policy import NetworkPolicy
from podmill.progress import Advance
from podmill.store import host_turns
from podmill.store.database import Database


def paced_client(policy: NetworkPolicy, database: Database) -> HttpClient:
    if policy.host_request_interval_ms:
        return HttpClient(policy, partial(_SharedGate, database=database))
    return HttpClient(policy)


class _SharedGate(HostGate):
    def __init__(self, origin: Origin, policy: NetworkPolicy, database: Database) -> None:
        super().__init__(origin, policy)
        self._database = database

    @contextmanager
    def attempt(self, advance: Advance) -> Iterator[None]:
        with super().attempt(advance):
            # Last, so that no other wait comes between the shared turn and its request.
            try:
                while wait_s := self._take_shared_turn():
                    sleep(wait_s, advance)
            except BaseException:
                self.leave()
                raise
            yield

    def _take_shared_turn(self) -> float:
        interval_s = self._policy.host_request_interval_ms / 1000
        with self._database.write() as connection:
            return host_turns.take(connection, str(self._origin), interval_s)
