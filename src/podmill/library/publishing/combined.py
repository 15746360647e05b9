"""The one feed of all a listener's shows."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from urllib.parse import urljoin

from sqlalchemy import Connection

from podmill.feeds.model import Episode, Show
from podmill.library.publishing.listing import Listing
from podmill.library.publishing.placeholder import placeholder
from podmill.library.publishing.rss import Item, write_rss
from podmill.library.resources import Resources
from podmill.store import deliveries, episodes, feeds, settings
from podmill.store.episodes import StoredEpisode, published_at
from podmill.store.listeners import Listener
from podmill.urls import LISTEN

COVER = Path(__file__).with_name("cover.png")
MAX_EPISODES = 300
GUID_SUFFIX = "#show-"
LEAST_DISTINCT_GUID = 16
"""A GUID of fewer characters, such as an episode's number, may well be another show's too."""
_SHOW = Show("Podmill", description="The latest episodes of all your shows.", author="Podmill")


def combined_url(base_url: str, listener: Listener) -> str:
    return f"{base_url}{LISTEN}/{listener.key}/feed.xml"


def write_combined(library: Resources, connection: Connection, listener: Listener) -> bytes:
    """Each episode keeps the addresses that it has in its own show's feed."""
    theirs = {it.id: it for it in feeds.of_listener(connection, listener.id)}
    latest = deliveries.listed(connection, listener.id, list(theirs.values()), MAX_EPISODES)
    by_feed: defaultdict[int, list[StoredEpisode]] = defaultdict(list)
    for episode in episodes.by_pks(connection, latest, listener.id).values():
        by_feed[episode.feed_id].append(episode)

    server, items = settings.load(connection), []
    for feed_id, which in by_feed.items():
        listing = Listing.of(theirs[feed_id], library.base_url)
        show = listing.show(server)
        items += [
            _item(listing, show, it) for it in listing.describe(library, connection, which, latest)
        ]
    items.sort(key=lambda it: (published_at(it.episode) or 0, it.episode.id), reverse=True)
    url = combined_url(library.base_url, listener)
    show = replace(_SHOW, image_url=urljoin(url, COVER.name))
    return write_rss(show, items or [placeholder(url)], url)


def _item(listing: Listing, show: Show, episode: Episode) -> Item:
    """Its season and number are left out, since apps would sort unrelated shows by them."""
    feed, name = listing.feed, listing.feed.title
    is_distinct = len(episode.guid or "") >= LEAST_DISTINCT_GUID
    named = replace(
        episode,
        guid=episode.guid if is_distinct else f"{episode.guid}{GUID_SUFFIX}{feed.id}",
        title=f"{name}: {episode.title}",
        image_url=episode.image_url or show.image_url,
        explicit=show.explicit if episode.explicit is None else episode.explicit,
        season=None,
        number=None,
    )
    return Item(named, listing.mask, author=name)
