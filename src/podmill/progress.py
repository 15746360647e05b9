"""The one progress interface, shared by the terminal, the server and the Python API."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

Unit = Literal["bytes", "seconds", "episodes"]
Advance = Callable[[float], None]


class Progress:
    """Receives reports of how far long work has come. This base class ignores them."""

    @contextmanager
    def task(self, label: str, total: float | None, unit: Unit) -> Iterator[Advance]:
        """Yield a function to call, from any thread, with each further amount that is done.

        That function may raise `Cancelled`, which is how long work is stopped: call it at least
        every second or two, and let the exception through.
        """
        yield lambda amount: None


SILENT = Progress()
