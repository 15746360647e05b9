"""Killing workers at random moments of each stage, and auditing what they leave behind."""

import io
import multiprocessing
import os
import random
import sqlite3
import time
from collections import Counter, defaultdict
from contextlib import closing, contextmanager, suppress

import av
import feedparser
from fastapi.testclient import TestClient

from podmill.api.app import create_app
from podmill.api.context import Server
from podmill.library import open_library
from podmill.net.policy import NetworkPolicy
from podmill.queue.claims import MAX_CRASHES
from tests.reliability.forked import run_podmill
from tests.support.server import TOKEN, Api, Show, day

STAGES = ("downloading", "transcribing", "labelling", "detecting", "cutting", "publishing")
CUT = {"start": 2, "end": 4}

# The database itself keeps the record, in the transactions that a kill may undo.
_AUDIT = """
CREATE TABLE audit (event, pk);
CREATE TRIGGER audit_published AFTER UPDATE ON episodes
    WHEN new.completed_at IS NOT old.completed_at
    BEGIN INSERT INTO audit VALUES ('published', new.pk); END;
CREATE TRIGGER audit_downloaded AFTER UPDATE ON episodes
    WHEN new.original_id IS NOT old.original_id
    BEGIN INSERT INTO audit VALUES ('downloaded', new.pk); END;
CREATE TRIGGER audit_transcribed AFTER INSERT ON transcripts
    WHEN (SELECT stage FROM queue WHERE episode_pk = new.episode_pk) IS NOT 'labelling'
    BEGIN INSERT INTO audit VALUES ('transcribed', new.episode_pk); END;
CREATE TRIGGER audit_transcribed_again AFTER UPDATE ON transcripts
    WHEN (SELECT stage FROM queue WHERE episode_pk = new.episode_pk) IS NOT 'labelling'
    BEGIN INSERT INTO audit VALUES ('transcribed', new.episode_pk); END;
"""

# Each worker is forked with its imports done, which take longer than a short episode's work.
_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload(["tests.reliability.forked", __name__])


@contextmanager
def campaign(folder, host, seed):
    with (
        open_library(folder, NetworkPolicy()) as library,
        TestClient(create_app(Server(library, None), TOKEN)) as http,
        closing(sqlite3.connect(folder / "podmill.db", timeout=60)) as database,
    ):
        database.executescript(_AUDIT)
        yield Campaign(Api(http, library), database, host, random.Random(seed))


