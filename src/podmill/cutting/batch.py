"""Cutting files into one folder under their own names, without writing over any of them."""

import filecmp
import logging
import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from podmill.audio.container import identify_audio
from podmill.audio.folders import name_key
from podmill.chapters.model import Chapter
from podmill.cutting.cut import cut_audio
from podmill.cutting.is_cut_of import is_cut_of
from podmill.cutting.sidecars import Sidecars
from podmill.cutting.transcript_file import TranscriptFile
from podmill.errors import Conflict, PodmillError
from podmill.files import disk_errors, read_file, replacing
from podmill.net.policy import FILE
from podmill.progress import Progress
from podmill.timecodes import format_timecode
from podmill.timemap import Span, TimeMap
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
        self._transcript = TranscriptFile(transcript) if transcript else None
        if self._transcript and not self._transcript.is_timed:
            log.warning("%s has no times, so none of its words can be cut.", transcript)
        self._sidecars = cache(Sidecars)
        self._transcripts_beside: dict[Path, list[TranscriptFile]] = {}
        self._input_folders = {_identity(source.parent) for source in names}
        self._origins = defaultdict[Path, set[Path]](set)
        for source, name in names.items():
            self._origins[name.parent].add(source.parent)
        # Compared as files, not as names, because of links and of folders that ignore case.
        self._inputs = {_identity(path) for path in (*names, transcript) if path} - {None}
        self._places: dict[Path, Path] = {}
        self._taken: set[str] = set()

    def transcript_of(self, source: Path) -> Transcript | None:
        """The one that was given, or else one that lies beside the file."""
        return next((it.content for it in self._transcripts(source)), None)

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
        if analysis.origin == "aligned":
            aligned, *others = self._transcripts(source)
            aligned.content, chapters = analysis.episode.transcript, analysis.chapters
            for other in others:
                other.follow(analysis.shifts or ())
        elif analysis.origin == "recognised" and (beside := self._beside(source)):
            log.warning("%s could not be fitted to its audio, and stays behind.", beside[0].path)
            beside.clear()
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
        writing = partial(self._writing, dated_as=source)
        result = cut_audio(
            source, destination, spans, chapters=chapters, progress=progress, writing=writing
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
            with self._writing(path, self._transcript.path) as temporary:
                temporary.write_bytes(self._transcript.retimed(result.time_map))
            yield path
        self._carry_sidecars(source, destination, result.time_map)

    def _transcripts(self, source: Path) -> list[TranscriptFile]:
        return [*filter(None, [self._transcript]), *self._beside(source)]

    def _beside(self, source: Path) -> list[TranscriptFile]:
        """The timed transcripts that have the file's name, apart from the one that was given."""
        if source not in self._transcripts_beside:
            found = []
            for path in self._sidecars(source.parent).transcripts_of(source):
                try:
                    if _identity(path) not in self._inputs:
                        found.append(TranscriptFile(path))
                except PodmillError as error:
                    if path.suffix.lower() != ".json":  # Downloaders keep their notes in those.
                        log.warning("%s It stays behind.", error)
            self._transcripts_beside[source] = [it for it in found if it.is_timed]
        return self._transcripts_beside[source]

    def _carry_sidecars(self, source: Path, cut: Path, time_map: TimeMap) -> None:
        """Nobody asked for these by name, so one that cannot go along fails nothing."""
        sidecars, transcripts = self._sidecars(source.parent), self._beside(source)
        del self._transcripts_beside[source]
        if _identity(cut.parent) in self._input_folders:
            return  # Their places there may be taken by the originals.

        def beside_cut(name: str) -> Path:
            return cut.with_name(cut.stem + name.removeprefix(source.stem))

        for it in transcripts:
            self._carry(it.path, beside_cut(it.name.name), partial(it.retimed, time_map))
        pictures = {it: beside_cut(it.name) for it in sidecars.pictures_of(source)}
        # A folder that gets the episodes of several shows has no cover of its own.
        if len(self._origins[self._names[source].parent]) == 1:
            covers = {it: cut.with_name(it.name) for it in sidecars.covers}
            pictures |= {it: copy for it, copy in covers.items() if not os.path.lexists(copy)}
        for picture, copy in pictures.items():
            self._carry(picture, copy, partial(read_file, picture, FILE.max_bytes))

    def _carry(self, sidecar: Path, copy: Path, content: Callable[[], bytes]) -> None:
        if name_key(copy) in self._taken:  # By the transcript that was given.
            return
        try:
            with self._writing(copy, sidecar) as temporary:
                temporary.write_bytes(content())
        except PodmillError as error:
            log.warning("%s stays behind: %s", sidecar, error)

    @contextmanager
    def _writing(self, path: Path, dated_as: Path) -> Iterator[Path]:
        """Keep a different file of this name: it may be another show's only `01.mp3`."""
        with replacing(path) as temporary:
            yield temporary
            if not self._overwrite and path.exists() and not filecmp.cmp(temporary, path, False):
                raise Conflict(f"{path} is there already, and differs. --overwrite replaces it.")
        # Players sort by this date. Some mounts, such as a phone's, do not let it be set.
        with suppress(OSError):
            dates = dated_as.stat()
            os.utime(path, ns=(dates.st_atime_ns, dates.st_mtime_ns))

    def _claim(self, name: Path) -> Path:
        path, number = self._folder / name, 1
        while name_key(path) in self._taken:
            number += 1
            path = path.with_stem(f"{name.stem} ({number})")
        if _identity(path) in self._inputs:
            raise Conflict(f"{path} is an input, which is never written over. Use another folder.")
        self._taken.add(name_key(path))
        return path


def _identity(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_dev, status.st_ino
    return None
