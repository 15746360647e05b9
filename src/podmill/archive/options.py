"""What the user may set about a run."""

from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Literal

from podmill.errors import InvalidValue
from podmill.net.policy import NetworkPolicy
from podmill.speech.options import Endpoint


@dataclass(frozen=True)
class FetchOptions:
    """Fields are named after their command-line options, give or take a unit or a plural."""

    output_dir: Path = Path("transcripts")
    prefer_types: tuple[str, ...] = ()
    skip_existing: bool = False
    run_id: str | None = None
    max_failures: int | None = None
    delay_ms: float = 0
    workers: int = 8
    episode_order: Literal["newest", "oldest"] = "newest"
    since: date | None = None
    until: date | None = None
    episode_offset: int = 0
    max_episodes: int | None = None
    episode_retry_max: int = 1
    episode_retry_delay_s: float = 10
    rss_conditional_get: bool = True
    transcribe_missing: bool = False
    model: str = "default"
    endpoint: Endpoint | None = None
    audio: bool = False
    index: bool | None = None
    network: NetworkPolicy = field(default_factory=NetworkPolicy)

    def __post_init__(self) -> None:
        if self.since and self.until and self.since > self.until:
            raise InvalidValue(f"--since {self.since} is later than --until {self.until}.")
        for preference in self.prefer_types:
            if not (preference.isascii() and preference[-1:].isalnum()):
                raise InvalidValue(
                    f"--prefer-type {preference!r} is not a MIME type or a suffix, such as .srt."
                )
