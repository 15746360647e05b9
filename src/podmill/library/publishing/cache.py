"""Published feeds, written once for each change instead of once for each poll."""

import gzip
import hashlib
import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from cachetools import LRUCache

_CAPACITY_BYTES = 64 * 1024 * 1024


@dataclass(frozen=True, slots=True)
class Document:
    gzipped: bytes
    digest: str

    @classmethod
    def of(cls, body: bytes) -> "Document":
        return cls(gzip.compress(body, 3, mtime=0), hashlib.sha256(body).hexdigest()[:32])


class FeedCache:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._cached: LRUCache[Hashable, tuple[Hashable, Document]] = LRUCache(
            _CAPACITY_BYTES, lambda entry: min(len(entry[1].gzipped), _CAPACITY_BYTES)
        )

    def get(self, key: Hashable, revision: Hashable, write: Callable[[], bytes]) -> Document:
        """`write` is called unless this revision is the one that is cached."""
        with self._lock:
            cached_revision, document = self._cached.get(key, (None, None))
        if document is None or cached_revision != revision:
            document = Document.of(write())
            with self._lock:
                self._cached[key] = (revision, document)
        return document
