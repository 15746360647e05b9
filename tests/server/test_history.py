"""What a refresh makes of a feed's past: news or catalog, its order, bulletins and gaps."""

import re

import pytest

from podmill.store import feeds
from tests.support.rss import item, rss
from tests.support.server import Show, day, hours_ago
from tests.support.tones import tones_mp3

SERIAL = "<itunes:type>serial</itunes:type>"


def episode(title, published=None, number=None, season=None, **details):
    tags = {"itunes:episode": number, "itunes:season": season}
    extra = "".join(f"<{tag}>{value}</{tag}>" for tag, value in tags.items() if value)
    audio = f"https://cdn.test/{title}.mp3"
    return item(title, published=published, audio=audio, extra=extra, **details)


@pytest.fixture
def publish(api, host):
    """Put up a feed of these items, and have the server read it."""

    def put_up(items, extra="", cut_at=None, **settings):
        url = host.serve("/feed", rss(items, title="a", extra=extra)[:cut_at])
        if api.get("/feeds")["feeds"]:
            return api.post("/feeds/a/refresh")
        return api.post("/feeds", {"sourceUrl": url, **settings}, status=201)

    return put_up


def in_order(api):
    return " ".join(api.episodes("a", sort="oldest"))


RECENT = hours_ago(1)
DATES = {
    "missing": lambda n: None,
    "equal": lambda n: day(1),
    "equal and fresh": lambda n: RECENT,
    "future": lambda n: day(20_000 + n),
    "true": day,
    "stamped on the catalog": lambda n: RECENT if n < 60 else day(n),
    "one slip": lambda n: day(30_000 if n == 65 else n),
}


@pytest.mark.parametrize("newest_first", [True, False])
@pytest.mark.parametrize("dates", DATES)
def test_news_is_queued_and_a_revealed_catalog_is_not(api, publish, dates, newest_first):
    def listing(first, last):
        items = [episode(f"e{n}", DATES[dates](n)) for n in range(first, last + 1)]
        return items[::-1] if newest_first else items

    publish(listing(60, 69))
    api.call("DELETE", "/system/queue")
    publish(listing(57, 69))
    if "fresh" not in dates and "stamped" not in dates:
        assert api.order() == ""
    api.call("DELETE", "/system/queue")
    publish(listing(1, 71))
    assert (api.order(), len(api.episodes("a"))) == ("e70 e71", 71)


def test_a_season_released_at_once_is_all_news(api, publish):
    old = episode("old", day(1))
    publish([old])
    publish([*(episode(f"e{n}", RECENT) for n in range(60)), old])
    assert len(api.order().split()) == 60


def test_an_episode_dated_ahead_is_queued_when_its_time_comes(api, publish):
    publish([episode("soon", hours_ago(-1))])
    assert api.order() == ""
    with api.library.database.write() as connection:
        feeds.note_reading(connection, 1, hours_ago(3).timestamp(), None)
        connection.exec_driver_sql("UPDATE episodes SET published_at = published_at - 7200")
    api.post("/feeds/a/refresh")
    assert api.order() == "soon"


@pytest.mark.parametrize("date", [lambda n: None, lambda n: day(1), lambda n: day(9 - n)])
def test_a_serial_follows_its_numbers_in_the_list_the_window_and_next_up(api, publish, date):
    names = ["s1e1", "s1e2", "s1e10", "s2e1", "s2e2"]
    items = [episode(it, date(n), it[3:], it[1]) for n, it in enumerate(names)]
    shuffled = [items[n] for n in (3, 0, 4, 2, 1)]
    feed = publish(shuffled, SERIAL, queueOrder="oldest_first", listenAhead=1)
    assert in_order(api) == " ".join(names) == " ".join(reversed(api.episodes("a")))
    assert (api.order(), feed["nextEpisode"]["title"]) == ("s1e1", "s1e1")
    api.act("a", "s1e1", "heard")
    assert api.get("/feeds/a")["nextEpisode"]["title"] == "s1e2"


def test_dates_decide_where_numbers_restart_or_are_missing(api, publish):
    numbers = [None, 1, 2, None, 1, 2]
    publish([episode(f"e{n}", day(n), it) for n, it in enumerate(numbers)][::-1], SERIAL)
    assert in_order(api) == "e0 e1 e2 e3 e4 e5"


def test_undated_episodes_keep_their_order_as_the_feed_moves_on_and_back(api, publish):
    for names in ("dc", "fe", "fedcba"):
        publish([episode(it) for it in names])
    assert (in_order(api), api.order()) == ("a b c d e f", "e f")


def test_a_dead_page_shows_a_warning_and_its_episodes_neither_leave_nor_are_news(
    api, host, publish
):
    link = f'<atom:link rel="next" href="{host.url("/2")}"/>'
    assert "Page 2" in publish([episode("b")], link, listUnready=True)["warning"]
    host.serve("/2", rss([episode("a")]))
    assert (api.post("/feeds/a/refresh")["warning"], api.order()) == (None, "")
    host.serve("/2", "", 404)
    feed = publish([episode("c"), episode("b")], link)
    assert (feed["lastError"], "404" in feed["warning"], api.order()) == (None, True, "c")
    assert api.http.get(feed["feedUrl"]).text.count("<item>") == 3


def test_the_end_of_a_feed_that_was_cut_off_is_no_news(api, publish):
    items = [episode(f"e{n}", day(n)) for n in range(1, 6)]
    assert "cut off" in publish(items, cut_at=-2 * len(items[0]))["warning"]
    assert in_order(api) == "e1 e2 e3"
    publish([*items, episode("news", RECENT)])
    assert (len(api.episodes("a")), api.order()) == (6, "news")


def guids(api, feed):
    return re.findall(r"<guid[^>]*>(.*?)</guid>", api.http.get(feed["feedUrl"]).text)


def test_one_item_at_one_address_gives_each_bulletin_a_guid_of_its_own(api, host):
    show = Show(host, "a", audio=True)

    def broadcast(hours, audio):
        show.items = []
        show.add("news", hours_ago(hours), audio=audio)

    broadcast(4, tones_mp3())
    feed = api.subscribe(show)
    api.work()
    broadcast(3, tones_mp3())
    assert api.post("/feeds/a/refresh")["counts"]["episodes"] == 1
    broadcast(2, tones_mp3() + bytes(128))
    api.post("/feeds/a/refresh")
    api.work()
    second, first = guids(api, feed)
    assert (first, second != first) == ("news", True)
    broadcast(1, tones_mp3() + bytes(128))
    assert api.post("/feeds/a/refresh")["counts"]["episodes"] == 2
    older = api.get("/feeds/a/episodes")["episodes"][1]["episodeId"]
    api.post("/feeds/a/episodes/bulk", {"episodeIds": [older], "action": "delete"})
    assert guids(api, feed) == [second]


def test_a_waiting_bulletin_is_not_given_the_audio_of_the_next(api, publish):
    def bulletin(hours):
        length = f"<itunes:duration>{300 + hours}</itunes:duration>"
        audio = f"https://cdn.test/latest.mp3?updated={hours}"
        return item(f"{hours}h", guid="1", published=hours_ago(hours), audio=audio, extra=length)

    publish([bulletin(2)])
    publish([bulletin(1)])
    assert api.statuses("a") == {"1h": "pending", "2h": "discovered"}
