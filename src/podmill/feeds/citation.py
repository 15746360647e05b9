"""Saying where some words came from, so that someone else can find them."""

from dataclasses import dataclass
from datetime import datetime
from urllib.parse import urldefrag

from podmill.feeds.details import Details
from podmill.timecodes import format_clock


@dataclass(frozen=True, slots=True)
class CitedEpisode:
    show: str
    title: str
    published: datetime | None
    details: Details

    def url_at(self, time_s: float | None) -> str | None:
        """The publisher's audio from that moment, or else the episode's page."""
        if time_s is None or self.details.audio_url is None:
            return self.details.link or self.details.audio_url
        return f"{urldefrag(self.details.audio_url).url}#t={int(time_s)}"

    def cite(self, speaker: str | None, time_s: float | None) -> str:
        facts = [
            speaker,
            self.show,
            f"“{self.title}”",
            self.published.date().isoformat() if self.published else None,
            None if time_s is None else f"at {format_clock(time_s)}",
        ]
        return f"{', '.join(filter(None, facts))}. {self.url_at(time_s) or ''}".rstrip()
