import json
from datetime import UTC, datetime

from tests.support.commands import podmill
from tests.support.rss import item, rss


def test_json_lists_every_page_of_a_feed(host):
    published = datetime(2024, 1, 2, tzinfo=UTC)
    newer = item("Two", published=published, audio="2.mp3", transcripts=["2.vtt"])
    host.serve("/older", rss([item("One", transcripts=["1.vtt"])]))
    url = host.serve("/feed", rss([newer], extra='<atom:link rel="next" href="older"/>'))
    listing = json.loads(podmill("episodes", url, "--json").stdout)
    two, one = listing["episodes"]
    assert listing["title"] == "Test Show"
    assert two == {
        "id": two["id"],
        "guid": "Two",
        "title": "Two",
        "published": "2024-01-02T00:00:00+00:00",
        "audioUrl": host.url("/2.mp3"),
        "transcripts": [{"url": host.url("/2.vtt"), "type": "text/vtt", "language": None}],
    }
    assert (one["title"], one["published"], one["audioUrl"]) == ("One", None, None)


def test_a_publisher_cannot_drive_the_terminal(tmp_path):
    path = tmp_path / "feed.xml"
    episode = item("A\x1b[2J\x07\u202eB", guid="g\x9b", audio="https://a.test/1.mp3")
    path.write_text(rss([episode]), encoding="utf-8")
    heading, row = podmill("episodes", path).stdout.splitlines()
    assert heading == "Test Show: 1 episode"
    assert row.split()[1:] == ["undated", "audio", "-", "A[2J\\u202eB"]
    as_json = podmill("episodes", path, "--json").stdout
    assert as_json.strip().isprintable()
    assert json.loads(as_json)["episodes"][0]["guid"] == "g\x9b"


def test_a_web_page_is_an_error_that_says_so(host):
    result = podmill("episodes", host.serve("/", "<!doctype html><title>Our show</title>"))
    assert (result.returncode, result.stdout) == (1, "")
    assert "web page" in result.stderr


def test_the_options_that_its_errors_advise_exist(host):
    url = host.serve("/feed", rss([]))
    assert podmill("episodes", url, "--user-agent", "Me", "--allow-host", "a,b").returncode == 0
    assert host.requests[0].headers["User-Agent"] == "Me"


def test_a_feed_that_is_cut_off_is_listed_with_a_warning(host):
    whole = rss([item(title, audio="1.mp3") for title in ("Two", "One")])
    result = podmill("episodes", host.serve("/feed", whole[:-40]), "--json")
    listing = json.loads(result.stdout)
    assert (result.returncode, [it["title"] for it in listing["episodes"]]) == (0, ["Two"])
    assert "cut off" in listing["warning"]
    assert listing["warning"] in result.stderr
