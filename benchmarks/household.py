"""The combined feed and the claim, in a small household's library and in one ten times as large.

Each show has 200 episodes, of which 10 are finished and 50 wait. The first listener has every show,
and each of the others has 100.
"""

import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from sqlalchemy import update

from benchmarks.peers import print_table
from benchmarks.queue import median_ms
from podmill.feeds.identity import natural_id
from podmill.feeds.model import Enclosure, Episode, Show
from podmill.library import Library, open_library
from podmill.library.publishing.combined import MAX_EPISODES
from podmill.queue import claims
from podmill.store import episodes, feeds, listeners, listening, queue, schema, subscriptions
from podmill.store.queue import Priority
from tests.support.server import Api, day, serving

SIZES = ((2, 100), (20, 1000))
EPISODES, FINISHED, WAITING, SHOWS_EACH = 200, 10, 50, 100
REPEATS = 200
NOTES = "What it is about. " * 30


def source_url(show_number: int) -> str:
    return f"https://show.invalid/{show_number}"


def nth_episode(number: int) -> Episode:
    guid, url = f"urn:show:episode:{number}", f"https://show.invalid/{number}.mp3"
    return Episode(
        natural_id(guid, url, None),
        f"Episode {number}",
        guid=guid,
        published=day(number),
        audio=Enclosure(url, None, None),
        description=NOTES,
    )


def fill(library: Library, listener_count: int, show_count: int) -> None:
    chance, now = random.Random(0), time.time()
    catalog = list(map(nth_episode, range(EPISODES)))
    with library.database.write() as connection:
        finished = {}
        for number in range(show_count):
            url = source_url(number)
            feed = feeds.add(
                connection, f"s{number}", url, Show(f"Show {number}", description=NOTES)
            )
            feeds.note_reading(connection, feed.id, now, None)  # So that it is not requested.
            episodes.add(connection, feed.id, catalog)
            begun = episodes.by_ids(
                connection, feed.id, [it.id for it in catalog[: FINISHED + WAITING]]
            )
            finished[feed.id] = [it.pk for it in begun[:FINISHED]]
            done = update(schema.episodes).where(schema.episodes.c.pk.in_(finished[feed.id]))
            connection.execute(done.values(standing="completed", completed_at=now))
            waiting = [(it, Priority(0, 0, "bulk", 0)) for it in begun[FINISHED:]]
            queue.add(connection, waiting, now, kind="process")
        for number in range(1, listener_count):
            listener = listeners.add(connection, f"Listener {number}", is_admin=False)
            for feed_id in chance.sample(list(finished), SHOWS_EACH):
                subscriptions.add(connection, listener.id, feed_id, f"s{feed_id}")
                listening.record(
                    connection, listener.id, finished[feed_id][::2], now, played_at=now
                )


def against_health(api: Api, request: Callable[[], object]) -> tuple[float, float]:
    """The median in ms, and its ratio to `/health`. They take turns, so that load slows both."""
    pairs = [
        (median_ms(request, 1), median_ms(lambda: api.http.get("/api/v1/health"), 1))
        for _ in range(REPEATS)
    ]
    own_ms, health_ms = map(median, zip(*pairs, strict=True))
    return own_ms, own_ms / health_ms


def measure_feed(api: Api, whose: str) -> dict[str, float]:
    url, started = api.get("/me")["feedUrl"], time.perf_counter()
    first = api.http.get(url)
    first_ms = (time.perf_counter() - started) * 1000
    assert first.text.count("<item>") == MAX_EPISODES

    def poll() -> None:
        assert (
            api.http.get(url, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304
        )

    unchanged_ms, ratio = against_health(api, poll)
    return {
        f"Combined feed of {whose}, after a change (ms)": first_ms,
        f"Combined feed of {whose}, unchanged (ms)": unchanged_ms,
        f"Combined feed of {whose}, unchanged, against `/health`": ratio,
    }


def measure(folder: Path, listener_count: int, show_count: int) -> dict[str, float]:
    with open_library(folder) as library:
        fill(library, listener_count, show_count)
        started = time.process_time()
        for _ in range(REPEATS):
            with library.database.write() as connection:
                assert claims.claim_next(connection, "bench", time.time())
        figures = {"Claim (CPU ms)": (time.process_time() - started) * 1000 / REPEATS}
        with library.database.write() as connection:
            for row in queue.running(connection):
                claims.release(connection, row)
    with serving(folder, "--workers", 0) as api:
        other = api.with_token(listenerId=listener_count)
        figures |= measure_feed(other, f"{SHOWS_EACH} shows") | measure_feed(api, "every show")
        figures[f"`/feeds` of {SHOWS_EACH} shows (ms)"] = median_ms(lambda: other.get("/feeds"), 9)
        figures[f"The queue of {SHOWS_EACH} shows (ms)"] = median_ms(
            lambda: other.get("/episodes/processing", limit=50), 9
        )
    return figures


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        results = [measure(Path(scratch, str(size[0])), *size) for size in SIZES]
    sizes = (f"{n} listeners, {shows:,} shows, {shows * EPISODES:,} episodes" for n, shows in SIZES)
    print_table(
        ["", *sizes], [[name, *(f"{it[name]:.1f}" for it in results)] for name in results[0]]
    )


if __name__ == "__main__":
    main()
