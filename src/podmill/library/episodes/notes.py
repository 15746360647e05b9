"""A publisher's description or show notes, made safe to put in our own page."""

import re

import nh3

_BLOCKS = {"p", "br", "hr", "div", "blockquote", "pre", "ul", "ol", "li", "h1", "h2", "h3", "h4"}
_INLINE = {"a", "b", "strong", "i", "em", "u", "s", "code", "sub", "sup"}
# No pictures: loading one would tell its host who reads the notes, and when.
_CLEANER = nh3.Cleaner(
    tags=_BLOCKS | _INLINE,
    attributes={"a": {"href"}, "*": set()},
    # A relative link would lead to one of our own routes.
    attribute_filter=lambda _, name, value: (
        value if name != "href" or re.match(r"(?i)\s*(https?://|mailto:)", value) else None
    ),
    set_tag_attribute_values={"a": {"target": "_blank"}},
)
_LAID_OUT = re.compile(f"<(?:{'|'.join(_BLOCKS)})>")


def safe_html(notes: str) -> str:
    """Text with simple markup and outward links. Notes written as plain text keep their lines."""
    cleaned = _CLEANER.clean(notes).strip()
    if _LAID_OUT.search(cleaned):
        return cleaned
    # Cleaned anew, since a line may have been broken inside a tag.
    return _CLEANER.clean(cleaned.replace("\n", "<br>")) if "\n" in cleaned else cleaned
