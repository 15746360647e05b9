"""Reading XML that is not well-formed, without losing an item.

The recovery modes of XML libraries drop what they cannot place, often the rest of the feed. This
reader knows what a feed looks like: an item begins at `<item>` whatever was left open, so that a
fault stays within its own item.
"""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement

from podmill.errors import FeedError
from podmill.feeds.detect_format import find_root
from podmill.feeds.entities import NOT_IN_XML, Entities

_MAX_DEPTH = 64
_STEPS = 64

_ITEMS = {"item", "entry", "atom:entry"}
_LIST_IN_ROOT = {"rss": "channel", "opml": "body"}
_NOTES = {"description", "content:encoded", "itunes:summary", "summary", "content"}
_FIELDS = {"title", "link", "description", "enclosure", "guid", "pubdate", "language", "image"}
_FIELDS |= {"id", "published", "updated", "content"}
EMPTY_IN_HTML = {"br", "hr", "img", "input", "meta", "wbr"}

_MARKUP = re.compile(
    r"""<(?:
        (?P<cdata>!\[CDATA\[) | (?P<comment>!--) | [?!][A-Za-z][^<>]*+>
      | /\s*+(?P<end>[A-Za-z_][\w:.-]*+)\s*+>
      | (?P<start>[A-Za-z_][\w:.-]*+)(?=[\s/>])
        (?P<attributes>
            (?:[^<>"']++|"[^"<]*+"|'[^'<]*+')*+
          | (?<=<outline)(?:[^<>]++|(?!</?(?:outline|body)\b|<!--).)*  # HTML within a value
          | [^<>]*+  # an odd number of quotes
        )>
    )""",
    re.VERBOSE | re.DOTALL,
)
# A quote ends a value only where the tag can go on from it: `text="The "Best" Show"` is one value.
_ATTRIBUTE = re.compile(
    r"""(?<![\w:.-])([\w:.-]++)\s*+=\s*+(?:
        (["'])(.*?)(?:\2(?=[\w:.-]++=["']|(?:\s++[\w:.-]++)*+\s*+(?:=|\Z))|\Z)
      | (\S*+)
    )""",
    re.VERBOSE | re.DOTALL,
)
_HTML_TAG = re.compile(r"<[A-Za-z][^<>]*+>")


class FeedCutOff(FeedError):
    """The document stops before its end."""

    transient = True


def grow_repaired_tree(text: str) -> Iterator[Element]:
    """Yield the root element now and then as it grows, and last when it is whole.

    Raises `FeedCutOff` if it never is, after yielding it with the items that were finished.
    """
    text = NOT_IN_XML.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    root = find_root(text)
    start = root.start() if root else 0
    return _Repair(text, Entities(text[:start])).run(start)


class _Repair:
    def __init__(self, text: str, entities: Entities) -> None:
        self._text = text
        self._entities = entities
        self._open = [Element("document")]
        self._open_names = [""]
        self._pending_text: list[str] = []
        self._next_seen: dict[str, int] = {}
        self._ended = False

    def run(self, position: int) -> Iterator[Element]:
        text, document = self._text, self._open[0]
        last_step = position
        while markup := _MARKUP.search(text, position):
            if markup.start() > position:
                self._pending_text.append(self._entities.expand(text[position : markup.start()]))
            position = markup.end()
            if markup.lastgroup == "attributes":
                self._start(markup["start"], markup["attributes"])
                if markup["start"] in _NOTES and self._open[-1].tag in _NOTES:
                    position = self._read_raw_html(position)
                elif self._open_names[-1] in _ITEMS and position - last_step > len(text) // _STEPS:
                    last_step = position
                    yield document[0]
            elif markup.lastgroup == "end":
                self._end(markup["end"].lower())
            elif markup.lastgroup == "cdata":
                position = self._read_cdata(position)
            elif markup.lastgroup == "comment" and (end := self._find("-->", position)) < len(text):
                position = end + len("-->")
        if not self._ended:
            self._drop_unfinished_item()
            yield from document
            raise FeedCutOff(
                "The document is cut off: it stops before its closing tag, so an unknown part of "
                "it is missing. Try again, or tell its publisher."
            )
        self._close_down_to(2)
        yield document[0]

    def _drop_unfinished_item(self) -> None:
        for depth, name in enumerate(self._open_names):
            if name in _ITEMS:
                self._open[depth - 1].remove(self._open[depth])
                return

    def _start(self, tag: str, attributes: str) -> None:
        name = tag.lower()
        self._flush_text()
        if name in _ITEMS:
            self._close_down_to(3 if self._open_names[2:3] == ["channel"] else 2)
            self._ended = False
        element = SubElement(self._open[-1], tag)
        if attributes:
            element.attrib = self._read_attributes(attributes.removesuffix("/"))
        is_empty = attributes.endswith("/") or name in EMPTY_IN_HTML
        if len(self._open) == 1 or (not is_empty and len(self._open) < _MAX_DEPTH):
            self._open.append(element)
            self._open_names.append(name)

    def _end(self, name: str) -> None:
        names = self._open_names
        if len(names) > 1 and name in (names[1], _LIST_IN_ROOT.get(names[1])):
            self._ended = True
        if name not in names[2:]:  # The root stays open for items that follow a premature end.
            return
        self._flush_text()
        if names[-1] != name:
            self._close_down_to(len(names) - names[::-1].index(name))
        self._open.pop()
        names.pop()

    def _close_down_to(self, depth: int) -> None:
        """Close elements that lack an end tag, handing back the fields that they swallowed."""
        while len(self._open) > depth:
            element, name = self._open.pop(), self._open_names.pop()
            if name in _ITEMS or name == "channel":
                continue
            for index, child in enumerate(element):
                if ":" in child.tag or child.tag.lower() in _FIELDS:
                    self._open[-1].extend(element[index:])
                    del element[index:]
                    break

    def _flush_text(self) -> None:
        if not self._pending_text:
            return
        text = "".join(self._pending_text)
        self._pending_text.clear()
        parent = self._open[-1]
        if len(parent):
            parent[-1].tail = text
        else:
            parent.text = text

    def _read_attributes(self, text: str) -> dict[str, str]:
        attributes: dict[str, str] = {}
        for name, _, quoted, bare in _ATTRIBUTE.findall(text):
            attributes.setdefault(name, self._entities.expand(quoted or bare))
        return attributes

    def _read_raw_html(self, start: int) -> int:
        """Take notes that hold unescaped HTML just as they stand, and return where they end."""
        tag = self._open[-1].tag
        end = self._find(f"</{tag}>", start)
        limit = min(self._find(mark, start) for mark in ("<![CDATA[", f"<{tag}>", "</item>"))
        if end >= limit or not _HTML_TAG.search(self._text, start, end):
            return start
        self._pending_text.append(self._text[start:end])
        return end

    def _read_cdata(self, start: int) -> int:
        """Take one CDATA section as text, and return where it ends."""
        end = self._find("]]>", start)
        resume = end + len("]]>")
        next_start = self._find("<![CDATA[", start)
        if next_start <= end:  # It may have been left open: if so, its element's end tag ends it.
            end_tag = self._text.find(f"</{self._open[-1].tag}>", start, next_start)
            if end_tag >= 0:
                end = resume = end_tag
        self._pending_text.append(self._text[start:end])
        return resume

    def _find(self, marker: str, start: int) -> int:
        """Return the next place of `marker`, or the text's end. No stretch is searched twice."""
        if self._next_seen.get(marker, -1) < start:
            found = self._text.find(marker, start)
            self._next_seen[marker] = found if found >= 0 else len(self._text)
        return self._next_seen[marker]
