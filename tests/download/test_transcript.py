import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from podmill.download.expired_links import may_have_expired
from podmill.download.transcript import download_transcript, order_candidates
from podmill.errors import NotFound, PodmillError, TranscriptError
from podmill.feeds.model import TranscriptLink as Link
from podmill.net.errors import BodyCutShort, HttpStatusError, Timeout
from tests.support.faults import cut_short, reply
from tests.support.rss import vtt

SRT = "1\n00:00:00,000 --> 00:00:02,000\nHello\n"
PROSE = "Welcome back to the lighthouse, where tonight we talk about tides and lamps."
ERROR_PAGE = "<!doctype html><html><title>404 Not Found</title><h1>Not Found</h1></html>"
LINKS = [
    Link("https://a.test/t.html", "text/html"),
    Link("https://a.test/t.txt?as=.vtt"),
    Link("https://a.test/t", "Application/JSON; charset=utf-8"),
    Link("https://a.test/t.SRT?sig=1", "application/srt"),
    Link("https://a.test/t.vtt", "text/vtt"),
]


@pytest.mark.parametrize(
    ("prefer_types", "places"),
    [
        ([], [4, 3, 2, 0, 1]),
        (["application/json"], [2, 4, 3, 0, 1]),
        ([".srt"], [3, 4, 2, 0, 1]),
        (["application/x-subrip"], [3, 4, 2, 0, 1]),
        (["TXT", "Text/HTML"], [1, 0, 4, 3, 2]),
        ([".vtt"], [4, 3, 2, 0, 1]),
    ],
)
def test_candidates_follow_the_preferences_and_then_timed_formats(prefer_types, places):
    assert order_candidates(LINKS, prefer_types) == [LINKS[place] for place in places]


def test_the_feeds_language_comes_after_preferences_and_before_formats():
    spanish, english = Link("/es.vtt", "text/vtt", "es"), Link("/en.srt", "text/srt", "en-GB")
    assert order_candidates([spanish, english], language="EN_us") == [english, spanish]
    assert order_candidates([english, spanish], ["vtt"], "en") == [spanish, english]


@given(st.lists(st.sampled_from([*LINKS, Link("https://a.test/t.vtt", "text/plain")])))
def test_each_address_is_a_candidate_once(links):
    assert sorted(it.url for it in order_candidates(links)) == sorted({it.url for it in links})


@pytest.mark.parametrize(
    ("body", "content_type", "declared", "path", "extension"),
    [
        (vtt("Hello"), "text/html", "application/json", "/t.srt", ".vtt"),
        (SRT, "text/vtt", "text/vtt", "/t.vtt", ".srt"),
        (PROSE, "Text/Markdown; charset=utf-8", "text/plain", "/t.txt", ".md"),
        (PROSE, "application/octet-stream", "text/markdown", "/t.txt", ".md"),
        (PROSE, "application/octet-stream", None, "/t.MD", ".md"),
        (PROSE, "application/octet-stream", None, "/t.exe", ".txt"),
    ],
)
def test_the_extension_goes_by_content_then_header_then_declared_type_then_url(
    host, scope, body, content_type, declared, path, extension
):
    url = host.serve(path, body, headers={"Content-Type": content_type})
    download = download_transcript(scope, [Link(f"{url}?a=b.json", declared)])
    assert (download.data, download.extension) == (body.encode(), extension)


@pytest.mark.parametrize(
    "fault",
    [
        reply(status=404),
        reply(status=500),
        reply(status=204),
        reply(vtt("Hel"), 206),
        reply(""),
        reply(ERROR_PAGE, headers={"Content-Type": "text/html"}),
        cut_short(vtt("Hello there").encode(), 45),
    ],
)
def test_a_bad_candidate_gives_way_to_the_next(host, scope, fault):
    bad, good = Link(host.handle("/t.vtt", fault), "text/vtt"), Link(host.serve("/t.srt", SRT))
    assert download_transcript(scope, [good, bad]).url == good.url
    assert [request.path for request in host.requests] == ["/t.vtt", "/t.srt"]
    with pytest.raises(PodmillError):
        download_transcript(scope, [bad])


def test_the_caller_may_turn_a_candidate_down(host, scope):
    def only_srt(data):
        if data.startswith(b"WEBVTT"):
            raise TranscriptError("Not this one.")

    links = [Link(host.serve("/t.vtt", vtt("Hello"))), Link(host.serve("/t.srt", SRT))]
    assert download_transcript(scope, links, accept=only_srt).extension == ".srt"


@pytest.mark.parametrize(("statuses", "raised"), [([404, 503, 403], 503), ([404, 403, 400], 403)])
def test_the_most_hopeful_error_is_raised(host, scope, statuses, raised):
    links = [Link(host.serve(f"/{status}.vtt", "", status)) for status in statuses]
    with pytest.raises(HttpStatusError) as caught:
        download_transcript(scope, links)
    assert caught.value.status == raised


def test_a_kept_error_does_not_keep_the_body(host, scope):
    link = Link(host.handle("/t.vtt", cut_short(bytes(9_000_000), 8_000_000)))
    tracemalloc.start()
    with pytest.raises(BodyCutShort) as caught:
        download_transcript(scope, [link])
    held_bytes = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert caught.value.transient
    assert held_bytes < 2_000_000


def test_no_candidates(scope):
    with pytest.raises(NotFound):
        download_transcript(scope, [])


@pytest.mark.parametrize(
    ("error", "expired"),
    [
        (HttpStatusError(403, "https://a.test/t.vtt"), True),
        (HttpStatusError(404, "https://a.test/t.vtt?expires=1"), True),
        (HttpStatusError(404, "https://a.test/t.vtt"), False),
        (HttpStatusError(503, "https://a.test/t.vtt?expires=1"), False),
        (Timeout("Silence."), False),
    ],
)
def test_which_errors_suggest_an_expired_signature(error, expired):
    assert may_have_expired(error) is expired
