"""These need a download of 2.5 GB, so they run only with `pytest -m large_model`."""

import json
import shutil

import numpy as np
import pytest

from podmill.speech import transcribe
from podmill.speech.model import Model
from podmill.speech.options import RELEASES
from podmill.speech.store import build_model
from tests.speech.samples import (
    ENGLISH_CLIP,
    ENGLISH_STARTS_S,
    ENGLISH_TEXT,
    GERMAN_CLIP,
    GERMAN_OPENING,
    bare,
    need_models,
    need_published,
    text_of,
)
from tests.speech.test_transcribe import WAV
from tests.support import studio

pytestmark = pytest.mark.large_model

RELEASE = RELEASES["parakeet-v3"]


def test_exact_parakeet_gives_the_published_output(tmp_path):
    expected = json.loads(ENGLISH_CLIP.with_name("parakeet.json").read_text())
    build_model(RELEASE, need_published(RELEASE), tmp_path, lambda amount: None, exact=True)
    model = Model(tmp_path)
    memory = model.encode(studio.load(ENGLISH_CLIP))
    [reading] = model.decode([memory], "en")
    shutil.rmtree(tmp_path)  # pytest would keep these gigabytes for three runs.

    sampled = memory.frames[::10, ::40]
    assert np.abs(sampled - expected["every_10th_frame_and_40th_channel"]).max() < 2e-3
    assert reading.tokens == expected["tokens"]
    assert [row.argmax() for row in reading.attention] == expected["token_frames"]


def test_accurate_english_keeps_every_word_and_its_time_across_chunks(tmp_path):
    need_models(RELEASE.name)
    talk = ("talk", studio.load(ENGLISH_CLIP))
    episode = studio.assemble(talk, talk, studio.music(7, seed=1), talk, talk, talk)
    transcript = transcribe(episode.save(tmp_path / "a", WAV), language="en", model="accurate")
    assert bare(text_of(transcript)) == bare(ENGLISH_TEXT) * 5
    starts_s = [it.start_s + at_s for it in episode.spans["talk"] for at_s in ENGLISH_STARTS_S]
    assert [word.start_s for word in transcript.segments] == pytest.approx(starts_s, abs=0.3)


def test_german_is_found_and_transcribed_by_default():
    need_models(RELEASE.name, "moonshine-base", "whisper-tiny")
    transcript = transcribe(GERMAN_CLIP)
    assert transcript.language == "de"
    assert bare(text_of(transcript))[:5] == bare(GERMAN_OPENING)
