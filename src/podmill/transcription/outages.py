"""Remembering that a speech model or an endpoint is unavailable."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from podmill.errors import Unavailable


class Outages:
    """Lets a backlog fail or wait before its audio is downloaded for nothing."""

    def __init__(self) -> None:
        self._until_and_why: dict[tuple[str, str | None], tuple[float, str]] = {}

    def check(self, model: str, language: str | None) -> None:
        """Raises `Unavailable` until the wait that the last failure asked for has passed."""
        until, reason = self._until_and_why.get((model, language), (0, ""))
        if (left_s := until - time.monotonic()) > 0:
            raise Unavailable(reason, retry_after_s=left_s)

    @contextmanager
    def recording(self, model: str, language: str | None) -> Iterator[None]:
        try:
            yield
        except Unavailable as error:
            until = time.monotonic() + error.retry_after_s
            self._until_and_why[model, language] = (until, str(error))
            raise
