"""A real server's CPU time and memory at the usual size and at ten times that. Linux only.

    python -m benchmarks.scale [library | episode]

Each feed lists 200 episodes. One episode in twenty is finished, with a cut and a stored file.
"""

import os
import re
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
from sqlalchemy import insert, select, update

from benchmarks.peers import PODMILL, print_table, time_process
from podmill.feeds.model import Subscription
from podmill.feeds.opml import write_opml
from podmill.store import listening
from podmill.store.database import Database
from podmill.store.listeners import FIRST_ID
from podmill.store.schema import cuts, editions, episodes, feeds
from podmill.timecodes import format_timecode
from tests.speech.samples import ENGLISH_CLIP, ENGLISH_TEXT
from tests.support.host import Exchange, Host
from tests.support.rss import item, rss
from tests.support.server import AUTHORIZED, Api, Show, day, serving
from tests.support.studio import MP3_PHONE, encode, load, silence

FEED_COUNTS = (100, 1000)
EPISODES_PER_FEED = 200
FILE_BYTES = 50_000_000
HOURS = (1, 10)
SPEECH_EVERY_S = 300
LISTS = (
    "feeds statistics system/disk system/queue episodes/processing cuts/held feeds/feed/episodes"
)


class Meter:
    def __init__(self, api: Api) -> None:
        self.figures: dict[str, float] = {}
        self._process = Path("/proc", str(api.process.pid))

    @contextmanager
    def cpu(self, step: str, repeats: int = 1) -> Iterator[None]:
        before_s = self._cpu_s()
        yield
        self.figures[f"{step} (CPU s)"] = (self._cpu_s() - before_s) / repeats
        print(step, self.figures[f"{step} (CPU s)"], file=sys.stderr)

    def note_peak(self) -> None:
        peak_kib = re.findall(r"VmHWM:\s*(\d+)", (self._process / "status").read_text())[0]
        self.figures["Peak memory (MB)"] = int(peak_kib) * 1024 / 1e6

    def _cpu_s(self) -> float:
        ticks = (self._process / "stat").read_text().rpartition(")")[2].split()[11:13]
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def catalog(host: Host, count: int) -> bytes:
    """An OPML list of untitled feeds, which all want the same slug."""
    notes = f"<description>{'What this episode is about. ' * 20}</description>"
    body = rss(
        item(f"Episode {n}", published=day(n), audio=host.url(f"/{n}.mp3"), extra=notes)
        for n in range(EPISODES_PER_FEED)
    )

    def answer(exchange: Exchange) -> None:
        is_known = "If-None-Match" in exchange.headers
        exchange.reply("" if is_known else body, 304 if is_known else 200, {"ETag": '"1"'})

    urls = [host.handle(f"/{n}.xml", answer) for n in range(count)]
    return write_opml([Subscription(url, "") for url in urls], "Feeds")


def await_refreshes(database: Database) -> None:
    while True:
        with database.read() as connection:
            if not connection.scalar(select(feeds.c.id).where(feeds.c.checked_at.is_(None))):
                return
        time.sleep(0.5)


def finish_some(database: Database) -> int:
    """Half of them are heard. Returns how many there are."""
    with database.write() as connection:
        pks = connection.scalars(select(episodes.c.pk).where(episodes.c.pk % 20 == 0)).all()
        file = {"extension": ".mp3", "media_type": "audio/mpeg", "size_bytes": FILE_BYTES}
        file |= {"duration_s": 3600, "stored": True, "plan": (), "removed": ()}
        connection.execute(insert(editions), [file | {"id": pk, "episode_pk": pk} for pk in pks])
        intro = {"start_s": 0, "end_s": 30, "category": "intro", "snap": False, "sure": True}
        connection.execute(insert(cuts), [intro | {"episode_pk": pk} for pk in pks])
        done = update(episodes).values(standing="completed", completed_at=time.time())
        done = done.values(original_id=episodes.c.pk, removes_ads=True, edition_id=episodes.c.pk)
        connection.execute(done.where(episodes.c.pk % 20 == 0))
        listening.record(connection, FIRST_ID, [pk for pk in pks if pk % 40 == 0], 1, played_at=1)
    return len(pks)


def measure_library(data: Path, host: Host, count: int) -> dict[str, float]:
    with serving(data, "--workers", 0) as api, closing(Database(data / "podmill.db")) as database:
        api.http.timeout, meter, opml = 1800, Meter(api), catalog(host, count)
        with meter.cpu("Import"):
            api.http.post("/api/v1/feeds/import-opml?wait=0", content=opml, headers=AUTHORIZED)
        with meter.cpu("First refresh"):
            await_refreshes(database)
        with meter.cpu("Refresh of unchanged feeds"):
            assert api.post("/feeds/refresh") == {"refreshed": count, "failed": 0}
        finished = finish_some(database)
        assert finished == count * EPISODES_PER_FEED // 20
        with meter.cpu("Seven lists", repeats=3):
            for path in LISTS.split() * 3:
                api.get(f"/{path}")
        with meter.cpu("Changing the order"):
            api.configure(queueOrder="oldest_first")
        with meter.cpu("Freeing one file", repeats=3):
            for freed in (1, 2, 3):
                api.configure(diskBudgetBytes=(finished - freed) * FILE_BYTES)
        with meter.cpu("Freeing a tenth of the files"):
            api.configure(diskBudgetBytes=(kept := finished * 9 // 10 * FILE_BYTES))
        assert api.get("/system/disk")["usedBytes"] == kept
        with meter.cpu("Changing what is cut"):
            api.configure(introAction="remove")
        meter.note_peak()
        return meter.figures


def measure_episode(data: Path, host: Host, hours: int) -> dict[str, float]:
    """Mostly silence, so that this shows the cost of length and not of recognition."""
    speech = load(ENGLISH_CLIP)
    stretch = np.concatenate([speech, silence(SPEECH_EVERY_S)])[: len(silence(SPEECH_EVERY_S))]
    starts_s = range(0, hours * 3600, SPEECH_EVERY_S)
    show = Show(host, "a")
    show.add("a1", audio=encode(stretch, data, MP3_PHONE).read_bytes() * len(starts_s))
    cues = (f"{format_timecode(it)} --> {format_timecode(it + 10)}" for it in starts_s)
    host.serve("/a/a1.vtt", "WEBVTT\n\n" + "".join(f"{it}\n{ENGLISH_TEXT}\n\n" for it in cues))
    with serving(data, "--workers", 0) as api:
        api.subscribe(show)
        api.act("a", "a1", "cuts", {"start": 100, "end": 160}, status=201)
        api.bulk("a")
        worker = time_process([*PODMILL, "worker", "--data-dir", data, "--limit", 1])
        assert api.episodes("a")["a1"]["removedSeconds"] > 55
    return {"The worker (CPU s)": worker.cpu_s, "Peak memory (MB)": worker.peak_mb}


PARTS = {
    "library": (measure_library, FEED_COUNTS, "feeds"),
    "episode": (measure_episode, HOURS, "h"),
}


def main(parts: list[str]) -> None:
    for measure, sizes, unit in map(PARTS.__getitem__, parts):
        with tempfile.TemporaryDirectory() as scratch, Host() as host:
            usual, large = (measure(Path(scratch, str(size)), host, size) for size in sizes)
        rows = [
            (name, f"{it:.3g}", f"{large[name]:.3g}", f"{large[name] / max(it, 0.001):.1f}")
            for name, it in usual.items()
        ]
        print_table(["", *(f"{size:,} {unit}" for size in sizes), "Ratio"], rows)
        print()


if __name__ == "__main__":
    main(sys.argv[1:] or list(PARTS))
