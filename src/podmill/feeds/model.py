"""What a feed says. Addresses are absolute; titles are plain text; descriptions are raw HTML."""

from dataclasses import dataclass
from datetime import datetime

from podmill.chapters.model import Chapter
from podmill.errors import PodmillError


@dataclass(frozen=True, slots=True)
class TranscriptLink:
    url: str
    type: str | None = None
    language: str | None = None


@dataclass(frozen=True, slots=True)
class Enclosure:
    url: str
    type: str | None = None
    size_bytes: int | None = None


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    role: str | None = None
    group: str | None = None
    image_url: str | None = None
    url: str | None = None


@dataclass(frozen=True, slots=True)
class Funding:
    url: str
    label: str = ""


@dataclass(frozen=True, slots=True)
class Episode:
    id: str
    """Unique within its feed, and safe in an address or a file name."""
    title: str
    guid: str | None = None
    published: datetime | None = None
    """In UTC."""
    audio: Enclosure | None = None
    transcripts: tuple[TranscriptLink, ...] = ()
    description: str = ""
    link: str | None = None
    image_url: str | None = None
    duration_s: float | None = None
    season: int | None = None
    number: int | None = None
    episode_type: str | None = None
    """full, trailer or bonus."""
    explicit: bool | None = None
    people: tuple[Person, ...] = ()
    funding: tuple[Funding, ...] = ()
    chapters_url: str | None = None
    chapters: tuple[Chapter, ...] = ()
    """Podlove Simple Chapters, which stand in the feed itself."""


@dataclass(frozen=True, slots=True)
class Show:
    """What a feed says about the podcast as a whole."""

    title: str
    language: str | None = None
    description: str = ""
    link: str | None = None
    image_url: str | None = None
    author: str | None = None
    copyright: str | None = None
    explicit: bool | None = None
    serial: bool = False
    categories: tuple[tuple[str, ...], ...] = ()
    """Each is a path of Apple's categories, such as ("Society & Culture", "Documentary")."""
    people: tuple[Person, ...] = ()
    funding: tuple[Funding, ...] = ()
    unlisted: bool = False
    """It asks directories to leave it out, which is how a members' feed marks itself."""


@dataclass(frozen=True, slots=True)
class Feed:
    show: Show
    episodes: tuple[Episode, ...]
    """In the feed's own order."""
    next_page_url: str | None = None
    new_feed_url: str | None = None
    gap: PodmillError | None = None
    """Why some of the feed could not be read, so that it may have more episodes than these."""


@dataclass(frozen=True, slots=True)
class Subscription:
    """One entry of an OPML file."""

    url: str
    title: str = ""
