"""Quotes, from a hit or a selection to a citation and a clip."""

from tests.support.rss import item
from tests.support.server import Show, day
from tests.support.tones import seconds_heard

TALK = """WEBVTT

00:00:50.000 --> 00:01:00.000
<v Ada>So it was

00:01:00.000 --> 00:01:04.000
<v Ada>back then. Heat pumps all

00:01:04.000 --> 00:01:08.000
<v Ada>work in winter. Or so

00:01:08.000 --> 00:01:12.000
<v Ada>I hear.

00:01:12.000 --> 00:01:13.000
<v Ben>They do.
"""


def process(api, show, **settings):
    api.subscribe(show, **settings)
    api.bulk("a")
    api.work()


def talk(api, host, token=""):
    show = Show(host, "a")
    show.url += token
    links = {"audio": host.url("/one.mp3"), "transcripts": [host.serve("/one.vtt", TALK)]}
    page = f"<link>https://example.org/one{token}</link>"
    show.items.append(item("One", published=day(2), extra=page, **links))
    process(api, show, processingMode="transcript_only")
    return f"{api.path('a', 'One')}/quote"


def test_a_hit_gives_its_sentence_with_a_citation(api, host):
    path = talk(api, host)
    [hit] = api.get("/search", q="pumps winter")["hits"]
    quote = api.get(path, start=hit["originalStart"], end=hit["originalEnd"], sentences=True)
    assert quote["citation"] == (
        "“Heat pumps all work in winter.”\n"
        f"— Ada, a, “One”, {day(2).date()}, at 1:01. {host.url('/one.mp3')}#t=61"
    )
    assert quote["clipUrl"].endswith("/audio/publisher#t=61.46,67.16")


def test_a_selection_keeps_turns_apart_and_gives_no_private_address(api, host):
    path = talk(api, host, "?token=hunter2")
    quote = api.get(path, start=68, end=73)
    assert (quote["speaker"], quote["text"]) == (None, "Ada: I hear.\nBen: They do.")
    assert (quote["link"], quote["sourceUrl"]) == (None, None)
    api.get(path, start=5, end=10, status=404)
    api.get(path, start=70, end=60, status=400)


def test_the_clip_has_the_quotes_sound_at_the_publishers_times(api, host):
    process(api, Show(host, "a", 1, audio=True))
    api.act("a", "a1", "cuts", {"start": 1, "end": 3}, status=201)
    api.act("a", "a1", "recut")
    api.work()
    quote = api.get(f"{api.path('a', 'a1')}/quote", start=6, end=9)
    assert quote["text"].split()[::4] == ["word6", "word7", "word8"]
    clip = api.http.get(quote["clipUrl"], headers=api.headers)
    assert (clip.headers["Content-Type"], seconds_heard(clip.content)[:3]) == (
        "audio/mpeg",
        [6, 7, 8],
    )
    part = api.http.get(quote["clipUrl"], headers=api.headers | {"Range": "bytes=0-1"})
    assert part.content == clip.content[:2]
    api.get(f"{api.path('a', 'a1')}/clip", start=500, end=510, status=400)
