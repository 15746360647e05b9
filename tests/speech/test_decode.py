import numpy as np
import pytest

from podmill.audio.container import probe_audio
from podmill.audio.decode import SAMPLE_RATE, decode_audio
from podmill.audio.levels import read_levels
from podmill.errors import AudioError
from tests.audio.sounds import BARE, encode, ffmpeg, needs_ffmpeg, split_frames, write

MP3 = ("mp3", "libmp3lame")


def beep_at(time_s, duration_s, rate=44100):
    """A quiet hum, with one loud beep to tell the time by."""
    t = np.arange(round(duration_s * rate)) / rate
    return np.sin(2 * np.pi * 440 * t) * np.where((t >= time_s) & (t < time_s + 0.3), 0.6, 0.01)


def decoded(tmp_path, data, start_s=0):
    (tmp_path / "audio").write_bytes(data)
    return np.concatenate(list(decode_audio(tmp_path / "audio", start_s)))


def last_beep_s(samples):
    return np.flatnonzero(abs(samples) > 0.3)[-1] / SAMPLE_RATE - 0.3


@pytest.mark.parametrize(
    ("muxer", "codec", "options"),
    [
        (*MP3, {"layout": "stereo", "kbps": 96}),
        (*MP3, {"rate": 8000, "kbps": 16}),
        ("ipod", "aac", {}),
        ("adts", "aac", {}),
        ("mp4", "aac", {"video": True}),
        ("ogg", "libopus", {"rate": 48000}),
        ("webm", "libopus", {"rate": 48000}),
        ("flac", "flac", {}),
        ("wav", "pcm_s16le", {"rate": 16000}),
    ],
)
def test_every_format_keeps_its_time(tmp_path, muxer, codec, options):
    data = encode(beep_at(8, 10, options.get("rate", 44100)), muxer, codec, **options)
    samples = decoded(tmp_path, data)
    assert (samples.dtype, samples.ndim) == (np.float32, 1)
    assert len(samples) / SAMPLE_RATE == pytest.approx(10, abs=0.1)
    # FFmpeg 9 understates an MP3's delay by 529 samples when it encodes one: 66 ms at 8 kHz.
    assert last_beep_s(samples) == pytest.approx(8, abs=0.07)
    assert last_beep_s(decoded(tmp_path, data, start_s=6)) == pytest.approx(2, abs=1.1)


@pytest.mark.parametrize(("muxer", "codec"), [MP3, ("adts", "aac"), ("ogg", "libopus")])
@pytest.mark.parametrize("rates", [(48000, 24000, 48000), (16000, 48000, 24000)])
def test_stitched_pieces_may_change_rate_and_channels(tmp_path, muxer, codec, rates):
    layouts = ("stereo", "stereo" if muxer == "ogg" else "mono", "stereo")  # FFmpeg's limit.
    data = b"".join(
        encode(beep_at(1, 2, rate), muxer, codec, rate=rate, layout=layout)
        for rate, layout in zip(rates, layouts, strict=True)
    )
    samples = decoded(tmp_path, data)
    # Each piece brings its encoder's padding.
    assert last_beep_s(samples) == pytest.approx(5.15, abs=0.2)
    if muxer == "mp3":
        duration_s = probe_audio(tmp_path / "audio").duration_s
        assert len(samples) / SAMPLE_RATE == pytest.approx(duration_s, abs=0.08)


@pytest.fixture
def chained_vorbis(tmp_path):
    """Two streams of four seconds, whose headers differ. Each beeps after three."""
    wav = write(tmp_path / "in.wav", encode(beep_at(3, 4), "wav", "pcm_s16le", rate=44100))
    pieces = {kbps: tmp_path / f"{kbps}.ogg" for kbps in (48, 128)}
    for kbps, piece in pieces.items():
        ffmpeg("-i", wav, "-c:a", "libvorbis", "-b:a", f"{kbps}k", piece)
    return write(tmp_path / "chained", b"".join(it.read_bytes() for it in pieces.values()))


