"""Constructed episodes: speech, music and ads put together and encoded, with the true spans.

Sound is mono float32 at 16 kHz, as `decode_audio` yields it. The same seed gives the same sound.

    episode = assemble(babble(40, seed=1), ("ad", advert(babble(15, seed=2))), babble(30, seed=3))
    path = episode.save(folder / "one", MP3_LOW)
    episode.spans["ad"]  # [Span(40.0, 55.0)]
"""

from dataclasses import dataclass
from pathlib import Path

import av
import numpy as np

from podmill.audio.decode import SAMPLE_RATE, decode_audio
from podmill.timemap import Span


@dataclass(frozen=True)
class Encoding:
    codec: str
    suffix: str
    sample_rate: int
    bit_rate: int


MP3 = Encoding("libmp3lame", ".mp3", 44_100, 96_000)
MP3_LOW = Encoding("libmp3lame", ".mp3", 22_050, 24_000)
MP3_PHONE = Encoding("libmp3lame", ".mp3", 8_000, 16_000)
AAC = Encoding("aac", ".m4a", 44_100, 64_000)
AAC_LOW = Encoding("aac", ".m4a", 24_000, 24_000)
OPUS_LOW = Encoding("libopus", ".ogg", 48_000, 16_000)
ENCODINGS = (MP3, MP3_LOW, AAC, OPUS_LOW, MP3_PHONE, AAC_LOW)


@dataclass(frozen=True)
class Episode:
    samples: np.ndarray
    spans: dict[str, list[Span]]
    """Where each named part plays."""

    @property
    def duration_s(self):
        return len(self.samples) / SAMPLE_RATE

    def save(self, path, encoding=MP3):
        return encode(self.samples, path, encoding)


def assemble(*parts):
    """Join sounds end to end. A part given as `(name, sound)` has its span recorded."""
    sounds, spans, count = [], {}, 0
    for part in parts:
        name, sound = part if isinstance(part, tuple) else (None, part)
        if name is not None:
            span = Span(count / SAMPLE_RATE, (count + len(sound)) / SAMPLE_RATE)
            spans.setdefault(name, []).append(span)
        sounds.append(sound)
        count += len(sound)
    return Episode(np.concatenate(sounds).astype(np.float32), spans)


def encode(samples, path, encoding=MP3):
    """Write `samples` to `path`, with the encoding's suffix, and return that path."""
    path = Path(path).with_suffix(encoding.suffix)
    with av.open(str(path), "w") as container:
        stream = container.add_stream(encoding.codec, rate=encoding.sample_rate, layout="mono")
        stream.codec_context.bit_rate = encoding.bit_rate
        for start in range(0, len(samples), 10 * SAMPLE_RATE):
            block = samples[None, start : start + 10 * SAMPLE_RATE].clip(-1, 1).astype(np.float32)
            frame = av.AudioFrame.from_ndarray(block, format="flt", layout="mono")
            frame.sample_rate, frame.pts = SAMPLE_RATE, start
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return path


def load(path):
    """A recording, such as real speech, as a sound."""
    return np.concatenate(list(decode_audio(Path(path))))


# Sources


def silence(duration_s):
    return np.zeros(_count(duration_s), np.float32)


def hiss(duration_s, seed=0, level_db=-55):
    return at_level(np.random.default_rng(seed).standard_normal(_count(duration_s)), level_db)


def hum(duration_s, level_db=-30):
    phase = 2 * np.pi * 60 * np.arange(_count(duration_s)) / SAMPLE_RATE
    return at_level(sum(np.sin(n * phase) / n for n in range(1, 12)), level_db)


def babble(duration_s, seed):
    """Wordless talk: syllables with a pitch and formants, hissed consonants, and pauses."""
    random = np.random.default_rng([seed, 1])
    pitch_hz, parts, count = random.uniform(95, 210), [], 0
    while count < _count(duration_s):
        # No pause comes near the end, so that the sound lasts as long as it was asked to.
        may_pause = 0 < count < _count(duration_s - 1)
        if may_pause and random.random() < 0.1:
            parts.append(silence(random.uniform(0.15, 0.7)))
            count += len(parts[-1])
        parts.append(_syllable(random, pitch_hz))
        count += len(parts[-1])
    return at_level(np.concatenate(parts)[: _count(duration_s)])


