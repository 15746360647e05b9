"""Writes this version's samples: `python -m tests.stored_formats.write`.

Run it for each release. The samples of a released version are never written again.
"""

import json
import shutil
import tempfile
from pathlib import Path

from podmill import __version__
from podmill.library.admin.backup import write_backup
from podmill.store.snapshot import copy_database
from tests.support.commands import podmill
from tests.support.host import Host
from tests.support.library import opened
from tests.support.server import Show, day
from tests.support.tones import tones_mp3, tones_vtt

SAMPLES = Path(__file__).parent / "samples"
PASSWORD = "a sample's pässword"
SECONDS = 6


def populate(api, host):
    api.library.access.reset_password(PASSWORD)
    api.post("/auth/tokens", {"name": "script"}, status=201)
    api.configure(queueManualBoost=33, introAction="mark")
    api.post("/webhooks", {"url": host.url("/hook"), "events": ["episode.failed"]}, status=201)

    tones = Show(host, "tones")
    tones.add("cut", day(1), audio=tones_mp3(SECONDS))
    host.serve("/tones/cut.vtt", tones_vtt(SECONDS))
    api.subscribe(tones)
    api.act("tones", "cut", "process")
    api.work()
    api.act("tones", "cut", "cuts", {"start": 2, "end": 4}, status=201)
    api.act("tones", "cut", "recut")
    api.work()

    words = Show(host, "words", 6, extra="<language>en</language>")
    host.serve("/words/words2.vtt", "", 404)
    api.subscribe(words, queueOrder="oldest_first", queuePriority="high")
    api.bulk("words", "words1 words2")
    api.work()
    api.act("words", "words1", "heard")
    api.bulk("words", "words5 words4 words3")
    api.act("words", "words5", "queue-priority", {"priority": 99})
    return words


def write_samples(target, scratch):
    data = scratch / "data"
    with Host() as host, opened(data) as api:
        words = populate(api, host)
        config = json.dumps(api.get("/system/config-backup"), indent=2) + "\n"
        podmill("fetch", words.url, "--output-dir", scratch / "archive")
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(data / "media", target / "data/media")
    copy_database(data / "podmill.db", target / "data/podmill.db")
    write_backup(data / "podmill.db", target / "backup.zip", audio_of=data)
    (target / "config.json").write_text(config)
    shutil.copytree(scratch / "archive/words", target / "archive/words")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        write_samples(SAMPLES / __version__, Path(folder))
