"""What the user may set about requests, and the limits that they may not."""

from dataclasses import dataclass

from podmill import __version__
from podmill.errors import InvalidValue

MIB = 1024 * 1024
MAX_REDIRECTS = 20
MAX_WAIT_S = 30
"""The longest wait before a retry, whatever the backoff or a Retry-After header asks for."""


@dataclass(frozen=True, slots=True)
class Purpose:
    """What a request is for, which settles its limits."""

    max_bytes: int
    """Counted after decompression."""
    max_total_s: float
    """Spent with the hosts, redirects included. Waiting for a turn or a retry does not count."""
    patience_s: float = 15
    """Retries end once a host has wasted this long, so that a silent one costs under a minute."""
    is_feed: bool = False
    min_bytes_per_s: float = 0
    """Averaged over three timeouts of waiting for the host. A reader's own pauses do not count."""


FEED = Purpose(max_bytes=256 * MIB, max_total_s=300, patience_s=30, is_feed=True)
FILE = Purpose(max_bytes=64 * MIB, max_total_s=180)
AUDIO = Purpose(max_bytes=8192 * MIB, max_total_s=4 * 3600, min_bytes_per_s=4000)


@dataclass(frozen=True)
class NetworkPolicy:
    """Fields are named after their command-line options, give or take a unit or a plural."""

    timeout_s: float = 20
    """How long a host may stay silent."""
    user_agent: str = f"Podmill/{__version__}"
    http_retry_total: int = 4
    http_backoff_factor: float = 0.5
    rss_retry_total: int = 4
    rss_backoff_factor: float = 1
    host_request_interval_ms: float = 0
    host_max_concurrent: int = 8
    circuit_breaker: bool = True
    allowed_hosts: tuple[str, ...] = ()
    """Names, addresses and CIDR ranges that may be reached although they are private."""

    def __post_init__(self) -> None:
        if not (self.user_agent.isascii() and self.user_agent.isprintable()):
            raise InvalidValue("The user agent must be one line of ASCII.")

    def retries(self, purpose: Purpose) -> tuple[int, float]:
        """How many retries a request gets, and the wait before the first, which then doubles."""
        if purpose.is_feed:
            return self.rss_retry_total, self.rss_backoff_factor
        return self.http_retry_total, self.http_backoff_factor
