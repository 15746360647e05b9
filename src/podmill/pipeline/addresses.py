"""Signed addresses expire while their episodes wait in the queue."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from podmill.download.expired_links import may_have_expired
from podmill.errors import AudioError, NetworkError, PodmillError, TranscriptError
from podmill.feeds.model import Episode
from podmill.library.shows.refresh import refresh_feed
from podmill.net.client import Scope
from podmill.pipeline.job import Job

_T = TypeVar("_T")


def with_fresh_addresses(job: Job, download: Callable[[Scope, Episode], _T]) -> _T:
    """Run `download`. If it fails, and its address has expired or changed, try the new one."""
    scope = job.library.scope_of(job.feed)
    details = job.episode().details
    try:
        return download(scope, details)
    except (NetworkError, AudioError, TranscriptError) as error:
        if may_have_expired(error):
            with suppress(PodmillError):
                refresh_feed(job.library, job.feed, conditional=False)
        renewed = job.episode().details
        if (renewed.audio, renewed.transcripts) == (details.audio, details.transcripts):
            raise
        return download(scope, renewed)
