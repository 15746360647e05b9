import json
import os

import numpy as np
import pytest
from mutagen.id3 import APIC, ID3

from podmill.audio.container import open_audio, probe_audio
from podmill.audio.packets import read_packets
from podmill.audio.tags import read_embedded_chapters
from podmill.cutting.cut import cut_audio
from podmill.errors import AudioError, DiskError
from tests.audio.sounds import (
    BARE,
    VBR,
    copy_packets,
    decode,
    encode,
    mp3,
    music,
    split_frames,
    write,
)

PAGE = "<!doctype html><html><body>" + "<p>Sorry, this episode has moved.</p>\n" * 400


@pytest.mark.parametrize(
    ("muxer", "codec", "video", "extension", "media_type", "cut_extension"),
    [
        ("mp3", "libmp3lame", False, ".mp3", "audio/mpeg", ".mp3"),
        ("mp2", "mp2", False, ".mp2", "audio/mpeg", ".mp2"),
        ("ipod", "aac", False, ".m4a", "audio/mp4", ".m4a"),
        ("adts", "aac", False, ".aac", "audio/aac", ".aac"),
        ("ogg", "libopus", False, ".ogg", "audio/ogg", ".ogg"),
        ("webm", "libopus", False, ".webm", "audio/webm", ".webm"),
        ("flac", "flac", False, ".flac", "audio/flac", ".flac"),
        ("wav", "pcm_s16le", False, ".wav", "audio/wav", ".wav"),
        ("mp4", "aac", True, ".mp4", "video/mp4", ".m4a"),
        ("mp4", "libmp3lame", True, ".mp4", "video/mp4", ".mp3"),
        ("matroska", "libopus", True, ".mkv", "video/x-matroska", ".ogg"),
    ],
)
def test_a_file_is_judged_by_its_content(
    tmp_path, muxer, codec, video, extension, media_type, cut_extension
):
    data = encode(music(1, 48000), muxer, codec, rate=48000, video=video)
    info = probe_audio(write(tmp_path / "episode.wma", data))
    assert (info.extension, info.media_type) == (extension, media_type)
    assert info.cut_extension == cut_extension
    assert info.duration_s == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize("name", ["episode.mp3", "episode.aac", "episode.txt", "list.m3u8"])
@pytest.mark.parametrize(
    "data",
    [
        pytest.param(b"", id="empty"),
        pytest.param(PAGE.encode(), id="html"),
        pytest.param(PAGE.encode("utf-16"), id="utf-16"),
        pytest.param(b"ID3\3\0\0\0\0\0\x10" + bytes(16) + PAGE.encode(), id="tagged html"),
        pytest.param(b"Just some words.\n" * 900, id="text"),
        pytest.param(b'{"error": "expired"}', id="json"),
        pytest.param(np.random.default_rng(0).bytes(200_000), id="noise"),
        pytest.param(b"ffconcat version 1.0\nfile real.mp3\n", id="concat"),
        pytest.param(
            b"#EXTM3U\n#EXT-X-TARGETDURATION:6\n#EXTINF:6,\nreal.mp3\n#EXT-X-ENDLIST\n",
            id="playlist",
        ),
    ],
)
def test_what_is_not_audio_is_refused(tmp_path, monkeypatch, name, data):
    monkeypatch.chdir(write(tmp_path / "real.mp3", mp3()).parent)
    path = write(tmp_path / name, data)
    with pytest.raises(AudioError, match=name):
        probe_audio(path)
    with pytest.raises(AudioError, match=name), open_audio(path):
        pass


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(DiskError, match=r"gone\.mp3"):
        probe_audio(tmp_path / "gone.mp3")


def test_a_variable_rate_mp3_without_a_header_has_its_true_length(tmp_path):
    samples = np.concatenate([np.zeros(3 * 44100), music(3)])
    path = write(tmp_path / "a.mp3", encode(samples, "mp3", "libmp3lame", options=BARE + VBR))
    assert len({len(frame) for frame in split_frames(path.read_bytes())}) > 3
    assert probe_audio(path).duration_s == pytest.approx(len(decode(path)) / 44100)


def test_a_header_that_lies_is_not_believed(tmp_path):
    longer = write(tmp_path / "longer.mp3", mp3() + mp3(options=BARE))
    shorter = write(tmp_path / "shorter.mp3", mp3()[: len(mp3()) // 2])
    assert probe_audio(longer).duration_s == pytest.approx(12.05, abs=0.05)
    assert probe_audio(shorter).duration_s == pytest.approx(3, abs=0.05)


@pytest.mark.parametrize("share", [1, 0.6])
@pytest.mark.parametrize("flags", ["faststart", "frag_keyframe", "frag_keyframe+empty_moov"])
def test_an_mp4_lasts_as_long_as_the_packets_that_it_really_has(tmp_path, flags, share):
    path = tmp_path / "a.m4a"
    fragments = {"frag_duration": "500000"} if "frag" in flags else {}
    copy_packets(encode(music(3), "ipod", "aac"), path, {"movflags": flags} | fragments)
    os.truncate(path, int(path.stat().st_size * share))
    with open_audio(path) as (container, stream):
        *_, (time, packet) = read_packets(container, stream)
    assert time < round(probe_audio(path).duration_s * 44100) <= time + packet.duration
    assert probe_audio(path).duration_s == pytest.approx(3 * share, abs=0.3)


def test_audio_past_the_limit_of_length_is_refused(tmp_path):
    path = tmp_path / "gaps.mka"
    copy_packets(encode(music(8), "ipod", "aac"), path, stretch=25_000)
    with pytest.raises(AudioError, match="limit of 48 hours"):
        probe_audio(path)
    with pytest.raises(AudioError, match="limit of 48 hours"):
        cut_audio(path, tmp_path / "cut.mka", [])


@pytest.mark.parametrize(
    ("muxer", "codec", "extension"), [("mp3", "libmp3lame", ".mp3"), ("adts", "aac", ".aac")]
)
def test_audio_is_found_behind_very_large_artwork(tmp_path, muxer, codec, extension):
    path = write(tmp_path / "a", encode(music(2), muxer, codec, options=BARE))
    tag = ID3()
    tag.add(APIC(mime="image/jpeg", data=os.urandom(3_000_000)))
    tag.save(path)
    assert probe_audio(path).extension == extension
    with open_audio(path) as (container, stream):
        assert sum(frame.samples for frame in container.decode(stream)) >= 2 * 44100


def test_real_files_match_the_manifest(reference_data):
    folder = reference_data / "real-files"
    manifest = json.loads((folder / "manifest.json").read_text())
    entries = [entry for entry in manifest if entry["file"].startswith("audio/")]
    assert len(entries) == 7
    for entry in entries:
        path, expected = folder / entry["file"], entry["expected"]
        info = probe_audio(path)
        assert (info.codec, info.sample_rate) == (expected["codec"], expected["sample_rate"])
        assert len(read_embedded_chapters(path)) == expected["chapters"]
        # The manifest also counts the encoder's delay and padding, which players skip.
        assert info.duration_s == pytest.approx(expected["duration"], abs=0.09)
        assert info.duration_s == pytest.approx(len(decode(path)) / info.sample_rate, abs=1e-5)
