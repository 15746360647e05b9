"""Running the tasks: their pace, their retries, and stopping early."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from time import monotonic

from podmill.archive.options import FetchOptions
from podmill.archive.plan import EpisodeTask
from podmill.archive.report import Report
from podmill.archive.steps import Steps
from podmill.errors import Cancelled, PodmillError
from podmill.net.errors import CircuitOpen
from podmill.progress import Advance, Progress, Unit
from podmill.threads import EndTurn, run_each

log = logging.getLogger(__name__)

_STOP_WAIT_S = 3
"""How long Ctrl-C waits for workers to reach a safe point. Those on a silent host never do."""


class Scheduler:
    """Retries wait until all other tasks have had a turn, so that their delays overlap."""

    def __init__(self, options: FetchOptions, report: Report, progress: Progress) -> None:
        self._options = options
        self._report = report
        self._progress = progress
        self._stop = threading.Event()
        self._steps = Steps(options, _Stoppable(progress, self._stop))
        self._changed = threading.Condition(threading.Lock())
        self._running = 0
        self._failures = 0
        self._to_retry: list[EpisodeTask] = []
        self._pace_lock = threading.Lock()
        self._next_start_at = 0.0

    def run(self, tasks: list[EpisodeTask]) -> None:
        batches = [tasks]
        with self._progress.task("Episodes", len(tasks), "episodes") as advance:
            while batches and self._may_start():
                try:
                    unstarted = run_each(
                        batches.pop(),
                        partial(self._work, advance),
                        self._options.workers,
                        self._may_start,
                    )
                except BaseException:
                    self._stop_workers()
                    raise
                retries, self._to_retry = self._to_retry, []
                batches += filter(None, [unstarted, retries])
        if self._stop.is_set():
            raise Cancelled("The run was cancelled.")
        if batches:
            self._report.stopped = True
            log.warning("Stopped, since the limit of failures was reached.")

    def _may_start(self) -> bool:
        """Near the limit of failures, retries go first: they settle whether it is reached."""
        limit = self._options.max_failures
        within_limit = limit is None or self._failures + len(self._to_retry) < limit
        return within_limit and not self._stop.is_set()

    def _work(self, advance: Advance, task: EpisodeTask, end_turn: EndTurn) -> None:
        with self._changed:
            self._running += 1
        try:
            if self._attempt(task, end_turn):
                advance(1)
        except Cancelled:
            self._stop.set()
        finally:
            with self._changed:
                self._running -= 1
                self._changed.notify()

    def _attempt(self, task: EpisodeTask, end_turn: EndTurn) -> bool:
        """Try the task once. False if it will be tried again."""
        try:
            self._wait_for_turn(task)
            self._steps.run(task, end_turn)
        except Cancelled:
            raise
        except Exception as error:  # noqa: BLE001 - One bad episode never stops the rest.
            if not isinstance(error, CircuitOpen):
                task.own_error = error
            if self._retry_later(task, error):
                return False
            self._fail(task, task.own_error or error)
        else:
            task.feed.report.count(task.outcome)
        return True

    def _wait_for_turn(self, task: EpisodeTask) -> None:
        self._sleep_until(task.retry_at)
        if self._options.delay_ms:
            with self._pace_lock:
                self._sleep_until(self._next_start_at)
                self._next_start_at = monotonic() + self._options.delay_ms / 1000

    def _sleep_until(self, moment: float) -> None:
        left_s = moment - monotonic()
        if self._stop.is_set() or (left_s > 0 and self._stop.wait(left_s)):
            raise Cancelled

    def _retry_later(self, task: EpisodeTask, error: Exception) -> bool:
        transient = isinstance(error, PodmillError) and error.transient
        if not transient or task.tries >= self._options.episode_retry_max:
            return False
        task.tries += 1
        task.retry_at = monotonic() + self._options.episode_retry_delay_s
        log.info("Will try %s again. %s", task.label, error)
        with self._changed:
            # The breaker's probe should be an episode that has not failed by itself.
            place = 0 if isinstance(error, CircuitOpen) else len(self._to_retry)
            self._to_retry.insert(place, task)
        return True

    def _fail(self, task: EpisodeTask, error: Exception) -> None:
        self._report.fail_episode(task.feed.report, task.entry.episode.id, task.label, error)
        with self._changed:
            self._failures += 1

    def _stop_workers(self) -> None:
        self._stop.set()
        with self._changed:
            self._changed.wait_for(lambda: not self._running, _STOP_WAIT_S)


class _Stoppable(Progress):
    def __init__(self, progress: Progress, stop: threading.Event) -> None:
        self._progress = progress
        self._stop = stop

    @contextmanager
    def task(self, label: str, total: float | None, unit: Unit) -> Iterator[Advance]:
        with self._progress.task(label, total, unit) as advance:

            def advance_unless_stopped(amount: float) -> None:
                if self._stop.is_set():
                    raise Cancelled
                advance(amount)

            advance_unless_stopped(0)
            yield advance_unless_stopped
