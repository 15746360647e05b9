"""Keeping a download within the disk limits."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from podmill.library import Library
from podmill.library.media.disk import STEP_BYTES, make_room, require_room
from podmill.net.policy import AUDIO
from podmill.progress import Advance, Progress, Unit
from podmill.store import episodes
from podmill.store.episodes import StoredEpisode


class DownloadSpace(Progress):
    """Makes room for a download as its bytes arrive.

    The size that a host states only decides whether to begin, or else `copies` of it would not
    fit. It may be false, so nothing is freed on its word.
    """

    def __init__(
        self,
        library: Library,
        episode: StoredEpisode,
        partial: Path,
        outer: Progress,
        *,
        is_backlog: bool,
        copies: int = 1,
    ) -> None:
        self._library, self._episode, self._partial = library, episode, partial
        self._outer, self._is_backlog, self._copies = outer, is_backlog, copies
        self._size_bytes = episode.download_bytes or 0
        self._expect(self._size_bytes)

    @contextmanager
    def task(self, label: str, total: float | None, unit: Unit) -> Iterator[Advance]:
        if total and unit == "bytes" and total <= AUDIO.max_bytes:  # More is about to be refused.
            self._expect(self._written_bytes() + int(total))
        unchecked_bytes = 0.0

        def advance_within_room(size_bytes: float) -> None:
            nonlocal unchecked_bytes
            advance(size_bytes)
            if (unchecked_bytes := unchecked_bytes + size_bytes) > STEP_BYTES:
                unchecked_bytes = 0
                self._make_room(max(self._size_bytes, self._written_bytes()))

        with self._outer.task(label, total, unit) as advance:
            yield advance_within_room

    def finish(self) -> None:
        self._make_room(self._written_bytes())

    def _written_bytes(self) -> int:
        return self._partial.stat().st_size if self._partial.exists() else 0

    def _make_room(self, expected_bytes: int) -> None:
        if expected_bytes != self._size_bytes:
            self._expect(expected_bytes)
        written_bytes = self._written_bytes()
        make_room(self._library, written_bytes, written_bytes)

    def _expect(self, size_bytes: int) -> None:
        if size_bytes != self._size_bytes:
            self._size_bytes = size_bytes
            # Remembered, so that an episode which waits for room need not ask its host again.
            with self._library.database.write() as connection:
                episodes.change(connection, self._episode, download_bytes=size_bytes)
        needed_bytes, written_bytes = self._copies * size_bytes, self._written_bytes()
        require_room(self._library, needed_bytes, written_bytes, is_backlog=self._is_backlog)
