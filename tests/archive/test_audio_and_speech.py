import pytest

import podmill.speech
from podmill.archive.folder import AUDIO_EXTENSIONS
from podmill.audio.formats import DEMUXERS, identify_format
from podmill.errors import Unavailable
from podmill.transcripts.model import Segment, Transcript
from tests.support.wav import noise_wav

AUDIO = noise_wav()


@pytest.fixture
def url(publisher, host):
    """Day 1 has a transcript, and day 2 has none."""
    audio = [host.serve(f"/{day}.mp3", AUDIO) for day in (1, 2)]
    episodes = [
        publisher.episode(1, audio=audio[0]),
        publisher.episode(2, audio=audio[1], transcripts=[]),
    ]
    return publisher.feed(*episodes, extra="<language>de</language>")


@pytest.fixture
def heard(monkeypatch):
    """Stands in for the speech model, and lists what it was asked."""
    calls = []

    def transcribe(audio, *, language_hint, model, **_):
        calls.append((audio.read_bytes(), language_hint, model))
        return Transcript((Segment("Hallo.", 0, 1),))

    monkeypatch.setattr(podmill.speech, "transcribe", transcribe)
    return calls


def test_audio_is_kept_once_under_its_true_extension(archive, host, url):
    archive.fetch(url, "--audio")
    assert archive.counts == {"saved": 1, "no_transcript": 1, "audio_saved": 2}
    archive.fetch(url, "--audio")
    assert archive.names() == ["0001 - Day 1.vtt", "0001 - Day 1.wav", "0002 - Day 2.wav"]
    assert len(host.requests_for("/1.mp3")) == 1


@pytest.mark.parametrize(("broken", "kept"), [("/1.vtt", ".wav"), ("/1.mp3", ".vtt")])
def test_a_transcript_and_its_audio_fail_apart(archive, host, url, broken, kept):
    host.serve(broken, "", 500)
    archive.fetch(url, "--audio", "--until", "2024-01-01", exit_code=1)
    assert archive.names() == [f"0001 - Day 1{kept}"]
    assert archive.counts["failed"] == 1


def test_only_episodes_without_a_transcript_are_transcribed_and_once(archive, url, heard):
    archive.fetch(url, "--transcribe-missing", "--model", "fast")
    assert archive.counts == {"saved": 1, "transcribed": 1}
    archive.fetch(url, "--transcribe-missing")
    assert heard == [(AUDIO, "de", "fast")]
    assert b"Hallo." in archive.files()["0002 - Day 2.vtt"]
    assert [episode["files"] for episode in archive.index()["episodes"]] == [
        {"0001 - Day 1.vtt": "publisher"},
        {"0002 - Day 2.vtt": "recognition"},
    ]
    assert len(archive.names()) == 2


def test_kept_audio_is_not_downloaded_again_to_be_transcribed(archive, host, url, heard):
    archive.fetch(url, "--transcribe-missing", "--audio")
    assert (len(heard), len(host.requests_for("/2.mp3")), len(archive.names())) == (1, 1, 4)


def test_a_dry_run_lists_audio_and_recognition(archive, host, url):
    lines = archive.fetch(url, "--transcribe-missing", "--audio", "--dry-run").stdout.splitlines()
    names = [line.rpartition("/")[2] for line in lines]
    assert names == [f"000{it[0]} - Day {it}" for it in ("2.vtt", "2.mp3", "1.vtt", "1.mp3")]
    assert len(host.requests) == 1


def test_without_the_model_no_further_audio_is_downloaded(archive, publisher, host, monkeypatch):
    def transcribe(audio, **options):
        raise Unavailable("The model could not be downloaded.")

    monkeypatch.setattr(podmill.speech, "transcribe", transcribe)
    audio = host.serve("/a.mp3", AUDIO)
    url = publisher.feed(*(publisher.episode(it, audio=audio, transcripts=[]) for it in (1, 2, 3)))
    archive.fetch(url, "--transcribe-missing", "--workers", 1, exit_code=1)
    assert (archive.counts, archive.names()) == ({"failed": 3}, [])
    assert len(host.requests_for("/a.mp3")) == 1


def test_no_audio_that_podmill_saves_can_pass_for_a_transcript():
    kinds = [(it, codec, video) for it in DEMUXERS for codec in ("mp2", "opus") for video in (0, 1)]
    assert {identify_format(*kind).extension for kind in kinds} <= set(AUDIO_EXTENSIONS)
