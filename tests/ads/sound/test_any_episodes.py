"""Whatever two episodes hold, and wherever they share it, the search ends with sane spans."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from podmill.ads.sound import Fingerprint, MemoryIndex, find_insertions, find_passages, find_repeats
from podmill.ads.sound.compare import same_spans
from podmill.ads.sound.fingerprint import FRAME_S
from podmill.audio.decode import SAMPLE_RATE
from podmill.timemap import Span
from tests.ads.sound.helpers import edges, fingerprint, near
from tests.support.studio import advert, babble, hiss, hum, music, silence

pytestmark = pytest.mark.filterwarnings("error")  # NumPy only warns of an empty mean.

AD = advert(babble(9, seed=1), seed=1)
SOUNDS = [
    AD,
    babble(9, seed=2),
    music(9, seed=3),
    np.tile(music(0.512, seed=4), 16),
    np.sign(babble(9, seed=5)) * 2,
    np.tile(np.r_[1, silence(0.4)], 20),
    hum(9),
    hiss(9),
    silence(9),
]
FRAME = round(FRAME_S * SAMPLE_RATE)
AD_PRINT, TALK_PRINT = fingerprint(AD), fingerprint(babble(40, seed=6))


@st.composite
def episodes(draw):
    """Pieces are often whole frames long: two copies are then a whole number of frames apart."""
    lengths = st.none() | st.integers(0, 280).map(lambda n: n * FRAME) | st.integers(0, 280 * FRAME)
    pieces = draw(st.lists(st.tuples(st.sampled_from(range(len(SOUNDS))), lengths), max_size=4))
    return fingerprint(np.concatenate([[], *(SOUNDS[n][:length] for n, length in pieces)]))


def assert_inside(spans, recording):
    for span in spans:
        assert 0 <= span.start_s < span.end_s <= recording.duration_s


@settings(max_examples=150)
@given(episodes(), episodes())
def test_every_span_lies_inside_its_episode(ours, theirs):
    repeats = find_repeats(ours, MemoryIndex({1: theirs}))
    assert_inside(repeats, ours)
    for occurrence in (it for repeat in repeats for it in repeat.occurrences):
        assert_inside([occurrence], theirs if occurrence.key else ours)
    assert_inside(find_insertions(ours, theirs) or [], ours)
    assert_inside(find_passages([theirs], ours)[0], ours)


@settings(max_examples=150)
@given(st.integers(0, 1200), st.integers(0, 1200), st.sampled_from([-99, 99]))
def test_an_ad_that_ends_an_episode_is_found_at_any_whole_shift(our_start, their_start, towards):
    ours, theirs = (
        Fingerprint(talk.packed[: start * 8] + AD_PRINT.packed)
        for talk, start in [(TALK_PRINT, our_start), (Fingerprint(bytes(9600)), their_start)]
    )
    ad = Span(our_start * FRAME_S, ours.duration_s)
    shift_s = np.nextafter((their_start - our_start) * FRAME_S, towards)  # As rounding leaves it.
    assert edges(same_spans(ours, theirs, shift_s, ad)) == near([ad], 0.3)


@given(episodes(), episodes(), st.floats(-40, 40), st.floats(-5, 40), st.floats(0, 40))
def test_any_lead_can_be_compared(ours, theirs, shift_s, start_s, length_s):
    assert_inside(same_spans(ours, theirs, shift_s, Span(start_s, start_s + length_s)), ours)
