"""Taking in episode actions. For each episode the latest wins, wherever it was made."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlalchemy import Connection

from podmill.library.listening.ahead import resume_listening_ahead
from podmill.library.listening.progress import mark_unheard
from podmill.library.sync.matching import match_actions
from podmill.queue.actions import resume_waiting_for_room
from podmill.store import app_actions, editions, episodes, feeds, listening
from podmill.store.app_actions import Action
from podmill.store.editions import Edition, time_map_of
from podmill.store.episodes import StoredEpisode
from podmill.store.listening import Progress

_CREDITS_S, _CREDITS_SHARE = 30, 0.05
"""How much of its end may be left unplayed of a played episode: the lesser of the two."""


def take_actions(connection: Connection, listener_id: int, actions: Sequence[Action]) -> None:
    """Keep them for the listener's other apps, and follow them in the library. Oldest first."""
    matched = match_actions(connection, listener_id, actions)
    latest = {it.key: it for it in matched}
    known = app_actions.by_keys(connection, listener_id, latest)
    newer = [
        it for key, it in latest.items() if key not in known or it.acted_at >= known[key].acted_at
    ]
    app_actions.put(connection, listener_id, newer)
    _follow(connection, listener_id, [it for it in matched if it.is_progress])
    if downloads := {it.episode_pk: it for it in newer if it.verb == "download" and it.episode_pk}:
        _send_again(connection, listener_id, downloads)


def is_finished(action: Action, length_s: float | None = None) -> bool:
    """`length_s` stands in for a total that the app does not know, and gives as 0 or 1."""
    if action.verb != "play":
        return False
    # gPodder gives no position for what it hands to a player, and calls that played. AntennaPod
    # sends 0 of 0 for a played episode that it never measured.
    if action.position_s is None or action.position_s == action.total_s:
        return True
    total_s = action.total_s if (action.total_s or 0) > 1 else length_s
    return bool(total_s and _is_at_end(action.position_s, total_s))


def _is_at_end(position_s: float, length_s: float) -> bool:
    return position_s >= length_s - min(_CREDITS_S, length_s * _CREDITS_SHARE)


def _follow(connection: Connection, listener_id: int, actions: Sequence[Action]) -> None:
    pks = {it.episode_pk for it in actions if it.episode_pk}
    if not pks:
        return
    stored = episodes.by_pks(connection, pks, listener_id)
    edition_ids = {it.edition_id for it in actions} | {it.edition_id for it in stored.values()}
    known = editions.by_ids(connection, edition_ids)
    before = listening.progress_in(connection, listener_id, pks)
    after = dict(before)
    for action in actions:
        if (pk := action.episode_pk) and _outdates(action, after.get(pk)):
            after[pk] = _progress_after(action, stored[pk], known)
    moved = {pk: it for pk, it in after.items() if it != before.get(pk)}
    changed = [stored[pk] for pk, it in moved.items() if it.played_at != stored[pk].played_at]

    subscribed = feeds.subscribed(connection, listener_id, {it.feed_id for it in changed})
    for episode in changed:
        if not (after[episode.pk].played_at or after[episode.pk].position_s):
            mark_unheard(connection, subscribed[episode.feed_id], [episode])
    listening.record_progress(connection, listener_id, moved, time.time())
    # An action that lost is now stored for the other apps too, and has to be put right.
    listening.mark_unsent(connection, pks - moved.keys(), listener_id)
    for feed in subscribed.values():
        if feed.overrides.get("listen_ahead"):
            resume_listening_ahead(connection, feed)
    if changed:
        resume_waiting_for_room(connection)


def _outdates(action: Action, progress: Progress | None) -> bool:
    if progress is None:
        return True
    if action.verb == "play" and action.position_s is None and progress.position_s:
        return False  # Opening an episode says less than a position does.
    return progress.yields_to(action.acted_at)


def _progress_after(
    action: Action, episode: StoredEpisode, known: Mapping[str | None, Edition]
) -> Progress:
    played, cut = known.get(action.edition_id), known.get(episode.edition_id)
    length_s = played.duration_s if played else episode.audio_s or episode.details.duration_s
    original_s = time_map_of(played).to_original(action.position_s) if action.position_s else 0
    # In the publisher's audio, nothing but ads may be left.
    is_at_last_cut = (
        cut is not None
        and played is None
        and abs((action.total_s or 0) - cut.original_duration_s) < _CREDITS_S
        and _is_at_end(time_map_of(cut).to_cut(original_s), cut.duration_s)
    )
    if is_finished(action, length_s) or is_at_last_cut:
        return Progress(episode.played_at or action.acted_at or 1, 0, action.acted_at)
    return Progress(None, original_s, action.acted_at)


def _send_again(connection: Connection, listener_id: int, downloads: Mapping[int, Action]) -> None:
    """An app drops an action on an episode that it has not yet found in its feed.

    Its download shows that it has by now, and which audio it holds.
    """
    again = [
        replace(it, stamp=download.stamp)
        for it in app_actions.of_episodes(connection, listener_id, downloads)
        if it.is_progress and (download := downloads[it.episode_pk or 0]).sent_by != it.sent_by
    ]
    app_actions.put(connection, listener_id, again)
    listening.mark_unsent(connection, downloads, listener_id)
