import pytest

from podmill.download import feed as feed_module
from podmill.download.feed import Validators, download_feed, read_feed
from podmill.errors import FeedError
from podmill.net.errors import HttpStatusError, TooLarge
from tests.support.faults import cut_short, in_turn, reply
from tests.support.rss import item, rss


def page(*titles, next_page=None):
    link = f'<atom:link rel="next" href="{next_page}"/>' if next_page else ""
    return rss([item(title, audio=f"/{title}.mp3") for title in titles], extra=link)


def titles(feed):
    return [episode.title for episode in feed.episodes]


def test_validators_are_sent_back_and_304_gives_no_feed(host, scope):
    headers = {"ETag": '"1"', "Last-Modified": "Mon, 01 Jan 2024 00:00:00 GMT"}
    url = host.handle("/feed", in_turn(reply(page("a"), headers=headers), reply(status=304)))
    first = download_feed(scope, url)
    second = download_feed(scope, url, first.validators)
    assert (titles(first.feed), second.feed, second.validators) == (["a"], None, first.validators)
    sent = host.requests[1].headers
    assert [sent["If-None-Match"], sent["If-Modified-Since"]] == list(headers.values())


def test_a_304_that_nobody_asked_for_is_an_error(host, scope):
    with pytest.raises(HttpStatusError):
        download_feed(scope, host.serve("/feed", "", 304), Validators())


def test_links_are_relative_to_where_the_feed_moved_and_hold_no_login(host, scope):
    host.serve("/new/feed", rss([item("a", audio="a.mp3")]))
    url = host.serve("/old", "", 301, {"Location": "/new/feed"}).replace("//", "//me:pw@")
    download = download_feed(scope, url)
    assert download.feed.episodes[0].audio.url == host.url("/new/a.mp3")
    assert download.moved_to == url.replace("/old", "/new/feed")


def test_a_feed_cut_short_is_requested_again(host, scope):
    url = host.handle("/feed", in_turn(cut_short(page("a").encode(), 40), reply(page("a"))))
    assert titles(download_feed(scope, url).feed) == ["a"]


def test_pages_are_joined_past_an_empty_one_and_a_loop_ends(host, scope):
    host.serve("/2", page(next_page="/3"))
    host.serve("/3", page("b", "a", next_page="/1"))
    url = host.serve("/1", page("c", "b", next_page="/2"))
    assert titles(download_feed(scope, url).feed) == ["c", "b", "a"]
    assert len(host.requests) == 3


@pytest.mark.parametrize("fault", [reply(status=404), reply(status=503), reply("<html>Oh</html>")])
def test_a_failed_later_page_leaves_a_gap_and_no_validators(host, scope, fault):
    host.handle("/2", fault)
    url = host.serve("/1", page("a", next_page="/2"), headers={"ETag": '"1"'})
    download = download_feed(scope, url)
    assert (titles(download.feed), download.validators) == (["a"], Validators())
    assert "Page 2" in str(download.feed.gap)


def test_a_transfer_that_always_breaks_off_yields_the_items_that_came(host, scope):
    body = page("b", "a").encode()
    feed = download_feed(scope, host.handle("/1", cut_short(body, len(body) - 40))).feed
    assert (titles(feed), "broke off" in str(feed.gap)) == (["b"], True)


def test_a_last_modified_in_the_future_is_not_sent_back(host, scope):
    ahead = Validators(None, "Mon, 01 Jan 2091 00:00:00 GMT")
    download_feed(scope, host.serve("/1", page("a")), ahead)
    assert host.requests[0].headers["If-Modified-Since"] is None


def test_endless_pages_end(host, scope, monkeypatch):
    def endless(title):
        return lambda it: it.reply(page(title(), next_page=f"?page={len(host.requests)}"))

    monkeypatch.setattr(feed_module, "MAX_PAGES", 5)
    assert titles(download_feed(scope, host.handle("/same", endless(lambda: "a"))).feed) == ["a"]
    with pytest.raises(TooLarge, match="5 pages"):
        download_feed(scope, host.handle("/new", endless(lambda: f"e{len(host.requests)}")))


def test_a_file_is_read_alone(host, tmp_path):
    (tmp_path / "feed.xml").write_text(page("a", next_page=host.url("/2")))
    assert titles(read_feed(str(tmp_path / "feed.xml"))) == ["a"]
    assert host.requests == []


def test_an_address_without_its_scheme_is_explained_and_keeps_its_secret():
    with pytest.raises(FeedError, match="https://") as caught:
        read_feed("a.test/feed?token=hunter2")
    assert "hunter2" not in str(caught.value)
