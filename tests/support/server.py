"""A Podmill server to test against, and a publisher to subscribe it to."""

import math
import os
import re
import subprocess
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import httpx

from podmill.store import queue
from podmill.worker.episodes import Worker
from tests.support.commands import PODMILL, wait_until
from tests.support.rss import item, rss, vtt
from tests.support.tones import tones_mp3, tones_vtt

TOKEN = "test-token"
AUTHORIZED = {"Authorization": f"Bearer {TOKEN}"}


def day(number):
    return datetime(2020, 1, 1, tzinfo=UTC) + timedelta(days=number)


def hours_ago(hours):
    return datetime.now(UTC) - timedelta(hours=hours)


class Show:
    """A feed on `host`. It lists the episodes that were added last first, as real feeds do."""

    def __init__(self, host, name, count=0, *, audio=False, extra=""):
        self.host, self.name, self.audio, self.extra, self.items = host, name, audio, extra, []
        self.url = host.handle(f"/{name}/feed.xml", lambda it: it.reply(self.rss()))
        for number in range(1, count + 1):
            self.add(f"{name}{number}", day(number))

    def rss(self):
        return rss(reversed(self.items), title=self.name, extra=self.extra)

    def add(self, title, published=None, *, transcript=True, audio=None, **details):
        path = f"/{self.name}/{title}"
        text = tones_vtt() if self.audio else vtt(f"This is {title}.")
        links = [self.host.serve(f"{path}.vtt", text)] if transcript else []
        if audio or self.audio:
            details["audio"] = self.host.serve(f"{path}.mp3", audio or tones_mp3())
        self.items.append(item(title, published=published, transcripts=links, **details))


class Api:
    """The API, with episodes named by their titles. Each call asserts the status it expects."""

    def __init__(self, http, library=None, headers=AUTHORIZED):
        self.http, self.library, self.headers = http, library, headers

    def invite(self, name, **options):
        """The API as a new listener has it."""
        listener = self.post("/listeners", {"name": name, **options}, status=201)
        return self.with_token(listenerId=listener["id"])

    def with_token(self, **options):
        token = self.post("/auth/tokens", {"name": "tests", **options}, status=201)["token"]
        return Api(self.http, self.library, {"Authorization": f"Bearer {token}"})

    def call(self, method, path, body=None, status=200, **params):
        reply = self.http.request(
            method, f"/api/v1{path}", json=body, params=params, headers=self.headers
        )
        assert reply.status_code == status, reply.text
        is_json = reply.headers.get("Content-Type") == "application/json"
        return reply.json() if is_json and reply.content else reply.text

    def get(self, path, **options):
        return self.call("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.call("POST", path, body, **options)

    def configure(self, **settings):
        return self.call("PUT", "/settings/ad-detection", settings)

    def subscribe(self, show, **settings):
        return self.post("/feeds", {"sourceUrl": show.url, **settings}, status=201)

    def change_feed(self, slug, **settings):
        return self.call("PATCH", f"/feeds/{slug}", settings)

    def episodes(self, slug, **params):
        page = self.get(f"/feeds/{slug}/episodes", limit=500, **params)
        return {episode["title"]: episode for episode in page["episodes"]}

    def path(self, slug, title):
        return f"/feeds/{slug}/episodes/{self.episodes(slug)[title]['episodeId']}"

    def act(self, slug, title, action, body=None, **options):
        return self.post(f"{self.path(slug, title)}/{action}", body, **options)

    def bulk(self, slug, titles=None, action="process"):
        """With no `titles`, acts on every episode, newest first."""
        known = self.episodes(slug)
        titles = titles.split() if isinstance(titles, str) else titles or known
        ids = [known[title]["episodeId"] for title in titles]
        return self.post(f"/feeds/{slug}/episodes/bulk", {"episodeIds": ids, "action": action})

    def statuses(self, slug):
        return {title: episode["status"] for title, episode in self.episodes(slug).items()}

    def order(self):
        rows = self.get("/episodes/processing", limit=500)
        return " ".join(row["title"] for row in rows if row["status"] == "pending")

    def work(self, limit=1000):
        """Run a worker in this process until nothing waits."""
        Worker(self.library, slots=1).run(limit)

    def skip_waits(self):
        with self.library.database.write() as connection:
            queue.resume_due(connection, math.inf)

    def wait_for(self, slug, title, status):
        wait_until(lambda: self.statuses(slug)[title] == status)
        return self.episodes(slug)[title]


@contextmanager
def running(command, *arguments, log, env=None):
    """A real `podmill` process, which is killed at the end of the block if it still runs."""
    environment = {**os.environ, "PODMILL_API_TOKEN": TOKEN, **(env or {})}
    with log.open("w") as stderr:
        process = subprocess.Popen(
            [*PODMILL, command, *map(str, arguments)], stderr=stderr, env=environment
        )
    try:
        yield process
    finally:
        process.kill()
        process.wait()


@contextmanager
def serving(data_dir, *arguments, env=None):
    """A real server. The `Api` yielded also has its `process` and the path of its `log`."""
    log = data_dir.with_suffix(".log")
    arguments = ("--data-dir", data_dir, "--port", 0, *arguments)
    with running("serve", *arguments, log=log, env=env) as process:

        def address():
            assert process.poll() is None, log.read_text()
            return re.search(r" at (http://\S+)\n", log.read_text())

        with httpx.Client(base_url=wait_until(address)[1], timeout=60) as http:
            api = Api(http)
            api.process, api.log = process, log
            yield api
