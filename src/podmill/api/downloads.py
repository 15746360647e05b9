"""Noticing when an app has the whole of an episode, however many ranges it took."""

from cachetools import LRUCache

from podmill.timemap import Span, TimeMap

_MAX_GAPS = 1000


class Downloads:
    """The byte ranges served of recently requested files. For use from one thread."""

    def __init__(self) -> None:
        self._served: LRUCache[str, tuple[Span, ...]] = LRUCache(4096)

    def would_complete(self, name: str, start: int, end: int, size_bytes: int) -> bool:
        return self._with(name, start, end) == (Span(0, size_bytes),)

    def record(self, name: str, start: int, end: int) -> None:
        self._served[name] = self._with(name, start, end)[:_MAX_GAPS]

    def forget(self, name: str) -> None:
        self._served.pop(name, None)

    def _with(self, name: str, start: int, end: int) -> tuple[Span, ...]:
        # A time map merges spans whatever their unit.
        return TimeMap((*self._served.get(name, ()), Span(start, end))).removed
