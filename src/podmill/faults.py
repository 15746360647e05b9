"""Going on without an optional step that failed, such as one source of evidence for ads."""

from collections.abc import Iterator
from contextlib import contextmanager

from podmill.errors import Cancelled, Unavailable, explain


@contextmanager
def dispensable(
    loss: str, notes: list[str], *, waits_for: tuple[type[Unavailable], ...] = ()
) -> Iterator[None]:
    """If the block fails, add the sentence `loss` and the cause to `notes`, and go on after it.

    `Cancelled` is raised as usual, and so are the outages that the caller `waits_for`.
    """
    try:
        yield
    except Exception as cause:
        if isinstance(cause, (Cancelled, *waits_for)):
            raise
        notes.append(f"{loss} {explain(cause)}")
