"""What all requests to one host share: limits on their number and rate, and a circuit breaker."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from podmill.errors import NetworkError
from podmill.net.address import Origin
from podmill.net.errors import CircuitOpen
from podmill.net.policy import NetworkPolicy
from podmill.progress import Advance

FAILURES_TO_OPEN = 5
WASTED_S_TO_OPEN = 39
"""Two default timeouts, which is all that a silent host may cost before it is left alone."""
SHORTEST_REST_S = 5
LONGEST_REST_S = 300
_HEARTBEAT_S = 0.5


def sleep(duration_s: float, advance: Advance) -> None:
    """Wait, giving `advance` its chances to cancel."""
    end = monotonic() + duration_s
    while (left_s := end - monotonic()) > 0:
        time.sleep(min(left_s, _HEARTBEAT_S))
        advance(0)


class HostGate:
    """Lets requests through to one host.

    The breaker opens when several requests have used up their retries and the host gave no good
    answer meanwhile. After a rest, one request goes ahead as a probe while the others wait: if it
    fails, the next rest is twice as long.
    """

    def __init__(self, origin: Origin, policy: NetworkPolicy) -> None:
        self._origin = origin
        self._policy = policy
        self._changed = threading.Condition(threading.Lock())
        self._active = 0
        self._undecided = 0
        """The active requests that have neither had an answer nor failed."""
        self._next_turn_at = 0.0
        self._answered_at = 0.0
        self._failures = 0
        self._wasted_s = 0.0
        self._rest_s = 0.0
        """Zero while the breaker is closed."""
        self._rests_until = 0.0
        self._last_failure = ""

    @contextmanager
    def attempt(self, advance: Advance) -> Iterator[None]:
        """Wait for a turn, or raise `CircuitOpen`. Record how the attempt went within the block.

        The turn outlasts the block, for the body to be read: `leave` ends it.
        """
        while not self._try_enter():
            advance(0)
        try:
            yield
        finally:
            with self._changed:
                self._undecided -= 1
                if self.is_open:
                    self._changed.notify_all()

    def leave(self) -> None:
        with self._changed:
            self._active -= 1
            self._changed.notify()

    def hold_off(self, duration_s: float) -> None:
        """Start no request for a while, since the host asked for fewer."""
        with self._changed:
            self._next_turn_at = max(self._next_turn_at, monotonic() + duration_s)

    def record_answer(self) -> None:
        with self._changed:
            if self._rest_s:
                self._changed.notify_all()
            self._answered_at = monotonic()
            self._failures = 0
            self._wasted_s = self._rest_s = self._rests_until = 0

    def record_failure(self, error: NetworkError, *, started_at: float, wasted_s: float) -> None:
        """Count a request that was given up, unless other requests were answered meanwhile."""
        with self._changed:
            if not self._policy.circuit_breaker or self._answered_at > started_at:
                return
            self._last_failure = str(error)
            self._failures += 1
            self._wasted_s += wasted_s
            now = monotonic()
            failing = self._failures >= FAILURES_TO_OPEN or self._wasted_s >= WASTED_S_TO_OPEN
            if failing and now >= self._rests_until:
                # After a slow failure the rest is long, because its probe will be slow as well.
                rest_s = max(SHORTEST_REST_S, 2 * self._rest_s, 3 * wasted_s)
                self._rest_s = min(rest_s, LONGEST_REST_S)
                self._rests_until = now + self._rest_s

    @property
    def is_open(self) -> bool:
        return self._rest_s > 0

    def refusal(self) -> CircuitOpen:
        left_s = max(0, self._rests_until - monotonic())
        return CircuitOpen(
            f"{self._origin} keeps failing, so it is left alone for {left_s:.0f} s. "
            f"The last failure: {self._last_failure}",
            retry_after_s=left_s,
        )

    def _try_enter(self) -> bool:
        with self._changed:
            now = monotonic()
            # Whatever is under way may yet close the breaker, so its outcome is awaited.
            awaits_probe = self.is_open and self._undecided
            if now < self._rests_until and not awaits_probe:
                raise self.refusal()
            if awaits_probe or self._active >= self._policy.host_max_concurrent:
                self._changed.wait(_HEARTBEAT_S)
                return False
            if now < self._next_turn_at:
                self._changed.wait(min(self._next_turn_at - now, _HEARTBEAT_S))
                return False
            self._active += 1
            self._undecided += 1
            self._next_turn_at = now + self._policy.host_request_interval_ms / 1000
            return True


NewGate = Callable[[Origin, NetworkPolicy], HostGate]
