"""A token may look like any word, so nothing that is logged or told holds a path or a query."""

import pytest

from tests.support.commands import podmill, wait_until
from tests.support.rss import item, rss
from tests.support.server import hours_ago, serving

TOKEN = "marigold"


@pytest.fixture
def url(host):
    folder = f"/u/{TOKEN}"
    audio = {
        "missing": host.url(f"{folder}/1.mp3"),
        "page": host.serve(f"{folder}/2.mp3", "<html>Log in</html>"),
        "loop": host.serve(f"{folder}/3.mp3", "", 302, {"Location": f"{folder}/3.mp3"}),
        "ftp": host.serve(f"{folder}/4.mp3", "", 302, {"Location": f"ftp://a.test{folder}"}),
        "query": host.url(f"/5.mp3?{TOKEN}"),
    }
    links = [host.serve(f"{folder}/1.vtt", "")]
    items = [item(it, published=hours_ago(1), audio=audio[it], transcripts=links) for it in audio]
    return host.serve(f"{folder}/feed.xml", rss(items))


def test_the_server_names_the_slug_and_the_host(tmp_path, host, url):
    with serving(tmp_path / "data") as api:
        api.post("/webhooks", {"url": host.serve("/hook", "")}, status=201)
        api.post("/feeds", {"sourceUrl": url, "slug": "tides"}, status=201)
        wait_until(lambda: set(api.statuses("tides").values()) <= {"deferred", "failed"})
        wait_until(lambda: host.requests_for("/hook"))
        host.serve(f"/u/{TOKEN}/feed.xml", "Gone", 404)
        api.post("/feeds/refresh")
        errors = [api.episodes("tides"), api.get("/feeds/tides")["lastError"]]
        log = api.log.read_text()
    assert TOKEN not in str([log, errors, [it.body for it in host.requests_for("/hook")]])
    assert all("tides" in line for line in log.splitlines() if host.url() in line)
    assert host.url() in errors[-1]


def test_fetch_shows_whole_addresses_only_in_a_dry_run(tmp_path, host, url):
    feeds = [url, f"{url}.gone", url.removeprefix("http://")]
    run = podmill("fetch", *feeds, "--audio", "--output-dir", tmp_path, "--episode-retry-max", 0)
    assert TOKEN not in run.stdout + run.stderr + (tmp_path / "run.json").read_text()
    assert f"Failed {host.url()} (feed 2)" in run.stderr
    planned = podmill("fetch", url, "--dry-run", "--output-dir", tmp_path).stdout
    assert host.url(f"/u/{TOKEN}/1.vtt") in planned
