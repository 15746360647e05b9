"""Searching an archive's transcripts, by the rules of the server's search.

Reading a transcript takes a hundred times as long as searching its folded words, so those are
cached, one passage a line. There is no index to build or to keep in step with the folder.
"""

import logging
import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from podmill import __version__
from podmill.archive.cache import Cache
from podmill.archive.folder import list_files, transcript_names
from podmill.archive.index import Index, IndexEntry, read_index, show_folders
from podmill.errors import DiskError, NotFound, PodmillError, explain
from podmill.files import read_file
from podmill.net.policy import FILE
from podmill.progress import SILENT, Progress
from podmill.search.passages import Passage, divide_transcript
from podmill.search.query import Match, Query, parse_query
from podmill.search.snippets import Part, make_snippet
from podmill.transcripts.read import read_transcript
from podmill.validation import Model

log = logging.getLogger(__name__)


class ArchiveHit(Model):
    slug: str
    """The name of the show's folder."""
    episode_id: str
    title: str
    feed_title: str
    published: datetime | None
    file: Path
    start: float | None
    snippet: str
    parts: list[Part]


class ArchiveResults(Model):
    hits: list[ArchiveHit]
    total: int


class _Saved(NamedTuple):
    """An episode's transcript."""

    path: Path
    version: str
    """Changes with the file."""
    show: Index
    entry: IndexEntry


def search_archive(
    root: Path, text: str, slug: str | None, limit: int, progress: Progress = SILENT
) -> ArchiveResults:
    """Best matches first, and the newest among equals. Unreadable files are counted in the log.

    Raises `InvalidValue` for too long a text, and `NotFound` for the folder or the slug.
    """
    query = parse_query(text)
    transcripts = [it for folder in _folders(root, slug) for it in _saved_in(folder)]
    transcripts.sort(key=lambda it: str(it.entry.episode.published or ""), reverse=True)
    cache = Cache("words", root)
    found: list[tuple[_Saved, int, Match]] = []
    unread = []
    with progress.task("Searching", len(transcripts), "episodes") as advance:
        for saved in transcripts if query.phrases else ():
            try:
                found += ((saved, *it) for it in _matches(query, _words(saved, cache)))
            except Exception as error:  # noqa: BLE001 - One bad file never stops the rest.
                unread.append(f"{saved.path}: {explain(error)}")
            advance(1)
    if unread:
        log.warning(
            "%d of %d transcripts cannot be read, such as %s",
            *(len(unread), len(transcripts), unread[0]),
        )
    found.sort(key=lambda it: it[2].rank)
    return ArchiveResults(hits=list(_describe(query, found[:limit])), total=len(found))


def _folders(root: Path, slug: str | None) -> list[Path]:
    folders = show_folders(root)
    if not folders:
        raise NotFound(f"There is no archive in {root}. Name the --output-dir of `podmill fetch`.")
    if slug and root / slug not in folders:
        raise NotFound(f"The archive in {root} has no show's folder named {slug}.")
    return [root / slug] if slug else folders


def _saved_in(folder: Path) -> Iterator[_Saved]:
    """One file an episode: the latest that a run saved, or else the user's own."""
    try:
        show = read_index(folder)
        list_files(folder, show)
    except PodmillError as error:
        log.warning("%s is not searched. %s", folder.name, error)
        return
    for entry in show.entries.values():
        if stats := dict(_stats(folder, transcript_names(entry))):
            name = max(stats, key=lambda it: (entry.files[it] != "found", stats[it].st_mtime_ns))
            version = f"{stats[name].st_size} {stats[name].st_mtime_ns}"
            yield _Saved(folder / name, version, show, entry)


def _stats(folder: Path, names: list[str]) -> Iterator[tuple[str, os.stat_result]]:
    for name in names:
        try:
            yield name, (folder / name).stat()
        except OSError as error:
            log.warning("%s is not searched: %s.", folder / name, error.strerror)


def _words(saved: _Saved, cache: Cache) -> str:
    key = f"{__version__} {saved.version} {saved.path.parent.name}/{saved.path.name}"
    with suppress(OSError, ValueError), cache.open(key) as file:
        return file.read().decode()
    words = "\n".join(passage.words for passage in _passages(saved.path))
    with suppress(DiskError):  # The next search is then as slow as this one, and as right.
        cache.keep(key, words.encode())
    return words


def _passages(path: Path) -> list[Passage]:
    return divide_transcript(read_transcript(read_file(path, FILE.max_bytes)))


def _matches(query: Query, words: str) -> Iterator[tuple[int, Match]]:
    """Each passage that matches, by its number."""
    if not all(word in words for word in query.as_typed):
        return
    passages = words.split("\n")
    for number, (own, following) in enumerate(zip(passages, [*passages[1:], ""], strict=True)):
        may_match = all(word in own or word in following for word in query.as_typed)
        if may_match and (match := query.match(own, following)):
            yield number, match


def _describe(query: Query, found: list[tuple[_Saved, int, Match]]) -> Iterator[ArchiveHit]:
    passages = {path: dict(enumerate(_passages(path))) for path in {it[0].path for it in found}}
    for (path, _, show, entry), number, match in found:
        near = passages[path]
        parts = make_snippet(query, match, near.get(number - 1), near[number], near.get(number + 1))
        yield ArchiveHit(
            slug=path.parent.name,
            episode_id=entry.episode.id,
            title=entry.episode.title,
            feed_title=show.title,
            published=entry.episode.published,
            file=path,
            start=near[number].time_of(match.words.start),
            snippet="".join(part.text for part in parts),
            parts=parts,
        )