@needs_ffmpeg
def test_each_stream_of_a_chained_vorbis_file_has_its_own_sound(chained_vorbis):
    samples = np.concatenate(list(decode_audio(chained_vorbis)))
    assert last_beep_s(samples) == pytest.approx(7, abs=0.15)
    spectrum = abs(np.fft.rfft(samples[-2 * SAMPLE_RATE :]))
    assert spectrum.argmax() / 2 == pytest.approx(440, abs=2)


@needs_ffmpeg
def test_levels_are_right_in_a_stream_whose_start_was_not_decoded(chained_vorbis):
    [hum], [beep] = read_levels(chained_vorbis, [6, 7.15], 0.1, 1)
    assert hum < 1e-3 < 0.1 < beep < 0.2


@pytest.mark.parametrize(("muxer", "codec"), [MP3, ("wav", "pcm_s16le"), ("flac", "flac")])
def test_a_channel_that_is_inverted_does_not_cancel_the_other(tmp_path, muxer, codec):
    left = 0.4 * np.sin(2 * np.pi * 440 * np.arange(6 * 44100) / 44100)
    right = np.where(np.arange(len(left)) < 2 * 44100, left, -left)  # After an ordinary ad.
    data = encode(np.stack([left, right]), muxer, codec, layout="stereo", kbps=96)
    samples = decoded(tmp_path, data)
    levels = samples[: 5 * SAMPLE_RATE].reshape(5, -1).std(axis=1)
    assert levels == pytest.approx([levels[0]] * 5, rel=0.05)
    assert levels[0] > 0.2


def test_frames_that_cannot_be_decoded_become_silence(tmp_path):
    frames = split_frames(encode(beep_at(8, 10), *MP3, options=BARE))
    clean_s = last_beep_s(decoded(tmp_path, b"".join(frames)))
    frames[100:180] = [frame[:4].ljust(len(frame), b"\xff") for frame in frames[100:180]]
    assert last_beep_s(decoded(tmp_path, b"".join(frames))) == pytest.approx(clean_s, abs=0.03)


@pytest.mark.parametrize(
    ("muxer", "codec"), [("ipod", "aac"), ("ogg", "libopus"), ("webm", "libopus"), ("flac", "flac")]
)
def test_a_stretch_of_rubbish_leaves_later_times_right(tmp_path, muxer, codec):
    data = bytearray(encode(beep_at(28, 30, 48000), muxer, codec, rate=48000))
    start, size = len(data) // 3, len(data) // 10
    data[start : start + size] = np.random.default_rng(0).bytes(size)
    samples = decoded(tmp_path, data)
    assert np.isfinite(samples).all()
    assert last_beep_s(samples) == pytest.approx(28, abs=0.1)


@pytest.mark.parametrize("rubbish", [bytes(9000), np.random.default_rng(0).bytes(9000)], ids=len)
def test_a_damaged_mp3_keeps_the_clock_that_it_is_cut_by(tmp_path, rubbish):
    data = encode(beep_at(18, 20), *MP3, kbps=64)
    samples = decoded(tmp_path, data[:50_000] + rubbish + data[59_000:])
    duration_s = probe_audio(tmp_path / "audio").duration_s
    assert last_beep_s(samples) == pytest.approx(duration_s - 2, abs=0.08)


def test_a_file_that_is_cut_short_gives_what_it_has(tmp_path):
    data = encode(beep_at(2, 10), *MP3)
    assert last_beep_s(decoded(tmp_path, data[: len(data) // 2])) == pytest.approx(2, abs=0.05)


@pytest.mark.parametrize("data", [b"", b"<html>Not found</html>", b"#EXTM3U\nother.mp3\n"])
def test_what_is_not_audio_is_refused(tmp_path, data):
    with pytest.raises(AudioError, match="audio"):
        decoded(tmp_path, data)
