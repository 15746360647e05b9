"""`podmill mcp`, as the SDK's own client sees it."""

import os

import anyio
import pytest
from click.testing import CliRunner
from mcp import Client, StdioServerParameters

from podmill.cli import main
from podmill.mcp.collection import ArchiveCollection
from podmill.mcp.server import make_server
from tests.support.commands import PODMILL
from tests.support.rss import item
from tests.support.server import Show, day

SENTENCES = [f"Sentence {n} is about the weather, and is of little note." for n in range(300)]
SENTENCES[200] = "Heat pumps work in winter."
CUES = (
    f"{n // 6:02}:{n % 6}0.000 --> {n // 6:02}:{n % 6}5.000\n<v Ada>{text}"
    for n, text in enumerate(SENTENCES)
)
TALK = "\n\n".join(["WEBVTT", *CUES])


@pytest.fixture
def show(host):
    show = Show(host, "a")
    links = {"audio": host.url("/one.mp3"), "transcripts": [host.serve("/one.vtt", TALK)]}
    show.items.append(item("One", published=day(2), **links))
    return show


async def research(server, audio_url):
    async with Client(server) as client:

        async def call(tool, **arguments):
            result = await client.call_tool(tool, arguments)
            assert not result.is_error, result.content
            return result.structured_content

        tools = (await client.list_tools()).tools
        assert [it.annotations.read_only_hint for it in tools] == [True] * 4
        assert (await call("list_shows"))["shows"] == [
            {"slug": "a", "title": "a", "transcripts": 1}
        ]
        [episode] = (await call("list_episodes", slug="a", title_words="one"))["episodes"]

        [hit] = (await call("search", query="pump", speaker="ada", since="2000-01-01"))["hits"]
        assert hit["citation"] == f"Ada, a, “One”, {day(2).date()}, at 33:20. {audio_url}#t=2000"
        where = {"slug": hit["slug"], "episode_id": episode["episode_id"]}
        [around] = (await call("read_transcript", **where, start=2000, end=2001))["paragraphs"]
        assert around == {"start": 2000, "speaker": "Ada", "text": SENTENCES[200]}

        stretches, following = [], 0
        while following is not None:
            stretch = await call("read_transcript", **where, paragraph=following)
            stretches.append([it["text"] for it in stretch["paragraphs"]])
            following = stretch["next_paragraph"]
        assert (len(stretches), sum(stretches, [])) == (3, SENTENCES)  # noqa: RUF017

        missing = await client.call_tool("list_episodes", {"slug": "../other"})
        assert (missing.is_error, "other" in missing.content[0].text) == (True, True)
        assert (await client.call_tool("search", {"query": "a", "limit": 1000})).is_error


def test_an_assistant_researches_a_library_through_the_command(api, host, library, show):
    api.subscribe(show, processingMode="transcript_only")
    api.bulk("a")
    api.work()
    command, *arguments = map(str, [*PODMILL, "mcp", "--data-dir", library.folder])
    server = StdioServerParameters(command=command, args=arguments, env=dict(os.environ))
    anyio.run(research, server, host.url("/one.mp3"))


def test_an_archive_gives_the_same_answers(host, show, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    CliRunner().invoke(main, ["fetch", show.url, "--output-dir", tmp_path / "archive"])
    anyio.run(research, make_server(ArchiveCollection(tmp_path / "archive")), host.url("/one.mp3"))
