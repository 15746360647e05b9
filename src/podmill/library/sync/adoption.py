"""The shows in a listener's apps, as the listener sees them, and bringing them into the library."""

import time
from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Literal

from sqlalchemy import Connection

from podmill.errors import NotFound, explain
from podmill.library.resources import Service, for_listeners
from podmill.library.shows.service import Feeds
from podmill.library.sync.addresses import as_sent, is_own, parse_published
from podmill.library.sync.incoming import is_finished
from podmill.library.sync.shows import announce_shows, set_state
from podmill.net.privacy import mask_secrets
from podmill.queue.actions import enqueue
from podmill.store import app_actions, app_passwords, app_shows, episodes, feeds, listening
from podmill.store import subscriptions as stored_subscriptions
from podmill.store.app_actions import Action
from podmill.store.app_shows import StoredAppShow
from podmill.store.feeds import SubscribedFeed
from podmill.threads import run_each
from podmill.validation import Model, as_datetime

_READ_AT_ONCE = 8

Standing = Literal["offered", "dismissed", "duplicate", "outdated", "unsubscribed"]


class AppShow(Model):
    id: int
    url: str
    """With its secrets masked."""
    state: Standing
    """`offered` or `dismissed`: only the apps have it. `duplicate`: they have this, the publisher's
    address, beside ours. `outdated`: they have this, an address with a replaced key.
    `unsubscribed`: only Podmill has it."""
    slug: str | None
    title: str | None
    """Null until it is adopted, since its feed is not read before."""
    played: int
    started: int
    last_played_at: datetime | None


class AdoptionFailure(Model):
    id: int
    error: str


class Adoption(Model):
    adopted: list[str]
    """Slugs."""
    failed: list[AdoptionFailure]


class AppShows(Service):
    @for_listeners
    def all(self) -> list[AppShow]:
        self._catch_up()
        with self._read() as connection:
            shows = self._with_standings(connection)
            feed_ids = {it.feed_id for it in shows if it.feed_id}
            subscribed = feeds.subscribed(connection, self._listener_id, feed_ids)
            unadopted = [it.url for it in shows if it.feed_id is None]
            plays = defaultdict(list)
            for action in app_actions.of_podcasts(connection, self._listener_id, unadopted):
                if action.verb == "play":
                    plays[action.podcast].append(action)
        return [
            self._describe(show, standing, subscribed.get(show.feed_id or 0), plays[show.url])
            for show, standing in shows.items()
        ]

    @for_listeners
    def adopt(
        self, ids: Collection[int] | None = None, *, remove_originals: bool = False
    ) -> Adoption:
        """Add shows as if the listener had typed their addresses. One that fails stops no other."""
        self._catch_up()
        with self._read() as connection:
            if ids is None:
                ids = [
                    it.id
                    for it, how in self._with_standings(connection).items()
                    if how == "offered"
                ]
            chosen = self._chosen(connection, ids, "offered", "dismissed")
        slugs: dict[StoredAppShow, str] = {}
        failed = []

        def add(show: StoredAppShow, _: object) -> None:
            try:
                slugs[show] = Feeds(self._library).add(show.url).slug
            except Exception as error:  # noqa: BLE001
                failed.append(AdoptionFailure(id=show.id, error=str(explain(error))))

        run_each(chosen, add, _READ_AT_ONCE)
        with self._write() as connection:
            announce_shows(connection, self._listener_id)
            for slug in slugs.values():
                _prepare_last_started(connection, self._find_feed(connection, slug))
            if remove_originals:
                set_state(connection, self._listener_id, list(slugs), "removed")
        return Adoption(adopted=[slugs[it] for it in chosen if it in slugs], failed=failed)

    @for_listeners
    def dismiss(self, ids: Collection[int]) -> None:
        with self._write() as connection:
            chosen = self._chosen(connection, ids, "offered", "dismissed")
            app_shows.change(connection, chosen, is_dismissed=True)

    @for_listeners
    def remove(self, ids: Collection[int]) -> None:
        """Have the apps unsubscribe from these addresses."""
        with self._write() as connection:
            chosen = self._chosen(connection, ids, "offered", "dismissed", "duplicate", "outdated")
            set_state(connection, self._listener_id, chosen, "removed")

    @for_listeners
    def restore(self, ids: Collection[int]) -> None:
        """Have the apps subscribe again to shows that were dropped in one of them."""
        with self._write() as connection:
            chosen = self._chosen(connection, ids, "unsubscribed")
            set_state(connection, self._listener_id, chosen, "subscribed")

    def _catch_up(self) -> None:
        with self._read() as connection:
            has_apps = app_passwords.every(connection, self._listener_id)
            is_due = has_apps and stored_subscriptions.unannounced(connection, self._listener_id)
        if is_due:
            with self._write() as connection:
                announce_shows(connection, self._listener_id)

    def _with_standings(self, connection: Connection) -> dict[StoredAppShow, Standing]:
        shows = app_shows.every(connection, self._listener_id)
        delivered = {it.feed_id for it in shows if is_own(it.url) and it.state == "subscribed"}
        return {it: standing for it in shows if (standing := _standing_of(it, delivered))}

    def _chosen(
        self, connection: Connection, ids: Collection[int], *allowed: Standing
    ) -> list[StoredAppShow]:
        known = {
            it.id: it for it, how in self._with_standings(connection).items() if how in allowed
        }
        if missing := set(ids) - known.keys():
            raise NotFound(f"Your apps have no show {min(missing)} that is {' or '.join(allowed)}.")
        return [known[show_id] for show_id in dict.fromkeys(ids)]

    def _describe(
        self,
        show: StoredAppShow,
        standing: Standing,
        feed: SubscribedFeed | None,
        plays: Sequence[Action],
    ) -> AppShow:
        return AppShow(
            id=show.id,
            url=mask_secrets(as_sent(self._library.base_url, show.url)),
            state=standing,
            slug=feed.slug if feed else None,
            title=feed.show.title if feed else None,
            played=sum(map(is_finished, plays)),
            started=sum(bool(it.position_s) and not is_finished(it) for it in plays),
            last_played_at=as_datetime(plays[-1].acted_at if plays else None),
        )


def _standing_of(show: StoredAppShow, delivered: Collection[int | None]) -> Standing | None:
    """None where apps and library agree. `delivered` are the feeds that apps get from us."""
    if show.state == "outdated":
        return "outdated"
    if show.state == "removed":
        return "unsubscribed" if is_own(show.url) and show.feed_id else None
    if parse_published(show.url):
        return None
    if show.feed_id is None:
        return "dismissed" if show.is_dismissed else "offered"
    return "duplicate" if show.feed_id in delivered else None


def _prepare_last_started(connection: Connection, feed: SubscribedFeed) -> None:
    """So that the listener can carry on with it in the ad-free feed."""
    if pk := listening.last_started(connection, feed.listener_id, feed.id):
        episode = episodes.by_pk(connection, pk)
        if episode.standing == "discovered":
            enqueue(connection, [episode], "bulk", time.time())
