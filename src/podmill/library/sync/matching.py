"""Which of the listener's episodes an action is about, and which audio its times are in."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby

from sqlalchemy import Connection

from podmill.feeds.identity import natural_id
from podmill.feeds.known import without_query
from podmill.library.publishing.combined import GUID_SUFFIX
from podmill.library.sync.addresses import parse_published
from podmill.store import app_shows, editions, episodes, listeners, subscriptions
from podmill.store.app_actions import Action
from podmill.store.editions import Edition
from podmill.store.episodes import StoredEpisode

_SAME_LENGTH_S = 1.5
"""Apps measure a file for themselves, and send whole seconds."""
_AT_A_TIME = 200


def match_actions(
    connection: Connection, listener_id: int, actions: Sequence[Action]
) -> list[Action]:
    """The same actions, with their feeds, episodes and editions where the listener has those."""
    found: dict[Action, StoredEpisode] = {}
    by_podcast = sorted(actions, key=lambda it: it.podcast)
    for start in range(0, len(actions), _AT_A_TIME):
        found |= _find_episodes(connection, listener_id, by_podcast[start : start + _AT_A_TIME])
    editions_of = defaultdict(list)
    for edition in editions.of_episodes(connection, {it.pk for it in found.values()}):
        editions_of[edition.episode_pk].append(edition)
    return [
        replace(
            it,
            feed_id=episode.feed_id,
            episode_pk=episode.pk,
            edition_id=_edition_played(it, editions_of[episode.pk]),
        )
        if (episode := found.get(it))
        else it
        for it in actions
    ]


def _find_episodes(
    connection: Connection, listener_id: int, actions: Sequence[Action]
) -> dict[Action, StoredEpisode]:
    """Most are found by id, in one query. Only for the others is a whole feed read."""
    feeds_of = _feeds_meant(connection, listener_id, actions)
    ids = {it: _likely_id(it) for it in feeds_of}
    likely = episodes.with_ids(
        connection, listener_id, set().union(*feeds_of.values()), set(ids.values())
    )
    by_id = {key: list(same) for key, same in groupby(likely, lambda it: it.id)}
    whole = cache(lambda feed_id: episodes.of_feed(connection, feed_id, listener_id))
    found = {}
    for action, feed_ids in feeds_of.items():
        namesakes = [it for it in by_id.get(ids[action], ()) if it.feed_id in feed_ids]
        # A publisher may use one GUID again, so an id that comes from a GUID needs the address too.
        sure = namesakes if parse_published(action.episode) else _with_audio(namesakes, action)
        if not sure and len(feed_ids) == 1:
            sure = _best_matches(whole(*feed_ids), action)
        if sure:
            found[action] = sure[0]
    return found


def _feeds_meant(
    connection: Connection, listener_id: int, actions: Sequence[Action]
) -> dict[Action, set[int]]:
    """One feed for each action, or all for a publisher's file in the feed of all shows."""
    podcasts = {it.podcast for it in actions}
    keys = {it: [_key_in(it.episode), _key_in(it.podcast)] for it in actions}
    by_key = subscriptions.by_keys(connection, listener_id, set().union(*keys.values()))
    by_url = subscriptions.by_sources(connection, listener_id, podcasts) | {
        it.url: it.feed_id for it in app_shows.at(connection, listener_id, podcasts) if it.feed_id
    }
    combined_key = listeners.by_id(connection, listener_id).key
    every = cache(lambda: set(subscriptions.slugs(connection, listener_id)))
    meant = {}
    for action, (audio_key, feed_key) in keys.items():
        if feed_id := by_key.get(audio_key) or by_key.get(feed_key) or by_url.get(action.podcast):
            meant[action] = {feed_id}
        elif feed_key == combined_key:
            meant[action] = every()
    return meant


def _key_in(url: str) -> str:
    published = parse_published(url)
    return published.key if published else ""


def _likely_id(action: Action) -> str:
    published = parse_published(action.episode)
    guid = action.guid and action.guid.partition(GUID_SUFFIX)[0]
    return (published and published.episode_id) or natural_id(guid, action.episode, None)


def _with_audio(candidates: Collection[StoredEpisode], action: Action) -> list[StoredEpisode]:
    """Those with the action's file, whose signature may since have changed."""
    wanted = without_query(action.episode)
    return [
        it
        for it in candidates
        if it.details.audio and without_query(it.details.audio.url) == wanted
    ]


def _best_matches(listed: Sequence[StoredEpisode], action: Action) -> list[StoredEpisode]:
    same_guid = [
        it for it in listed if action.guid and action.guid in (it.published_guid, it.details.guid)
    ]
    same_url = [it for it in listed if it.details.audio and it.details.audio.url == action.episode]
    if same_guid or same_url:
        return [it for it in same_guid if it in same_url] or same_url or same_guid
    # Some hosts tell their files apart by the query alone.
    similar = _with_audio(listed, action)
    return similar if len(similar) == 1 else []


def _edition_played(action: Action, known: Sequence[Edition]) -> str | None:
    """The edition in the address, unless the length is another's. None for the publisher's audio.

    When a feed gives a new address, an app takes that over and keeps the file that it has.
    """
    published = parse_published(action.episode)
    named = next((it for it in known if published and it.id == published.edition_id), None)
    if named is None or not (total_s := action.total_s):
        return named.id if named else None
    fitting = (it for it in (named, *known) if abs(it.duration_s - total_s) <= _SAME_LENGTH_S)
    return next(fitting, named).id
