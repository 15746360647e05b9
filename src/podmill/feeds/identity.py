"""Which episode is which: within a feed, across its pages, and from one refresh to the next.

No single field can be trusted. GUIDs are missing, repeated or regenerated, audio addresses are
signed or reused, and titles are edited or recur.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from podmill.feeds.bulletins import pair_with_last_bulletin, released_anew, with_other_files
from podmill.feeds.known import KnownEpisode, Pair, latest_date, without_query
from podmill.feeds.model import Episode, Feed
from podmill.feeds.rehosting import pair_rehosted

_UNDATED = datetime.min.replace(tzinfo=UTC)


def natural_id(guid: str | None, url: str, published: datetime | None) -> str:
    """An id made from the item alone, which a new title or a new signature leaves as it is."""
    return _digest(guid) if guid else _digest(without_query(url), published)


def make_distinct(episodes: Iterable[Episode]) -> tuple[Episode, ...]:
    """Merge true repeats, and give every other episode an id of its own.

    Of those that share an id the oldest keeps it, so that a new item disturbs no earlier one.
    """
    distinct = list(episodes)
    counts = Counter(episode.id for episode in distinct)
    if len(counts) == len(distinct):
        return tuple(distinct)
    distinct = _merge_repeats(distinct, lambda it: _content(it, _audio_url(it)))
    sharing = [index for index, episode in enumerate(distinct) if counts[episode.id] > 1]
    taken, claimed = set(counts), set()
    for index in sorted(sharing, key=lambda it: (distinct[it].published or _UNDATED, -it)):
        episode = distinct[index]
        if episode.id in claimed:
            distinct[index] = _with_free_id(episode, taken)
            taken.add(distinct[index].id)
        claimed.add(episode.id)
    return tuple(distinct)


def join_pages(pages: Sequence[Feed]) -> Feed:
    """Make one feed of its pages, of which there must be at least one."""
    if len(pages) == 1:
        return pages[0]
    # Pages overlap when an episode appears between two requests, and each may be signed anew.
    first_seen: dict[Hashable, tuple[int, Episode]] = {}
    episodes = []
    for number, page in enumerate(pages):
        for episode in page.episodes:
            url = _audio_url(episode)
            key = _content(episode, without_query(url) if episode.guid else url)
            first_number, first = first_seen.setdefault(key, (number, episode))
            is_repeat = first_number < number
            episodes.append(
                replace(episode, id=first.id, audio=first.audio) if is_repeat else episode
            )
    return replace(
        pages[0],
        episodes=make_distinct(episodes),
        next_page_url=pages[-1].next_page_url,
        gap=next((page.gap for page in pages if page.gap), None),
    )


def _content(episode: Episode, audio_url: str | None) -> Hashable:
    """What repeats of one item share. Without a GUID or a date, the notes must agree too."""
    return (
        episode.guid,
        episode.title,
        episode.published,
        audio_url or episode.transcripts,
        None if episode.guid or episode.published else episode.description,
    )


def _merge_repeats(episodes: list[Episode], key: Callable[[Episode], Hashable]) -> list[Episode]:
    groups = defaultdict(list)
    for episode in episodes:
        groups[key(episode)].append(episode)
    merged = []
    for first, *repeats in groups.values():
        links = dict.fromkeys(link for copy in (first, *repeats) for link in copy.transcripts)
        merged.append(replace(first, transcripts=tuple(links)) if repeats else first)
    return merged


def _with_free_id(episode: Episode, taken: Container[str]) -> Episode:
    new_id = _digest(_content(episode, _audio_url(episode)))
    while new_id in taken:
        new_id = _digest(new_id)
    return replace(episode, id=new_id)


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]


def _audio_url(episode: Episode) -> str | None:
    return episode.audio.url if episode.audio else None


class _Traits(NamedTuple):
    """What an episode can be known by. An `own_` field is None where other episodes share it."""

    id: str
    guid: str | None
    title: str
    date: datetime | None
    url: str | None
    path: str | None
    """The audio address without its query."""
    audio: str | None
    """The path, or the whole address where the query is what tells files apart."""
    own_guid: str | None
    own_title: str | None
    own_url: str | None


# From the strongest evidence to the weakest. A rule gives a key, or nothing if it does not apply.
_RULES: tuple[Callable[[_Traits], Hashable], ...] = (
    lambda it: (it.guid, it.title, it.date, it.url),
    lambda it: (it.guid, it.title, it.date, it.path),
    # One thing changed.
    lambda it: it.guid and it.audio and (it.guid, it.date, it.audio),
    lambda it: it.guid and (it.date or it.own_guid) and (it.guid, it.title, it.date),
    lambda it: it.audio and (it.title, it.date, it.audio),
    lambda it: it.audio and (it.guid, it.title, it.audio if it.guid else it.url),
    # Two things changed.
    lambda it: it.date and it.path and (it.title, it.date, it.path),
    lambda it: it.guid and (it.date or it.own_guid) and (it.guid, it.date),
    lambda it: it.audio and it.date and (it.audio, it.date),
    lambda it: it.own_url and (it.own_url, it.date),
    lambda it: it.date and it.title and (it.title, it.date),
    lambda it: it.date and it.path and (it.path, it.date),
    lambda it: it.own_guid and it.guid != it.url and it.audio and (it.own_guid, it.audio),
    lambda it: it.own_guid and it.own_title and (it.own_guid, it.own_title),
)


def keep_known_ids(
    episodes: Sequence[Episode], known: Iterable[KnownEpisode], reused: Container[str] = ()
) -> list[Episode]:
    """Give each episode that was seen before its stored id, and each new one an unused id.

    `known` should hold every episode ever seen in the feed, as it was last seen. The order of
    `episodes` is kept. Where the evidence is unclear an episode counts as new, since a second
    copy does less harm than a lost episode. `reused` has the ids of known episodes whose
    items, as their host has shown, now stand for another recording.
    """
    stored = {record.id: record for record in known}
    listed = list(map(KnownEpisode.of, episodes))
    pairs = _pair(listed, stored)
    announced = released_anew(pairs, len(listed), _latest(stored))
    bulletins = {new.id for _, new in with_other_files(announced, pairs)}
    bulletins |= {new.id for old, new in announced if old.id in reused}
    if bulletins:
        # Pair again, since the earlier bulletin may still be listed as another item.
        pairs = _pair([it for it in listed if it.id not in bulletins], stored)
    stored_ids = {new.id: old.id for old, new in pairs}
    taken = stored.keys() | {episode.id for episode in episodes}
    result = []
    for episode in episodes:
        if episode.id in stored_ids:
            stored_id = stored_ids[episode.id]
            result.append(episode if stored_id == episode.id else replace(episode, id=stored_id))
        elif episode.id in stored:
            result.append(_with_free_id(episode, taken))
            taken.add(result[-1].id)
        else:
            result.append(episode)
    return result


def find_released_anew(episodes: Sequence[Episode], known: Iterable[KnownEpisode]) -> list[Pair]:
    """Known episodes that the feed announces as new, though their file looks unchanged."""
    stored = {record.id: record for record in known}
    pairs = _pair(list(map(KnownEpisode.of, episodes)), stored)
    announced = released_anew(pairs, len(episodes), _latest(stored))
    settled = with_other_files(announced, pairs)
    return [pair for pair in announced if pair not in settled]


def _latest(stored: dict[str, KnownEpisode]) -> datetime:
    return latest_date(it.published for it in stored.values())


def _pair(listed: list[KnownEpisode], stored: dict[str, KnownEpisode]) -> list[Pair]:
    matches = _match(listed, stored)
    pairs = [(stored[matches[it.id]], it) for it in listed if it.id in matches]
    known = list(stored.values())
    pairs += pair_with_last_bulletin(known, listed, pairs)
    return pairs + pair_rehosted(known, listed, pairs)


def _match(listed: list[KnownEpisode], stored: dict[str, KnownEpisode]) -> dict[str, str]:
    """Map ids in the feed to stored ids, one to one."""
    matches = {record.id: record.id for record in listed if stored.get(record.id) == record}
    if len(matches) in (len(listed), len(stored)):
        return matches
    new, old = _traits(listed, list(stored.values()))
    for rule in _RULES:
        if len(matches) in (len(new), len(old)):
            break
        matched_ids = set(matches.values())
        candidates = _group(rule, (it for it in old if it.id not in matched_ids))
        # A key that also fits an episode that is already matched is not unique, so is not used.
        spent = {rule(it) for it in new if it.id in matches} if rule is not _RULES[0] else set()
        for key, group in _group(rule, (it for it in new if it.id not in matches)).items():
            if key not in spent and len(group) == len(candidates.get(key, ())):
                matches.update(zip(group, candidates[key], strict=True))
    return matches


def _group(
    rule: Callable[[_Traits], Hashable], traits: Iterable[_Traits]
) -> dict[object, list[str]]:
    """Ids by key, in the order of their file names, which tends to outlast a change of host."""
    groups: dict[object, list[str]] = defaultdict(list)
    for it in sorted(traits, key=lambda it: ((it.path or "").rpartition("/")[2], it.url or "")):
        if key := rule(it):
            groups[key].append(it.id)
    return groups


def _traits(*sides: list[KnownEpisode]) -> list[list[_Traits]]:
    def shared(values_of: Callable[[list[KnownEpisode]], Iterable[str | None]]) -> set[str | None]:
        counts = (Counter(values_of(side)) for side in sides)
        return {value for counter in counts for value, count in counter.items() if count > 1}

    guids = shared(lambda side: (it.guid for it in side))
    titles = shared(lambda side: (it.title for it in side))
    urls = shared(lambda side: (it.audio_url for it in side))
    paths = shared(lambda side: map(without_query, {it.audio_url for it in side}))

    def traits_of(it: KnownEpisode) -> _Traits:
        path = it.path
        audio = it.audio_url if path in paths else path
        return _Traits(
            *(it.id, it.guid, it.title, it.published, it.audio_url, path, audio),
            own_guid=None if it.guid in guids else it.guid,
            own_title=None if it.title in titles else it.title,
            own_url=None if it.audio_url in urls else it.audio_url,
        )

    return [[traits_of(record) for record in side] for side in sides]
