"""The worker: claims episodes, runs each in a thread, and keeps their claims alive."""

import logging
import math
import threading
import time
from contextlib import suppress
from itertools import islice

from sqlalchemy import Connection

from podmill.errors import Cancelled, PodmillError, Unavailable
from podmill.library import Library
from podmill.library.shows.problems import report_setback
from podmill.pipeline.folders import sweep_downloads
from podmill.pipeline.job import Job, Stoppable
from podmill.pipeline.original import prefetch
from podmill.queue import claims, giving_way
from podmill.store import clock, order, queue
from podmill.store.database import DatabaseUnavailable
from podmill.worker import webhooks
from podmill.worker.engine import Engine, start_engine
from podmill.worker.slow_jobs import SlowJobs

log = logging.getLogger(__name__)

_TICK_S = 0.5
_SWEEP_EVERY_S = 60
_CHECK_CLOCK_EVERY_S = 10
_PARTING_S = 5
_PARTING_FROM_HOST_S = 0.5
"""A request cannot be stopped while its host is silent, and leaves nothing to clear up."""
_PROGRESS_STEP = 0.01


class Worker:
    """Processes up to `slots` episodes at once. With none, it only recovers lost claims."""

    def __init__(self, library: Library, slots: int = 1) -> None:
        self.had_failure = False
        self._library = library
        self._slots = slots
        self._claims_left: int | None = None
        self._jobs: set[Job] = set()
        self._slow = SlowJobs()
        self._wake = threading.Event()
        self._own_work = Stoppable()
        self._prefetched_pk: int | None = None
        self._prefetching = threading.Thread()
        self._swept_at = self._clock_checked_at = -math.inf
        self._in_outage = False

    def run(self, limit: int | None = None) -> None:
        """Work until `stop`. With a `limit`, end after that many episodes or when none waits."""
        self._claims_left = limit
        with start_engine(self._library, self._slots, self._wake) as engine:
            try:
                while not self._own_work.stopped.is_set():
                    self._wake.clear()
                    if not self._tick(engine):
                        break
                    self._wake.wait(_TICK_S)
            finally:
                self._hand_back()

    def stop(self) -> None:
        self._own_work.stopped.set()
        self._wake.set()

    def _tick(self, engine: Engine) -> bool:
        """Returns whether to go on."""
        is_limited = self._claims_left is not None
        try:
            self._heal_clock()
            self._visit_queue(engine, upkeep=engine.take_upkeep() or is_limited)
            self._prefetch_next()
            self._sweep()
            self._in_outage = False
            return not is_limited or bool(self._jobs) or self._awaits_turn()
        except Unavailable as error:  # The database's server is away, or its disk is full.
            if not self._in_outage:
                log.warning("%s", error)
            self._in_outage = True
        except Exception:
            log.exception("The worker could not reach its queue")
        goes_on = not is_limited or bool(self._jobs)
        self.had_failure |= not goes_on
        return goes_on

    def _visit_queue(self, engine: Engine, *, upkeep: bool) -> None:
        tickets = engine.tickets()
        if not (upkeep or tickets - {job.ticket for job in self._jobs} or self._has_news()):
            return
        claimed = {}
        with self._library.database.write() as connection:
            self._jobs = {job for job in self._jobs if self._keep_alive(connection, job)}
            self._slow.keep_alive(connection)
            free = tickets - {job.ticket for job in self._jobs}
            if free or upkeep:
                living = engine.living(connection)
                # Before any claim, so that an episode left by a crash has its turn back.
                self._recover(connection, living - free)
                queue.resume_due(connection, time.time())
                claimed = self._claim(connection, free & living)
            slow = self._give_way(connection) if len(self._jobs) >= self._slots else None
        if self._claims_left is not None:
            self._claims_left += bool(slow) - len(claimed)
        if slow:
            self._jobs.remove(slow)
            self._slow.add(slow)
            self._wake.set()
        for ticket, job in claimed.items():
            self._jobs.add(job)
            job.ticket, job.stage_began_at = ticket, time.monotonic()
            if not self._slow.remove(job):
                threading.Thread(target=self._run_job, args=[job], daemon=True).start()
        engine.give_back(free - claimed.keys())

    def _give_way(self, connection: Connection) -> Job | None:
        """Defer one job whose slow host holds up others, and return it."""
        for job in filter(self._slow.is_crawling, self._jobs):
            with suppress(Cancelled):  # It has just finished.
                row = claims.require(connection, job.claim)
                if self._claims_left != 0 and giving_way.holds_up_others(connection, row):
                    giving_way.give_way(connection, row, time.time())
                    return job
        return None

    def _has_news(self) -> bool:
        """Asked with a read, since all the machines take turns at one lock to write."""
        if self._slow or any(map(self._slow.is_crawling, self._jobs)):
            return True
        if not self._jobs:
            return False
        with self._library.database.read() as connection:
            rows = queue.by_pks(connection, [job.claim.episode_pk for job in self._jobs])
        shown = {row.claim: row.progress or 0 for row in rows.values()}
        return any(
            job.ended.is_set()
            or job.claim.claim not in shown
            or abs((job.share_done or 0) - shown[job.claim.claim]) >= _PROGRESS_STEP
            for job in self._jobs
        )

    def _keep_alive(self, connection: Connection, job: Job) -> bool:
        if job.ended.is_set():
            return False
        try:
            claims.heartbeat(connection, job.claim, time.time(), job.stage, job.share_done)
        except Cancelled:
            # Its thread may be stuck in a request, but can store nothing, so its slot is free.
            job.stopped.set()
            return job.settled
        return True

    def _recover(self, connection: Connection, at_work: set[str]) -> None:
        for row in claims.recover(connection, lambda row: row.worker not in at_work):
            log.warning("Took back an episode whose worker died while %s", row.stage or "starting")
            report_setback(connection, row, time.time())

    def _claim(self, connection: Connection, tickets: set[str]) -> dict[str, Job]:
        claimed = {}
        for ticket in islice(tickets, self._claims_left):
            claim = claims.claim_next(connection, ticket, time.time())
            if claim is None:
                break
            at_work = self._slow.take_over(connection, claim)
            claimed[ticket] = at_work or Job(self._library, connection, claim)
        return claimed

    def _run_job(self, job: Job) -> None:
        try:
            # Imported here, so that an idle server holds no decoder and no model's runtime.
            from podmill.pipeline.process import run_job

            if not run_job(job):
                self.had_failure = True
        except DatabaseUnavailable:
            log.warning("Stopped %s, since the database is away", job.name)
        finally:
            job.ended.set()
            self._wake.set()

    def _awaits_turn(self) -> bool:
        with self._library.database.read() as connection:
            return self._claims_left != 0 and bool(self._slow or _next_row(connection))

    def _prefetch_next(self) -> None:
        """While the processor is busy recognising, the network can fetch the next episode."""
        ours = {job.claim.claim for job in self._jobs if job.stage == "transcribing"}
        if not ours or self._claims_left == 0 or self._prefetching.is_alive():
            return
        with self._library.database.read() as connection:
            # Every worker would fetch the same episode, so only the one that began first does.
            recognising = (it for it in queue.running(connection) if it.stage == "transcribing")
            first = next(recognising, None)
            row = _next_row(connection) if first and first.claim in ours else None
            if row is None or claims.must_wait(connection, row):
                return
        if (pk := row.episode_pk) != self._prefetched_pk:
            self._prefetched_pk = pk
            self._prefetching = threading.Thread(target=self._prefetch, args=[pk], daemon=True)
            self._prefetching.start()

    def _prefetch(self, episode_pk: int) -> None:
        with suppress(PodmillError):  # The episode's own job will meet the fault, and record it.
            prefetch(self._library, episode_pk, self._own_work)

    def _heal_clock(self) -> None:
        if time.monotonic() - self._clock_checked_at > _CHECK_CLOCK_EVERY_S:
            self._clock_checked_at = time.monotonic()
            with self._library.database.write() as connection:
                now = time.time()
                clock.heal_queue(connection, now)
                clock.heal_outbox(connection, now, webhooks.LONGEST_WAIT_S, webhooks.LEASE_S)

    def _sweep(self) -> None:
        if time.monotonic() - self._swept_at > _SWEEP_EVERY_S:
            self._swept_at = time.monotonic()
            sweep_downloads(self._library)

    def _hand_back(self) -> None:
        """Return running episodes to their turns, at no cost to their tries."""
        self.stop()
        jobs = [*self._jobs, *self._slow]
        for job in jobs:
            job.stopped.set()
            # If the database is away, the episode is recovered once it is back.
            with (
                suppress(Cancelled, Unavailable),
                self._library.database.write() as connection,
            ):
                claims.release(connection, job.claim)
        stopped_at = time.monotonic()
        for job in jobs:
            patience_s = _PARTING_FROM_HOST_S if job.is_at_host else _PARTING_S
            job.ended.wait(stopped_at + patience_s - time.monotonic())


def _next_row(connection: Connection) -> queue.QueueRow | None:
    turns = [] if queue.is_paused(connection) else order.turns(connection, 0, 1)
    return turns[0].row if turns else None
