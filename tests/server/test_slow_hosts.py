"""One slow host slows only its own feed."""

import threading
from contextlib import contextmanager

import pytest

from podmill.worker.episodes import Worker
from tests.support.commands import wait_until
from tests.support.server import Show
from tests.support.tones import tones_mp3


@pytest.fixture(autouse=True)
def _little_patience(monkeypatch):
    monkeypatch.setattr("podmill.worker.slow_jobs.PATIENCE_S", 0.3)
    monkeypatch.setattr("podmill.worker.slow_jobs._QUICK_ENOUGH_S", 1)


@contextmanager
def working(api):
    worker = Worker(api.library, slots=1)
    thread = threading.Thread(target=worker.run)
    thread.start()
    try:
        yield
    finally:
        worker.stop()
        thread.join()


@pytest.fixture
def slow(api, host, gate):
    """Feed a's first transcript hangs until this event is set. Feed b waits behind it."""
    api.subscribe(Show(host, "a", 3), queueOrder="oldest_first")
    api.subscribe(Show(host, "b", 1))
    api.bulk("a", "a2 a1")
    api.bulk("b")
    return gate("/a/a1.vtt")


def asked_for(host):
    return [it.path[3:5] for it in host.requests if it.path.endswith(".vtt")]


def test_others_pass_a_slow_host_and_its_feeds_order_holds(api, host, slow):
    with working(api):
        api.wait_for("b", "b1", "completed")
        api.bulk("a", "a3")
        assert "behind another episode" in api.wait_for("a", "a3", "deferred")["waitReason"]
        assert set(api.statuses("a").values()) == {"deferred"}
        slow.set()
        last = api.wait_for("a", "a3", "completed")
    finished_at = [api.episodes("a")[it]["completedAt"] for it in ("a1", "a2")]
    assert finished_at[0] < finished_at[1] < last["completedAt"]
    assert asked_for(host) == ["a1", "b1", "a2", "a3"]


def test_a_request_passes_its_own_feeds_slow_episode(api, slow):
    with working(api):
        api.wait_for("b", "b1", "completed")
        api.act("a", "a3", "process")
        api.wait_for("a", "a3", "completed")
        assert api.statuses("a")["a2"] == "deferred"


def test_cancelling_a_slow_episode_frees_those_behind_it(api, slow):
    with working(api):
        api.wait_for("b", "b1", "completed")
        api.act("a", "a1", "cancel")
        api.wait_for("a", "a2", "completed")
    assert api.statuses("a")["a1"] == "discovered"


def test_stopping_returns_a_slow_episode_to_its_turn(api, slow):
    with working(api):
        api.wait_for("b", "b1", "completed")
    assert api.order() == "a1 a2"


def test_a_download_that_cannot_be_resumed_gives_way_and_loses_nothing(api, host):
    audio, go_on = tones_mp3(), threading.Event()

    def stall(exchange):
        head = f"HTTP/1.1 200 OK\r\nContent-Length: {len(audio)}\r\n\r\n"
        exchange.wfile.write(head.encode() + audio[:1000])
        go_on.wait(60)
        exchange.wfile.write(audio[1000:])

    api.subscribe(Show(host, "a", 1, audio=True))
    api.subscribe(Show(host, "b", 1))
    host.handle("/a/a1.mp3", stall)
    api.bulk("a")
    with working(api):
        wait_until(lambda: host.requests_for("/a/a1.mp3"))
        api.bulk("b")
        api.wait_for("b", "b1", "completed")
        api.act("a", "a1", "process")
        api.wait_for("a", "a1", "processing")
        go_on.set()
        episode = api.wait_for("a", "a1", "completed")
    assert (round(episode["duration"]), len(host.requests_for("/a/a1.mp3"))) == (12, 1)
