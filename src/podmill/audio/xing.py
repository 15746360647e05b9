"""The Xing or Info frame: a silent first frame that tells players an MP3's length and layout."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass

from podmill.audio.mp3_frame import HEADER_SIZE, header_of, silent_frame, widenings

_DECODER_DELAY = 529
"""Players add these samples to the stated delay, and take them off the stated padding."""
_MAX_STATED_SAMPLES = 4095
_SEEK_POINTS = 100
_FIELD_SIZES = (4, 4, _SEEK_POINTS, 4)  # Frames, bytes, seek table, quality: each is optional.
_TAG_SIZE = 8 + sum(_FIELD_SIZES) + 36  # Name and flags, the fields, and LAME's extension.
_STRAY_SHARE = 0.002
"""Of frames at another bit rate, as stitching and earlier cuts leave in a constant-rate file."""
_DELAYS_OFFSET = 21
_ENCODERS = (b"LAME", b"Lavf", b"Lavc")
"""Players trust the delay only after one of these names."""


@dataclass(frozen=True, slots=True)
class Xing:
    frame_count: int | None = None
    skip_samples: int = 0
    """What a player drops from the start of the decoded sound."""
    trim_samples: int = 0
    """What it drops from the end."""
    encoder: bytes = _ENCODERS[0]
    """The encoder's name and settings, and the replay gain."""


def read_xing(frame: bytes) -> Xing | None:
    """What a file's first frame says about the rest; None if it is ordinary sound."""
    if frame[36:40] == b"VBRI":  # Fraunhofer's header, of which nothing is needed.
        return Xing()
    header = header_of(frame)
    # Encoders disagree on whether a checksum moves the tag.
    for offset in (HEADER_SIZE + header.side_size_bytes, header.payload_offset):
        if frame.startswith((b"Xing", b"Info"), offset):
            return _read_tag(frame[offset + 4 :])
    return None


def _read_tag(tag: bytes) -> Xing:
    flags = int.from_bytes(tag[:4])
    frame_count = int.from_bytes(tag[4:8]) if flags & 1 else None
    extension = tag[4 + sum(size for bit, size in enumerate(_FIELD_SIZES) if flags >> bit & 1) :]
    if not extension.startswith(_ENCODERS):
        return Xing(frame_count)
    delay, padding = divmod(int.from_bytes(extension[_DELAYS_OFFSET : _DELAYS_OFFSET + 3]), 4096)
    return Xing(
        frame_count,
        skip_samples=delay + _DECODER_DELAY,
        trim_samples=max(0, padding - _DECODER_DELAY),
        encoder=extension[:_DELAYS_OFFSET],
    )


class XingBuilder:
    """Is told of each frame as it is written, and then gives the frame that goes before them."""

    def __init__(self, first_frame: bytes, xing: Xing, duration_s: float) -> None:
        self._header, self._xing = header_of(first_frame), xing
        tag_end = HEADER_SIZE + self._header.side_size_bytes + _TAG_SIZE
        self.blank = next(f for f in widenings(silent_frame(first_frame)) if len(f) >= tag_end)
        """As large as what `build` will return."""
        self._step_s = duration_s / _SEEK_POINTS
        self._size_bytes = len(self.blank)
        self._elapsed_s = 0.0
        self._seek_offsets = [0]
        self._typical_count = self._unusual_count = 0

    def count(self, sizes: Sequence[int], frame_s: float, *, typical: bool) -> None:
        """Frames that are not `typical` of the file say nothing about its bit rate."""
        end_s = self._elapsed_s + len(sizes) * frame_s
        while (point := len(self._seek_offsets)) < _SEEK_POINTS and point * self._step_s < end_s:
            frames_in = int((point * self._step_s - self._elapsed_s) / frame_s)
            self._seek_offsets.append(self._size_bytes + sum(sizes[:frames_in]))
        self._size_bytes += sum(sizes)
        self._elapsed_s = end_s
        if typical:
            usual_size = int(self._header.bits_per_s * frame_s / 8)
            self._typical_count += len(sizes)
            self._unusual_count += (
                len(sizes) - sizes.count(usual_size) - sizes.count(usual_size + 1)
            )

    def build(self) -> bytes:
        # At a constant rate players seek by proportion, which is far finer than the table.
        constant_rate = self._unusual_count <= self._typical_count * _STRAY_SHARE
        # Counted by time, so that the length comes out right when the sample rate changes.
        frame_count = round(self._elapsed_s / self._header.duration_s)
        size_bytes = min(self._size_bytes, 0xFFFFFFFF)
        table = bytes(min(255, round(256 * at / self._size_bytes)) for at in self._seek_offsets)
        delay = min(self._xing.skip_samples - _DECODER_DELAY, _MAX_STATED_SAMPLES)
        padding = min(self._xing.trim_samples + _DECODER_DELAY, _MAX_STATED_SAMPLES)
        frame = b"".join(
            [
                self.blank[: header_of(self.blank).payload_offset],
                b"Info" if constant_rate else b"Xing",
                struct.pack(">III", 0b1111, frame_count, size_bytes),
                table.ljust(_SEEK_POINTS, b"\xff"),
                bytes(4),
                self._xing.encoder.ljust(_DELAYS_OFFSET, b"\0"),
                (delay << 12 | padding).to_bytes(3),
                struct.pack(">4xI2x", size_bytes),  # The checksum of all the sound is left unset.
            ]
        )
        return (frame + _checksum(frame)).ljust(len(self.blank), b"\0")


def _checksum(data: bytes) -> bytes:
    crc = 0
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = (crc >> 1) ^ 0xA001 if crc & 1 else crc >> 1
    return crc.to_bytes(2)
