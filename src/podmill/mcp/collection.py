"""What the tools need of a library or of an archive."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from podmill.archive.saved import Saved, saved_in_archive
from podmill.archive.search import search_archive
from podmill.errors import NotFound
from podmill.feeds.citation import CitedEpisode
from podmill.search.find import BaseHit
from podmill.search.words import fold_accents
from podmill.transcripts.model import Transcript

if TYPE_CHECKING:
    from podmill.library import Library


@dataclass(frozen=True, slots=True)
class Show:
    slug: str
    title: str
    transcripts: int


@dataclass(frozen=True, slots=True)
class Episode:
    episode_id: str
    title: str
    published: datetime | None
    has_transcript: bool


class Collection(Protocol):
    """Times are those of the publisher's audio. Each method may raise `NotFound`."""

    def shows(self) -> list[Show]: ...

    def episodes(self, slug: str, words: str, offset: int, limit: int) -> tuple[list[Episode], int]:
        """A page of those with these words in their titles, newest first, and their number."""

    def search(self, text: str, **options: Any) -> tuple[Sequence[BaseHit], int]:
        """Takes the options of `library.search.find`."""

    def cite(self, slug: str, episode_id: str) -> CitedEpisode: ...

    def transcript(self, slug: str, episode_id: str) -> Transcript: ...


class LibraryCollection:
    def __init__(self, library: "Library") -> None:
        self._library = library

    def shows(self) -> list[Show]:
        return [Show(it.slug, it.title, it.counts.ready) for it in self._library.feeds.all()]

    def episodes(self, slug: str, words: str, offset: int, limit: int) -> tuple[list[Episode], int]:
        page = self._library.episodes.page(slug, offset, limit, q=words)
        return [
            Episode(it.episode_id, it.title, it.published, it.transcript_source is not None)
            for it in page.episodes
        ], page.total

    def search(self, text: str, **options: Any) -> tuple[Sequence[BaseHit], int]:
        found = self._library.search.find(text, **options)
        return [
            it.model_copy(update={"start": it.original_start}) for it in found.hits
        ], found.total

    def cite(self, slug: str, episode_id: str) -> CitedEpisode:
        return self._library.quotes.cite(slug, episode_id)

    def transcript(self, slug: str, episode_id: str) -> Transcript:
        return self._library.episodes.transcript(slug, episode_id, original=True)


class ArchiveCollection:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._saved: dict[tuple[str, str], Saved] = {}
        self._read(None)  # So that a mistyped folder fails at once.

    def shows(self) -> list[Show]:
        counts = Counter((it.path.parent.name, it.show.title) for it in self._read(None))
        return [Show(slug, title, count) for (slug, title), count in sorted(counts.items())]

    def episodes(self, slug: str, words: str, offset: int, limit: int) -> tuple[list[Episode], int]:
        wanted = fold_accents(words).split()
        found = [
            Episode(it.id, it.title, it.published, True)
            for it in (saved.entry.episode for saved in self._read(slug))
            if all(word in fold_accents(it.title) for word in wanted)
        ]
        return found[offset : offset + limit], len(found)

    def search(self, text: str, **options: Any) -> tuple[Sequence[BaseHit], int]:
        found = search_archive(self._root, text, **options)
        return found.hits, found.total

    def cite(self, slug: str, episode_id: str) -> CitedEpisode:
        return (self._saved.get((slug, episode_id)) or self._find(slug, episode_id)).cited()

    def transcript(self, slug: str, episode_id: str) -> Transcript:
        return self._find(slug, episode_id).read()

    def _find(self, slug: str, episode_id: str) -> Saved:
        for saved in self._read(slug):
            if saved.entry.episode.id == episode_id:
                return saved
        raise NotFound(f"The show has no transcript of an episode {episode_id!r}.")

    def _read(self, slug: str | None) -> list[Saved]:
        """What is there now. It is remembered, so that citing a page of hits reads no index."""
        found = saved_in_archive(self._root, slug)
        self._saved |= {(it.path.parent.name, it.entry.episode.id): it for it in found}
        return found
