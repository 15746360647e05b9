from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from podmill.ads.words.decoder import segment_chances
from podmill.ads.words.segments import Segments

edges = st.lists(st.integers(0, 9), min_size=2, max_size=2, unique=True).map(sorted).map(tuple)


@given(st.dictionaries(edges, st.floats(-8, 8), max_size=7))
def test_chances_are_those_of_trying_every_choice_of_segments(scores):
    weights = {
        choice: np.exp(sum(map(scores.get, choice)))
        for count in range(len(scores) + 1)
        for choice in combinations(sorted(scores), count)
        if all(one[1] <= other[0] for one, other in pairwise(choice))
    }
    total = sum(weights.values())
    expected = [sum(weights[it] for it in weights if segment in it) / total for segment in scores]

    segments = Segments(*np.array(list(scores), np.intp).reshape(-1, 2).T)
    chances = segment_chances(segments, np.array(list(scores.values())))
    assert chances.tolist() == pytest.approx(expected)
