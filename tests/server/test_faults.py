"""Faults that pass, things that are away, and what the queue says about them."""

import time

import pytest

from podmill.errors import Cancelled
from podmill.pipeline.job import Job
from podmill.pipeline.process import run_job
from podmill.queue import claims
from podmill.store import queue
from podmill.worker.presence import present
from tests.support.commands import wait_until
from tests.support.host import Host
from tests.support.rss import vtt
from tests.support.server import Show


def test_a_passing_fault_backs_off_without_blocking_others(api, host):
    api.subscribe(Show(host, "a", 1))
    api.subscribe(Show(host, "b", 1))
    host.serve("/a/a1.vtt", "", 503)
    api.bulk("a")
    api.bulk("b")
    api.work()
    assert api.statuses("a") | api.statuses("b") == {"a1": "deferred", "b1": "completed"}
    [row] = api.get("/episodes/deferred")["episodes"]
    assert row["waitReason"].startswith("Try 1 of 50 failed.")
    assert "503" in row["waitReason"]
    host.serve("/a/a1.vtt", vtt("Back."))
    api.skip_waits()
    api.work()
    assert api.statuses("a") == {"a1": "completed"}


def test_waits_grow_and_tries_run_out(api, host):
    api.configure(maxTries=3, retryDelaySeconds=100)
    api.subscribe(Show(host, "a", 1))
    host.serve("/a/a1.vtt", "", 500)
    api.bulk("a")
    waits = []
    for _ in range(3):
        api.work()
        with api.library.database.read() as connection:
            waits += [row.resume_at - time.time() for row in queue.deferred(connection, 0, 1)]
        api.skip_waits()
    assert waits == pytest.approx([100, 400], abs=40)
    episode = api.episodes("a")["a1"]
    assert (episode["status"], "500" in episode["error"]) == ("failed", True)


def test_a_lasting_fault_fails_at_once_and_can_be_retried(api, host):
    api.subscribe(Show(host, "a", 1))
    host.serve("/a/a1.vtt", "<html><title>404 Not Found</title></html>")
    api.bulk("a")
    api.work()
    assert api.get("/system/queue")["failed"] == 1
    host.serve("/a/a1.vtt", vtt("Fixed."))
    api.bulk("a")
    api.work()
    assert api.episodes("a")["a1"]["error"] is None
    assert api.get(f"{api.path('a', 'a1')}/transcript", format="txt").strip() == "Fixed."


def test_a_host_that_is_away_defers_without_spending_tries(api, monkeypatch):
    monkeypatch.setattr("podmill.net.hosts.SHORTEST_REST_S", 0.5)
    with Host() as gone:
        api.subscribe(Show(gone, "a", 12), queueOrder="oldest_first")
        for number in range(1, 13):
            gone.serve(f"/a/a{number}.vtt", "", 503)
        api.bulk("a")
        api.work()
        # Nor is a try spent on the probes that find the host still away.
        wait_until(lambda: api.work() or len(gone.requests) > 6)
        api.skip_waits()
        api.work()
    with api.library.database.read() as connection:
        rows = queue.deferred(connection, 0, 20)
    assert [row.tries for row in rows] == [1] * 5 + [0] * 7
    # The list keeps the order of deferral, whatever the feed's order is now.
    api.change_feed("a", queueOrder="newest_first")
    listed = api.get("/episodes/deferred")["episodes"]
    assert [row["title"] for row in listed] == [f"a{number}" for number in range(1, 13)]
    assert "keeps failing" in listed[-1]["waitReason"]


def test_a_stale_workers_result_is_refused(api, host, library):
    api.subscribe(Show(host, "a", 1))
    api.bulk("a")
    with present(library.folder) as frozen:
        with library.database.write() as connection:
            claim = claims.claim_next(connection, frozen, time.time() - claims.LEASE_S - 1)
            stale = Job(library, connection, claim)
        api.work()
    with pytest.raises(Cancelled), stale.storing():
        pass
    before = api.episodes("a")
    run_job(stale)
    assert api.episodes("a") == before
    assert before["a1"]["status"] == "completed"


def test_a_live_workers_claim_is_left_alone(api, host, library):
    api.subscribe(Show(host, "a", 1))
    api.bulk("a")
    with present(library.folder) as busy:
        with library.database.write() as connection:
            claims.claim_next(connection, busy, time.time())
        api.work()
        assert api.statuses("a") == {"a1": "processing"}


def test_rows_estimate_when_they_will_be_ready_once_speed_is_known(api, host):
    api.subscribe(Show(host, "a", 4))
    host.handle("/a/a4.vtt", lambda it: (time.sleep(1), it.reply(vtt("Slow."))))
    api.bulk("a")
    assert {row["readyInSeconds"] for row in api.get("/episodes/processing")} == {None}
    api.work(1)
    first, second, third = (row["readyInSeconds"] for row in api.get("/episodes/processing"))
    assert 1 <= first < second < third


def test_a_reprocess_keeps_the_publishers_transcript_when_its_link_has_died(api, host):
    api.subscribe(Show(host, "a", 1, audio=True))
    api.bulk("a")
    api.work()
    host.serve("/a/a1.vtt", "", 404)
    api.act("a", "a1", "reprocess")
    api.work()
    episode = api.episodes("a")["a1"]
    assert (episode["status"], episode["transcriptSource"]) == ("completed", "publisher")
    assert "word3" in api.get(f"{api.path('a', 'a1')}/transcript", format="txt")
