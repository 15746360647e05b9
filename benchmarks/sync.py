"""An app's first sync and an empty one, in `benchmarks.household`'s larger library. Linux only.

The app has all the shows under their publishers' addresses, and has played ten episodes of each. It
uploads them as AntennaPod does: 30 at a time and by date, so each upload is about 30 shows.
"""

import tempfile
from pathlib import Path

from benchmarks.household import FINISHED, SIZES, fill, nth_episode, source_url
from benchmarks.peers import print_table
from benchmarks.scale import Meter
from podmill.library import open_library
from tests.support.apps import Phone, action
from tests.support.server import Api, serving

AT_A_TIME, REPEATS = 30, 500


def connect(api: Api) -> Phone:
    return Phone(api.http, api.post("/me/app-passwords", {"name": "Phone"}, status=201))


def measure(api: Api, show_count: int) -> dict[str, float]:
    phone, tablet, meter = connect(api), connect(api), Meter(api)
    played = [
        action(source_url(show), it.audio.url, 3600, 3600, guid=it.guid)
        for it in map(nth_episode, range(FINISHED))
        for show in range(show_count)
    ]
    with meter.cpu(f"First sync: {show_count:,} shows each way"):
        assert len(phone.shows()[0]) == show_count
        phone.subscribe(*map(source_url, range(show_count)))
    with meter.cpu(f"First sync: {len(played):,} actions, {AT_A_TIME} at a time"):
        phone.actions()
        for start in range(0, len(played), AT_A_TIME):
            phone.report(*played[start : start + AT_A_TIME])
    assert len(api.episodes(f"s{show_count - 1}", heard=True)) == FINISHED
    with meter.cpu("A second app gets them all"):
        assert len(tablet.actions()) >= len(played)
    requests = {
        "requests for `/health`": lambda: api.http.get("/api/v1/health"),
        "empty syncs of shows": phone.shows,
        "empty syncs of actions": phone.actions,
    }
    for name, request in requests.items():
        request()
        with meter.cpu(f"{REPEATS:,} {name}"):
            for _ in range(REPEATS):
                request()
    assert (phone.shows(), phone.actions()) == (([], []), [])
    return meter.figures


def main() -> None:
    listener_count, show_count = SIZES[-1]
    with tempfile.TemporaryDirectory() as scratch:
        with open_library(folder := Path(scratch, "data")) as library:
            fill(library, listener_count, show_count)
        with serving(folder, "--workers", 0) as api:
            api.http.timeout = 600
            figures = measure(api, show_count)
    print_table(["Measure", "Result"], [(name, f"{it:.2f}") for name, it in figures.items()])


if __name__ == "__main__":
    main()
