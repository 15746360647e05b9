from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from podmill.errors import FeedError
from podmill.feeds.parse import parse_feed
from tests.support.rss import item, rss

AUDIO = '<enclosure url="https://cdn.test/2.mp3" type="audio/mpeg"/>'
NOTES = "<description><![CDATA[Notes]]></description>"
FIRST = item("One", audio="https://cdn.test/1.mp3", extra=NOTES)
LAST = item("Three", audio="https://cdn.test/3.mp3", extra=NOTES)
WHOLE = rss([FIRST, LAST])


def middle_of(xml):
    """Read a faulty item between two sound ones, which it must leave alone."""
    first, middle, last = parse_feed(rss([FIRST, xml, LAST]).encode()).episodes
    assert (first, last) == parse_feed(WHOLE.encode()).episodes
    return middle


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("Caf&eacute;&nbsp;&amp; bar", "Café & bar"),
        ("R&D & Q&A &madeup;", "R&D & Q&A &madeup;"),
        ("a\0b\x1b[2J&#27;&#0;c", "ab[2J\ufffdc"),
        ("it&#146;s &#55357;&#56832;", "it’s 😀"),
        ("1 < 2 <3 x<y <me@a.test>", "1 < 2 <3 x<y <me@a.test>"),
        ("A <b>bold<i> one</b>", "A bold one"),
        ("<![CDATA[Left open", "Left open"),
    ],
)
def test_faulty_text_is_read(written, title):
    assert middle_of(f"<item><title>{written}</title>{AUDIO}</item>").title == title


@pytest.mark.parametrize(
    "xml",
    [
        f"<item><title>Two</titel>{AUDIO}</item>",
        f"<item><title>Two{AUDIO}</item>",
        f"<item><title>Two</title>{AUDIO}",
        f"<ITEM><Title>Two</TITLE>{AUDIO}</item>",
        f"<item><description>Open <p>notes<title>Two</title>{AUDIO}</item>",
        f"<item></p></div><title>Two</title>{AUDIO}</item></item>",
        f"</channel></rss><item><title>Two</title>{AUDIO}</item>",
        f"<item><title>Two</title>{'<div>' * 5000}{AUDIO}</item>",
        f'<item><itunes:image href="a.png"><title>Two</title>{AUDIO.replace("/>", ">")}</item>',
        "<item><title>Two</title><enclosure url=https://cdn.test/2.mp3 type=audio/mpeg /></item>",
        '<item><title>Two</title><enclosure url="https://cdn.test/2.mp3"type="a" type="b"/></item>',
        '<item><title>Two</title><enclosure url="https://cdn.test/2.mp3/></item>',
    ],
    ids=lambda xml: xml[:50],
)
def test_faulty_tags_lose_nothing(xml):
    middle = middle_of(xml)
    assert (middle.title, middle.audio.url) == ("Two", "https://cdn.test/2.mp3")


def test_raw_html_in_notes_is_kept_as_it_stands():
    notes = "<p class=a>An <item> &amp; <title>more</title><br><!-- open"
    middle = middle_of(f"<item><description>{notes}</description><title>Two</title>{AUDIO}</item>")
    assert (middle.title, middle.description) == ("Two", notes)


def test_a_bare_ampersand_in_an_address_starts_no_entity():
    url = "https://cdn.test/2.mp3?a=%2B&copy=1&reg=2&amp=3&lt"
    assert middle_of(f'<item><enclosure url="{url}"/></item>').audio.url == url


@pytest.mark.parametrize(
    "xml",
    [
        f"\n\n{WHOLE}",
        f"\ufeff \ufeff{WHOLE}\0\0",
        f"<br /><b>Warning</b>: headers sent<br />{WHOLE}<script>if (a<b) {{}}</script>",
        f"<!-- <html> -->{WHOLE}<html><title>Stats</title></html>",
        WHOLE.replace("<channel>", ""),
        WHOLE.replace("</channel>", ""),
        WHOLE.replace("</rss>", ""),
        WHOLE.replace("<rss", '<!DOCTYPE rss PUBLIC "-//Netscape//RSS 0.91" "rss.dtd"><rss'),
        WHOLE + WHOLE,
    ],
    ids=range(9),
)
def test_faults_around_the_items_change_nothing(xml):
    assert parse_feed(xml.encode()) == parse_feed(WHOLE.encode())


def test_a_feed_cut_off_anywhere_yields_its_finished_items_and_says_so():
    whole = parse_feed(WHOLE.encode()).episodes
    for size in range(WHOLE.index("<channel>"), WHOLE.index("</rss>")):
        if finished := WHOLE[:size].count("</item>"):
            feed = parse_feed(WHOLE[:size].encode())
            assert (feed.episodes, "cut off" in str(feed.gap)) == (whole[:finished], True)
        else:
            with pytest.raises(FeedError, match="cut off") as refusal:
                parse_feed(WHOLE[:size].encode())
            assert refusal.value.transient
    with pytest.raises(FeedError, match="cut off"):
        parse_feed(b"<rdf:RDF><channel><title>Items follow the channel</title></channel>")


def with_entities(declarations, title):
    xml = f"<!DOCTYPE rss [{declarations}]><rss><channel><title>{title}</title></channel></rss>"
    return parse_feed(xml.encode())


def test_plain_entities_are_expanded():
    assert with_entities('<!ENTITY show "Caf&#233;">', "&show; talk").show.title == "Café talk"


def test_external_entities_are_never_loaded(host, tmp_path):
    secret = tmp_path / "secret"
    secret.write_text("password")
    url = host.serve("/entity", "password")
    declarations = f'<!ENTITY a SYSTEM "{secret.as_uri()}"><!ENTITY b SYSTEM "{url}">'
    feed = with_entities(f'{declarations}<!ENTITY % c SYSTEM "{url}">%c;', "&a;&b;")
    assert (feed.show.title, host.requests) == ("&a;&b;", [])


def test_entity_bombs_are_refused():
    nested = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(FeedError, match="entities within entities"):
        with_entities(f'<!ENTITY e0 "ha">{nested}', "&e9;")
    with pytest.raises(FeedError, match="expand to more than"):
        with_entities(f'<!ENTITY wide "{"a" * 50_000}">', "&wide;" * 50_000)


SCRAPS = ["<", ">", "&", '"', "'", "=", "/", "\0", "<item>", "</item>", "<![CDATA[", "]]>", "<!--"]
SCRAPS += [
    "<title>",
    "</channel>",
    "<description>",
    "&#xD800;",
    "&#99999999;",
    "<a xml:base='//['>",
]


@given(st.lists(st.tuples(st.integers(0, len(WHOLE)), st.integers(0, 20), st.sampled_from(SCRAPS))))
def test_damage_gives_storable_text_or_a_feed_error(edits):
    xml = WHOLE
    for at, length, scrap in edits:
        xml = xml[:at] + scrap + xml[at + length :]
    with suppress(FeedError):
        for episode in parse_feed(xml.encode()).episodes:
            assert b"\0" not in f"{episode.title}{episode.guid}{episode.description}".encode()
