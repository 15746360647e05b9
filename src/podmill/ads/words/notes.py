"""The names that an episode's notes link to, and those that they advertise."""

import html
import re
from typing import NamedTuple

from podmill.ads.words.cues import CODE, OFFER
from podmill.ads.words.sentences import respell
from podmill.ads.words.sponsors import fold_name, sponsor_names

_MOST_CHARACTERS = 50_000
_LINK = re.compile(r"""<a\s[^<>]*?href=["']?([^\s"'<>]+)[^<>]*>""", re.I)
_LINE_END = re.compile(r"</?(?:p|br|li|div|h\d|tr)\b[^<>]*>", re.I)
_TAG = re.compile(r"</?[a-z][^<>]*>", re.I)
_SITE = re.compile(r"(?<![\w@-])([\w-]{3,40})\.(?:com?\.)?[a-z]{2,6}(?![\w-]|\.\w)", re.I)
_LABEL = re.compile(r"\W*(\w[\w .'&]{2,30}?)\s*(?::| [-–—|] )")
_SPONSORSHIP = re.compile(
    r"spons[oe]r|brought to you|supported by|advertiser|werbepartner|werbung|anzeige|patrocin"
    r"|partenaire|offert[oa] da"
)
_LINES_UNDER_A_HEADING = 8
_RULE = re.compile(r"[-_=*—]{4}")
_HTML_SECTION = re.compile(r"<(?:hr|h\d)\b[^<>]*>", re.I)
"""A rule or a new heading ends a list of sponsors."""
_PLATFORMS = frozenset(
    """acast amzn anchor apple bit bsky buymeacoffee discord facebook github gmail google http https
    instagram kofi linkedin linktr mastodon megaphone omnystudio patreon paypal podcastchoices
    reddit spoti spotify steadyhq substack threads tiktok twitch twitter wikipedia www youtu youtube
    """.split()  # noqa: SIM905
)


class NotedNames(NamedTuple):
    """Folded names. Guests and topics are linked too, so neither set is a list of sponsors."""

    linked: set[str]
    advertised: set[str]
    """Named beside an offer or a word for sponsorship, or under a heading with one."""


def read_notes(notes: str) -> NotedNames:
    """`notes` are text or HTML."""
    text = _HTML_SECTION.sub("\n----\n", notes[:_MOST_CHARACTERS])
    text = _LINE_END.sub("\n", _LINK.sub(r" \1 ", text))
    linked, advertised, lines_left = set[str](), set[str](), 0
    for line in filter(str.strip, html.unescape(_TAG.sub("", text)).splitlines()):
        sites, words = set(map(fold_name, _SITE.findall(line))), respell(line)
        linked |= sites
        lines_left = 0 if _RULE.search(line) else lines_left - 1
        if is_sponsored := _SPONSORSHIP.search(words):
            lines_left = _LINES_UNDER_A_HEADING if not sites else 1
            advertised |= sponsor_names(line)
        if sites and (lines_left > 0 or CODE.pattern.search(words) or OFFER.pattern.search(words)):
            label = None if is_sponsored else _LABEL.match(line)
            advertised |= sites | ({fold_name(label[1])} if label else set())
    return NotedNames(linked - _PLATFORMS - {""}, advertised - _PLATFORMS - {""})
