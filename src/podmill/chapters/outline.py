from dataclasses import dataclass

from podmill.chapters.model import Chapter


@dataclass(frozen=True, slots=True)
class Outline:
    """An LLM's chapters and summary of an episode."""

    chapters: tuple[Chapter, ...]
    summary: str
    """Plain text."""
    original_id: str | None = None
    """The download that the chapters' times belong to."""
