"""Short clips of speech for any test, and a skip for when a model cannot be downloaded."""

from functools import cache
from importlib import import_module
from pathlib import Path

import pytest

from podmill.errors import Unavailable
from podmill.progress import SILENT
from podmill.speech.hub import fetch_published
from podmill.speech.options import RELEASES
from podmill.speech.store import provide_model

ENGLISH_CLIP = Path(__file__).with_name("clips") / "english.opus"
"""Ten seconds. `tests.support.studio.load` gives its samples, to join or to encode."""
ENGLISH_TEXT = (
    "Good morning, and thank you for listening. "
    "This week we visit a small island, where seven families still live. Do they ever get lonely?"
)
ENGLISH_STARTS_S = (
    *(0.57, 0.79, 1.23, 1.49, 1.8, 1.99, 2.17),
    *(3.38, 3.69, 4.03, 4.2, 4.58, 4.71, 5.13, 5.64, 5.88, 6.28, 6.87, 7.18),
    *(8.25, 8.45, 8.65, 8.85, 9.14),
)
"""When each word starts, as the synthesiser reported it."""

GUEST_CLIPS = [ENGLISH_CLIP.with_name(f"guest-{number}.opus") for number in (1, 2)]
"""Another voice, of about twelve seconds each."""

GERMAN_CLIP = ENGLISH_CLIP.with_name("german.opus")
GERMAN_OPENING = "Guten Morgen und herzlich willkommen"

_NO_MODEL = "no speech model: allow a download from Hugging Face"


def need_models(*names):
    """Skip the test unless these models can be had: by default, those that English needs."""
    if not all(map(_can_be_had, names or ("moonshine-base", "whisper-tiny"))):
        pytest.skip(_NO_MODEL)


def need_published(release):
    """The folder of a model's published files, or a skip."""
    files = import_module(f"podmill.speech.graphs.{release.family}").FILES
    try:
        return fetch_published(release, files, ENGLISH_CLIP.parent, SILENT)
    except Unavailable:
        pytest.skip(_NO_MODEL)


@cache
def _can_be_had(name):
    try:
        return bool(provide_model(RELEASES[name], None, SILENT))
    except Unavailable:
        return False


def bare(text):
    """The words of `text`, without case or punctuation."""
    return [word.strip(".,?!").lower() for word in text.split()]


def text_of(transcript):
    return " ".join(segment.text for segment in transcript.segments)