class Campaign:
    def __init__(self, api, database, host, dice):
        self.api, self.database, self.host, self.dice = api, database, host, dice
        self.kills = Counter()
        self.audio, self.order, self.feed_urls = {}, [], []
        self._stage_s = defaultdict(list)
        self._decoded = set()

    def queue(self, recordings):
        """Share MP3s between two new feeds with opposite orders, and mark a cut in each."""
        for start, order in enumerate(["oldest_first", "newest_first"]):
            show = Show(self.host, f"show{len(self.feed_urls)}", extra="<language>en</language>")
            titles = {f"{show.name}-{n}": it for n, it in enumerate(recordings[start::2])}
            for number, (title, audio) in enumerate(titles.items()):
                show.add(title, day(number), transcript=False, audio=audio)
                self.host.handle(f"/{show.name}/{title}.mp3", _resumable(audio))
            self.audio |= titles
            self.feed_urls.append(
                self.api.subscribe(show, queueOrder=order, speechModel="fast")["feedUrl"]
            )
            for title in titles:
                self.api.act(show.name, title, "cuts", CUT, status=201)
            self.api.bulk(show.name)
        self.order += self.api.order().split()

    def work(self, until_kills):
        """Empty the queue, killing workers until there have been that many kills in all."""
        while self._rows("SELECT 1 FROM queue"):
            fewest = min(self.kills[stage] for stage in STAGES)
            aims = [
                stage for stage in STAGES if self.kills[stage] <= fewest + self.kills.total() // 20
            ]
            self._run_worker(aims if self.kills.total() < until_kills else [])
            self._check_published()

    def check(self):
        for event in ("downloaded", "transcribed", "published"):
            query = "SELECT title FROM audit JOIN episodes USING (pk) WHERE event = ?"
            done = [title for [title] in self._rows(f"{query} ORDER BY audit.rowid", event)]
            assert sorted(done) == sorted(self.order), f"not {event} once each: {done}"
        assert done == self.order, f"published out of order: {done}"
        assert len(self._check_published()) == len(self.order)
        assert self._rows("PRAGMA integrity_check") == [("ok",)]
        self._check_files()

    def _run_worker(self, aims):
        folder = self.api.library.folder
        dead = {it for [it] in self._rows("SELECT claim FROM queue")}
        arguments = ["worker", "--data-dir", str(folder), "--limit", "1000"]
        log = folder.with_suffix(".log")
        worker = _PROCESSES.Process(target=run_podmill, args=[arguments, log, dict(os.environ)])
        worker.start()
        try:
            stage = aims and self._await_stage(worker, aims, dead)
            worker.join(self.dice.uniform(0, self._usual_s(stage)) if stage else 600)
            assert worker.exitcode in (None, 0), log.read_text()
        finally:
            worker.kill()
            worker.join()
        if worker.exitcode:
            running = self._rows("SELECT stage FROM queue WHERE claim IS NOT NULL")
            self.kills[running[0][0] if running and running[0][0] in STAGES else "between"] += 1

    def _usual_s(self, stage):
        # After a kill, a download that is already stored passes at once, which says nothing.
        lengths_s = self._stage_s[stage][-12:] or [0.05]
        return max(lengths_s) if stage == "downloading" else self.dice.choice(lengths_s)

    def _await_stage(self, worker, aims, dead):
        """Which of `aims` began, or None if the worker ended first. Notes how long stages take."""
        stage, since = None, 0.0
        while worker.is_alive():
            rows = self._rows("SELECT stage, crashes, claim FROM queue WHERE claim IS NOT NULL")
            now_in, crashes, claim = rows[0] if rows else (None, 0, None)
            if claim not in dead and now_in != stage:
                self._stage_s[stage].append(time.monotonic() - since)
                stage, since = now_in, time.monotonic()
            # One more death without progress would fail the episode, as it is meant to.
            if claim not in dead and stage in aims and crashes + 1 < MAX_CRASHES:
                return stage
            time.sleep(0.003)
        return None

    def _check_published(self):
        """Returns the entries of the latest feeds, or of all once the queue is empty."""
        urls = self.feed_urls[-2:] if self._rows("SELECT 1 FROM queue") else self.feed_urls
        feeds = [feedparser.parse(self.api.http.get(url).content) for url in urls]
        entries = [entry for feed in feeds for entry in feed.entries if entry.title in self.audio]
        for entry in entries:
            [enclosure] = entry.enclosures
            if enclosure.href not in self._decoded:
                data = self.api.http.get(enclosure.href).content
                assert len(data) == int(enclosure.length), f"{entry.title} has another length"
                removed_s = _decoded_s(self.audio[entry.title]) - _decoded_s(data)
                assert abs(removed_s - (CUT["end"] - CUT["start"])) < 1, f"{entry.title} is miscut"
                self._decoded.add(enclosure.href)
        return entries

    def _check_files(self):
        folder = self.api.library.folder
        expected = set()
        for title, name in self._rows(
            "SELECT title, feed_id || '/' || episodes.id || '/' || editions.id || extension"
            " FROM editions JOIN episodes ON episode_pk = pk WHERE has_file"
        ):
            expected.add(path := folder / "media" / name)
            assert path.read_bytes() == self.audio[title], f"{title} was damaged"
        assert len(expected) == len(self.order)
        assert len(self._rows("SELECT 1 FROM recipes")) == len(self.order), "not cut once each"
        expected.add(folder / "media" / ".podmill-media")
        self.api.work()  # A worker clears up when it starts.
        folders = [folder / "media", folder / "downloads"]
        files = {path for it in folders for path in it.rglob("*") if path.is_file()}
        assert files == expected, f"stray files: {files - expected}"

    def _rows(self, query, *parameters):
        return self.database.execute(query, parameters).fetchall()


def _resumable(audio):
    """A host that honours ranges, and is slow enough for a kill to fall within the body."""

    def handler(exchange):
        start = int(exchange.headers.get("Range", "0").removeprefix("bytes=").strip("-"))
        exchange.send_response(206 if start else 200)
        exchange.send_header("ETag", '"same"')
        exchange.send_header("Content-Length", len(audio) - start)
        if start:
            exchange.send_header("Content-Range", f"bytes {start}-{len(audio) - 1}/{len(audio)}")
        exchange.end_headers()
        with suppress(ConnectionError):
            for at in range(start, len(audio), 2048):
                exchange.wfile.write(audio[at : at + 2048])
                time.sleep(0.03)

    return handler


def _decoded_s(data):
    with av.open(io.BytesIO(data)) as container:
        return sum(frame.samples / frame.rate for frame in container.decode(audio=0))
