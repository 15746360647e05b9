"""No episode goes missing quietly: it is tried for days, and what is stuck is shown and told."""

import json
import time
from itertools import count

import pytest

from podmill.library.admin.doctor import check_work
from podmill.store import queue
from podmill.worker.webhooks import deliver_next
from tests.support.rss import item, vtt
from tests.support.server import Show, day, hours_ago

HOUR_S, DAY_S = 3600, 24 * 3600
NOT_THERE = [("", 404), ("", 403), ("<html><h1>Soon</h1></html>", 200), ("", 200)]


@pytest.fixture
def clock(monkeypatch):
    """`clock(seconds)` moves the wall clock by that much."""
    real, moves = time.time, []
    monkeypatch.setattr(time, "time", lambda: real() + sum(moves))
    return moves.append


@pytest.fixture
def told(api, host):
    """`told()` gives each message so far: a problem's kind, or else the event."""
    api.post("/webhooks", {"url": host.serve("/hook", "", 204)}, status=201)

    def read():
        while deliver_next(api.library, time.time()):
            pass
        bodies = [json.loads(it.body) for it in host.requests_for("/hook")]
        return [it["data"].get("kind", it["type"]) for it in bodies]

    return read


def deferred(api):
    with api.library.database.read() as connection:
        return queue.deferred(connection, 0, 100)


def wait_out(api, clock):
    clock(deferred(api)[0].resume_at - time.time())
    api.work()


def problems(api):
    [feed] = api.get("/feeds")["feeds"]
    return {it["kind"]: it["detail"] for it in feed["problems"]}


def link_to(api, show, url, published=None):
    show.items = [item("a1", published=published or day(1), transcripts=[url])]
    api.post("/feeds/a/refresh")


@pytest.mark.parametrize(("body", "status"), NOT_THERE)
def test_what_is_not_there_is_awaited_if_new_and_fails_if_old(api, host, body, status):
    show = Show(host, "a", 1, audio=True)
    api.subscribe(show)
    show.add("undated")
    api.post("/feeds/a/refresh")
    for name in ("a1", "undated"):
        host.serve(f"/a/{name}.mp3", body, status)
    api.bulk("a")
    api.work()
    assert api.statuses("a") == {"a1": "failed", "undated": "deferred"}


def test_news_is_tried_for_days_and_told_once(api, host, clock, told):
    show = Show(host, "a")
    show.add("news", hours_ago(1))
    host.serve("/a/news.vtt", "", 404)
    api.subscribe(show)
    began_at = time.time()
    api.work()
    assert (problems(api), told()) == ({}, [])
    while time.time() < began_at + HOUR_S:
        wait_out(api, clock)
    assert "404" in problems(api)["delayed"]
    assert any("a: Still waiting for 1 episode. news:" in it.text for it in check_work(api.library))
    while deferred(api):
        wait_out(api, clock)
    assert 3 * DAY_S < time.time() - began_at < 7 * DAY_S
    assert (list(problems(api)), told()) == (["failed"], ["delayed", "episode.failed"])
    api.act("a", "news", "heard")
    assert problems(api) == {}


def test_listening_ahead_sits_out_a_day_without_its_host(api, host, clock, told):
    api.subscribe(Show(host, "a", 9), listenAhead=2)
    working = dict(host.handlers)
    for number in range(1, 10):
        host.serve(f"/a/a{number}.vtt", "", 530)
    began_at = time.time()
    api.work()
    while time.time() < began_at + DAY_S:
        wait_out(api, clock)
    assert (len(deferred(api)), list(problems(api)), told()) == (2, ["delayed"], ["delayed"])
    host.handlers.update(working)
    clock(3 * HOUR_S)
    api.work()
    assert (api.get("/feeds/a")["counts"]["ready"], problems(api)) == (2, {})


def test_listening_ahead_says_that_it_has_stopped(api, host, told):
    api.subscribe(Show(host, "a", 9), listenAhead=1)
    for number in (1, 2, 3):
        host.serve(f"/a/a{number}.vtt", "", 404)
    api.work()
    api.post("/feeds/a/refresh")
    assert list(problems(api)) == ["listen_ahead", "failed"]
    assert told() == ["episode.failed"] * 3 + ["listen_ahead"]
    api.bulk("a", "a1 a2 a3", "heard")
    assert (problems(api), api.order()) == ({}, "a4")


