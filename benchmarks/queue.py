"""The queue's cost as it grows, and a refresh of many unchanged feeds.

Queues hold 50 interleaved feeds, a third on each processing order, at three priorities.
"""

import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from sqlalchemy import text

from benchmarks.peers import print_table
from podmill.feeds.model import Episode, Show
from podmill.library import Library, open_library
from podmill.library.shows.refresher import CONCURRENT_REFRESHES
from podmill.net.policy import NetworkPolicy
from podmill.queue import claims
from podmill.store import episodes, feeds, order, queue
from podmill.store.queue import Priority
from tests.support.host import Host
from tests.support.rss import item, rss
from tests.support.server import day, serving

SIZES = (1_000, 100_000, 500_000)
FEEDS = 50
BULK = 500
LATENCY_S = 0.1

# The straightforward way to the same answer: number every place and every episode, then pair them.
NUMBER_EVERY_ROW = text("""
WITH numbered AS (
  SELECT episode_pk, feed_id, priority, place,
    row_number() OVER (PARTITION BY feed_id, priority ORDER BY place) AS place_rank,
    row_number() OVER (PARTITION BY feed_id, priority ORDER BY CASE queue_order
      WHEN 'oldest_first' THEN oldest_key WHEN 'newest_first' THEN newest_key END, sequence) AS rank
  FROM queue JOIN feeds ON feeds.id = feed_id WHERE state = 'pending')
SELECT episode_pk FROM numbered WHERE (feed_id, priority, rank) =
  (SELECT feed_id, priority, place_rank FROM numbered ORDER BY priority DESC, place LIMIT 1)""")


def median_ms(action: Callable[[], object], repeats: int) -> float:
    timings = []
    for _ in range(repeats):
        started = time.perf_counter()
        action()
        timings.append(time.perf_counter() - started)
    return median(timings) * 1000


def fill(library: Library, size: int) -> None:
    chance = random.Random(size)
    with library.database.write() as connection:
        waiting = []
        for number in range(FEEDS + 1):
            feed = feeds.add(connection, f"f{number}", f"http://127.0.0.1:9/{number}", Show(""))
            chosen = ("queued", "oldest_first", "newest_first")[number % 3]
            feeds.set_overrides(connection, feed.id, {"queue_order": chosen})
            feeds.note_reading(connection, feed.id, time.time(), None)
            count = size // FEEDS if number < FEEDS else 5 * BULK  # The last is for bulk adds.
            new = [
                Episode(f"e{n}", "", published=day(chance.randrange(2000))) for n in range(count)
            ]
            episodes.add(connection, feed.id, new)
            waiting += episodes.of_feed(connection, feed.id) if number < FEEDS else []
        chance.shuffle(waiting)
        for start in range(0, size, 10_000):
            batch = waiting[start : start + 10_000]
            rows = [(it, Priority(chance.choice((0, 0, 5, 20)), 0, "bulk", 0)) for it in batch]
            queue.add(connection, rows, time.time(), kind="process")


def measure_queue(folder: Path, size: int) -> dict[str, float]:
    with open_library(folder, NetworkPolicy()) as library:
        fill(library, size)

        def claim() -> None:
            with library.database.write() as connection:
                assert claims.claim_next(connection, "bench", time.time())

        def read_next() -> int:
            with library.database.read() as connection:
                return order.turns(connection, 0, 1)[0].row.episode_pk

        def number_every_row() -> None:
            with library.database.read() as connection:
                assert connection.scalar(NUMBER_EVERY_ROW) == read_next()

        figures = {"Claim": median_ms(claim, 200), "Next episode": median_ms(read_next, 200)}
        figures["Numbering every row"] = median_ms(number_every_row, 3)
        with library.database.write() as connection:
            for row in queue.running(connection):
                claims.release(connection, row)

    with serving(folder, "--workers", 0) as api:
        batches = ([f"e{n}" for n in range(at, at + BULK)] for at in range(0, 5 * BULK, BULK))

        def bulk_add() -> None:
            body = {"episodeIds": next(batches), "action": "process"}
            assert api.post(f"/feeds/f{FEEDS}/episodes/bulk", body)["queued"] == BULK

        return figures | {
            "HTTP: next episode": median_ms(lambda: api.get("/system/queue/next"), 50),
            "HTTP: first page of 50": median_ms(
                lambda: api.get("/episodes/processing", limit=50), 9
            ),
            "HTTP: status": median_ms(lambda: api.get("/system/queue"), 9),
            f"HTTP: bulk add of {BULK}": median_ms(bulk_add, 5),
        }


def measure_refresh(folder: Path, count: int = 500) -> None:
    with Host() as host, serving(folder, "--workers", 0) as api:
        feed = rss([item(f"e{n}", published=day(n), audio=host.url(f"/{n}")) for n in range(20)])

        def answer(exchange) -> None:
            time.sleep(LATENCY_S)
            unchanged = exchange.headers["If-None-Match"] == '"1"'
            exchange.reply("" if unchanged else feed, 304 if unchanged else 200, {"ETag": '"1"'})

        listed = [
            {"sourceUrl": host.handle(f"/{n}.xml", answer), "slug": f"f{n}"} for n in range(count)
        ]
        api.post("/system/config-import", {"document": {"feeds": listed}})
        while not all(it["lastRefreshedAt"] for it in api.get("/feeds")["feeds"]):
            time.sleep(0.5)
        taken_s = median_ms(lambda: api.post("/feeds/refresh"), 3) / 1000
    connections = min(CONCURRENT_REFRESHES, NetworkPolicy().host_max_concurrent)
    limit_s = -(-count // connections) * LATENCY_S
    print(
        f"\nRefreshing {count} unchanged feeds on one host, at {LATENCY_S * 1000:.0f} ms and "
        f"{connections} connections: {taken_s:.2f} s, {taken_s / limit_s:.2f} times the "
        f"network's limit of {limit_s:.2f} s."
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        results = [measure_queue(Path(scratch, str(size)), size) for size in SIZES]
        small, middle, large = results
        print_table(
            ["Median, ms", *(f"{size:,} waiting" for size in SIZES), "Largest / smallest"],
            [
                [name, *(f"{it[name]:.2f}" for it in results), f"{large[name] / small[name]:.1f}"]
                for name in small
            ],
        )
        for name in ("Claim", "Next episode"):
            ratio = middle["Numbering every row"] / middle[name]
            print(f"\n{name} at {SIZES[1]:,} rows: {ratio:.0f} times faster than numbering them.")
        measure_refresh(Path(scratch, "refresh"))


if __name__ == "__main__":
    main()
