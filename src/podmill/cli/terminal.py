"""Logs and progress on standard error: bars on a terminal, plain lines elsewhere."""

import logging
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from time import monotonic
from typing import TYPE_CHECKING

from podmill.cli.json_logs import json_handler
from podmill.net.redact import redact_urls
from podmill.progress import Advance, Progress, Unit

if TYPE_CHECKING:
    import rich.progress

log = logging.getLogger(__name__)

_LINE_INTERVAL_S = 10
_BAR_DELAY_S = 0.3
"""A download that ends sooner gets no bar, which would only flicker."""
# Control characters, line separators, and the marks that reverse the direction of later text.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """One line that cannot steer a terminal, for text that a publisher wrote."""
    return text if text.isprintable() else _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)


@contextmanager
def logged(log_format: str = "text") -> Iterator[None]:
    """Send Podmill's log to standard error."""
    logger = logging.getLogger("podmill")
    handler, level = json_handler() if log_format == "json" else _Handler(), logger.level
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)


@contextmanager
def terminal(log_format: str = "text") -> Iterator[Progress]:
    """Like `logged`, and yield the progress display that suits standard error."""
    display: AbstractContextManager[Progress]
    display = _bars() if sys.stderr.isatty() else nullcontext(_Lines())
    with logged(log_format), display as progress:
        yield progress


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        lines = [record.getMessage()]
        if record.exc_info:
            lines += redact_urls(logging.Formatter().formatException(record.exc_info)).splitlines()
        try:
            # Looked up each time: while there are bars, Rich replaces it to write above them.
            sys.stderr.write("".join(f"{printable(line)}\n" for line in lines))
        except OSError:
            self.handleError(record)


class _Lines(Progress):
    """Says how far long work has come, now and then."""

    @contextmanager
    def task(self, label: str, total: float | None, unit: Unit) -> Iterator[Advance]:
        done, due_at = 0.0, monotonic() + _LINE_INTERVAL_S

        def advance(amount: float) -> None:
            nonlocal done, due_at
            done += amount
            if amount and monotonic() >= due_at:
                due_at = monotonic() + _LINE_INTERVAL_S
                log.info("%s: %s", label, _describe(done, total, unit))

        yield advance


class _Bars(Progress):
    def __init__(self, bars: "rich.progress.Progress") -> None:
        self._bars = bars

    @contextmanager
    def task(self, label: str, total: float | None, unit: Unit) -> Iterator[Advance]:
        done, due_at = 0.0, monotonic() + (_BAR_DELAY_S if unit == "bytes" else 0)
        bar = None
        lock = threading.Lock()

        def advance(amount: float) -> None:
            nonlocal done, bar
            with lock:
                done += amount
                if monotonic() < due_at:
                    return
                if bar is None:
                    bar = self._bars.add_task(printable(label), total=total, amount="")
                self._bars.update(bar, completed=done, amount=_describe(done, total, unit))

        advance(0)
        try:
            yield advance
        finally:
            if bar is not None:
                self._bars.remove_task(bar)


@contextmanager
def _bars() -> Iterator[Progress]:
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TextColumn("{task.fields[amount]}", markup=False),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True),
        transient=True,
        # Rich would send results to its console, on standard error, even out of a pipe.
        redirect_stdout=sys.stdout.isatty(),
    ) as bars:
        yield _Bars(bars)


def _describe(done: float, total: float | None, unit: Unit) -> str:
    scale, digits, name = (1e6, 1, "MB") if unit == "bytes" else (1, 0, unit)
    amounts = [done] if total is None else [done, total]
    return " of ".join(f"{amount / scale:,.{digits}f}" for amount in amounts) + f" {name}"
