"""A real server on a small file system that really fills up, and later has room again."""

import shutil
import subprocess
import threading
import time
from contextlib import contextmanager, suppress

import pytest

from tests.support.commands import wait_until
from tests.support.server import AUTHORIZED, Show, serving
from tests.support.tones import seconds_heard, tones, tones_mp3


class Disk:
    def __init__(self, folder):
        self.folder, self._ballast = folder, folder / "ballast"
        self._ballast.mkdir()

    def fill(self):
        with (self._ballast / "bytes").open("ab", buffering=0) as file, suppress(OSError):
            while file.write(bytes(65536)):
                pass

    def fill_with_names(self):
        with suppress(OSError):
            for number in range(100):
                (self._ballast / str(number)).touch()

    def free(self):
        shutil.rmtree(self._ballast)


@pytest.fixture
def disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    mount = f"mount -t tmpfs -o size=16m,nr_inodes=100 tmpfs '{folder}'"
    if subprocess.run(mount, shell=True, capture_output=True).returncode:
        pytest.skip("cannot mount a tmpfs: run as root on Linux")
    yield Disk(folder)
    subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def server(tmp_path, disk, holds="data"):
    """Its log is on another disk."""
    data = tmp_path / "data"
    if holds == "media":
        data.mkdir()
    (data / "media" if holds == "media" else data).symlink_to(disk.folder)
    with serving(data) as api:
        api.configure(diskFloorBytes=0)
        yield api
        assert "Traceback" not in api.log.read_text()


def hold_midway(host, path, body):
    """Send half of the body, and the rest once the returned event is set."""
    go_on = threading.Event()

    def handler(exchange):
        exchange.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n" % len(body))
        exchange.wfile.write(body[: len(body) // 2])
        go_on.wait(60)
        exchange.wfile.write(body[len(body) // 2 :])

    host.handle(path, handler)
    return go_on


def free_and_resume(api, disk):
    """Each deferred episode has its time to resume, up to a minute away. A setting hastens it."""
    assert all(it["resumesAt"] for it in api.get("/episodes/deferred")["episodes"])
    disk.free()

    def is_done():
        api.configure(diskFloorBytes=0)
        return set(api.statuses("a").values()) == {"completed"}

    wait_until(is_done)


def played(api, title):
    return seconds_heard(api.http.get(api.episodes("a")[title]["audioUrl"]).content)


def test_a_disk_that_fills_under_a_download_and_the_database_loses_nothing(tmp_path, disk, host):
    show = Show(host, "a", 3, audio=True)
    go_on = hold_midway(host, "/a/a2.mp3", tones_mp3())
    with server(tmp_path, disk) as api:
        feed = api.subscribe(show, queueOrder="oldest_first")
        api.bulk("a")
        api.wait_for("a", "a1", "completed")  # The next is fetched ahead, while it still runs.
        wait_until(
            lambda: list(disk.folder.glob("downloads/*/audio")) and host.requests_for("/a/a2.mp3")
        )
        disk.fill()
        go_on.set()
        for _ in range(200):
            disk.fill()
            reply = api.http.post("/api/v1/feeds/a/refresh", headers=AUTHORIZED)
            if not reply.is_success:
                break
        assert reply.status_code == 507, reply.text
        time.sleep(2)  # The worker and the schedule meet it too.
        assert played(api, "a1") == list(range(12))
        assert api.http.get(feed["feedUrl"]).text.count("<enclosure") == 1

        assert "failed" not in api.statuses("a").values()

        free_and_resume(api, disk)
        assert played(api, "a2") == played(api, "a3") == list(range(12))


def test_a_cut_that_finds_no_room_keeps_the_published_audio(tmp_path, disk, host):
    with server(tmp_path, disk, holds="media") as api:
        api.subscribe(Show(host, "a", 1, audio=True))
        host.serve("/a/a1.mp3", tones(12, "wav", "pcm_s16le"))  # An MP3's cut needs no file.
        api.bulk("a")
        api.wait_for("a", "a1", "completed")
        api.act("a", "a1", "cuts", {"start": 0, "end": 6}, status=201)
        [original] = disk.folder.glob("*/*/*")
        # With no name left for a file, the check for room passes and the cut itself is refused.
        disk.fill_with_names()
        api.act("a", "a1", "recut")
        assert "No space" in api.wait_for("a", "a1", "deferred")["waitReason"]
        assert played(api, "a1") == list(range(12))
        assert list(disk.folder.glob("*/*/*")) == [original]

        free_and_resume(api, disk)
        assert played(api, "a1") == list(range(6, 12))
