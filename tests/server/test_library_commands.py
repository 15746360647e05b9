"""`podmill add`, `queue` and `enqueue`."""

import json

import pytest
from click.testing import CliRunner

from podmill.cli import main
from tests.support.server import Show


@pytest.fixture
def run(library):
    def command(*arguments, exit_code=0):
        result = CliRunner().invoke(main, [*map(str, arguments), "--data-dir", library.folder])
        assert result.exit_code == exit_code, result.output
        return result

    return command


def test_a_show_is_added_and_its_episodes_queued_and_listed(api, host, run):
    assert run("add", Show(host, "a", 5).url, "--transcript-only").stdout == "a\n"
    assert api.get("/feeds/a")["processingMode"] == "transcript_only"
    ids = {title: it["episodeId"] for title, it in api.episodes("a").items()}
    assert run("enqueue", "a", ids["a3"], ids["a1"]).stdout == "Episodes: 2 queued, 0 skipped.\n"
    run("enqueue", "a", "--latest", 2)
    run("enqueue", "a", "--title", "A2")
    assert api.order() == "a3 a1 a4 a5 a2"
    listed = run("queue", "--limit", 1)
    assert listed.stdout.split() == ["1", ids["a3"], "a:", "a3"]
    assert listed.stderr == "0 running, 5 waiting, 0 deferred.\n"
    assert json.loads(run("queue", "--json").stdout) == api.get("/episodes/processing")


def test_a_mistake_is_named_and_queues_nothing(api, host, run):
    run("add", Show(host, "a", 1).url)
    assert "'typo'" in run("enqueue", "a", "typo", exit_code=1).stderr
    assert "--all" in run("enqueue", "a", exit_code=2).stderr
    assert "http" in run("add", "no address", exit_code=2).stderr
    assert api.order() == ""
