"""What is stuck in a feed. The API, `doctor` and the webhooks all say it in these words."""

from collections.abc import Iterator, Sequence
from typing import Literal

from sqlalchemy import Connection

from podmill.errors import PodmillError
from podmill.library import events
from podmill.queue.retries import is_stuck
from podmill.settings import Settings
from podmill.store import episodes, feed_flags, feeds, queue, stuck
from podmill.store.feeds import StoredFeed
from podmill.store.listeners import FIRST_ID
from podmill.store.queue import QueueRow
from podmill.store.stuck import Stuck
from podmill.validation import Model

ProblemKind = Literal["refresh", "listen_ahead", "failed", "delayed", "flawed"]

_OUTAGE_S = 3600
"""How long a feed's host may be away before that is worth a message."""
_STOPPED = (
    "Several episodes in a row failed, and the rest might too. "
    "Retry them, or mark them heard to go past them."
)
_CLEARED = "The queue was cleared. It goes on when you hear an episode, or choose where to start."


class FeedProblem(Model):
    kind: ProblemKind
    """`delayed` episodes are still being tried. `flawed` ones are finished, and have an `error`."""
    summary: str
    detail: str
    episode_id: str | None = None
    """The episode that `detail` speaks of."""


def find_problems(
    connection: Connection, which: Sequence[StoredFeed], server: Settings
) -> dict[int, list[FeedProblem]]:
    """By feed, the gravest first. The cost follows what is stuck, not the size of the library."""
    flags = feed_flags.every(connection)
    failed, delayed, flawed = (it(connection) for it in (stuck.failed, stuck.delayed, stuck.flawed))

    def problems_of(feed: StoredFeed) -> Iterator[FeedProblem]:
        if feed.last_error:
            yield _unreadable(feed.last_error)
        elif feed.warning:
            yield _partly_read(feed.warning)
        if feed.overrides.get("listen_ahead"):
            if why := _why_paused(feed, server, is_cleared=(feed.id, "ahead_cleared") in flags):
                yield FeedProblem(
                    kind="listen_ahead", summary="Listening ahead is paused", detail=why
                )
            elif (feed.id, "ahead_stopped") in flags and feed.id in failed:
                yield _ahead_stopped()
        if feed.id in failed:
            yield _of_episodes("failed", "Could not prepare {}", failed[feed.id])
        if feed.id in delayed:
            yield _delayed(delayed[feed.id])
        if feed.id in flawed:
            yield _of_episodes("flawed", "Something went wrong with {}", flawed[feed.id])

    return {feed.id: list(problems_of(feed)) for feed in which}


def report_setback(connection: Connection, claimed: QueueRow, now: float) -> None:
    """Tell of an episode that has just lost its claim, if it has failed or has waited for long.

    All that a feed has deferred share one message, since a backlog waits for one reason.
    """
    row = queue.by_pk(connection, claimed.episode_pk)
    if row is None:
        if claimed.told != "failed":
            events.announce(connection, "episode.failed", claimed.episode_pk)
    elif row.state == "deferred" and row.told is None and is_stuck(row, now):
        count = queue.note_delay_told(connection, row.feed_id)
        episode = episodes.by_pk(connection, row.episode_pk)
        problem = _delayed(Stuck(count, episode.id, episode.title, row.wait_reason or ""))
        _announce(connection, feeds.by_id(connection, row.feed_id), problem)


def report_reading(connection: Connection, before: StoredFeed, warning: str | None) -> None:
    """Tell of a feed that could only be read in part, twice running. `before` is as it was."""
    feed_flags.remove(connection, before.id, "refresh_failing")
    if warning is None:
        feed_flags.remove(connection, before.id, "refresh_partial")
    elif before.warning and feed_flags.add(connection, before.id, "refresh_partial"):
        _announce(connection, before, _partly_read(warning))


def report_unreadable(
    connection: Connection, before: StoredFeed, error: PodmillError, now: float
) -> None:
    """Tell of a feed that cannot be read, once until it can. `before` is as the check found it."""
    # One failure proves no outage, even after a long time: this machine may just have woken.
    is_outage = before.last_error and abs(now - (before.refreshed_at or 0)) >= _OUTAGE_S
    if is_outage or not error.transient:
        feed = feeds.by_id(connection, before.id)
        if feed_flags.add(connection, feed.id, "refresh_failing"):
            _announce(connection, feed, _unreadable(str(error)))


def report_listening_ahead(connection: Connection, feed: StoredFeed, *, has_stopped: bool) -> None:
    if not has_stopped:
        feed_flags.remove(connection, feed.id, "ahead_stopped")
    elif feed_flags.add(connection, feed.id, "ahead_stopped"):
        _announce(connection, feed, _ahead_stopped())


def _unreadable(error: str) -> FeedProblem:
    return FeedProblem(kind="refresh", summary="Could not check for new episodes", detail=error)


def _partly_read(warning: str) -> FeedProblem:
    return FeedProblem(kind="refresh", summary="Could not read every episode", detail=warning)


def _why_paused(feed: StoredFeed, server: Settings, *, is_cleared: bool) -> str | None:
    if not feed.settings(server).auto_process_override:
        return "Episodes of this show are not prepared automatically."
    return _CLEARED if is_cleared else None


def _ahead_stopped() -> FeedProblem:
    return FeedProblem(kind="listen_ahead", summary="Listening ahead has stopped", detail=_STOPPED)


def _delayed(found: Stuck) -> FeedProblem:
    return _of_episodes("delayed", "Still waiting for {}", found)


def _of_episodes(kind: ProblemKind, summary: str, found: Stuck) -> FeedProblem:
    counted = "1 episode" if found.count == 1 else f"{found.count:,} episodes"
    detail = f"{found.title}: {found.reason}"
    summary = summary.format(counted)
    return FeedProblem(kind=kind, summary=summary, detail=detail, episode_id=found.episode_id)


def _announce(connection: Connection, feed: StoredFeed, problem: FeedProblem) -> None:
    if theirs := feeds.subscribed(connection, FIRST_ID, [feed.id]).get(feed.id):
        described = {"slug": theirs.slug, "feedTitle": theirs.title, **problem.model_dump()}
        events.broadcast(connection, "feed.stuck", lambda _: described)
