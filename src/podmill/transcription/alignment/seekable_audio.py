"""Decoded sound that can be read in any order, though the file is decoded only once."""

import os
import tempfile
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import numpy as np

from podmill.audio.decode import SAMPLE_RATE, Samples
from podmill.files import disk_errors
from podmill.progress import Advance
from podmill.speech.runtime import Session, open_session
from podmill.speech.source import Source
from podmill.speech.voice import PUBLISHED_DETECTOR, Chunk, find_speech
from podmill.timemap import Span

_FULL_SCALE = 32_767
_SAMPLE_BYTES = 2
_BLOCK_SAMPLES = 10 * SAMPLE_RATE


class SeekableAudio:
    """Decodes only as far as it is read, into a nameless temporary file of 115 MB an hour.

    Seeking in the audio itself would need no disk, but lands only near the time that is asked for.
    """

    def __init__(self, source: Source, advance: Advance) -> None:
        self._blocks = source.blocks()
        self._advance = advance
        self._count = 0
        self._folder = Path(tempfile.gettempdir())
        with disk_errors(self._folder):
            self._file = tempfile.TemporaryFile(dir=self._folder)  # noqa: SIM115

    def close(self) -> None:
        self._blocks.close()
        with disk_errors(self._folder):
            self._file.close()

    def finish(self) -> float:
        """Decode the rest, and return the length of the whole in seconds."""
        while self._decode_block():
            pass
        return self._count / SAMPLE_RATE

    def read(self, span: Span) -> Iterator[Samples]:
        """As much of `span` as the audio holds, in blocks."""
        first, stop = (max(0, round(it * SAMPLE_RATE)) for it in (span.start_s, span.end_s))
        while self._count < stop and self._decode_block():
            pass
        stop = min(stop, self._count)
        for start in range(first, stop, _BLOCK_SAMPLES):
            with disk_errors(self._folder):
                self._file.seek(start * _SAMPLE_BYTES)
                data = self._file.read(min(_BLOCK_SAMPLES, stop - start) * _SAMPLE_BYTES)
            yield np.divide(np.frombuffer(data, np.int16), _FULL_SCALE, dtype=np.float32)

    def find_speech(self, span: Span) -> Iterator[Chunk]:
        """By the small detector that ships with Podmill. Times count from the span's start."""
        return find_speech(self.read(span), self._detector, span.duration_s + 1)

    @cached_property
    def _detector(self) -> Session:
        return open_session(PUBLISHED_DETECTOR)

    def _decode_block(self) -> bool:
        if (block := next(self._blocks, None)) is None:
            return False
        with disk_errors(self._folder):
            self._file.seek(0, os.SEEK_END)
            self._file.write((block.clip(-1, 1) * _FULL_SCALE).astype(np.int16).data)
        self._count += len(block)
        self._advance(len(block) / SAMPLE_RATE)
        return True
