"""Cutting by decoding and encoding, exact to the sample, with a short fade at each edge.

Lossless audio goes this way because it loses nothing, and its packets would meet with a click.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.container import InputContainer, OutputContainer
from numpy.typing import NDArray

from podmill.audio.container import AudioKind, probe_audio
from podmill.audio.formats import OGG, WEBM
from podmill.audio.packets import decode_stream
from podmill.cutting.cutter import choose_kept
from podmill.cutting.muxing import FfmpegCutter
from podmill.errors import AudioError
from podmill.progress import Advance
from podmill.timemap import Span, TimeMap

_FADE_S = 0.005
_LOSSY_RATE = 48_000
_LOSSY_BITS_PER_S_PER_CHANNEL = 80_000

# A row for each instant and a column for each channel. Doubles hold 32-bit samples exactly.
_Block = NDArray[np.float64]


class SampleCutter(FfmpegCutter):
    def __init__(self, source: Path, kind: AudioKind, spans: Sequence[Span]) -> None:
        super().__init__(source, kind.cut_format)
        info = probe_audio(source)
        self._lossless = kind.lossless and kind.cut_format.holds(kind.codec)
        self._rate = rate = info.sample_rate if self._lossless else _LOSSY_RATE
        self.original_s = info.duration_s
        self._count = round(info.duration_s * rate)
        self._kept = choose_kept(spans, info.duration_s, self._count, lambda s: round(s * rate))
        pieces = [range(0), *self._kept, range(self._count, self._count)]
        self.time_map = TimeMap(Span(a.stop / rate, b.start / rate) for a, b in pairwise(pieces))

    def _write_audio(
        self,
        container: InputContainer,
        stream: av.AudioStream,
        output: OutputContainer,
        advance: Advance,
    ) -> None:
        target = self._add_encoder(stream, output)
        layout, written = target.codec_context.layout, 0
        for block in self._keep(_decode(container, stream, layout, self._rate)):
            frame = av.AudioFrame.from_ndarray(block.reshape(1, -1), "dbl", layout.name)
            frame.rate, frame.time_base, frame.pts = self._rate, Fraction(1, self._rate), written
            written += len(block)
            output.mux(target.encode(frame))
            advance(len(block) / self._rate)
        if not written:
            raise AudioError(f"{self._source} holds no audio that can be decoded.")
        output.mux(target.encode(None))

    def _add_encoder(self, stream: av.AudioStream, output: OutputContainer) -> av.AudioStream:
        source = stream.codec_context
        settings: dict[str, Any]
        if self._lossless:
            codec = source.codec.canonical_name
            settings = {"format": source.format, "layout": source.layout}
        else:
            codec = "libopus" if self._format in (OGG, WEBM) else "aac"
            layout = av.AudioLayout("mono" if source.channels == 1 else "stereo")
            bit_rate = _LOSSY_BITS_PER_S_PER_CHANNEL * layout.nb_channels
            settings = {"layout": layout, "bit_rate": bit_rate}
        target = output.add_stream(codec, self._rate, **settings)
        assert isinstance(target, av.AudioStream)
        return target

    def _keep(self, blocks: Iterator[_Block]) -> Iterator[_Block]:
        block: _Block | None = np.empty((0, 0))
        offset = 0
        for piece in self._kept:
            while block is not None:
                start, stop = max(piece.start, offset), min(piece.stop, offset + len(block))
                if start < stop:
                    yield self._fade(block[start - offset : stop - offset], start, piece)
                if stop == piece.stop:
                    break
                offset += len(block)
                block = next(blocks, None)

    def _fade(self, block: _Block, start: int, piece: range) -> _Block:
        """Fade whatever of `block` is near a cut. The file's own ends are left as they are."""
        opens = piece.start if piece.start > 0 else -np.inf
        closes = piece.stop if piece.stop < self._count else np.inf
        length = _FADE_S * self._rate
        if start - opens >= length and closes - start - len(block) >= length:
            return block
        instants = np.arange(start, start + len(block)) + 0.5
        share = np.minimum(np.minimum(instants - opens, closes - instants) / length, 1)
        faded: _Block = block * np.sin(share * np.pi / 2)[:, None] ** 2
        return faded


def _decode(
    container: InputContainer, stream: av.AudioStream, layout: av.AudioLayout, rate: int
) -> Iterator[_Block]:
    resampler, settings = av.AudioResampler("dbl", layout, rate), None
    for frame in (it for _, frames in decode_stream(container, stream) for it in frames):
        # A resampler serves one kind of input, and stitched files change theirs.
        if settings != (settings := (frame.rate, frame.layout.name, frame.format.name)):
            yield from _blocks(resampler.resample(None))
            resampler = av.AudioResampler("dbl", layout, rate)
        frame.pts = None
        yield from _blocks(resampler.resample(frame))
    yield from _blocks(resampler.resample(None))


def _blocks(frames: list[av.AudioFrame]) -> Iterator[_Block]:
    for frame in frames:
        yield np.asarray(frame.to_ndarray(), np.float64).reshape(frame.samples, -1)
