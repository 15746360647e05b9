"""The jobs that go on without a slot, because all that they do is wait for a slow host.

Nothing is stopped or started again, so this also works for a host that cannot resume a download.
"""

import logging
import time
from collections.abc import Iterator

from sqlalchemy import Connection

from podmill.errors import Cancelled
from podmill.library.shows.problems import report_setback
from podmill.pipeline.job import Job
from podmill.queue import claims, giving_way
from podmill.store import queue
from podmill.store.queue import QueueRow

log = logging.getLogger(__name__)

PATIENCE_S = 15
_PATIENCE_WITH_KNOWN_HOST_S = 2
_QUICK_ENOUGH_S = 60
"""A download that looks like taking less than this in all keeps its slot."""
# If it is our own line that is slow, every download gives way, and they must not starve each other.
_MOST_HOSTS = 8
_MOST_JOBS = 64


class SlowJobs:
    def __init__(self) -> None:
        self._jobs: dict[int, Job] = {}

    def __iter__(self) -> Iterator[Job]:
        return iter(list(self._jobs.values()))

    def __len__(self) -> int:
        return len(self._jobs)

    def is_crawling(self, job: Job) -> bool:
        """Whether a running job should give way, if it holds up others."""
        hosts = {it.host for it in self if it.is_at_host}
        if not job.is_at_host or len(hosts | {job.host}) > _MOST_HOSTS or len(self) >= _MOST_JOBS:
            return False
        waited_s = time.monotonic() - job.stage_began_at
        patience_s = _PATIENCE_WITH_KNOWN_HOST_S if job.host in hosts else PATIENCE_S
        return waited_s >= patience_s and waited_s > (job.share_done or 0) * _QUICK_ENOUGH_S

    def add(self, job: Job) -> None:
        """Call this once the job's giving way has been committed."""
        log.info("The host of %s is slow, so other feeds go first", job.name)
        job.ticket = None
        self._jobs[job.claim.episode_pk] = job

    def keep_alive(self, connection: Connection) -> None:
        """Renew their waits, and forget the jobs that have ended or lost their claims."""
        for job in self:
            try:
                row = claims.require(connection, job.claim)
            except Cancelled:
                job.stopped.set()
            if job.stopped.is_set() or job.ended.is_set():
                giving_way.line_up(connection, job.feed.id)
                del self._jobs[job.claim.episode_pk]
            else:
                giving_way.renew(connection, row, time.time())
                report_setback(connection, row, time.time())

    def take_over(self, connection: Connection, claim: QueueRow) -> Job | None:
        """The job that is already at work on a newly claimed episode, which keeps its own claim."""
        if job := self._jobs.get(claim.episode_pk):
            queue.change(connection, claim.episode_pk, claim=job.claim.claim)
        return job

    def remove(self, job: Job) -> bool:
        """Returns whether the job was here."""
        return self._jobs.pop(job.claim.episode_pk, None) is not None
