"""News feeds that reuse one item for each new bulletin, so that it looks like a known episode.

An edit changes the words or the date, and an ad load changes the length. A new bulletin changes
both: it is announced as a new release, and it has another file.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from datetime import datetime, timedelta

from podmill.feeds.known import KnownEpisode, Pair, differ, without_query

_MOST_ITEMS = 2
"""A feed this short is taken to be one bulletin, perhaps beside a trailer."""
_WIDEST_ZONE = timedelta(hours=14)
"""Correcting a time zone moves a date by no more than this."""


def pair_with_last_bulletin(
    known: Sequence[KnownEpisode], listed: Sequence[KnownEpisode], matched: Sequence[Pair]
) -> list[Pair]:
    """Pair each unmatched item with the latest known bulletin of its GUID, title and address."""
    if len(matched) == len(listed):
        return []

    def traits(it: KnownEpisode) -> Hashable:
        return it.guid, it.title, it.path if it.guid else it.audio_url

    old_ids, new_ids = {old.id for old, _ in matched}, {new.id for _, new in matched}
    dated = sorted((it.published, it.id, it) for it in known if it.published and it.audio_url)
    last = {traits(it): it for *_, it in dated}
    uses = Counter(map(traits, listed))
    return [
        (old, new)
        for new in listed
        if new.id not in new_ids and uses[traits(new)] == 1
        if (old := last.get(traits(new))) and old.id not in old_ids
    ]


def released_anew(pairs: Sequence[Pair], item_count: int, latest: datetime) -> list[Pair]:
    """The pairs that the feed announces as new releases. `latest` is the last known date."""

    def is_announced(old: KnownEpisode, new: KnownEpisode) -> bool:
        is_short = item_count <= _MOST_ITEMS
        if not (old.published and new.published) or old.published == new.published:
            is_retitled = old.title != new.title and not (old.published or new.published)
            return is_short and (
                is_retitled or (_has_new_guid(old, new) and _length_differs(old, new))
            )
        leaps = old.published < latest or new.published - old.published > _WIDEST_ZONE
        return new.published > max(old.published, latest) and (is_short or leaps)

    edited = [
        (old, new)
        for old, new in pairs
        if (old.published, old.title) != (new.published, new.title) or _has_new_guid(old, new)
    ]
    # When most episodes change at once, it is the publisher's software that has changed.
    if len(edited) > max(1, len(pairs) / 2):
        return []
    return [pair for pair in edited if is_announced(*pair)]


def with_other_files(announced: Sequence[Pair], pairs: Sequence[Pair]) -> list[Pair]:
    """Those of the `announced` pairs for which the feed itself describes another file."""
    others = [pair for pair in pairs if pair not in announced] if announced else []
    ads_vary = any(_length_differs(*pair) for pair in others)
    return [
        (old, new)
        for old, new in announced
        if old.host == new.host
        and (old.file_name != new.file_name or (_length_differs(old, new) and not ads_vary))
    ]


def _has_new_guid(old: KnownEpisode, new: KnownEpisode) -> bool:
    return differ(without_query(old.guid), without_query(new.guid))


def _length_differs(old: KnownEpisode, new: KnownEpisode) -> bool:
    return differ(old.size_bytes, new.size_bytes) or differ(old.duration_s, new.duration_s)
