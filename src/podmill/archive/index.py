"""`index.json`: which feed a folder belongs to, and the number and name of each episode."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from podmill.archive.names import base_name, is_safe
from podmill.errors import PodmillError
from podmill.feeds.details import Details
from podmill.feeds.identity import keep_known_ids
from podmill.feeds.known import KnownEpisode
from podmill.feeds.model import Enclosure, Episode
from podmill.files import disk_errors

INDEX_NAME = "index.json"
FORMAT_VERSION = 1

Provenance = Literal["publisher", "recognition", "found"]
"""`found` is a file that no run recorded: the user's own, or from a run that was killed."""


class BadIndex(PodmillError):
    """An index cannot be read. Starting it afresh could give old numbers to other episodes."""


@dataclass(slots=True)
class IndexEntry:
    number: int
    name: str
    """The base name of its files, which stays when the title is edited."""
    episode: KnownEpisode
    files: dict[str, Provenance] = field(default_factory=dict)
    details: Details = field(default_factory=Details)


@dataclass(slots=True)
class Index:
    title: str = ""
    addresses: list[str] = field(default_factory=list)
    """Digests of the addresses at which the feed has been read."""
    outline: str = ""
    """The digest of what is left of the latest address once its tokens are masked."""
    entries: dict[str, IndexEntry] = field(default_factory=dict)
    """Every episode ever seen, by id."""
    language: str | None = None

    def identify(self, episodes: Sequence[KnownEpisode]) -> Sequence[KnownEpisode]:
        """Give the episodes the ids that they have here, whatever became of their GUIDs."""
        if not self.entries:
            return episodes
        known = [entry.episode for entry in self.entries.values()]
        return list(map(KnownEpisode.of, keep_known_ids(list(map(_as_episode, episodes)), known)))

    def number(self, episodes: Sequence[KnownEpisode]) -> list[IndexEntry]:
        """The entry of each episode. New ones get the next numbers, in the order given."""
        last_number = max((entry.number for entry in self.entries.values()), default=0)
        entries = []
        for episode in self.identify(episodes):
            if entry := self.entries.get(episode.id):
                entry.episode = episode
            else:
                last_number += 1
                entry = IndexEntry(last_number, base_name(last_number, episode.title), episode)
                self.entries[episode.id] = entry
            entries.append(entry)
        return entries

    def to_bytes(self) -> bytes:
        """One line an episode, which is quick to write and easy to compare."""
        encode = json.JSONEncoder(ensure_ascii=False).encode
        head = encode(
            {
                "version": FORMAT_VERSION,
                "title": self.title,
                "language": self.language,
                "address_digests": self.addresses,
                "outline_digest": self.outline,
            }
        )
        lines = ",\n".join(encode(_as_json(entry)) for entry in self.entries.values())
        return f'{head[:-1]}, "episodes": [\n{lines}\n]}}\n'.encode(errors="replace")


def show_folders(root: Path) -> list[Path]:
    """The folders of an archive that have an index."""
    with disk_errors(root):
        return sorted(path.parent for path in root.glob(f"*/{INDEX_NAME}"))


def read_index(folder: Path) -> Index:
    """Raises `BadIndex` or `DiskError`."""
    path = folder / INDEX_NAME
    with disk_errors(path):
        data = path.read_bytes()
    try:
        document = json.loads(data)
        if document["version"] > FORMAT_VERSION:
            raise BadIndex(f"{path} was written by a newer Podmill. Upgrade to use this folder.")
        entries = {it["id"]: _read_entry(it) for it in document["episodes"]}
        addresses = list(map(str, document["address_digests"]))
        outline, language = document["outline_digest"], document.get("language")
        return Index(document["title"], addresses, outline, entries, language)
    except (ValueError, KeyError, TypeError) as error:
        raise BadIndex(
            f"{path} is damaged ({type(error).__name__}: {error}). Restore it from a backup, or "
            "delete it to have the episodes numbered afresh."
        ) from error


def _as_episode(known: KnownEpisode) -> Episode:
    audio = Enclosure(known.audio_url, None, known.size_bytes) if known.audio_url else None
    return Episode(
        known.id, known.title, known.guid, known.published, audio, duration_s=known.duration_s
    )


def _as_json(entry: IndexEntry) -> dict[str, object]:
    episode = entry.episode
    return {
        "number": entry.number,
        "name": entry.name,
        "id": episode.id,
        "title": episode.title,
        "published": episode.published and episode.published.isoformat(),
        "guid_digest": episode.guid,
        "audio_digest": episode.audio_url,
        "stated_bytes": episode.size_bytes,
        "stated_seconds": episode.duration_s,
        "files": entry.files.copy(),  # Workers may be adding to it.
        **entry.details.as_json(),
    }


def _read_entry(it: dict[str, Any]) -> IndexEntry:
    number, name = int(it["number"]), it["name"]
    if not (is_safe(name) and name.startswith(f"{number:04d} - ")):
        raise ValueError(f"{name!r} cannot be the name of episode {number}")
    published = it["published"] and datetime.fromisoformat(it["published"])
    episode = KnownEpisode(
        it["id"],
        it["guid_digest"],
        it["audio_digest"],
        it["title"],
        published,
        it.get("stated_bytes"),
        it.get("stated_seconds"),
    )
    return IndexEntry(number, name, episode, dict(it["files"]), Details.from_json(it))
