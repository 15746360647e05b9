"""The work on one episode: its publisher's transcript, its audio, its recognised transcript."""

import logging
import threading
from pathlib import Path

from podmill.archive.options import FetchOptions
from podmill.archive.plan import RECOGNISED_EXTENSION, EpisodeTask
from podmill.archive.snapshot import Links
from podmill.download.audio import discard_partial, download_audio
from podmill.download.short_audio import describe_shortfall, refuse_if_short
from podmill.download.transcript import TranscriptDownload, download_transcript
from podmill.errors import AudioError, DiskError, NetworkError, NotFound, PodmillError
from podmill.progress import Progress
from podmill.threads import EndTurn
from podmill.transcription.outages import Outages

log = logging.getLogger(__name__)


class Steps:
    def __init__(self, options: FetchOptions, progress: Progress) -> None:
        self._options = options
        self._progress = progress
        self._speech_lock = threading.Lock()
        self._outages = Outages()

    def run(self, task: EpisodeTask, end_turn: EndTurn) -> None:
        """Take the task's remaining steps. A failed transcript does not cost the audio."""
        if task.download:
            try:
                self._download(task, end_turn)
            except PodmillError:
                self._try_audio(task)
                raise
        if task.keep_audio:
            self._keep_audio(task)
        if task.transcribe:
            self._transcribe(task)

    def _try_audio(self, task: EpisodeTask) -> None:
        try:
            if task.keep_audio:
                self._keep_audio(task)
        except (NetworkError, AudioError, DiskError) as error:
            log.warning("The audio of %s failed as well. %s", task.label, error)

    def _download(self, task: EpisodeTask, end_turn: EndTurn) -> None:
        feed, entry = task.feed, task.entry

        def download(links: Links) -> TranscriptDownload:
            return download_transcript(
                feed.scope,
                links.transcripts,
                prefer_types=self._options.prefer_types,
                language=feed.language,
                progress=self._progress,
            )

        transcript = feed.links.use(entry.episode.id, download)
        # With --max-failures the next episode waits, since a failed write may stop the run.
        if not task.keep_audio and self._options.max_failures is None:
            end_turn()
        if copy := feed.folder.find_copy(entry, transcript.data):
            entry.files[copy.name] = "publisher"
            task.outcome = "unchanged"
            log.info("Unchanged %s", copy)
        else:
            path = feed.folder.save(entry, transcript.data, transcript.extension, "publisher")
            task.outcome = "saved"
            log.info("Saved %s", path)
        task.download = False

    def _keep_audio(self, task: EpisodeTask) -> None:
        partial, extension = self._download_audio(task)
        path = task.feed.folder.adopt(task.entry, partial, extension, "publisher")
        discard_partial(partial)
        task.keep_audio = False
        task.feed.report.count("audio_saved")
        log.info("Saved %s", path)

    def _transcribe(self, task: EpisodeTask) -> None:
        folder = task.feed.folder
        self._outages.check(self._options.model, task.feed.language)
        audio = folder.audio(task.entry) or self._download_audio(task)[0]
        try:
            data = self._recognise(audio, task)
        finally:
            discard_partial(folder.partial_audio(task.entry))
        task.transcribe = False
        if data is None:
            log.info("%s has no speech.", task.label)
            return
        path = folder.save(task.entry, data, RECOGNISED_EXTENSION, "recognition")
        folder.write_index()  # A killed run must not leave this file to pass for the publisher's.
        task.outcome = "transcribed"
        log.info("Transcribed %s", path)

    def _recognise(self, audio: Path, task: EpisodeTask) -> bytes | None:
        from podmill.transcription.transcribe import get_transcript
        from podmill.transcripts.write import write_transcript

        with self._speech_lock:  # One recognition uses every core.
            self._outages.check(self._options.model, task.feed.language)
            transcript = get_transcript(
                audio,
                language_hint=task.feed.language,
                model=self._options.model,
                endpoint=self._options.endpoint,
                outages=self._outages,
                progress=self._progress,
            ).transcript
        return write_transcript(transcript, "vtt").encode() if transcript.segments else None

    def _download_audio(self, task: EpisodeTask) -> tuple[Path, str]:
        partial = task.feed.folder.partial_audio(task.entry)

        def download(links: Links) -> str:
            if links.audio_url is None:
                raise NotFound("The episode no longer offers audio.")
            info = download_audio(
                task.feed.scope, links.audio_url, partial, progress=self._progress
            )
            refuse_if_short(links.stated, partial, info.duration_s)
            size_bytes = partial.stat().st_size
            if shortfall := describe_shortfall(links.stated, size_bytes, info.duration_s):
                log.warning("%s: %s", task.label, shortfall)
            return info.extension

        return partial, task.feed.links.use(task.entry.episode.id, download)
