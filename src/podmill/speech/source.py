"""The sound that is being transcribed, and the taps that share its decoding."""

from collections.abc import Callable, Generator
from contextlib import closing
from pathlib import Path

from podmill.audio.decode import SAMPLE_RATE, Samples, decode_audio
from podmill.progress import Progress

Tap = Callable[[Samples], None]


def join_taps(*taps: Tap | None) -> Tap:
    def tap_all(block: Samples) -> None:
        for tap in filter(None, taps):
            tap(block)

    return tap_all


class Source:
    """However often the blocks are gone through, `tap` is given each one once, and in order."""

    def __init__(self, path: Path, tap: Tap | None) -> None:
        self.path = path
        self._tap = tap
        self._tapped = 0

    def blocks(self) -> Generator[Samples, None, None]:
        with closing(decode_audio(self.path)) as blocks:
            for number, block in enumerate(blocks):
                if self._tap and number == self._tapped:
                    self._tapped += 1
                    self._tap(block)
                yield block
        self._tap = None

    def finish(self, progress: Progress) -> None:
        """Give the tap whatever it has not had, as when there was no speech to transcribe."""
        if self._tap:
            with progress.task("Decoding", None, "seconds") as advance:
                for block in self.blocks():
                    advance(len(block) / SAMPLE_RATE)
