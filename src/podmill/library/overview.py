"""The library at a glance: how far each show has got, and how much work has been done."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from sqlalchemy import Connection

from podmill.library.problems import Problem, find_problems
from podmill.store import episodes, settings, totals
from podmill.store.episodes import StoredEpisode
from podmill.store.feeds import StoredFeed
from podmill.store.totals import DAY_S, Tally, Work


@dataclass(frozen=True, slots=True)
class Overview:
    feed: StoredFeed
    tally: Tally
    next_up: StoredEpisode | None
    problems: list[Problem]


def overviews(connection: Connection, which: Sequence[StoredFeed]) -> list[Overview]:
    server = settings.load(connection)
    tallies = totals.tallies(connection, which[0].id if len(which) == 1 else None)

    def next_pk(feed: StoredFeed) -> int | None:
        chosen = feed.settings(server)
        newest_first = chosen.queue_order == "newest_first"
        return totals.next_up(
            connection, feed.id, newest_first=newest_first, start_id=chosen.listen_from
        )

    pks = [pk for feed in which if (pk := next_pk(feed))]
    next_up = {it.feed_id: it for it in episodes.by_pks(connection, pks).values()}
    problems = find_problems(connection, which)
    return [
        Overview(it, tallies.get(it.id, Tally()), next_up.get(it.id), problems[it.id])
        for it in which
    ]


def recent_work(connection: Connection, days: int, utc_offset_s: int) -> dict[date, Work]:
    """Each of the last `days` days on the reader's clock, idle ones too, ending with today."""
    first_midnight = ((time.time() + utc_offset_s) // DAY_S - days + 1) * DAY_S
    first = datetime.fromtimestamp(first_midnight, UTC).date()
    done = totals.work_by_day(connection, first_midnight - utc_offset_s)
    return {first + timedelta(days=number): done.get(number, Work()) for number in range(days)}
