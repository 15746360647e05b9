import errno
import os
import tracemalloc

import pytest

from podmill.download.audio import download_audio
from podmill.errors import AudioError, DiskFull, NoAudioYet
from podmill.net.errors import BodyCutShort, HttpStatusError
from tests.audio.sounds import copy_packets, encode, music
from tests.support.faults import cut_short, in_turn, reply
from tests.support.wav import noise_wav

FIRST, OTHER = noise_wav(1), noise_wav(2)
HELD = 10_000
ASKED_FROM = HELD - 4096


def rest_of(audio, etag, start=ASKED_FROM):
    span = f"bytes {start}-{len(audio) - 1}/{len(audio)}"
    return reply(audio[start:], 206, {"Content-Range": span, **({"ETag": etag} if etag else {})})


@pytest.fixture
def partial(tmp_path):
    return tmp_path / "audio.part"


def break_off(host, scope, partial, headers, *later):
    url = host.handle("/a.mp3", in_turn(cut_short(FIRST, HELD, headers), *later))
    with pytest.raises(BodyCutShort):
        download_audio(scope, f"{url}?sig=1", partial)
    return f"{url}?sig=2"


def test_audio_is_judged_by_content_and_streamed(host, scope, partial):
    audio = noise_wav(duration_s=500)
    url = host.serve("/a.mp3", audio, headers={"Content-Type": "text/html", "ETag": '"1"'})
    download_audio(scope, host.serve("/warm-up", FIRST), partial)
    tracemalloc.start()
    info = download_audio(scope, url, partial)
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (info.extension, info.duration_s, partial.read_bytes()) == (".wav", 500, audio)
    assert list(partial.parent.iterdir()) == [partial]
    assert peak_bytes < len(audio) / 4


@pytest.mark.parametrize(
    ("body", "cause", "may_come"),
    [
        ("", "an empty file", True),
        ("<html>Sign in</html>", "a web page", True),
        ("<?xml version='1.0'?><Error><Code>NoSuchKey</Code></Error>", "a text", True),
        ("\ufeff#EXTM3U\n#EXT-X-VERSION:3\n#EXTINF:5,\n0.ts\n", "an HLS playlist", False),
        ("[playlist]\nFile1=a.mp3\n", "a playlist", False),
        (b"%PDF-1.7\n\x00", "a PDF document", False),
        (b"\x00\x01" * 999, "The file is not an audio file", True),
    ],
    ids=lambda it: str(it)[:20],
)
def test_what_is_not_audio_is_named_and_leaves_nothing(host, scope, partial, body, cause, may_come):
    with pytest.raises(AudioError, match=cause) as raised:
        download_audio(scope, host.serve("/a.mp3", body, headers={"ETag": '"1"'}), partial)
    assert isinstance(raised.value, NoAudioYet) == may_come
    assert list(partial.parent.iterdir()) == []


def test_audio_that_is_too_long_names_the_limit_and_is_not_waited_for(
    host, scope, partial, tmp_path
):
    copy_packets(encode(music(8), "ipod", "aac"), tmp_path / "long.mka", stretch=25_000)
    url = host.serve("/a.mka", (tmp_path / "long.mka").read_bytes())
    with pytest.raises(AudioError) as raised:
        download_audio(scope, url, partial)
    assert str(raised.value) == f"The audio from {host.url()} is longer than the limit of 48 hours."
    assert not isinstance(raised.value, NoAudioYet)


def test_a_download_resumes_under_a_strong_etag_and_outlives_a_refusal(host, scope, partial):
    url = break_off(host, scope, partial, {"ETag": '"1"'}, reply(status=403), rest_of(FIRST, '"1"'))
    with pytest.raises(HttpStatusError):
        download_audio(scope, url, partial)
    download_audio(scope, url, partial)
    sent = host.requests[-1].headers
    assert (sent["Range"], sent["If-Range"]) == (f"bytes={ASKED_FROM}-", '"1"')
    assert partial.read_bytes() == FIRST


@pytest.mark.parametrize(
    "headers", [{}, {"ETag": 'W/"1"'}, {"Last-Modified": "Mon, 01 Jan 2024 00:00:00 GMT"}]
)
def test_without_proof_a_download_starts_afresh(host, scope, partial, headers):
    url = break_off(host, scope, partial, headers, reply(OTHER))
    assert list(partial.parent.iterdir()) == []
    download_audio(scope, url, partial)
    assert (host.requests[-1].headers["Range"], partial.read_bytes()) == (None, OTHER)


@pytest.mark.parametrize(
    "answer",
    [
        reply(OTHER, headers={"ETag": '"2"'}),
        rest_of(OTHER, '"2"'),
        rest_of(OTHER, None),
        rest_of(OTHER, '"1"'),
        rest_of(OTHER, '"1"', start=HELD - 1),
        rest_of(OTHER + b"ad", '"1"'),
        reply(status=416),
    ],
)
def test_two_different_files_are_never_joined(host, scope, partial, answer):
    url = break_off(host, scope, partial, {"ETag": '"1"'}, answer, reply(OTHER))
    download_audio(scope, url, partial)
    assert partial.read_bytes() == OTHER


def test_a_crawling_download_gets_one_new_connection(host, scope, partial, monkeypatch):
    monkeypatch.setattr("podmill.download.audio.CRAWL_S", -1)
    audio = noise_wav(duration_s=200)

    def answer(exchange):
        start = int(exchange.headers.get("Range", "bytes=0-")[6:-1])
        handler = rest_of(audio, '"1"', start) if start else reply(audio, headers={"ETag": '"1"'})
        handler(exchange)

    download_audio(scope, host.handle("/a.mp3", answer), partial)
    assert ["Range" in it.headers for it in host.requests] == [False, True]
    assert partial.read_bytes() == audio


def test_an_etag_vouches_for_one_address_only(host, scope, partial):
    break_off(host, scope, partial, {"ETag": '"1"'})
    download_audio(scope, host.serve("/b.mp3", OTHER), partial)
    assert host.requests[-1].headers["Range"] is None


def test_a_full_disk_is_named(host, scope, partial, monkeypatch):
    def no_room(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", no_room)
    with pytest.raises(DiskFull):
        download_audio(scope, host.serve("/a.mp3", FIRST), partial)
    assert not partial.exists()
