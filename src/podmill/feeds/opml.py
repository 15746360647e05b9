"""Lists of subscriptions, as podcast apps export and import them."""

import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from podmill.errors import FeedError
from podmill.feeds.detect_format import OPML, detect_format
from podmill.feeds.entities import NOT_IN_XML
from podmill.feeds.fields import one_line
from podmill.feeds.model import Subscription
from podmill.feeds.tree import read_tree

_APP_SCHEME = re.compile(r"^(?:feed|itpc|pcast|podcast):(?://)?(https?://)?", re.IGNORECASE)


def is_opml(data: bytes) -> bool:
    return detect_format(data) == OPML


def parse_opml(data: bytes) -> list[Subscription]:
    """List each feed once, in order, from every folder that is not commented out.

    Raises `FeedError` if the bytes are something else, or are cut off.
    """
    return [entry for entry in parse_opml_entries(data) if entry.url]


def parse_opml_entries(data: bytes) -> list[Subscription]:
    """Like `parse_opml`, but an entry with no address is kept, with an empty `url`."""
    if (kind := detect_format(data)) != OPML:
        raise FeedError(f"This is {kind}, not an OPML file.")
    return read_tree(data, _read_subscriptions)


def write_opml(subscriptions: Iterable[Subscription], title: str) -> bytes:
    root = Element("opml", version="2.0")
    SubElement(SubElement(root, "head"), "title").text = title
    body = SubElement(root, "body")
    for subscription in subscriptions:
        name = subscription.title or subscription.url
        SubElement(body, "outline", type="rss", text=name, title=name, xmlUrl=subscription.url)
    indent(root)
    xml = NOT_IN_XML.sub("", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}\n'.encode()


def _read_subscriptions(growing_root: Iterator[Element]) -> list[Subscription]:
    *_, root = growing_root
    by_url: dict[str | int, Subscription] = {}
    to_read = [root]
    while to_read:
        outline = to_read.pop()
        attributes = {name.lower(): value.strip() for name, value in outline.items()}
        if attributes.get("iscomment", "").lower() == "true":
            continue
        to_read += reversed(outline)
        is_rss = attributes.get("type", "").lower() == "rss"
        title = attributes.get("title") or attributes.get("text", "")
        if url := attributes.get("xmlurl") or (is_rss and attributes.get("url")):
            title = "" if title == url else one_line(title)
            url = _APP_SCHEME.sub(lambda scheme: scheme[1] or "http://", url)
            by_url.setdefault(url, Subscription(url, title))
        elif title and not len(outline) and (is_rss or not outline.text):  # Else an empty folder.
            by_url[len(by_url)] = Subscription("", one_line(title))
    return list(by_url.values())
