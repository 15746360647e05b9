"""One exchange with one host, on urllib3's connection pools. No retry, no redirect."""

import http.client
import io
import logging
import os
import socket
import ssl
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from time import monotonic
from typing import Any
from urllib.parse import unquote

import urllib3
from urllib3 import exceptions
from urllib3.connection import HTTPConnection, HTTPSConnection

from podmill.errors import InvalidValue, NetworkError
from podmill.net.address import Address, Origin
from podmill.net.errors import BadAddress, ConnectFailed, ConnectionLost, Timeout, TlsError, TooSlow
from podmill.net.guard import AddressGuard, resolve
from podmill.net.policy import NetworkPolicy

_MAX_POOLS = 64
_MAX_ADDRESSES_TRIED = 4
_RATE_WINDOW_TIMEOUTS = 3


@dataclass(frozen=True, slots=True)
class SpeedLimits:
    """How slow an answer may be. Past the timeout it is a `Timeout`, past the others `TooSlow`."""

    timeout_s: float
    deadline: float
    min_bytes_per_s: float


@dataclass(frozen=True, slots=True)
class _Exchange:
    address: Address
    target: str
    limits: SpeedLimits
    resolve: Callable[[str], list[str]]


# urllib3 has no way to hand a value from a request to its connection.
_exchange: ContextVar[_Exchange] = ContextVar("exchange")

# What urllib3 logs about a malformed header quotes it, tokens and all.
logging.getLogger("urllib3.connection").addFilter(lambda record: _exchange.get(None) is None)


class _SpeedCheckingReader(io.RawIOBase):
    """A socket's timeout starts afresh with each byte, so alone it lets a trickle last for ever."""

    def __init__(self, raw: io.RawIOBase) -> None:
        self._raw = raw
        self._exchange = _exchange.get()
        self._waited_s = self._read_bytes = 0.0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int | None:
        address, limits, asked_at = self._exchange.address, self._exchange.limits, monotonic()
        if asked_at > limits.deadline:
            raise TooSlow(f"{address} did not finish within the time limit.")
        if self._waited_s >= _RATE_WINDOW_TIMEOUTS * limits.timeout_s:
            if self._read_bytes < limits.min_bytes_per_s * self._waited_s:
                raise TooSlow(f"{address} sends less than {limits.min_bytes_per_s / 1000:g} kB/s.")
            self._waited_s = self._read_bytes = 0
        size_bytes = self._raw.readinto(buffer)
        self._waited_s += monotonic() - asked_at
        self._read_bytes += size_bytes or 0
        return size_bytes

    def close(self) -> None:
        self._raw.close()
        super().close()


class _Response(http.client.HTTPResponse):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fp = io.BufferedReader(_SpeedCheckingReader(self.fp.detach()))


class _Connection(HTTPConnection):
    response_class = _Response

    def _new_conn(self) -> socket.socket:
        # The socket goes to the very address that was checked. Given the name, it would look it
        # up again, and DNS may answer differently the second time.
        addresses = _exchange.get().resolve(self.host)[:_MAX_ADDRESSES_TRIED]
        timeout_s: Any = self.timeout
        for address in addresses:
            try:
                sock = socket.create_connection((address, self.port), timeout_s / len(addresses))
            except OSError as error:
                reason = error.strerror or "no answer"
            else:
                sock.settimeout(timeout_s)
                sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                return sock
        raise ConnectFailed(f"Could not connect to {self.host}, port {self.port}: {reason}.")

    def putrequest(self, method: str, url: str, *args: Any, **kwargs: Any) -> None:
        # urllib3 is never shown the path and query. It would respell their escapes, which breaks
        # signatures, and would quote them in its logs and errors.
        super().putrequest(method, _exchange.get().target, *args, **kwargs)


class _TlsConnection(_Connection, HTTPSConnection):
    def connect(self) -> None:
        self.ssl_context = _tls_context()
        super().connect()


class _Pool(urllib3.HTTPConnectionPool):
    ConnectionCls = _Connection


class _TlsPool(urllib3.HTTPSConnectionPool):
    ConnectionCls = _TlsConnection


