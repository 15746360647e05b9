"""Audio in which each second can be recognised by its pitch."""

import io
from functools import cache

import av
import numpy as np

RATE = 22_050


def pitch_of_second(second):
    return 300 + 40 * second


def tones_mp3(seconds=12):
    return tones(seconds, "mp3", "libmp3lame")


@cache
def tones(seconds, format, codec):
    times = np.arange(seconds * RATE) / RATE
    samples = 0.3 * np.sin(2 * np.pi * pitch_of_second(np.floor(times)) * times)
    frame = av.AudioFrame.from_ndarray(samples[None].astype("float32"), "flt", "mono")
    frame.rate = RATE
    output = io.BytesIO()
    with av.open(output, "w", format) as container:
        stream = container.add_stream(codec, RATE, layout="mono", bit_rate=64_000)
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return output.getvalue()


def seconds_heard(data):
    """Which seconds of the original remain, in order."""
    with av.open(io.BytesIO(data)) as container:
        samples = np.concatenate([frame.to_ndarray()[0] for frame in container.decode(audio=0)])
    middles = [samples[at : at + RATE // 2] for at in range(RATE // 4, len(samples), RATE)]
    peaks = [np.abs(np.fft.rfft(it, RATE)).argmax() for it in middles if len(it) == RATE // 2]
    return [round((peak - 300) / 40) for peak in peaks]


def tones_vtt(seconds=12):
    """One cue a second, which says `word<second>`."""
    cues = (f"00:{n:02}.100 --> 00:{n:02}.900\nword{n} is spoken here.\n" for n in range(seconds))
    return "WEBVTT\n\n" + "\n".join(cues)
