"""One error for each way in which a request fails."""

from http import HTTPStatus

from podmill.errors import NetworkError, Unavailable
from podmill.net.mask_tokens import mask_tokens
from podmill.net.redact import redact_url

TRANSIENT_STATUSES = frozenset({408, 425, 429, 500, 502, 503, 504, *range(520, 525)})
"""520 to 524 are how Cloudflare says that the server behind it is down."""


class BadAddress(NetworkError):
    """The address is not a usable http or https URL."""


class PrivateAddress(NetworkError):
    """A feed or a redirect points into a private network."""


class ConnectFailed(NetworkError):
    """The host could not be reached, so nothing was sent."""

    transient = True


class HostNotFound(ConnectFailed):
    """The name has no address. That is also how a machine without a network looks."""


class TlsError(NetworkError):
    """The host's certificate or handshake was refused."""


class Timeout(NetworkError):
    """The host fell silent."""

    transient = True


class ConnectionLost(NetworkError):
    """The host hung up, or did not answer in HTTP."""

    transient = True


class BodyCutShort(NetworkError):
    """Part of the body is missing or damaged."""

    transient = True


class TooSlow(NetworkError):
    """The request passed its limit of total time."""

    transient = True


class TooLarge(NetworkError):
    """The body passed its limit of size."""


class TooManyRedirects(NetworkError):
    """The redirects passed their limit, usually in a loop."""


class CircuitOpen(NetworkError, Unavailable):
    """The host keeps failing, so it is being left alone for `retry_after_s`."""

    transient = True


class HttpStatusError(NetworkError):
    """The host answered with something other than what was asked for."""

    def __init__(self, status: int, url: str) -> None:
        phrase = next((f" {known.phrase}" for known in HTTPStatus if known == status), "")
        super().__init__(f"{redact_url(url)} answered {status}{phrase}.{_advice(status)}")
        self.status = status
        self.signed = mask_tokens(url) != url
        """Whether the address seems to carry a token."""
        self.transient = status in TRANSIENT_STATUSES


def _advice(status: int) -> str:
    if status == HTTPStatus.UNAUTHORIZED:
        return " If the feed needs a login, write its address as https://user:password@host/..."
    if status in (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_ACCEPTABLE):
        return " If this host refuses Podmill's User-Agent, set another with --user-agent."
    return ""
