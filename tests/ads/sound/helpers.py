"""What these tests share."""

import pytest

from podmill.ads.sound import Fingerprinter, MemoryIndex
from tests.support.studio import Episode


def fingerprint(sound):
    fingerprinter = Fingerprinter()
    fingerprinter.feed(sound.samples if isinstance(sound, Episode) else sound)
    return fingerprinter.finish()


def index_of(*sounds):
    """Under the keys 1, 2 and so on."""
    return MemoryIndex({key: fingerprint(sound) for key, sound in enumerate(sounds, 1)})


def edges(spans):
    return [time_s for span in spans for time_s in (span.start_s, span.end_s)]


def near(spans, slack_s=0.2):
    return pytest.approx(edges(spans), abs=slack_s)
