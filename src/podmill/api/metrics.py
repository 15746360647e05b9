"""Prometheus metrics. They are read from the database, so every worker's work counts.

All are gauges, since deleting a feed lowers even the sums. No label comes from a user or a feed.
"""

from collections.abc import Iterator

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse
from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import GaugeMetricFamily, InfoMetricFamily, Metric
from prometheus_client.registry import Collector

from podmill import __version__
from podmill.api.context import TheLibrary
from podmill.library import Library
from podmill.library.admin.status import Disk, Metrics

router = APIRouter(tags=["Status"])

_TEXT_FORMAT = "text/plain; version=0.0.4"


@router.get("/metrics", response_class=PlainTextResponse)
def get_metrics(library: TheLibrary) -> PlainTextResponse:
    """Metrics in the text format of Prometheus."""
    registry = CollectorRegistry()
    registry.register(_LibraryCollector(library))
    ProcessCollector(registry=registry)
    return PlainTextResponse(generate_latest(registry), media_type=_TEXT_FORMAT)


class _LibraryCollector(Collector):
    def __init__(self, library: Library) -> None:
        self._library = library

    def collect(self) -> Iterator[Metric]:
        metrics = self._library.status.metrics()
        yield InfoMetricFamily("podmill_build", "The running version.", {"version": __version__})
        by_status = GaugeMetricFamily("podmill_episodes", "Episodes.", labels=["status"])
        for status, count in metrics.by_status.items():
            by_status.add_metric([status], count)
        yield by_status
        for name, value, meaning in _gauges(metrics, self._library.status.disk()):
            if value is not None:
                yield GaugeMetricFamily(f"podmill_{name}", meaning, value)


def _gauges(metrics: Metrics, disk: Disk) -> list[tuple[str, float | None, str]]:
    now, work = metrics.figures, metrics.work
    return [
        ("feeds", now.feeds, "Subscribed feeds."),
        ("feeds_failing", now.failing_feeds, "Feeds whose latest check failed."),
        ("queue_paused", metrics.paused, "1 while the queue is paused."),
        ("cuts_held", now.held_cuts, "Spans that wait for review."),
        ("episodes_awaiting_approval", now.awaiting_approval, "Episodes that wait for approval."),
        ("episodes_pending_recut", now.pending_recuts, "Episodes with decisions to apply."),
        ("audio_seconds", work.audio_s, "The finished episodes' audio, before cutting."),
        ("removed_seconds", work.removed_s, "What was cut from that audio."),
        ("work_seconds", work.work_s, "The time that its processing took."),
        ("disk_used_bytes", disk.used_bytes, "Stored audio."),
        ("disk_budget_bytes", disk.budget_bytes, "The most audio to store."),
        ("disk_free_bytes", disk.free_bytes, "Free space on the audio's disk."),
        ("disk_floor_bytes", disk.floor_bytes, "The free space to leave."),
        ("webhook_messages_pending", now.pending_messages, "Messages still to deliver."),
        ("webhooks_failing", now.failing_webhooks, "Webhooks whose latest try failed."),
        ("last_refresh_timestamp_seconds", now.refreshed_at, "When a feed was last read."),
        ("last_finish_timestamp_seconds", now.completed_at, "When an episode last finished."),
        (
            "oldest_pending_timestamp_seconds",
            now.oldest_queued_at,
            "When the longest-waiting episode was queued.",
        ),
        (
            "oldest_heartbeat_timestamp_seconds",
            now.oldest_heartbeat_at,
            "When the quietest running episode last reported.",
        ),
    ]
