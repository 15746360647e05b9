"""The HTTP client: who is trusted, who is sent a login, and how redirects are followed."""

from collections.abc import Mapping
from dataclasses import replace

from podmill.net.address import Address
from podmill.net.errors import TooManyRedirects
from podmill.net.hosts import HostGate, NewGate
from podmill.net.policy import FILE, MAX_REDIRECTS, NetworkPolicy, Purpose
from podmill.net.response import Response, Stream
from podmill.net.retries import Request, Sender
from podmill.progress import Advance

_REDIRECTS = frozenset({301, 302, 303, 307, 308})
_PERMANENT_REDIRECTS = frozenset({301, 308})


def _ignore_progress(amount: float) -> None:
    pass


class HttpClient:
    """Keeps connections, and what is known of each host. Share one between all threads."""

    def __init__(self, policy: NetworkPolicy | None = None, new_gate: NewGate = HostGate) -> None:
        self.policy = policy or NetworkPolicy()
        self._sender = Sender(self.policy, new_gate)

    def __enter__(self) -> "HttpClient":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._sender.close()

    def scope(self, typed_url: str | None, *, trusted: bool = True) -> "Scope":
        """Make requests on behalf of an address that the user typed, or of none.

        Raises `BadAddress` if it is no http or https URL.
        """
        typed = None if typed_url is None else Address.parse(typed_url)
        return Scope(self._sender, typed, trusted=trusted)


class Scope:
    """Requests on behalf of one typed address.

    Its login goes to its origin alone. If it is `trusted`, its host name may be a private one. Any
    other host, from a feed's link or a redirect, must be public or on the allow list.
    """

    def __init__(self, sender: Sender, typed: Address | None, *, trusted: bool) -> None:
        self.policy = sender.policy
        self._sender = sender
        self._typed = typed
        self._trusted_host = typed.origin.host if typed and trusted else None

    def request(
        self,
        method: str,
        url: str,
        *,
        headers: Mapping[str, str] | None = None,
        body: bytes | None = None,
        purpose: Purpose = FILE,
        timeout_s: float | None = None,
        advance: Advance = _ignore_progress,
    ) -> Response:
        """Like `stream`, with the body read. `advance` is also told of the bytes read."""
        with self.stream(
            method,
            url,
            headers=headers,
            body=body,
            purpose=purpose,
            timeout_s=timeout_s,
            advance=advance,
        ) as stream:
            return stream.read(advance)

    def stream(
        self,
        method: str,
        url: str,
        *,
        headers: Mapping[str, str] | None = None,
        body: bytes | None = None,
        purpose: Purpose = FILE,
        timeout_s: float | None = None,
        advance: Advance = _ignore_progress,
    ) -> Stream:
        """Follow redirects and retries to the last answer, whatever its status. Close it.

        Raises a `NetworkError` if there is no answer. `timeout_s` replaces the policy's, and
        lengthens the limit of total time to match. `advance` is called with 0 while waiting for
        a turn or a retry, so that it can cancel.
        """
        start = Address.parse(url)
        if timeout_s is not None and timeout_s > purpose.max_total_s:
            purpose = replace(purpose, max_total_s=timeout_s)
        timeout_s = timeout_s or self.policy.timeout_s
        request = Request(
            method, start, self._headers(start, headers or {}), body, purpose, timeout_s, advance
        )
        moved_to, permanent = None, True
        for _ in range(MAX_REDIRECTS + 1):
            stream = self._sender.send(request, trusted=self._trusts(request.address))
            if stream.status not in _REDIRECTS or "Location" not in stream.headers:
                stream.moved_to = moved_to
                return stream
            stream.close()
            request.redirect(stream)
            # An address that is reached with a cookie may not work alone, so it is no new home.
            permanent &= stream.status in _PERMANENT_REDIRECTS and "Cookie" not in request.headers
            if permanent:
                moved_to = _with_login_of(start, request.address)
        raise TooManyRedirects(f"{start} redirects more than {MAX_REDIRECTS} times.")

    def _trusts(self, address: Address) -> bool:
        return address.origin.host == self._trusted_host

    def _headers(self, address: Address, given: Mapping[str, str]) -> dict[str, str]:
        headers = {"User-Agent": self.policy.user_agent, "Accept": "*/*", "Accept-Encoding": "gzip"}
        typed = self._typed
        if address.login:
            headers["Authorization"] = address.authorization
        elif typed and typed.login and typed.origin.shares_secrets_with(address.origin):
            headers["Authorization"] = typed.authorization
        return headers | {name.title(): value for name, value in given.items()}


def _with_login_of(start: Address, address: Address) -> str:
    if start.login and start.origin.shares_secrets_with(address.origin):
        return address.url.replace("://", f"://{start.login}@", 1)
    return address.url
