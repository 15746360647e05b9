"""The one list of feed addresses that all of a listener's apps share.

It has the addresses that Podmill publishes, and any others that an app has subscribed to. Those are
only text: none is requested until the listener adopts it.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from sqlalchemy import Connection

from podmill.errors import InvalidValue
from podmill.library.publishing.listing import feed_url
from podmill.library.shows.addresses import FeedAddresses
from podmill.library.sync.addresses import is_own, parse_published
from podmill.library.sync.incoming import take_actions
from podmill.store import app_actions, app_shows, feeds, listening, subscriptions, sync_clock
from podmill.store.app_shows import State, StoredAppShow
from podmill.store.feeds import SubscribedFeed

_MOST_ADDRESSES = 20_000


def announce_shows(connection: Connection, listener_id: int) -> None:
    """List each feed that is new or has a new key, and take in what the apps have played of it."""
    feed_ids = subscriptions.take_unannounced(connection, listener_id)
    if not feed_ids:
        return
    subscribed = feeds.subscribed(connection, listener_id, feed_ids)
    published = {feed_url("", it): it.id for it in subscribed.values()}
    listed = app_shows.every(connection, listener_id)
    former = [it for it in listed if it.feed_id in subscribed and is_own(it.url)]
    unwanted = {it.feed_id for it in former if it.state == "removed"}
    app_shows.change(connection, [it for it in former if it.state == "removed"], feed_id=None)
    app_shows.change(connection, [it for it in former if it.state != "removed"], state="outdated")
    for show in listed:
        if feed_id := published.pop(show.url, None):  # An app was given it by hand.
            app_shows.change(connection, [show], feed_id=feed_id)
    new = [
        {
            "url": url,
            "feed_id": feed_id,
            "state": "removed" if feed_id in unwanted else "subscribed",
        }
        for url, feed_id in published.items()
    ]
    app_shows.add(connection, listener_id, new, stamp=sync_clock.tick(connection, listener_id))
    linked = _link(connection, listener_id, listed)
    _take_history(
        connection, listener_id, {*linked, *(it.source_url for it in subscribed.values())}
    )
    listening.mark_feeds_unsent(connection, listener_id, feed_ids)


def change_shows(
    connection: Connection, listener_id: int, app_id: int, add: set[str], remove: set[str]
) -> None:
    """Follow an app. One that unsubscribes from our address deletes nothing from the library."""
    listed = app_shows.every(connection, listener_id)
    back = [it for it in listed if it.url in add and it.state == "removed"]
    set_state(connection, listener_id, back, "subscribed", app_id)
    gone = [it for it in listed if it.url in remove and it.url not in add]
    set_state(connection, listener_id, gone, "removed", app_id)
    if not (new := add - {it.url for it in listed}):
        return
    if len(listed) + len(new) > _MOST_ADDRESSES:
        raise InvalidValue(f"Apps can sync up to {_MOST_ADDRESSES:,} feeds.")
    stamp = sync_clock.tick(connection, listener_id)
    rows = [{"url": url} for url in sorted(new)]
    app_shows.add(connection, listener_id, rows, state="subscribed", stamp=stamp, sent_by=app_id)
    linked = _link(connection, listener_id, app_shows.at(connection, listener_id, new))
    _take_history(connection, listener_id, linked)
    listening.mark_feeds_unsent(connection, listener_id, set(linked.values()))


def set_state(
    connection: Connection,
    listener_id: int,
    shows: Sequence[StoredAppShow],
    state: State,
    app_id: int | None = None,
) -> None:
    """Have every app subscribe to these, or unsubscribe. `app_id` is the one that began it."""
    if changed := [it for it in shows if it.state != state]:
        stamp = sync_clock.tick(connection, listener_id)
        app_shows.change(connection, changed, state=state, stamp=stamp, sent_by=app_id)
        app_shows.change(connection, [it for it in changed if it.state == "outdated"], feed_id=None)


def withdraw_show(connection: Connection, feed: SubscribedFeed) -> None:
    """The listener has unsubscribed, so their apps drop our address. The publisher's stays."""
    listener_id = feed.listener_id
    shows = app_shows.of_feeds(connection, listener_id, [feed.id])
    set_state(connection, listener_id, [it for it in shows if is_own(it.url)], "removed")
    app_shows.change(connection, shows, feed_id=None, is_dismissed=True)
    actions = app_actions.of_feed(connection, listener_id, feed.id)
    app_actions.remove(connection, listener_id, actions)
    kept = [
        replace(it, feed_id=None, episode_pk=None, edition_id=None)
        for it in actions
        if not parse_published(it.podcast)
    ]
    app_actions.put(connection, listener_id, {it.key: it for it in kept}.values())


def _link(
    connection: Connection, listener_id: int, shows: Sequence[StoredAppShow]
) -> dict[str, int]:
    """Tie publishers' addresses to the listener's feeds. Returns the feed of each that is new."""
    loose = [it for it in shows if it.feed_id is None and not parse_published(it.url)]
    if not loose:
        return {}
    addresses = FeedAddresses(connection, listener_id)
    ids = {slug: feed_id for feed_id, slug in subscriptions.slugs(connection, listener_id).items()}
    linked = {}
    for show in loose:
        if slug := addresses.slug_of(show.url):
            linked[show.url] = ids[slug]
            app_shows.change(connection, [show], feed_id=ids[slug])
    return linked


def _take_history(connection: Connection, listener_id: int, urls: Collection[str]) -> None:
    """Go through the actions that came before the library had their episodes."""
    history = app_actions.of_podcasts(connection, listener_id, urls)
    if unmatched := [it for it in history if it.episode_pk is None]:
        app_actions.remove(connection, listener_id, unmatched)
        take_actions(connection, listener_id, unmatched)
