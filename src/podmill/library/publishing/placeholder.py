"""What a feed lists until it has an episode, since Audiobookshelf rejects an empty one."""

from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urljoin, urlsplit
from uuid import NAMESPACE_URL, uuid5

from podmill.feeds.model import Enclosure, Episode
from podmill.library.publishing.rss import Item

SILENCE = Path(__file__).with_name("placeholder.mp3")
_SILENCE_S = 3
_BEFORE_ANY_PODCAST = datetime(2000, 1, 1, tzinfo=UTC)
"""Apps ignore episodes that are dated before their latest."""


def placeholder(feed_url: str) -> Item:
    guid = str(uuid5(NAMESPACE_URL, urlsplit(feed_url).path))
    audio = Enclosure(urljoin(feed_url, SILENCE.name), "audio/mpeg", SILENCE.stat().st_size)
    return Item(
        Episode(
            id=guid,
            guid=guid,
            title="No episode is ready yet",
            description="This address works. Episodes appear here as Podmill prepares them.",
            published=_BEFORE_ANY_PODCAST,
            audio=audio,
            duration_s=_SILENCE_S,
            episode_type="trailer",
        )
    )
