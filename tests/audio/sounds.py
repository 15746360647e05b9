"""Making small audio files, and listening to them with FFmpeg's decoders."""

import shutil
import subprocess
import tempfile
import warnings
from functools import cache
from io import BytesIO
from pathlib import Path

import av
import numpy as np
import pytest

from podmill.audio.mp3_frame import header_of

RATE = 44100
needs_ffmpeg = pytest.mark.skipif(
    not shutil.which("ffmpeg"), reason="no ffmpeg: install it to check with a second decoder"
)


def music(duration_s, rate=RATE):
    """Gliding tones in bursts of noise: never the same twice, and hard on the bit reservoir."""
    t = np.arange(round(duration_s * rate)) / rate
    tones = np.sin(2 * np.pi * (200 * t + 9 * t**2)) + np.sin(2 * np.pi * (931 * t - 7 * t**2))
    noise = np.random.default_rng(1).normal(size=len(t)) * (np.sin(2 * np.pi * 2.3 * t) > 0.6)
    return 0.2 * tones + 0.05 * noise


def hum(duration_s, rate=RATE):
    """A low steady tone, against which any click stands out."""
    return 0.5 * np.sin(2 * np.pi * 173 * np.arange(round(duration_s * rate)) / rate)


def encode(samples, muxer, codec, *, rate=RATE, layout="mono", kbps=None, options=(), video=False):
    """`options` go to both the writer and the encoder."""
    file = BytesIO()
    with (
        warnings.catch_warnings(action="ignore", category=UserWarning),  # Of the options not used.
        av.open(file, "w", muxer, container_options=dict(options)) as output,
    ):
        stream = output.add_stream(codec, rate, dict(options), layout=layout)
        if kbps:
            stream.codec_context.bit_rate = kbps * 1000
        if video:
            pictures = output.add_stream("mpeg4", 5, width=32, height=32)
            picture = av.VideoFrame.from_ndarray(np.zeros((32, 32, 3), np.uint8), "rgb24")
            output.mux([*pictures.encode(picture), *pictures.encode(None)])
        pair = np.stack([samples, samples * 0.9]) if samples.ndim == 1 else samples
        channels = pair[: len(av.AudioLayout(layout).channels)]
        frame = av.AudioFrame.from_ndarray(channels.astype(np.float32), "fltp", layout)
        frame.rate, frame.pts = rate, 0
        output.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


BARE = (("write_xing", "0"), ("id3v2_version", "0"))
VBR = (("flags", "+qscale"), ("global_quality", "472"))


@cache
def mp3(duration_s=6, *, sound=music, rate=RATE, layout="mono", kbps=64, options=()):
    samples = sound(duration_s, rate)
    if kbps >= 128:  # The MP3 encoder that comes with PyAV 19.2 fails at these rates.
        if not shutil.which("ffmpeg"):
            pytest.skip("no ffmpeg: install it to make an MP3 of a high bit rate")
        with tempfile.TemporaryDirectory() as folder:
            wav, path = Path(folder, "a.wav"), Path(folder, "a.mp3")
            wav.write_bytes(encode(samples, "wav", "pcm_f32le", rate=rate, layout=layout))
            ffmpeg("-i", wav, "-b:a", f"{kbps}k", path)
            return path.read_bytes()
    return encode(
        samples, "mp3", "libmp3lame", rate=rate, layout=layout, kbps=kbps, options=options
    )


def copy_packets(data, path, options=None, stretch=1):
    with av.open(BytesIO(data)) as source, av.open(path, "w", container_options=options) as copy:
        stream = copy.add_stream_from_template(source.streams.audio[0])
        for packet in source.demux():
            if packet.size:
                packet.pts = packet.dts = packet.pts * stretch
                packet.stream = stream
                copy.mux(packet)


def split_frames(data):
    """The frames of an MP3 that holds nothing else."""
    frames, offset = [], 0
    while offset < len(data):
        size = header_of(data[offset : offset + 4]).size_bytes
        frames.append(data[offset : offset + size])
        offset += size
    return frames


def decode(path):
    """The first channel, failing on any fault that the decoder can detect."""
    with av.open(str(path)) as container:
        stream = container.streams.audio[0]
        stream.codec_context.options = {"err_detect": "crccheck+bitstream+buffer+explode"}
        resampler = av.AudioResampler("fltp")
        frames = [out for frame in container.decode(stream) for out in resampler.resample(frame)]
    return np.concatenate([frame.to_ndarray()[0] for frame in frames])


def ffmpeg(*arguments):
    """Run the installed FFmpeg, and return its complaints."""
    command = ["ffmpeg", "-nostdin", "-v", "error", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stderr


def write(path, data):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(data)
    return path
