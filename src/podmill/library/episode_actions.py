"""What a listener asks of episodes: process them, cancel them, delete them."""

import shutil
import time
from collections.abc import Sequence
from typing import Literal

from sqlalchemy import Connection

from podmill.errors import Conflict
from podmill.library.context import Library
from podmill.library.listening import keep_topped_up, mark_heard
from podmill.library.review import review_episodes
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
    with library.database.write() as connection:
        feed = feeds.by_slug(connection, slug)
        chosen = episodes.by_ids(connection, feed.id, ids)
        if action in ("heard", "unheard"):
            return mark_heard(connection, feed, chosen, action == "heard")
        if action != "delete":
            redo = action == "reprocess"
            mode = feed.settings(settings.load(connection)).processing_mode
            wanted = [it for it in chosen if redo or not _is_done(it, mode == "remove_ads")]
            return actions.enqueue(connection, wanted, "bulk", time.time(), redo_transcript=redo)
        deleted = [it for it in chosen if it.standing != "discovered" or it.original_id]
        _forget_results(connection, deleted)
        keep_topped_up(connection, feed)
    for episode in deleted:
        shutil.rmtree(library.episode_folder(episode), ignore_errors=True)
    with library.database.write() as connection:
        actions.resume_waiting_for_room(connection)
    return len(deleted)


def _is_done(episode: StoredEpisode, wants_audio: bool) -> bool:
    """One that was only transcribed is not, once its feed wants the audio too."""
    lacks_audio = wants_audio and episode.details.audio and episode.edition_id is None
    return episode.standing == "completed" and not (lacks_audio or episode.error)


def _forget_results(connection: Connection, which: Sequence[StoredEpisode]) -> None:
    """Return episodes to `discovered`. The cuts that a person decided stay."""
    pks = [episode.pk for episode in which]
    actions.cancel(connection, pks)
    transcripts.remove(connection, pks)
    passages.remove(connection, pks)
    cuts.remove_undecided(connection, pks)
    editions.note_gone(connection, editions.of_episodes(connection, pks))
    results = ["error", "completed_at", "original_id", "edition_id", "chapters", "awaiting_since"]
    cleared = dict.fromkeys(results)
    episodes.change_all(connection, which, standing="discovered", passed_over=True, **cleared)
    review_episodes(connection, pks)