def test_retry_now_costs_no_try_and_keeps_the_wait(api, host):
    api.configure(maxTries=2, retryDelaySeconds=600)
    api.subscribe(Show(host, "a", 1))
    host.serve("/a/a1.vtt", "", 503)
    api.bulk("a")
    api.work()
    [before] = deferred(api)
    for _ in range(3):
        api.act("a", "a1", "process")
        api.work()
    [after] = deferred(api)
    assert (after.tries, after.resume_at) == (1, before.resume_at)
    assert len(host.requests_for("/a/a1.vtt")) == 4


@pytest.mark.parametrize("published", [day(1), hours_ago(1)], ids=["failed", "deferred"])
@pytest.mark.parametrize("corrected", ["/right.vtt", "/a/a1.vtt?key=new"])
def test_a_corrected_link_revives_an_episode(api, host, published, corrected):
    api.configure(retryDelaySeconds=3600)
    show = Show(host, "a")
    show.add("a1", published)
    api.subscribe(show)
    host.serve("/a/a1.vtt", "", 404)
    api.bulk("a")
    api.work()
    host.serve(corrected.partition("?")[0], vtt("Here."))
    link_to(api, show, host.url(corrected), published)
    api.work()
    assert api.statuses("a") == {"a1": "completed"}


def test_a_rotating_signature_does_not_revive_a_dead_link_for_ever(api, host, told):
    show, signatures = Show(host, "a", 1), count()
    api.subscribe(show)
    host.serve("/a/a1.vtt", "", 404)
    api.bulk("a")
    for _ in range(6):
        api.work()
        link_to(api, show, host.url(f"/a/a1.vtt?sig={next(signatures)}"))
    assert (api.statuses("a"), told()) == ({"a1": "failed"}, ["episode.failed"])
    link_to(api, show, host.serve("/right.vtt", vtt("Here.")))
    assert api.order() == "a1"


def test_a_feed_that_cannot_be_read_is_told_once_for_each_outage(api, host, clock, told):
    api.subscribe(Show(host, "a", 1))
    working = dict(host.handlers)
    host.serve("/a/feed.xml", "", 503)
    for expected in ([], [], ["refresh"], ["refresh"]):
        api.post("/feeds/refresh")
        assert told() == expected
        clock(HOUR_S * 0.6)
    assert "503" in problems(api)["refresh"]
    host.handlers.update(working)
    api.post("/feeds/refresh")
    host.serve("/a/feed.xml", "", 404)
    api.post("/feeds/refresh")
    assert told() == ["refresh"] * 2


def test_waits_and_messages_from_a_clock_that_ran_ahead_heal(api, host, clock, told):
    api.configure(retryDelaySeconds=100)
    api.subscribe(Show(host, "a", 2))
    host.serve("/a/a1.vtt", "", 503)
    clock(30 * DAY_S)
    api.bulk("a")
    api.work()
    clock(-30 * DAY_S)
    api.work()
    [row] = deferred(api)
    assert max(row.queued_at, row.deferred_at) <= time.time() < row.resume_at < time.time() + 101
    assert told() == ["episode.ready"]


def test_a_failed_reprocess_leaves_the_episode_ready_and_next(api, host, told):
    api.subscribe(Show(host, "a", 1))
    api.bulk("a")
    api.work()
    host.serve("/a/a1.vtt", "", 404)
    api.act("a", "a1", "reprocess")
    api.work()
    feed, episode = api.get("/feeds/a"), api.episodes("a")["a1"]
    assert (feed["counts"]["ready"], feed["counts"]["failed"]) == (1, 0)
    assert (feed["nextEpisode"]["title"], episode["status"]) == ("a1", "completed")
    assert "404" in episode["error"]
    assert (list(problems(api)), told()) == (["flawed"], ["episode.ready", "episode.failed"])


def test_ending_approval_publishes_what_was_held(api, host, told):
    for name in "ab":
        api.subscribe(Show(host, name, 1), requireApproval=True)
        api.bulk(name)
    api.work()
    api.change_feed("a", requireApproval=False)
    assert [it["title"] for it in api.get("/episodes/awaiting-approval")["episodes"]] == ["b1"]
    assert told()[-1] == "episode.ready"


def test_five_tries_in_an_old_export_were_no_choice(api):
    for version, expected in ((1, 50), (2, 5)):
        document = {"version": version, "settings": {"maxTries": 5}}
        api.post("/system/config-import", {"document": document})
        assert api.get("/settings")["maxTries"]["value"] == expected
