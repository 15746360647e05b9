"""A transcript file that goes along with a cut."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from podmill.cutting.retime import retime_transcript
from podmill.errors import TranscriptError
from podmill.files import read_file
from podmill.net.policy import FILE
from podmill.timemap import Shift, TimeMap, to_download
from podmill.transcripts.formats import MEDIA_TYPES, TranscriptFormat


class TranscriptFile:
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
        self.is_timed = any(segment.start_s is not None for segment in self.content.segments)
        # Podmill's plain text has no times.
        is_writable = not (self.is_timed and found == "txt")
        formats = [name for name in MEDIA_TYPES if name == found and is_writable]
        self._format: TranscriptFormat = formats[0] if formats else "json"
        self.path, self.name = path, Path(path.name if formats else f"{path.stem}.json")

    def follow(self, shifts: Sequence[Shift]) -> None:
        """Move to the audio's times, as the alignment of another transcript has shown them."""
        moved = []
        for it in self.content.segments:
            # A cue moves whole, so that one which ends at an inserted ad does not grow over it.
            by_s = 0 if it.start_s is None else to_download(shifts, it.start_s) - it.start_s
            start_s, end_s = (None if at is None else at + by_s for at in (it.start_s, it.end_s))
            moved.append(replace(it, start_s=start_s, end_s=end_s))
        self.content = replace(self.content, segments=tuple(moved))

    def retimed(self, time_map: TimeMap) -> bytes:
        from podmill.transcripts.write import write_transcript

        return write_transcript(retime_transcript(self.content, time_map), self._format).encode()
