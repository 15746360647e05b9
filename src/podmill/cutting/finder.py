"""The ads of one file, as spans that are ready to be cut."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from podmill.ads import detect
from podmill.ads.files import analyse_file
from podmill.cutting.pauses import snap_findings
from podmill.progress import SILENT, Progress
from podmill.settings import CutCategory, SharedSettings
from podmill.timemap import Span
from podmill.transcripts.model import Transcript


@dataclass(frozen=True, slots=True)
class Ad:
    span: Span
    action: Literal["cut", "hold", "keep"]
    """What the default settings do with it. A held span is too doubtful to cut unasked."""
    category: CutCategory
    confidence: float
    evidence: str


def find_ads(
    path: str | Path,
    transcript: Transcript | None = None,
    *,
    notes: str = "",
    model: str = "default",
    progress: Progress = SILENT,
) -> list[Ad]:
    """Search an audio file or a timed transcript, by its words, its chapters and its `notes`.

    A `transcript` of the audio is aligned to it, which is quicker than recognition. Raises as
    `transcribe` does, and `TranscriptError` for a file that is neither.
    """
    episode = analyse_file(Path(path), transcript, model, progress).episode
    found = detect.find_ads(episode, None, show_notes=notes, progress=progress).findings
    has_audio = episode.fingerprint is not None
    return [
        Ad(it.span, it.action(SharedSettings()), it.category, it.confidence, it.reason)
        for it in (snap_findings(Path(path), found) if has_audio else found)
        if it.category
    ]
