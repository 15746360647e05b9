import io
import struct
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mutagen.apev2 import APEv2
from mutagen.id3 import APIC, ID3, TIT2
from mutagen.mp3 import MP3, BitrateMode

from podmill.audio.container import probe_audio
from podmill.audio.mp3_frame import borrowed_size, spare_size, widenings
from podmill.cutting.cut import cut_audio
from podmill.errors import AudioError
from podmill.timemap import Span
from tests.audio.sounds import (
    BARE,
    VBR,
    decode,
    encode,
    ffmpeg,
    hum,
    mp3,
    music,
    needs_ffmpeg,
    split_frames,
    write,
)
from tests.cutting.listening import edge_error_s, largest_difference, sharpest_step

SPANS = [Span(0.4 + 0.53 * n, 0.61 + 0.53 * n) for n in range(10)]
FADE_SAMPLES = 1152 + 600
"""The fade itself, and the silent frame of a join that has one."""
KINDS = {
    "128k stereo": {"layout": "stereo", "kbps": 128},
    "320k": {"layout": "stereo", "kbps": 320},
    "32k mono": {"kbps": 32},
    "variable": {"options": VBR},
    "no header": {"options": BARE},
    "MPEG-2": {"rate": 22050, "layout": "stereo", "kbps": 48},
    "MPEG-2.5": {"rate": 11025, "kbps": 16},
}


def cut(tmp_path, data, spans):
    source, destination = write(tmp_path / "in.mp3", data), tmp_path / "out.mp3"
    return source, destination, cut_audio(source, destination, spans)


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_all_that_is_kept_decodes_as_before_where_the_map_says(tmp_path, kind):
    rate = kind.get("rate", 44100)
    source, destination, result = cut(tmp_path, mp3(**kind), SPANS)
    heard = decode(destination)
    assert largest_difference(decode(source), heard, result.time_map, rate, FADE_SAMPLES) < 1e-6
    assert len(heard) == round(result.duration_s * rate)
    assert probe_audio(destination).duration_s == pytest.approx(result.duration_s, abs=1e-4)
    frame_s = (1152 if rate == 44100 else 576) / rate
    assert edge_error_s(SPANS, result.time_map) <= frame_s * (
        1.5 if kind.get("kbps") == 320 else 0.5
    )


@pytest.fixture(scope="module")
def variable(tmp_path_factory):
    source = write(tmp_path_factory.mktemp("mp3") / "in.mp3", mp3(3, options=VBR))
    return source, decode(source)


@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 3100), st.integers(1, 400)), max_size=6))
def test_any_spans_leave_a_sound_file_of_the_stated_length(variable, starts_and_lengths):
    source, original = variable
    spans = [Span(start / 1000, (start + length) / 1000) for start, length in starts_and_lengths]
    result = cut_audio(source, source.with_name("out.mp3"), spans)
    heard = decode(source.with_name("out.mp3"))
    assert len(heard) == round(result.duration_s * 44100)
    assert largest_difference(original, heard, result.time_map, 44100, FADE_SAMPLES) < 1e-6


@pytest.mark.parametrize("kbps", [32, 128, 320])
def test_joins_and_ends_do_not_click(tmp_path, kbps):
    spans = [Span(0, 0.2), *SPANS, Span(5.7, 6)]
    _, destination, _ = cut(tmp_path, mp3(sound=hum, kbps=kbps), spans)
    assert sharpest_step(np.pad(decode(destination), 1)) < 2 * sharpest_step(hum(1))


