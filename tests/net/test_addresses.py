import pytest
from hypothesis import given
from hypothesis import strategies as st

from podmill.net.address import Address
from podmill.net.errors import BadAddress
from podmill.net.mask_tokens import mask_tokens
from podmill.net.redact import redact_url, redact_urls


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("https://me:pw@a.test/feed.xml", "https://***@a.test/feed.xml"),
        ("https://me:p/w?x#y@a.test/feed", "https://***@a.test/feed"),
        ("me:pw@a.test/feed", "***@a.test/feed"),
        ("https://a.test/rss?auth=abc#top", "https://a.test/rss?***"),
        ("https://a.test/u/Zk3q9XbT2m/feed.xml", "https://a.test/u/***/feed.xml"),
        ("https://a.test/550e8400-e29b-41d4-a716-446655440000.rss", "https://a.test/***.rss"),
        ("https://a.test/private/abc/feed", "https://a.test/private/***/feed"),
        ("https://a.test/show/qwkzhdplmvnxbtrysa", "https://a.test/show/***"),
        ("https://a.test/rss;key=1234abcd", "https://a.test/***"),
    ],
)
def test_an_outline_leaves_out_what_may_be_replaced(url, shown):
    assert mask_tokens(url) == shown


@pytest.mark.parametrize(
    "url",
    [
        "https://a.test/podcasts/the-daily-show/episode-112.vtt",
        "http://a.test:8080/@name/feed.xml",
        "https://a.test/premium/feed.xml",
        "https://a.test/2024/NA-1393-Captions.srt",
    ],
)
def test_a_plain_address_is_its_own_outline(url):
    assert mask_tokens(url) == url


@given(
    st.sampled_from(["https://a.test", "http://a.test:8080", "htp://[::1]"]),
    st.sampled_from(["", "me@", "me:pw@"]),
    st.sampled_from(["/", "/?", "/#", "/u/me@"]),
    st.text(st.characters(exclude_categories=["Z", "C"], exclude_characters='"<>')),
)
def test_only_the_host_is_shown(site, login, separator, rest):
    url = site.replace("//", f"//{login}") + separator + rest
    assert redact_url(url) == site
    assert redact_urls(f"No route to {url} now") == f"No route to {site} now"


@given(st.text(st.characters(exclude_categories=["Z", "C"])))
def test_no_password_survives(password):
    url = f"https://me:hunter2{password}hunter2@a.test/feed"
    assert "hunter2" not in redact_url(url)


@given(st.text(), st.sampled_from(["", "http://", "https://a.test", "http://[", "http://a.test:"]))
def test_any_text_is_an_address_or_is_refused(text, start):
    try:
        address = Address.parse(start + text)
    except BadAddress:
        return
    assert address.url.isascii()
    assert Address.parse(address.url).origin == address.origin


def test_an_international_name_is_spelled_for_dns():
    assert Address.parse("HTTPS://Bücher.test:443").url == "https://xn--bcher-kva.test/"
