"""Whether a feed at another address is a show that we know."""

import re
from collections import Counter
from collections.abc import Sequence

from podmill.feeds.identity import keep_known_ids
from podmill.feeds.known import KnownEpisode, latest_date
from podmill.feeds.model import Episode, Feed, Show
from podmill.slugs import slugify


def is_same_show(show: Show, episodes: Sequence[Episode], feed: Feed) -> bool:
    """A show may change its title, or all of its episodes, but hardly both at once."""
    if not episodes:
        return True  # There is nothing to mix up.
    known = {it.id: KnownEpisode.of(it) for it in episodes}
    listed = list(map(KnownEpisode.of, keep_known_ids(feed.episodes, known.values())))
    shared = [(known[it.id], it) for it in listed if it.id in known]
    if slugify(show.title) == slugify(feed.show.title):
        # A feed that lists only its latest episodes may have dropped all that we know.
        latest = latest_date(it.published for it in episodes)
        has_moved_on = all(it.published and it.published > latest for it in listed)
        return bool(shared) or (0 < len(listed) <= len(known) and has_moved_on)

    # Many shows have an "Episode 1", so a title counts only for its words.
    titles = Counter(_words(it.title) for it in listed)
    proved = sum(
        (old.path is not None and old.path == new.path)
        or (old.size_bytes is not None and old.size_bytes == new.size_bytes)
        or (old.guid, old.title, old.published) == (new.guid, new.title, new.published)
        or (old.title == new.title and titles[_words(new.title)] == 1 and len(shared) > 1)
        for old, new in shared
    )
    return 2 * proved > min(len(known), len(listed))


def _words(title: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W\d]+", title.casefold()))