def test_joins_leave_no_gap(tmp_path):
    _, destination, _ = cut(tmp_path, mp3(layout="stereo", kbps=128), SPANS)
    heard = decode(destination)
    assert np.abs(heard[: len(heard) // 441 * 441]).reshape(-1, 441).max(axis=1).min() > 0.05


@needs_ffmpeg
@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_another_decoder_has_no_complaint(tmp_path, kind):
    _, destination, _ = cut(tmp_path, mp3(**kind), [Span(0, 0.2), *SPANS, Span(5.8, 9)])
    strict = ("-err_detect", "crccheck+bitstream+buffer")
    assert ffmpeg(*strict, "-i", destination, "-f", "null", "-") == ""


@pytest.mark.parametrize("options", [(), BARE], ids=["header", "no header"])
def test_no_spans_change_no_sample(tmp_path, options):
    source, destination, result = cut(tmp_path, mp3(options=options), [])
    assert result.time_map.removed == ()
    assert np.array_equal(decode(source), decode(destination))


def test_a_constant_rate_stays_one_for_players(tmp_path):
    _, destination, result = cut(tmp_path, mp3(layout="stereo", kbps=128), [Span(0, 1), *SPANS])
    info = MP3(destination).info
    assert info.bitrate_mode == BitrateMode.CBR
    assert info.length == pytest.approx(result.duration_s, abs=0.1)


def test_the_seek_table_points_at_each_hundredth_of_the_time(tmp_path):
    samples = np.concatenate([np.zeros(4 * 44100), music(5)])
    data = encode(samples, "mp3", "libmp3lame", options=BARE + VBR)
    _, destination, result = cut(tmp_path, data, [Span(6, 7)])
    written = destination.read_bytes()
    header, *frames = split_frames(written)
    count, size, table = struct.unpack_from(">II100s", header, header.index(b"Xing") + 8)
    assert (count, size) == (len(frames), len(written))
    ends = np.cumsum([len(frame) for frame in (header, *frames)])
    times_s = np.searchsorted(ends, np.array(list(table)) * size / 256) * 1152 / 44100
    assert times_s == pytest.approx(np.arange(100) * result.duration_s / 100, abs=0.1)


def with_checksums(data):
    """Each frame gives up two bytes of room for a checksum, so none may borrow."""
    protected = []
    for frame in split_frames(data):
        frame = next(wide for wide in widenings(frame) if spare_size(wide) >= 2)
        unsummed = bytes([0xFF, frame[1] & 0xFE, *frame[2:4], 0, 0]) + frame[4:-2]
        protected.append(list(widenings(unsummed))[1])
    return b"".join(protected)


def test_frames_with_checksums_are_cut(tmp_path):
    data = with_checksums(mp3(options=(*BARE, ("reservoir", "0"))))
    source, destination, result = cut(tmp_path, data, [Span(0, 0.2), *SPANS])
    heard = decode(destination)
    assert largest_difference(decode(source), heard, result.time_map, 44100, FADE_SAMPLES) < 1e-6


def id3_with_sound_in_its_picture():
    tag, file = ID3(), io.BytesIO()
    tag.add(APIC(mime="image/jpeg", data=mp3(1, options=BARE)))
    tag.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "junk",
    [
        b"\0" * 3,
        np.random.default_rng(2).bytes(150_000),
        b"\xff" * 5000,
        id3_with_sound_in_its_picture(),
    ],
    ids=["zeros", "noise", "ones", "tag"],
)
def test_junk_between_frames_changes_nothing(tmp_path, junk):
    frames = split_frames(mp3(options=BARE))
    dirty = b"".join([*frames[:80], junk, *frames[80:150], junk, frames[150], junk, *frames[151:]])
    _, expected, _ = cut(tmp_path / "clean", b"".join(frames), SPANS)
    _, destination, _ = cut(tmp_path / "dirty", dirty + junk + frames[5][:90], SPANS)
    assert destination.read_bytes() == expected.read_bytes()


def test_junk_before_the_first_frame_is_dropped(tmp_path):
    _, expected, _ = cut(tmp_path / "clean", mp3(options=BARE), SPANS)
    _, destination, _ = cut(tmp_path / "dirty", b"ICY 200 OK\r\n\r\n" + mp3(options=BARE), SPANS)
    assert destination.read_bytes() == expected.read_bytes()


def test_a_file_that_begins_in_the_middle_loses_only_what_cannot_be_decoded(tmp_path):
    frames = split_frames(mp3(options=BARE))[40:]
    assert borrowed_size(frames[0]) > 0
    _, destination, result = cut(tmp_path, b"".join(frames), [])
    assert 0 < result.time_map.removed_s < 0.1
    assert np.abs(decode(destination)).max() < 0.7


@pytest.mark.parametrize("torn_bytes", [0, 100], ids=["whole", "torn"])
def test_a_stitched_ad_with_its_own_tag_header_and_rate_is_cut_out(tmp_path, torn_bytes):
    show, ad = mp3(options=BARE), mp3(2, rate=22050, layout="stereo", kbps=48)
    data = show[: len(show) - torn_bytes] + ad + show
    show_s = (len(split_frames(show)) - bool(torn_bytes)) * 1152 / 44100
    total_s = probe_audio(write(tmp_path / "in.mp3", data)).duration_s
    assert total_s == pytest.approx(show_s + 6.034 + 2.09, abs=0.03)
    _, destination, result = cut(tmp_path, data, [Span(show_s - 0.1, total_s - 5.9)])
    heard, original = decode(destination), decode(write(tmp_path / "show.mp3", show))
    assert len(heard) == pytest.approx(result.duration_s * 44100, abs=1)
    assert np.array_equal(heard[-5 * 44100 :], original[-5 * 44100 :])


def test_a_changing_rate_that_stays_is_counted_in_the_length(tmp_path):
    data = mp3() + mp3(3, rate=16000, kbps=32) + mp3(2, rate=48000)
    _, destination, result = cut(tmp_path, data, [Span(1, 2), Span(7, 8)])
    assert result.time_map.removed_s == pytest.approx(2, abs=0.04)
    assert probe_audio(destination).duration_s == pytest.approx(result.duration_s, abs=1e-4)
    assert MP3(destination).info.length == pytest.approx(result.duration_s, abs=0.05)


def test_tags_at_both_ends_are_kept_byte_for_byte(tmp_path):
    source = write(tmp_path / "in.mp3", mp3(options=BARE))
    ape, tag = APEv2(), ID3()
    ape["Cover"] = mp3(1, options=BARE)
    ape.save(source)
    tag.add(TIT2(text="Pilot"))
    tag.save(source, v1=2, v2_version=3)
    head, _, tail = source.read_bytes().partition(mp3(options=BARE))
    result = cut_audio(source, tmp_path / "out.mp3", [Span(5, 9)])
    written = (tmp_path / "out.mp3").read_bytes()
    assert b"APETAGEX" in tail and tail[-128:].startswith(b"TAGPilot")
    assert written.startswith(head) and written.endswith(tail)
    assert result.original_duration_s == pytest.approx(6.034, abs=0.001)


@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 9000), st.integers(0, 900), st.binary(max_size=9))))
def test_a_damaged_file_is_cut_or_refused_but_never_crashes(variable, damages):
    data = bytearray(mp3(1))
    for offset, size, replacement in damages:
        data[offset : offset + size] = replacement
    source = write(variable[0].with_name("damaged.mp3"), data)
    try:
        result = cut_audio(source, source.with_name("out.mp3"), [Span(0, 0.1), Span(0.3, 0.5)])
    except AudioError:
        return
    written_s = probe_audio(source.with_name("out.mp3")).duration_s
    assert written_s == pytest.approx(result.duration_s, abs=0.1)


def test_memory_does_not_follow_the_length(tmp_path):
    piece = mp3(options=BARE)
    source = write(tmp_path / "in.mp3", piece * 600)
    cut_audio(source, tmp_path / "out.mp3", SPANS)
    tracemalloc.start()
    cut_audio(source, tmp_path / "out.mp3", SPANS)
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak_bytes < 1_000_000 < source.stat().st_size / 20
