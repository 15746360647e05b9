"""Feeds: subscribing, settings and refreshing."""

from dataclasses import asdict
from datetime import datetime

from fastapi import APIRouter
from pydantic import Field
from sqlalchemy import Connection

from podmill.api.artwork import feed_artwork_url
from podmill.api.context import BaseUrl, TheLibrary, TheServer
from podmill.api.waiting import waits_for_host
from podmill.library import refresh, subscriptions
from podmill.library.configuration import FeedOverrides, Slug, SourceUrl
from podmill.library.notes import safe_html
from podmill.library.overview import Overview, overviews
from podmill.library.problems import ProblemKind
from podmill.net.privacy import mask_secrets
from podmill.publish.listing import Listing, feed_url
from podmill.settings import FeedSettings, QueueOrder, SharedSettings
from podmill.store import feeds
from podmill.store.episodes import Status
from podmill.store.feeds import StoredFeed
from podmill.validation import Model, with_fields_of

router = APIRouter(prefix="/feeds", tags=["Feeds"])

# A setting that the server also has shows null while the feed follows the server.
_OWN_DEFAULTS = {k: v for k, v in FeedSettings() if k not in SharedSettings.model_fields}


class Counts(Model):
    episodes: int
    ready: int
    unheard: int
    """Of those that are ready."""
    waiting: int
    """Pending, processing or deferred."""
    failed: int


class NextEpisode(Model):
    episode_id: str
    title: str
    status: Status


class FeedProblem(Model):
    kind: ProblemKind
    """`delayed` episodes are still being tried. `flawed` ones are finished, and have an `error`."""
    summary: str
    detail: str
    episode_id: str | None
    """The episode that `detail` speaks of."""


@with_fields_of(FeedSettings)
class Feed(Model):
    slug: str
    title: str
    source_url: str
    """Where the feed is read from, with any password or token masked."""
    feed_url: str
    """The address for a podcast app. It needs no login."""
    description: str
    """Sanitised HTML, with no pictures."""
    artwork_url: str | None
    """A path on this server, which needs a login."""
    counts: Counts
    seconds_saved: float
    next_episode: NextEpisode | None
    """The first unheard episode, in the feed's order, that is finished or in the queue."""
    author: str | None
    language: str | None
    suggested_queue_order: QueueOrder | None
    """`oldest_first` for a show that its publisher marks as a serial."""
    last_refreshed_at: datetime | None
    last_error: str | None
    """Why the last refresh failed, if it did."""
    warning: str | None
    """Why the last reading may lack episodes: a later page failed, or the feed was cut off."""
    problems: list[FeedProblem]
    """Whatever is stuck, the gravest first."""

    @classmethod
    def of(cls, overview: Overview, base_url: str) -> "Feed":
        feed, up = overview.feed, overview.next_up
        described = {
            "slug": feed.slug,
            "title": feed.show.title or feed.slug,
            "source_url": mask_secrets(feed.current_url),
            "feed_url": feed_url(base_url, feed),
            "description": safe_html(Listing.of(feed, base_url).mask(feed.show.description)),
            "artwork_url": feed_artwork_url(feed),
            "counts": Counts.model_validate(overview.tally, from_attributes=True),
            "seconds_saved": overview.tally.removed_s,
            "next_episode": up and NextEpisode(episode_id=up.id, title=up.title, status=up.status),
            "author": feed.show.author,
            "language": feed.show.language,
            "suggested_queue_order": "oldest_first" if feed.show.serial else None,
            "last_refreshed_at": feed.refreshed_at,
            "last_error": feed.last_error,
            "warning": feed.warning,
            "problems": [FeedProblem(**asdict(it)) for it in overview.problems],
        }
        return cls.model_validate({**described, **_OWN_DEFAULTS, **feed.overrides})


class FeedList(Model):
    feeds: list[Feed]


class NewFeed(FeedOverrides):
    source_url: SourceUrl
    slug: Slug | None = None


class FeedChange(FeedOverrides):
    source_url: SourceUrl = Field(default_factory=str)
    """A new address for the same show, such as one with a new token. It is read first."""


class Refreshed(Model):
    refreshed: int
    failed: int
    unfinished: int
    """Feeds whose hosts are too slow to wait for. Their refreshes go on."""


def _described(connection: Connection, feed: StoredFeed, base_url: str) -> Feed:
    return Feed.of(overviews(connection, [feed])[0], base_url)


@router.get("")
def list_feeds(library: TheLibrary, base_url: BaseUrl) -> FeedList:
    with library.database.read() as connection:
        every = overviews(connection, feeds.every(connection))
    return FeedList(feeds=[Feed.of(it, base_url) for it in every])


@router.post("", status_code=201)
@waits_for_host
def add_feed(library: TheLibrary, base_url: BaseUrl, new: NewFeed) -> Feed:
    """Read a feed and subscribe. Only fresh episodes are queued, unless `listenAhead` is set."""
    feed = subscriptions.add_feed(library, new.source_url, new.slug, new.given(FeedSettings))
    return get_feed(library, base_url, feed.slug)


@router.post("/refresh")
@waits_for_host
def refresh_all_feeds(server: TheServer) -> Refreshed:
    with server.library.database.read() as connection:
        every = feeds.every(connection)
    ended = server.refresher.refresh(every)
    return Refreshed(
        refreshed=ended.count(True), failed=ended.count(False), unfinished=len(every) - len(ended)
    )


@router.get("/{slug}")
def get_feed(library: TheLibrary, base_url: BaseUrl, slug: str) -> Feed:
    with library.database.read() as connection:
        return _described(connection, feeds.by_slug(connection, slug), base_url)


@router.patch("/{slug}")
@waits_for_host
def change_feed(library: TheLibrary, base_url: BaseUrl, slug: str, change: FeedChange) -> Feed:
    """Change the fields that are given. Null clears an override."""
    subscriptions.change_feed(library, slug, change.source_url, change.given(FeedSettings))
    return get_feed(library, base_url, slug)


@router.delete("/{slug}")
def delete_feed(library: TheLibrary, base_url: BaseUrl, slug: str) -> Feed:
    """Delete a feed with its episodes, transcripts, cuts and audio."""
    as_it_was = get_feed(library, base_url, slug)
    subscriptions.remove_feed(library, slug)
    return as_it_was


@router.post("/{slug}/refresh")
@waits_for_host
def refresh_feed(library: TheLibrary, base_url: BaseUrl, slug: str) -> Feed:
    with library.database.read() as connection:
        feed = feeds.by_slug(connection, slug)
    refresh.refresh_feed(library, feed)
    return get_feed(library, base_url, slug)


@router.post("/{slug}/rotate-key")
def rotate_key(library: TheLibrary, base_url: BaseUrl, slug: str) -> Feed:
    """Give the feed a new `feedUrl`. Every address with the old key stops working."""
    with library.database.write() as connection:
        feed = subscriptions.rotate_listen_key(connection, feeds.by_slug(connection, slug))
        return _described(connection, feed, base_url)
