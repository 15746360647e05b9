"""RSS 0.9x, 1.0 and 2.0, and Atom."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from xml.etree.ElementTree import Element

from podmill.errors import FeedError
from podmill.feeds.detect_format import FEED, detect_format
from podmill.feeds.fields import Fields, Names, base_within
from podmill.feeds.identity import make_distinct
from podmill.feeds.model import Episode, Feed
from podmill.feeds.records import read_episode, read_show
from podmill.feeds.repair import FeedCutOff
from podmill.feeds.tree import read_tree
from podmill.text import REPLACEMENT, explain_replacements

MAX_EPISODES = 50_000
_MAX_ITEM_DEPTH = 100


def parse_feed(data: bytes, base_url: str | None = None, *, details: bool = True) -> Feed:
    """Read one page of a feed, well-formed or not. Nothing is requested or opened.

    Relative addresses are resolved against `base_url`, less its credentials and query, or else
    against the feed's link to itself. Raises `FeedError` if the bytes are something else, or are
    cut off before their first episode; a later cut is the feed's `gap`.
    Without `details`, episodes may have only what identifies them and their files.
    """
    if (kind := detect_format(data)) != FEED:
        raise FeedError(f"This is {kind}, not a podcast feed.")
    return read_tree(data, partial(_read_feed, base_url=base_url, details=details))


def explain_lost_letters(feed: Feed, data: bytes) -> str | None:
    """Why titles of the feed that was read from `data` lack letters, if they do."""
    titles = [feed.show.title, *(episode.title for episode in feed.episodes)]
    return explain_replacements(data) if REPLACEMENT in "".join(titles) else None


def check_episode_count(count: int) -> None:
    if count > MAX_EPISODES:
        raise FeedError(f"The feed lists more than the limit of {MAX_EPISODES:,} episodes.")


def _read_feed(growing_root: Iterator[Element], base_url: str | None, details: bool) -> Feed:
    if base_url and not base_url.lower().startswith(("http://", "https://")):
        base_url = None
    names = Names()
    episodes: list[Episode] = []
    root, gap = Element("document"), None
    try:
        for root in growing_root:
            base_url = base_url or _channel(root, names, None).link("self")
            episodes += _take_episodes(root, names, base_url, details, may_be_open=True)
            check_episode_count(len(episodes))
    except FeedCutOff as error:
        gap = error.with_traceback(None)  # Its frames hold the whole text.
    episodes += _take_episodes(root, names, base_url, details, may_be_open=False)
    check_episode_count(len(episodes))
    if gap and not episodes:
        raise gap

    channel = _channel(root, names, base_url)
    if not episodes and not channel.keys() & {"title", "link", "description"}:
        raise FeedError("This is XML without a title or an episode, not a podcast feed.")
    show = read_show(channel)
    return Feed(
        replace(show, language=show.language or root.get("xml:lang")),
        make_distinct(episodes),
        next_page_url=channel.link("next") or channel.link("prev-archive"),
        new_feed_url=channel.address("itunes:new-feed-url"),
        gap=gap,
    )


def _channel(root: Element, names: Names, base_url: str | None) -> Fields:
    """The show's own fields, which Atom and damaged RSS keep in the root."""
    fields = Fields(root, names, base_url)
    return next(fields.within("channel"), None) or fields


def _take_episodes(
    parent: Element,
    names: Names,
    base_url: str | None,
    details: bool,
    *,
    may_be_open: bool,
    depth: int = 1,
) -> Iterator[Episode]:
    """Read the finished items below `parent` and remove them, so that the tree stays small."""
    base_url = base_within(parent, base_url)
    names.declare(parent)
    kept = []
    for child in parent:
        name = names.get(child.tag) or names.learn(child)
        is_open = may_be_open and child is parent[-1]
        if name not in ("item", "entry"):
            kept.append(child)
            may_hold_items = len(child) > 0
        elif is_open:
            kept.append(child)
            may_hold_items = False
        else:
            item = Fields(child, names, base_url)
            if episode := read_episode(item, details=details):
                yield episode
            may_hold_items = name in item
        if may_hold_items and depth < _MAX_ITEM_DEPTH:
            yield from _take_episodes(
                child, names, base_url, details, may_be_open=is_open, depth=depth + 1
            )
    parent[:] = kept
