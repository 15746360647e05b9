"""An MP3 as numbered frames with exact times, whatever its header claims."""

import os
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate
from pathlib import Path
from typing import BinaryIO, NamedTuple

from podmill.audio.mp3_scan import read_at, scan_runs, tail_tags_offset
from podmill.audio.xing import Xing, read_xing
from podmill.errors import AudioError
from podmill.files import disk_errors


class Frames(NamedTuple):
    """Consecutive frames of one duration."""

    offsets: range
    """Where they lie in the file."""
    sizes: "array[int]"
    frame_s: float


class Mp3:
    """An index of two bytes a frame. Times are a player's, which skips the encoder's delay."""

    def __init__(self, file: BinaryIO, path: Path) -> None:
        self.file = file
        self._tail_offset = tail_tags_offset(file)
        runs = list(scan_runs(file, self._tail_offset))
        xing = read_xing(read_at(file, runs[0].offset, runs[0].sizes[0])) if runs else None
        if xing:
            runs[0] = runs[0]._replace(offset=runs[0].offset + runs[0].sizes.pop(0))
        self._runs = [run for run in runs if run.sizes]
        if not self._runs:
            raise AudioError(f"{path} holds no audio.")
        self.header = self._runs[0].header
        self.xing = xing or Xing()
        self._first_frames = list(accumulate((len(run.sizes) for run in self._runs), initial=0))
        self.frame_count = self._first_frames[-1]
        lengths_s = (len(run.sizes) * run.header.duration_s for run in self._runs)
        skipped_s = self.xing.skip_samples / self.header.sample_rate
        self._starts_s = list(accumulate(lengths_s, initial=-skipped_s))
        # A header that counts other frames was written for another ending.
        counted = round((self._starts_s[-1] + skipped_s) / self.header.duration_s)
        self.trim_s = (
            self.xing.trim_samples / self.header.sample_rate
            if self.xing.frame_count == counted
            else 0.0
        )
        self.duration_s = max(0.0, self._starts_s[-1] - self.trim_s)

    def start_s(self, number: int) -> float:
        """When a frame begins; `frame_count` gives the end of the last."""
        index = self._run_index(number)
        frames_in = number - self._first_frames[index]
        return self._starts_s[index] + frames_in * self._runs[index].header.duration_s

    def nearest_frame(self, time_s: float) -> int:
        """The frame that begins nearest to `time_s`, from 0 to `frame_count`."""
        time_s = min(max(time_s, self._starts_s[0]), self._starts_s[-1])
        index = bisect_right(self._starts_s, time_s, hi=len(self._runs)) - 1
        frames_in = round((time_s - self._starts_s[index]) / self._runs[index].header.duration_s)
        return self._first_frames[index] + frames_in

    def frame(self, number: int) -> bytes:
        return self.read(next(self.locate(range(number, number + 1))).offsets)

    def read(self, offsets: range) -> bytes:
        return read_at(self.file, offsets.start, len(offsets))

    def locate(self, numbers: range) -> Iterator[Frames]:
        """These frames in blocks of bounded size, without what lay between them."""
        number = numbers.start
        while number < numbers.stop:
            index = self._run_index(number)
            run, first = self._runs[index], self._first_frames[index]
            sizes = run.sizes[number - first : numbers.stop - first]
            offset = run.offset + sum(run.sizes[: number - first])
            yield Frames(range(offset, offset + sum(sizes)), sizes, run.header.duration_s)
            number += len(sizes)

    def locate_tail_tags(self) -> range:
        return range(self._tail_offset, self.file.seek(0, os.SEEK_END))

    def _run_index(self, number: int) -> int:
        return bisect_right(self._first_frames, number, hi=len(self._runs)) - 1


@contextmanager
def open_mp3(path: Path) -> Iterator[Mp3]:
    with disk_errors(path):
        file = path.open("rb")
    with file:
        yield Mp3(file, path)
