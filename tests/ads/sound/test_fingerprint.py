import tracemalloc
from contextlib import contextmanager

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from podmill.ads.sound import Fingerprint, Fingerprinter, fingerprint_file
from podmill.errors import AudioError, Cancelled
from podmill.progress import Progress
from podmill.timemap import Span
from tests.ads.sound.helpers import fingerprint
from tests.support.studio import babble, encode, silence

TALK = babble(6, seed=1)


@settings(max_examples=30)
@given(st.lists(st.integers(0, len(TALK)), max_size=20))
def test_the_size_of_blocks_does_not_matter(joins):
    fingerprinter = Fingerprinter()
    for block in np.split(TALK, sorted(joins)):
        fingerprinter.feed(block)
    assert fingerprinter.finish() == fingerprint(TALK)


@pytest.mark.parametrize("duration_s", [0, 0.001, 0.032, 1, 5.99])
def test_it_is_as_long_as_the_sound_and_survives_storage(duration_s):
    made = fingerprint(TALK[: round(duration_s * 16_000)])
    assert duration_s <= made.duration_s < duration_s + 0.032
    assert Fingerprint.from_bytes(made.to_bytes()) == made


def test_an_hour_takes_under_a_megabyte_and_little_more_memory():
    fingerprinter = Fingerprinter()
    tracemalloc.start()
    for _ in range(600):
        fingerprinter.feed(TALK)
    size_bytes = len(fingerprinter.finish().to_bytes())
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert size_bytes < 1e6
    assert peak_bytes < 10e6


@pytest.mark.parametrize("data", [b"", b"ID3\x04" * 4, fingerprint(TALK).to_bytes()[:-1]], ids=len)
def test_other_bytes_are_refused(data):
    with pytest.raises(AudioError, match="not a fingerprint"):
        Fingerprint.from_bytes(data)


def test_an_excerpt_ends_with_the_recording():
    whole = fingerprint(TALK)
    assert whole.excerpt(Span(-5, 99)) == whole
    assert whole.excerpt(Span(4, 99)).duration_s == pytest.approx(2, abs=0.04)


def test_a_file_reports_progress_and_can_be_cancelled(tmp_path):
    class Impatient(Progress):
        @contextmanager
        def task(self, label, total, unit):
            def advance(amount):
                raise Cancelled(f"after {amount:.0f} {unit}")

            yield advance

    with pytest.raises(Cancelled, match="after 4 seconds"):
        fingerprint_file(encode(silence(10), tmp_path / "quiet"), Impatient())


def test_a_file_that_is_not_audio_is_refused(tmp_path):
    (page := tmp_path / "episode.mp3").write_text("<html>Not found</html>")
    with pytest.raises(AudioError):
        fingerprint_file(page)
