import subprocess
import sys

import pytest

from podmill.errors import TranscriptError
from podmill.transcripts.check_download import check_download
from podmill.transcripts.read import read_transcript

CUE = b"00:00:01.000 --> 00:00:02.000\nHello\n"
JSON = b'{"version": "1.0.0", "segments": [{"startTime": 1.5, "body": "a } ] b", "x": true}, {}]}'
TALK = b"<p>Today we talk about 404 errors, and why page not found is a poor message.</p>"
MENU = b"<div>" + b"<a href='/'>Another fine show</a> " * 50 + b"</div>"


def short(value):
    return repr(value)[:40]


@pytest.mark.parametrize(
    ("data", "extension"),
    [
        (b"\xef\xbb\xbf\r\nWEBVTT\r\n\r\n" + CUE, ".vtt"),
        (b"WEBVTT\n\nNOTE " + b"long " * 2000 + b"\n\n" + CUE, ".vtt"),
        (("WEBVTT\n\n" + CUE.decode()).encode("utf-16"), ".vtt"),
        (b"1\r" + CUE.replace(b"\n", b"\r"), ".srt"),
        (CUE.replace(b".", b","), ".srt"),
        (JSON, ".json"),
        (JSON.replace(b"{}]", b"]"), ".json"),
        (b'{"status": "done", "results": {"transcripts": [{"transcript": "Hi"}]}}', ".json"),
        (b'{"error": null, "segments": [{"body": "Hi"}]}', ".json"),
        (b'<transcripts><speech><item start="1">Hi</item></speech></transcripts>', ".xml"),
        (b'<?xml version="1.0"?><tt><body><p>Hi</p></body></tt>', ".xml"),
        (b'<?xml version="1.0"?><!DOCTYPE html><html><body>' + TALK, ".html"),
        (b"<html><title>404 errors explained</title><h1>Episode 404</h1>" + TALK, ".html"),
        (b"<title>404 - Not found</title><cite>Bo</cite><time>0:01</time><p>Hi</p>", ".html"),
        (b"<title>404: Access denied</title><input type=password>" + TALK * 60, ".html"),
        (b"<html><script src=stats.js></script><p>Ada: Hello.</p><p>Bo: Hi.</p>", ".html"),
        (b"<html><script src=stats.js></script>" + TALK, ".html"),
        (b"<!-- " + b"x" * 5000 + b" -->" + TALK, ".html"),
        (b"%PDF-1.7\n\xe2\xe3", ".pdf"),
        (b"PK\x03\x04\0\0[Content_Types].xml word/document.xml", ".docx"),
        (b"{\\rtf1 Hello}", ".rtf"),
        (b"Ada: Caf\xe9?", None),
        (b"[00:00.000 --> 00:02.000] Hello", None),
        (b"Something went wrong. " + b"That is how our story starts. " * 30, None),
    ],
    ids=short,
)
def test_content_settles_the_extension(data, extension):
    assert check_download(data) == extension


@pytest.mark.parametrize("judge", [check_download, read_transcript])
@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (" \n".encode("utf-16"), "empty"),
        (b"WEBVTT\nKind: captions\n\nNOTE <nothing> yet\n", "no cues"),
        (b"Not Found", "error message"),
        (b"404 page not found\n", "error message"),
        (b"404: Not Found", "error message"),
        (b"error code: 1020", "error message"),
        (b"Transcript not available.", "error message"),
        (b'"Unauthorized"', "error message"),
        (b'{"error": {"code": 404}}', "error message"),
        (b'{"Message": "Forbidden"}', "error message"),
        (b'[{"error": "Forbidden"}]', "error message"),
        (b'{"version": "1.0.0", "segments": []}', "no segments"),
        (b"[]", "no segments"),
        (b'<?xml version="1.0"?>\n<Error><Code>NoSuchKey</Code></Error>', "error message"),
        (b'<?xml version="1.0"?><rss version="2.0"><channel/></rss>', "a feed"),
        (b"<html><body><center><h1>502 Bad Gateway</h1></center><hr>nginx", "error page"),
        (b"<!doctype html><title>Page not found | Hosty</title>" + MENU, "error page"),
        (b"<html><title>Hosty</title>" + MENU + b"<h2>Oops! That page can't be found.", "error"),
        (b"<html><title>Just a moment...</title><p>One more step</p>", "error page"),
        (b"<html><body>Sorry, this episode is no longer available.", "error page"),
        (b"<br />\n<b>Fatal error</b>: Uncaught Exception in index.php", "error page"),
        (b"<html><h1>Members</h1><form><input type=password></form>" + MENU, "login page"),
        (b"<html><title>Hosty</title><div id=root></div><script src=a.js></script>", "browser"),
        (b"<html><div id=root>Hosty player</div><script src=a.js></script>", "browser"),
        (b"ID3\x04\0\0", "audio"),
        (b"\xff\xfb\x90\x64", "audio"),
        (b"\0\0\0 ftypM4A ", "audio"),
        (b"\x89PNG\r\n", "image"),
        (b"\xff\xd8\xff\xe0", "image"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "image"),
        (bytes(range(256)) * 4, "binary"),
    ],
    ids=short,
)
def test_what_is_no_transcript_is_refused(judge, data, message):
    with pytest.raises(TranscriptError, match=message):
        judge(data)


def test_json_is_refused_wherever_it_is_cut_off():
    for length in range(1, len(JSON)):
        with pytest.raises(TranscriptError, match="cut off"):
            check_download(JSON[:length])


def test_unexpected_html_must_plainly_be_a_transcript():
    turns = b"<p>Ada: Hello.</p><p>Bo: Hi.</p><p>Ada: So.</p>"
    assert check_download(turns, expect_html=False) == ".html"
    with pytest.raises(TranscriptError, match="web page"):
        check_download(
            b"<script src=player.js></script><time>0:00</time>" + TALK * 100, expect_html=False
        )


def test_subtitles_are_recognised_without_a_parser_or_decoder():
    script = (
        "import sys; from podmill.transcripts.check_download import check_download;"
        f"print(check_download({CUE!r}), {{'podmill.text', 'html.parser'}} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == ".vtt set()\n"