def _syllable(random, pitch_hz):
    size = 256 * random.integers(7, 20)
    glide = np.linspace(0, 1, size)
    pitch = pitch_hz * np.interp(glide, [0, 1], random.uniform(0.8, 1.25, 2))
    pulses = np.diff(np.floor(np.cumsum(pitch) / SAMPLE_RATE), prepend=0)
    hz = np.fft.rfftfreq(size, 1 / SAMPLE_RATE)
    formants_hz = random.uniform([280, 850, 2300], [850, 2300, 3400], (2, 3))[..., None]
    mouths = (np.array([[1], [0.5], [0.25]]) / (1 + 1j * (hz - formants_hz) / 70)).sum(axis=1)
    first, last = np.fft.irfft(np.fft.rfft(pulses) * mouths)
    vowel = (first * (1 - glide) + last * glide) * np.sin(np.pi * glide) ** 0.7
    consonant = np.diff(random.standard_normal(random.integers(2, 1400)))
    level_db = random.uniform(-26, -16)
    return np.concatenate([at_level(consonant, level_db - 16), at_level(vowel, level_db)])


def music(duration_s, seed):
    """A tune over a bass and a drum, that never plays the same bar twice."""
    random = np.random.default_rng([seed, 2])
    beat = _count(random.uniform(0.2, 0.35))
    time_s = np.arange(3 * beat) / SAMPLE_RATE
    envelope = np.exp(-time_s * random.uniform(3, 8)) * np.minimum(1, time_s * 200)
    scale_hz = random.uniform(200, 300) * 2 ** (np.array([0, 2, 4, 7, 9, 12, 14, 16, 19]) / 12)
    notes = [
        envelope * sum(np.sin(2 * np.pi * n * hz * time_s) / n for n in range(1, 7))
        for hz in [*scale_hz, *scale_hz[:5] / 2]
    ]
    sound = np.zeros(_count(duration_s) + len(time_s))
    for start in range(0, _count(duration_s), beat):
        drum = random.standard_normal(len(time_s)) * np.exp(-time_s * 40) * random.choice([0, 0.6])
        tune, bass = notes[random.integers(9)], notes[random.integers(9, 14)]
        sound[start : start + len(time_s)] += tune * random.uniform(0.4, 1) + 0.6 * bass + drum
    return at_level(sound[: _count(duration_s)])


# Treatments


def at_level(sound, level_db=-20):
    """Scaled to this RMS level, in decibels of full scale."""
    return gain(sound / np.sqrt(np.mean(np.square(sound))), level_db)


def gain(sound, gain_db):
    return (sound * 10 ** (gain_db / 20)).astype(np.float32)


def over(talk, bed, bed_db=-15):
    """Talk with a bed, looped if it is short, this far below it."""
    return at_level(at_level(talk) + gain(at_level(np.resize(bed, len(talk))), bed_db))


def advert(talk, seed=0):
    """Talk produced as an ad: over music of its own, and compressed."""
    return compress(over(talk, music(len(talk) / SAMPLE_RATE + 1, seed), -12))


def compress(sound, ratio=4):
    """Through a fast compressor whose threshold is 10 dB below the sound's level, then made up."""
    step = SAMPLE_RATE // 100
    power = np.square(np.pad(sound, (0, -len(sound) % step))).reshape(-1, step).mean(axis=1)
    release = np.exp(-np.arange(40) / 8)
    followed = np.convolve(power, release / release.sum())[: len(power)]
    reduction = np.maximum(followed / (power.mean() / 10), 1) ** ((1 / ratio - 1) / 2)
    squeezed = sound * np.interp(np.arange(len(sound)) / step, np.arange(len(power)), reduction)
    return at_level(squeezed, 10 * np.log10(power.mean()))


def brighten(sound):
    """With the treble raised and the bass lowered: about 10 dB of tilt across the voice."""
    tilted = sound - 0.7 * np.concatenate([[0], sound[:-1]])
    return at_level(tilted, 10 * np.log10(np.mean(np.square(sound))))


def trim(sound):
    """Without the quiet at either end."""
    loud = np.flatnonzero(np.abs(sound) > np.abs(sound).max() / 20)
    return sound[loud[0] : loud[-1] + 1]


def _count(duration_s):
    return round(duration_s * SAMPLE_RATE)
