"""Sending to one address, again and again if need be, each time in its host's turn."""

import logging
import random
import threading
from dataclasses import dataclass, field
from functools import lru_cache
from time import monotonic
from typing import TYPE_CHECKING

from urllib3 import Retry
from urllib3.exceptions import InvalidHeader

from podmill.errors import NetworkError
from podmill.net.address import Address
from podmill.net.errors import TRANSIENT_STATUSES, ConnectFailed, HttpStatusError
from podmill.net.hosts import HostGate, NewGate, sleep
from podmill.net.policy import MAX_WAIT_S, NetworkPolicy, Purpose
from podmill.net.response import Stream
from podmill.net.transport import SpeedLimits, Transport
from podmill.progress import Advance

if TYPE_CHECKING:
    from podmill.net.cookies import Cookies

log = logging.getLogger(__name__)

_MAX_HOSTS_REMEMBERED = 4096


@dataclass(slots=True)
class Request:
    """One request, which changes as it is redirected."""

    method: str
    address: Address
    headers: dict[str, str] = field(repr=False)
    body: bytes | None = field(repr=False)
    purpose: Purpose
    timeout_s: float
    advance: Advance
    spent_s: float = 0
    cookies: "Cookies | None" = field(default=None, repr=False)

    def redirect(self, answer: Stream) -> None:
        address = self.address.follow(answer.headers["Location"])
        if answer.set_cookies:
            from podmill.net.cookies import Cookies  # Slow to import, and rarely needed.

            self.cookies = self.cookies or Cookies()
            self.cookies.take(self.address, answer.set_cookies)
        self.headers.pop("Cookie", None)
        if self.cookies and (cookie := self.cookies.header_for(address)):
            self.headers["Cookie"] = cookie
        if not self.address.origin.shares_secrets_with(address.origin):
            self.headers.pop("Authorization", None)
        if address.login:
            self.headers["Authorization"] = address.authorization
        if answer.status == 303 and self.method != "HEAD":
            self.method, self.body = "GET", None
            self.headers.pop("Content-Type", None)
        self.address = address

    def may_repeat(self, error: NetworkError) -> bool:
        """A request that may have had an effect, such as a charge, is not sent twice."""
        turned_away = isinstance(error, HttpStatusError) and error.status in (429, 503)
        return self.method in ("GET", "HEAD") or turned_away or isinstance(error, ConnectFailed)


class Sender:
    def __init__(self, policy: NetworkPolicy, new_gate: NewGate) -> None:
        self.policy = policy
        self._transport = Transport(policy)
        self._gates = lru_cache(_MAX_HOSTS_REMEMBERED)(lambda origin: new_gate(origin, policy))
        self._gates_lock = threading.Lock()

    def close(self) -> None:
        self._transport.close()

    def send(self, request: Request, *, trusted: bool) -> Stream:
        """Return the first answer that a retry would not improve, or else the last."""
        with self._gates_lock:
            gate = self._gates(request.address.origin)
        retries = _Retries(request, gate, self.policy)
        while True:
            with gate.attempt(request.advance):
                # A probe that fails is the host's fault, and must not count against its episode.
                is_probe = gate.is_open
                try:
                    stream = self._exchange(request, gate, trusted=trusted)
                except NetworkError as error:
                    if not retries.grant(error):
                        if is_probe and error.transient:
                            raise gate.refusal() from error
                        raise
                else:
                    if stream.status not in TRANSIENT_STATUSES:
                        gate.record_answer()
                        return stream
                    asked_s = _retry_after_s(stream)
                    if stream.status == 429:
                        gate.hold_off(asked_s)
                    granted = retries.grant(HttpStatusError(stream.status, stream.url), asked_s)
                    if not granted and not is_probe:
                        return stream
                    stream.close()
                    if not granted:
                        raise gate.refusal()
            sleep(retries.wait_s, request.advance)

    def _exchange(self, request: Request, gate: HostGate, *, trusted: bool) -> Stream:
        sent_at = monotonic()
        deadline = sent_at + request.purpose.max_total_s - request.spent_s
        try:
            raw = self._transport.send(
                request.method,
                request.address,
                request.headers,
                request.body,
                trusted=trusted,
                limits=SpeedLimits(request.timeout_s, deadline, request.purpose.min_bytes_per_s),
            )
        except BaseException:
            gate.leave()
            raise
        finally:
            request.spent_s += monotonic() - sent_at
        return Stream(raw, request.address, request.purpose.max_bytes, on_close=gate.leave)


class _Retries:
    """Decides whether a failed request is sent again, and tells the breaker when it is not."""

    def __init__(self, request: Request, gate: HostGate, policy: NetworkPolicy) -> None:
        self.wait_s = 0.0
        self._request = request
        self._gate = gate
        self._left, self._backoff_s = policy.retries(request.purpose)
        self._started_at = monotonic()
        self._spent_before_s = request.spent_s
        self._asked_s = 0.0

    def grant(self, error: NetworkError, asked_s: float = 0) -> bool:
        if not error.transient:
            return False
        wasted_s = self._request.spent_s - self._spent_before_s + self._asked_s
        patient = self._left > 0 and wasted_s < self._request.purpose.patience_s
        if not patient or self._gate.is_open or not self._request.may_repeat(error):
            self._gate.record_failure(error, started_at=self._started_at, wasted_s=wasted_s)
            return False
        # The jitter keeps workers that failed together from coming back together.
        self.wait_s = asked_s or min(self._backoff_s * random.uniform(1, 1.2), MAX_WAIT_S)
        self._left -= 1
        self._backoff_s *= 2
        self._asked_s += asked_s
        log.info("%s Trying again in %.1f s.", error, self.wait_s)
        return True


def _retry_after_s(stream: Stream) -> float:
    """The wait that the host asks for, in seconds or as a date; 0 if it asks for none."""
    try:
        return min(Retry().parse_retry_after(stream.headers["Retry-After"]), MAX_WAIT_S)
    except (KeyError, InvalidHeader, ValueError):
        return 0
