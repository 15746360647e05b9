"""A stream's packets on one unbroken clock, whatever the container's timestamps do."""

from __future__ import annotations

from array import array
from collections import deque
from collections.abc import Callable, Iterator
from operator import sub
from typing import TYPE_CHECKING, Any, NamedTuple, cast

if TYPE_CHECKING:
    from av import AudioCodecContext, AudioFrame, AudioStream, Packet
    from av.container import InputContainer

_LONGEST_GAP_S = 600
"""More is a damaged timestamp, or a new stream with its own clock."""
_ADTS_RATES = (96000, 88200, 64000, 48000, 44100, 32000, 24000, 22050, 16000, 12000, 11025, 8000)


def read_packets(
    container: InputContainer, stream: AudioStream
) -> Iterator[tuple[int, Packet[AudioStream]]]:
    """Yield each packet after its time in ticks, which always rises and is 0 at the first sound.

    The encoder's priming comes before 0. A file that ends in rubbish gives what it has.
    """
    import av

    tick = tick_s(stream)
    longest_gap = _LONGEST_GAP_S / tick
    shift = -(stream.start_time or 0)
    previous, expected = None, 0
    is_adts = container.format.name == "aac"
    try:
        for packet in container.demux(stream):
            if not packet.size:
                continue
            if is_adts:
                _correct_adts_timing(packet, tick)
            time = expected if packet.pts is None else packet.pts + shift
            if previous is not None and not previous < time < expected + longest_gap:
                shift += expected - time
                time = expected
            previous, expected = time, time + (packet.duration or 1)
            yield time, packet
    except av.InvalidDataError:
        return


def _correct_adts_timing(packet: Packet[AudioStream], tick: float) -> None:
    """FFmpeg times every packet at the first one's sample rate, which a stitched ad may change."""
    header = memoryview(packet)
    packet.pts = packet.dts = None
    if len(header) > 6 and header[0] == 0xFF and (index := header[2] >> 2 & 15) < len(_ADTS_RATES):
        packet.duration = round(1024 * (1 + (header[6] & 3)) / _ADTS_RATES[index] / tick)


def tick_s(stream: AudioStream) -> float:
    return float(stream.time_base or 1 / stream.codec_context.sample_rate)


class PacketIndex(NamedTuple):
    times: array[int]
    """The tick at which each packet starts, and then that at which the last one ends."""
    is_chained: bool
    """Whether this is an Ogg file whose packets do not all belong under one header."""


def index_packets(container: InputContainer, stream: AudioStream) -> PacketIndex:
    """Counted, because a header is an estimate in some formats and stale in a broken download."""
    times = _skip_listed_packets(container, stream)
    end, is_chained = 0, False
    last_two: deque[Packet[AudioStream]] = deque(maxlen=2)
    is_ogg = container.format.name == "ogg"  # Asking each packet is slow.
    for time, packet in read_packets(container, stream):
        if is_ogg and times and packet.has_sidedata("new_extradata"):
            is_chained = True
        if not times or time > times[-1]:  # A seek may land a little early.
            times.append(time)
        end = time + (packet.duration or 0)
        last_two.append(packet)
    if len(last_two) == 2 and last_two[1].has_sidedata("skip_samples"):
        end = min(end, times[-1] + _played_ticks(stream, *last_two))
    times.append(end)
    return PacketIndex(times, is_chained)


def _played_ticks(stream: AudioStream, before: Packet[Any], last: Packet[Any]) -> int:
    """The length of the last packet's sound, without the encoder's padding.

    Whether a packet's duration counts the padding depends on the format and on FFmpeg's version.
    """
    decode_packet(stream.codec_context, before)
    frames = decode_packet(stream.codec_context, last)
    return round(sum(frame.samples / frame.rate for frame in frames) / tick_s(stream))


def _skip_listed_packets(container: InputContainer, stream: AudioStream) -> array[int]:
    """A whole MP4 lists its packets: move to the last, and return their times without reading."""
    entries, origin = stream.index_entries, stream.start_time or 0
    if "mp4" not in container.format.name or not 1 < len(entries) <= stream.frames:
        return array("q")
    last = entries[len(entries) - 1]
    times = array("q", (entry.timestamp - origin for entry in entries))
    steps = set(map(sub, times[1:], times))
    is_steady = min(steps) > 0 and max(steps) * tick_s(stream) < _LONGEST_GAP_S
    if not is_steady or last.pos + last.size > (container.size or 0):
        return array("q")
    container.seek(entries[len(entries) - 2].timestamp, stream=stream)
    return times


def decode_stream(
    container: InputContainer,
    stream: AudioStream,
    is_wanted: Callable[[float], bool] = lambda time_s: True,
) -> Iterator[tuple[float, list[AudioFrame]]]:
    """Yield the time in seconds and the sound of each packet whose time `is_wanted`."""
    decoder, tick = stream.codec_context, tick_s(stream)
    end_s = 0.0
    for time, packet in read_packets(container, stream):
        # The next stream of a chained Ogg: the old decoder would make noise of it.
        if packet.has_sidedata("new_extradata"):
            decoder = new_decoder(decoder.name)
            decoder.extradata = bytes(packet.get_sidedata("new_extradata"))
        if is_wanted(time * tick):
            yield time * tick, decode_packet(decoder, packet)
            end_s = (time + (packet.duration or 0)) * tick
    yield end_s, decode_packet(decoder, None)


def new_decoder(name: str) -> AudioCodecContext:
    import av

    return cast("AudioCodecContext", av.CodecContext.create(name, "r"))


def decode_packet(decoder: AudioCodecContext, packet: Packet[Any] | None) -> list[AudioFrame]:
    """The packet's sound, or none if it is damaged. `None` gives what the decoder still holds."""
    import av

    try:
        return decoder.decode(packet)
    except av.FFmpegError:  # Decoders have many codes for damage, even "not permitted".
        return []