@cache
def _tls_context() -> ssl.SSLContext:
    """Trusts the system's authorities, and certifi's for the systems that offer Python none."""
    import certifi

    context = urllib3.util.create_urllib3_context()
    context.load_default_certs()
    context.load_verify_locations(certifi.where())
    return context


class Transport:
    def __init__(self, policy: NetworkPolicy) -> None:
        self._guard = AddressGuard(policy.allowed_hosts)
        self._pool_size = policy.host_max_concurrent
        self._proxies_set = any(name.lower().endswith("_proxy") for name in os.environ)
        self._managers: dict[tuple[bool, str | None], urllib3.PoolManager] = {}

    def send(
        self,
        method: str,
        address: Address,
        headers: Mapping[str, str],
        body: bytes | None,
        *,
        trusted: bool,
        limits: SpeedLimits,
    ) -> urllib3.BaseHTTPResponse:
        """Return once the headers are in. `limits` holds for the body too."""
        origin = address.origin
        trusted = trusted or self._guard.allows_name(origin.host)
        proxy = self._proxy_for(origin)
        if proxy and not trusted:
            self._guard.resolve(origin.host)  # The proxy connects, so this is all we can check.
        target = address.url if proxy and origin.scheme == "http" else address.target
        lookup = resolve if trusted or proxy else self._guard.resolve
        token = _exchange.set(_Exchange(address, target, limits, lookup))
        try:
            pool = self._manager(trusted, proxy).connection_from_host(
                origin.host, origin.port, origin.scheme
            )
            return pool.urlopen(
                method,
                "/",
                body,
                {"Host": str(origin), **headers},
                retries=False,
                redirect=False,
                assert_same_host=False,
                timeout=limits.timeout_s,
                preload_content=False,
                decode_content=False,
            )
        except exceptions.HTTPError as error:
            raise _translate(error, address, limits.timeout_s) from None
        except ValueError:  # Its message quotes the header, which may be an API key.
            raise InvalidValue(
                f"A header for {origin} holds a character that HTTP forbids."
            ) from None
        finally:
            _exchange.reset(token)

    def close(self) -> None:
        for manager in list(self._managers.values()):
            manager.clear()

    def _proxy_for(self, origin: Origin) -> str | None:
        if not self._proxies_set:
            return None
        from urllib.request import getproxies, proxy_bypass

        return None if proxy_bypass(str(origin)) else getproxies().get(origin.scheme)

    def _manager(self, trusted: bool, proxy: str | None) -> urllib3.PoolManager:
        # Trusted connections were never checked, so a guarded request must not inherit one.
        key = (trusted, proxy)
        return self._managers.get(key) or self._managers.setdefault(key, self._new_manager(proxy))

    def _new_manager(self, proxy: str | None) -> urllib3.PoolManager:
        if proxy is None:
            manager = urllib3.PoolManager(_MAX_POOLS, maxsize=self._pool_size)
        else:
            url = urllib3.util.parse_url(proxy if "://" in proxy else f"http://{proxy}")
            login = urllib3.make_headers(proxy_basic_auth=url.auth and unquote(url.auth))
            manager = urllib3.ProxyManager(
                url.url, _MAX_POOLS, proxy_headers=login, maxsize=self._pool_size
            )
        manager.pool_classes_by_scheme = {"http": _Pool, "https": _TlsPool}
        return manager


def _translate(error: exceptions.HTTPError, address: Address, timeout_s: float) -> NetworkError:
    cause = error.args[0] if error.args else None
    if isinstance(error, exceptions.TimeoutError):
        return Timeout(f"{address} did not answer within {timeout_s:g} s.")
    if isinstance(error, exceptions.LocationValueError):
        return BadAddress(f"The proxy set for {address} is not an http or https address.")
    if isinstance(error, exceptions.ProxyError):
        return ConnectFailed(f"The proxy did not connect to {address.origin}.")
    if isinstance(error, exceptions.SSLError) and not isinstance(cause, ssl.SSLEOFError):
        reason = getattr(cause, "verify_message", None) or getattr(cause, "reason", cause)
        return TlsError(f"No secure connection to {address.origin}: {reason}.")
    return ConnectionLost(f"{address} closed the connection without a valid answer.")
