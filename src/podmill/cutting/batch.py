"""Cutting files into one folder under their own names, without writing over any of them."""

import filecmp
import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from podmill.audio.container import identify_audio
from podmill.audio.folders import name_key
from podmill.chapters.model import Chapter
from podmill.cutting.cut import cut_audio
from podmill.cutting.is_cut_of import is_cut_of
from podmill.cutting.retime import retime_transcript
from podmill.errors import Conflict, TranscriptError
from podmill.files import disk_errors, read_file, replacing
from podmill.net.policy import FILE
from podmill.progress import Progress
from podmill.timecodes import format_timecode
from podmill.timemap import Span, TimeMap
from podmill.transcripts.formats import MEDIA_TYPES, TranscriptFormat
from podmill.transcripts.model import Transcript

if TYPE_CHECKING:
    from podmill.ads.files import Searched

log = logging.getLogger(__name__)


class Batch:
    def __init__(
        self, names: Mapping[Path, Path], folder: Path, transcript: Path | None, *, overwrite: bool
    ) -> None:
        """`names` gives each source's path within `folder`.

        Raises `TranscriptError` and `DiskError`, before anything is written.
        """
        self._names, self._folder, self._overwrite = names, folder, overwrite
        self._transcript = _TranscriptFile(transcript) if transcript else None
        # Compared as files, not as names, because of links and of folders that ignore case.
        self._inputs = {_identity(path) for path in (*names, transcript) if path} - {None}
        self._places: dict[Path, Path] = {}
        self._taken: set[str] = set()

    @property
    def transcript(self) -> Transcript | None:
        return self._transcript.content if self._transcript else None

    def place(self, source: Path, *, resuming: bool) -> Path:
        """Settle where a file's cut will go. A name that an earlier file took gets a number.

        When `resuming`, so does a name that holds anything but a cut of this file.
        Raises if the file is no audio, or if its cut or transcript would replace an input.
        """
        kind, name = identify_audio(source), self._names[source]
        if kind.cut_format is not kind.format:
            name = name.with_suffix(kind.cut_format.extension)
        path, passed_over = self._claim(name), []
        while resuming and path.exists() and not is_cut_of(path, source):
            log.info("%s is not a cut of %s, and stays as it is.", path, source)
            passed_over.append(path)
            path = self._claim(name)
        self._taken -= set(map(name_key, passed_over))  # Each may be a later file's cut.
        self._places[source] = path
        if self._transcript:
            self._places[self._transcript.path] = self._claim(self._transcript.name)
        return path

    def remove_ads(self, searched: "Searched", progress: Progress) -> Iterator[Path]:
        """Like `clean`, with the spans that detection is sure of."""
        from podmill.cutting.pauses import snap_findings
        from podmill.settings import SharedSettings

        source, analysis = searched.path, searched.analysis
        to_cut = []
        for it in searched.detection.findings:
            if (action := it.action(SharedSettings())) == "keep":
                continue
            times = "-".join(map(format_timecode, (it.span.start_s, it.span.end_s)))
            log.info("%s: %s %s: %s", source, action, times, it.reason)
            if action == "cut":
                to_cut.append(it)
        chapters = None
        if analysis.origin == "aligned" and self._transcript:
            self._transcript.content, chapters = analysis.episode.transcript, analysis.chapters
        spans = [it.span for it in snap_findings(source, to_cut)]
        yield from self.clean(source, spans, progress, chapters)

    def clean(
        self,
        source: Path,
        spans: Sequence[Span],
        progress: Progress,
        chapters: Sequence[Chapter] | None = None,
    ) -> Iterator[Path]:
        """Cut a file that has its place, and yield each path written. Raises as `cut_audio`."""
        destination = self._places[source]
        with disk_errors(destination.parent):
            destination.parent.mkdir(parents=True, exist_ok=True)
        result = cut_audio(
            source, destination, spans, chapters=chapters, progress=progress, writing=self._writing
        )
        length = format_timecode(result.original_duration_s)
        for span in spans:
            if span.start_s >= result.original_duration_s:
                start = format_timecode(span.start_s)
                log.warning("%s ends at %s, so nothing was cut at %s.", source, length, start)
        removed = format_timecode(result.time_map.removed_s) if spans else "nothing"
        log.info("%s: cut %s of %s.", source, removed, length)
        yield destination
        if self._transcript:
            path = self._places[self._transcript.path]
            with self._writing(path) as temporary:
                temporary.write_bytes(self._transcript.retimed(result.time_map))
            yield path

    @contextmanager
    def _writing(self, path: Path) -> Iterator[Path]:
        """Keep a different file of this name: it may be another show's only `01.mp3`."""
        with replacing(path) as temporary:
            yield temporary
            if not self._overwrite and path.exists() and not filecmp.cmp(temporary, path, False):
                raise Conflict(f"{path} is there already, and differs. --overwrite replaces it.")

    def _claim(self, name: Path) -> Path:
        path, number = self._folder / name, 1
        while name_key(path) in self._taken:
            number += 1
            path = path.with_stem(f"{name.stem} ({number})")
        if _identity(path) in self._inputs:
            raise Conflict(f"{path} is an input, which is never written over. Use another folder.")
        self._taken.add(name_key(path))
        return path


class _TranscriptFile:
    """Written back in its own format if Podmill writes that, and as JSON otherwise."""

    def __init__(self, path: Path) -> None:
        # Imported here, because the readers take longer to load than an MP3 takes to cut.
        from podmill.transcripts.detect_format import detect_format
        from podmill.transcripts.read import read_transcript

        data = read_file(path, FILE.max_bytes)
        try:
            self.content = read_transcript(data)
        except TranscriptError as error:
            raise TranscriptError(f"{path}: {error}") from error
        found = (detect_format(data) or ".txt").removeprefix(".")
        timed = any(segment.start_s is not None for segment in self.content.segments)
        if not timed:
            log.warning("%s has no times, so none of its words can be cut.", path)
        # Podmill's plain text has no times.
        formats = [name for name in MEDIA_TYPES if name == found and not (timed and name == "txt")]
        self._format: TranscriptFormat = formats[0] if formats else "json"
        self.path, self.name = path, Path(path.name if formats else f"{path.stem}.json")

    def retimed(self, time_map: TimeMap) -> bytes:
        from podmill.transcripts.write import write_transcript

        return write_transcript(retime_transcript(self.content, time_map), self._format).encode()


def _identity(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_dev, status.st_ino
    return None
