"""What a listener asks of episodes: process them, cancel them, delete them."""

import shutil
import time
from collections.abc import Sequence
from typing import Literal

from sqlalchemy import Connection

from podmill.errors import Conflict
from podmill.library.context import Library
from podmill.library.disk import keep_to_limits
from podmill.library.listening import keep_topped_up, mark_played, mark_unheard
from podmill.library.review import removes_ads, review_episodes
from podmill.queue import actions
from podmill.store import (
    cuts,
    editions,
    episodes,
    feed_flags,
    feeds,
    passages,
    queue,
    settings,
    stuck,
    transcripts,
)
from podmill.store.episodes import StoredEpisode
from podmill.store.feeds import StoredFeed

SingleRequest = Literal["manual", "reprocess", "recut"]
BulkAction = Literal["process", "reprocess", "delete", "heard", "unheard"]


def request_episode(connection: Connection, episode: StoredEpisode, request: SingleRequest) -> None:
    if episode.status == "processing":
        raise Conflict("The episode is being processed. Wait for it, or cancel it first.")
    redo = request == "reprocess"
    stuck.set_times_revived(connection, {episode.pk: 0})
    actions.enqueue(connection, [episode], request, time.time(), redo_transcript=redo)


def cancel_episode(connection: Connection, feed: StoredFeed, episode: StoredEpisode) -> None:
    if episode.standing != "queued":
        raise Conflict("The episode is not in the queue.")
    actions.cancel(connection, [episode.pk])
    episodes.change(connection, episode, passed_over=episode.completed_at is None)
    keep_topped_up(connection, feed)
    actions.resume_waiting_for_room(connection)  # Others may have waited behind it.


def clear_queue(connection: Connection) -> int:
    """Drop what waits, and return how many. Listening ahead pauses, or it would bring them back."""
    for feed_id in queue.feeds_with_unfinished_waiting(connection):
        if feeds.by_id(connection, feed_id).overrides.get("listen_ahead"):
            feed_flags.add(connection, feed_id, "ahead_cleared")
    return queue.remove_waiting(connection)


def act_in_bulk(library: Library, slug: str, ids: Sequence[str], action: BulkAction) -> int:
    """Act on episodes in the order given, and return how many that changed anything for."""
    if action == "heard":
        return finish_with(library, slug, ids)
    with library.database.write() as connection:
        feed = feeds.by_slug(connection, slug)
        chosen = episodes.by_ids(connection, feed.id, ids)
        if action == "unheard":
            return mark_unheard(connection, feed, chosen)
        if action != "delete":
            redo = action == "reprocess"
            wanted = chosen if redo else _undone(library, connection, feed, chosen)
            return actions.enqueue(connection, wanted, "bulk", time.time(), redo_transcript=redo)
        deleted = [it for it in chosen if it.standing != "discovered" or it.original_id]
        _forget_results(connection, deleted)
        keep_topped_up(connection, feed)
    for episode in deleted:
        shutil.rmtree(library.episode_folder(episode), ignore_errors=True)
    with library.database.write() as connection:
        actions.resume_waiting_for_room(connection)
    return len(deleted)


def finish_with(library: Library, slug: str, ids: Sequence[str]) -> int:
    """Mark episodes as played, which may free their audio. Returns how many that changed."""
    with library.database.write() as connection:
        feed = feeds.by_slug(connection, slug)
        changed = mark_played(connection, feed, episodes.by_ids(connection, feed.id, ids))
    keep_to_limits(library)
    return changed


def _undone(
    library: Library, connection: Connection, feed: StoredFeed, which: Sequence[StoredEpisode]
) -> list[StoredEpisode]:
    """A finished episode is among them if it is to be listened to, and we do not hold its audio."""
    chosen = feed.settings(settings.load(connection))
    current = editions.by_ids(connection, [it.edition_id for it in which])

    def lacks_audio(episode: StoredEpisode) -> bool:
        edition = current.get(episode.edition_id)
        is_held = episode.removes_ads and edition and library.holds(episode, edition)
        return bool(episode.details.audio) and removes_ads(episode, chosen) and not is_held

    return [it for it in which if it.standing != "completed" or it.error or lacks_audio(it)]


def _forget_results(connection: Connection, which: Sequence[StoredEpisode]) -> None:
    """Return episodes to `discovered`. The cuts that a person decided stay."""
    pks = [episode.pk for episode in which]
    actions.cancel(connection, pks)
    transcripts.remove(connection, pks)
    passages.remove(connection, pks)
    cuts.remove_undecided(connection, pks)
    editions.set_stored(connection, editions.of_episodes(connection, pks), False)
    results = ["error", "completed_at", "original_id", "edition_id", "chapters", "awaiting_since"]
    cleared = dict.fromkeys([*results, "audio_change"]) | {"removes_ads": False}
    episodes.change_all(connection, which, standing="discovered", passed_over=True, **cleared)
    review_episodes(connection, pks)
