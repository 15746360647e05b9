"""Cutting AAC, Opus, Vorbis and MP2 by copying their packets, which overlap as MP3 frames do."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import islice, pairwise
from pathlib import Path

import av
from av.container import InputContainer, OutputContainer

from podmill.audio.container import AudioKind, open_audio
from podmill.audio.packets import index_packets, read_packets, tick_s
from podmill.cutting.cutter import choose_kept
from podmill.cutting.muxing import FfmpegCutter
from podmill.errors import AudioError
from podmill.progress import Advance
from podmill.timemap import Span, TimeMap

_JOIN_DELAY_SAMPLES = {"aac": 512, "vorbis": 512, "mp2": 240, "opus": 60}
"""From a packet's start to the middle of its fade."""
_VORBIS_SEARCH_PACKETS = 64
_PACKETS_A_REPORT = 256


class CannotCopy(Exception):
    """The stream's packets do not all belong under one header."""


class PacketCutter(FfmpegCutter):
    def __init__(self, source: Path, kind: AudioKind, spans: Sequence[Span]) -> None:
        super().__init__(source, kind.cut_format)
        self._codec = kind.codec
        with open_audio(source) as (container, stream):
            self._tick_s = tick_s(stream)
            rate = stream.codec_context.sample_rate
            self._join_delay_s = _JOIN_DELAY_SAMPLES.get(kind.codec, 0) / rate
            self._times, is_chained = index_packets(container, stream)
        if is_chained:
            raise CannotCopy
        if len(self._times) < 2:
            raise AudioError(f"{source} holds no audio.")
        self.original_s = self._time_s(-1)
        self._kept = choose_kept(spans, self.original_s, len(self._times) - 1, self._nearest)
        joins = [
            Span(self._join_s(piece.stop), self._join_s(following.start))
            for piece, following in pairwise(self._kept)
        ]
        # Players skip as much of the cut's first packets as they did of the source's, which in
        # Vorbis is the whole first one, however long.
        mute = int(kind.codec == "vorbis")
        self._opening_ticks = self._times[self._kept[0].start + mute] - self._times[mute]
        opening = Span(0.0, self._opening_ticks * self._tick_s)
        ending = Span(self._time_s(self._kept[-1].stop), self.original_s)
        self.time_map = TimeMap([opening, *joins, ending])

    def _time_s(self, number: int) -> float:
        return self._times[number] * self._tick_s

    def _join_s(self, number: int) -> float:
        return min(self._time_s(number) + self._join_delay_s, self.original_s)

    def _nearest(self, time_s: float) -> int:
        after = bisect_left(self._times, (time_s - self._join_delay_s) / self._tick_s)
        reach = _VORBIS_SEARCH_PACKETS if self._codec == "vorbis" else 1
        numbers: Sequence[int] = range(max(0, after - reach), min(len(self._times), after + reach))
        if self._codec == "vorbis" and 0 < time_s < self.original_s:
            numbers = self._between_long_blocks(numbers)
        return min(numbers, key=lambda number: abs(self._join_s(number) - time_s))

    def _between_long_blocks(self, numbers: Sequence[int]) -> Sequence[int]:
        """A Vorbis packet's length depends on the one before it, so join only at long blocks."""
        lengths = {n: self._times[n + 1] - self._times[n] for n in numbers[:-1]}
        steady = {
            n: ticks for n, ticks in lengths.items() if abs(lengths.get(n - 1, -2) - ticks) < 2
        }
        longest = max(steady.values(), default=0)
        return [n for n, ticks in steady.items() if ticks >= longest - 1] or numbers

    def _write_audio(
        self,
        container: InputContainer,
        stream: av.AudioStream,
        output: OutputContainer,
        advance: Advance,
    ) -> None:
        target = output.add_stream_from_template(stream)
        packets = read_packets(container, stream)
        read, removed = 0, self._opening_ticks
        for piece in self._kept:
            if read:
                removed += self._times[piece.start] - self._times[read]
            kept = islice(packets, piece.start - read, piece.stop - read)
            for first, stop in pairwise([*piece[::_PACKETS_A_REPORT], piece.stop]):
                for time, packet in islice(kept, stop - first):
                    packet.pts = packet.dts = time - removed
                    if time == self._times[-2]:  # Ogg marks the end's padding by this alone.
                        packet.duration = self._times[-1] - time
                    packet.stream = target
                    output.mux_one(packet)
                advance(self._time_s(stop) - self._time_s(first))
            read = piece.stop
