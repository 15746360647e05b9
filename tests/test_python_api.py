"""The page on Python, run as its reader would."""

import re
import shutil
import subprocess
import sys

import pytest

import podmill
from podmill.demo.host import SHOW
from scripts.reference import ROOT
from tests.speech.samples import need_models
from tests.support.rss import vtt
from tests.support.server import Show


def test_the_examples_run(host, tmp_path, monkeypatch, capsys):
    need_models()
    monkeypatch.chdir(shutil.copytree(SHOW, tmp_path / "show"))
    shutil.copy("part-1.mp3", "episode.mp3")
    names = {"FEED_URL": Show(host, "a", 2).url}
    host.serve("/a/a1.vtt", vtt("We climb the lighthouse."))
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, names)
    assert names["subtitles"].startswith("WEBVTT")
    assert names["result"].duration_s < names["result"].original_duration_s - 5
    assert capsys.readouterr().out.endswith("a1 0.0 We climb the lighthouse.\n")


def test_every_name_is_there_and_typed_but_none_is_loaded_by_the_import():
    typed = re.findall(r" as (\w+)", (ROOT / "src/podmill/__init__.pyi").read_text())
    assert sorted(typed) == [getattr(podmill, name).__name__ for name in podmill.__all__]
    code = "import sys, podmill; print(*(it for it in sys.modules if 'podmill' in it))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "podmill\n"


def test_a_wrong_setting_is_refused_in_words(tmp_path):
    with (
        podmill.open_library(tmp_path) as library,
        pytest.raises(podmill.InvalidValue, match="oldest_first"),
    ):
        library.settings.change(queue_order="oldest")
