"""Searching an archive, as the server searches its library.

Each episode's passages and postings are cached in a file of their own, under a name that changes
with the transcript. So there is no index to keep in step with the folder.
"""

import io
import logging
import marshal
import zlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np

from podmill.archive.cache import Cache
from podmill.archive.saved import Saved, saved_in_archive
from podmill.errors import DiskError, explain
from podmill.files import disk_errors
from podmill.progress import SILENT, Progress
from podmill.search.find import BaseHit, check_dates, find_hits
from podmill.search.index import EPISODE, GAP_SLOTS, Address, Voices
from podmill.search.passages import Passage, divide_episode
from podmill.search.postings import INDEX_VERSION, Postings, find_postings, index_document
from podmill.search.query import parse_query
from podmill.validation import Model

log = logging.getLogger(__name__)


class ArchiveHit(BaseHit):
    """Its `slug` is the name of the show's folder."""

    file: Path
    link: str | None
    audio_url: str | None


class ArchiveResults(Model):
    hits: list[ArchiveHit]
    total: int
    capped: bool


def search_archive(
    root: Path,
    text: str,
    slug: str | None = None,
    offset: int = 0,
    limit: int = 20,
    *,
    speaker: str | None = None,
    since: date | None = None,
    until: date | None = None,
    progress: Progress = SILENT,
) -> ArchiveResults:
    """Best matches first, and the newest among equals. Unreadable files are counted in the log.

    Raises `InvalidValue` for the text or the dates, and `NotFound` for the folder or the slug.
    """
    query = parse_query(text)
    check_dates(since, until)
    wanted = [it for it in saved_in_archive(root, slug) if _is_within(it, since, until)]
    indexed = index_archive(root, wanted if query.terms else [], progress)
    found = find_hits(_ArchiveIndex(indexed), query, speaker, offset, limit)
    hits = [_describe(indexed[key].saved, **hit) for key, hit in found.hits]
    return ArchiveResults(hits=hits, total=found.total, capped=found.capped)


def _is_within(saved: Saved, since: date | None, until: date | None) -> bool:
    if (published := saved.entry.episode.published) is None:
        return not (since or until)
    return (since or date.min) <= published.date() <= (until or date.max)


def _describe(saved: Saved, **hit: object) -> ArchiveHit:
    episode, details = saved.entry.episode, saved.entry.details
    own = {
        "slug": saved.path.parent.name,
        "episode_id": episode.id,
        "title": episode.title,
        "feed_title": saved.show.title,
        "published": episode.published,
        "file": saved.path,
        "link": details.link,
        "audio_url": details.audio_url,
    }
    return ArchiveHit.model_validate(own | hit)


class _Head(NamedTuple):
    """What a cached file begins with. Its entries follow, and then its passages."""

    size: int
    preface: int
    language: str
    speakers: dict[int, str]
    entries_bytes: int


class _Indexed(NamedTuple):
    saved: Saved
    head: _Head
    open: Callable[[], BinaryIO]

    def read(self, skip_bytes: int, size_bytes: int = -1) -> bytes:
        with disk_errors(self.saved.path), self.open() as file:
            marshal.load(file)
            file.seek(skip_bytes, io.SEEK_CUR)
            return file.read(size_bytes)


def index_archive(root: Path, transcripts: Sequence[Saved], progress: Progress) -> list[_Indexed]:
    """Index what is not yet. Files that cannot be read are counted in the log, and left out."""
    cache = Cache("words", root)
    indexed, unread = [], []
    with progress.task("Indexing", len(transcripts), "episodes") as advance:
        for saved in transcripts:
            try:
                indexed.append(_index(saved, cache))
            except Exception as error:  # noqa: BLE001 - One bad file never stops the rest.
                unread.append(f"{saved.path}: {explain(error)}")
            advance(1)
    if unread:
        log.warning(
            "%d of %d transcripts cannot be searched, such as %s",
            *(len(unread), len(transcripts), unread[0]),
        )
    return indexed


def _index(saved: Saved, cache: Cache) -> _Indexed:
    title, details = saved.entry.episode.title, saved.entry.details
    name = f"{saved.path.parent.name}/{saved.path.name}"
    key = repr((INDEX_VERSION, saved.version, name, saved.show.language, title, details))
    with suppress(OSError, EOFError, ValueError, TypeError), cache.open(key) as file:
        return _Indexed(saved, _Head(*marshal.load(file)), partial(cache.open, key))
    document = divide_episode(saved.read(), title, details.notes, details.chapters)
    entries = index_document(document).tobytes()
    passages = zlib.compress(marshal.dumps(list(map(tuple, document.passages))), 1)
    size = len(document.passages)
    head = _Head(size, document.preface, document.language, document.speakers, len(entries))
    data = marshal.dumps(tuple(head)) + entries + passages
    try:
        cache.keep(key, data)
    except DiskError:  # The next search is then as slow as this one, and as right.
        return _Indexed(saved, head, partial(io.BytesIO, data))
    return _Indexed(saved, head, partial(cache.open, key))


class _ArchiveIndex:
    """An episode's key is its place in the list, and a passage's id its number in the episode."""

    def __init__(self, indexed: Sequence[_Indexed]) -> None:
        self._indexed = indexed
        rows, slot = [], 0
        for key, (_, head, _) in enumerate(indexed):
            rows.append((key, 0, slot, head.size, head.preface, head.language))
            slot += head.size + GAP_SLOTS
        self.episodes = np.array(rows, EPISODE)

    def postings(self, keys: Sequence[int]) -> Iterator[tuple[int, int, Postings]]:
        for it, slot in zip(self._indexed, self.episodes["first_slot"].tolist(), strict=True):
            entries = np.frombuffer(it.read(0, it.head.entries_bytes), np.uint64)
            yield from ((key, slot, found) for key, found in find_postings(entries, keys))

    def passages(self, addresses: Collection[Address]) -> dict[Address, Passage]:
        numbers = defaultdict(list)
        for key, number in addresses:
            numbers[key].append(number)
        found: dict[Address, Passage] = {}
        for key, wanted in numbers.items():
            it = self._indexed[key]
            rows = marshal.loads(zlib.decompress(it.read(it.head.entries_bytes)))
            found |= {Address(key, n): Passage(*rows[n]) for n in wanted if 0 <= n < len(rows)}
        return found

    def speakers(self, episodes: Collection[int]) -> dict[tuple[int, int], str]:
        heads = ((key, self._indexed[key].head) for key in episodes)
        return {(key, n): name for key, head in heads for n, name in head.speakers.items()}

    def find_speakers(self, is_wanted: Callable[[str], bool]) -> Voices:
        voices = defaultdict(set)
        for (key, number), name in self.speakers(range(len(self._indexed))).items():
            if is_wanted(name):
                voices[number].add(key)
        return voices

    def unindexed(self, words: Collection[str]) -> list[Address]:
        return []
