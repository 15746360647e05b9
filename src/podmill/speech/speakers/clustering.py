"""Finding how many voices there are among embeddings, and which is speaking when.

The thresholds were chosen on three of the benchmark's interviews, on monologues and panels made
from those and from LibriSpeech, on three excerpts of podcasts, and on the `dev` and `trn` meetings.
"""

import numpy as np
from numpy.typing import NDArray

from podmill.speech.reading import Floats

_SAME_VOICE = 0.075
"""The cosine distance up to which minutes of speech are of one voice. One speaker's moods and
microphones have been 0.02 to 0.06 apart, and the two sides of an interview 0.15 or more."""
_SCATTER_S = 0.45
"""Over a number of seconds of speech, how much further off their mean may be by chance."""
_MINOR_SHARE, _MINOR_ALLOWANCE = 0.2, 0.07
"""A cluster under this share of another's size must be up to this much further from it. It is
often the same speaker over music, or shouting, whereas an ad's voice is far from the host's."""
_SHORTEST_EXAMPLE_S = 1.0
_LEAST_SPEECH_S = 4.0
"""A cluster with less is more often laughter or crosstalk than a person."""
_BLOCK_SIZE, _KEPT_OF_BLOCK = 200, 12
_ROUNDS = 3
_EVIDENCE_PER_S = 30
"""The log-odds for a speaker that one second of speech gives, for each unit of cosine."""


def find_voices(embeddings: Floats, durations_s: Floats) -> tuple[Floats, Floats]:
    """The mean embedding and the seconds of each voice, from those of single sentences."""
    examples = durations_s >= min(_SHORTEST_EXAMPLE_S, durations_s.max())
    weights = durations_s[examples]
    sums = unit(embeddings[examples]) * weights[:, None]
    # Merging costs the cube of the count, so a long recording is first reduced block by block.
    edges = range(_BLOCK_SIZE, len(weights), _BLOCK_SIZE)
    blocks = [
        _merge(*block, fewest=_KEPT_OF_BLOCK)
        for block in zip(np.split(sums, edges), np.split(weights, edges), strict=True)
    ]
    voices, seconds = map(np.concatenate, zip(*blocks, strict=True))
    for _ in range(_ROUNDS):
        voices, seconds = _merge(voices, seconds, fewest=1)
        voices = voices[seconds >= min(_LEAST_SPEECH_S, seconds.max())]
        # An early merge may have been wrong, so each sentence goes to the voice nearest to it now.
        nearest = (sums @ unit(voices).T).argmax(axis=1)
        members = nearest == np.unique(nearest)[:, None]
        voices, seconds = members @ sums, members @ weights
    return unit(voices), seconds


def _merge(sums: Floats, seconds: Floats, fewest: int) -> tuple[Floats, Floats]:
    """Ward's clustering, which stops once no two clusters could be of one voice."""
    sums, seconds, means = sums.copy(), seconds.copy(), unit(sums)
    left = np.ones(len(sums), bool)

    def costs_with(at: int) -> Floats:
        distances = 1 - means @ means[at]
        weights = seconds * seconds[at] / (seconds + seconds[at])
        ratios = np.minimum(seconds / seconds[at], seconds[at] / seconds)
        allowances = _MINOR_ALLOWANCE * (1 - ratios / _MINOR_SHARE).clip(0)
        alike = left & (distances < _SAME_VOICE + _SCATTER_S / weights + allowances)
        alike[at] = False
        return np.where(alike, distances * weights, np.inf)

    costs = np.array([costs_with(at) for at in range(len(sums))])
    while left.sum() > fewest:
        kept, gone = divmod(int(costs.argmin()), len(costs))
        if costs[kept, gone] == np.inf:
            break
        sums[kept] += sums[gone]
        seconds[kept] += seconds[gone]
        means[kept], left[gone] = unit(sums[kept]), False
        costs[gone] = costs[:, gone] = np.inf
        costs[kept] = costs[:, kept] = costs_with(kept)
    return sums[left], seconds[left]


def assign_voices(
    embeddings: Floats, durations_s: Floats, change_costs: Floats, voices: Floats, shares: Floats
) -> NDArray[np.int64]:
    """The likeliest voice for each of a series of `embeddings`, by Viterbi's algorithm.

    `change_costs` are the log-odds against a change of speaker before each. A change to a voice
    with a small share of the speech, such as an ad's, costs more.
    """
    evidence = _EVIDENCE_PER_S * durations_s[:, None] * (embeddings @ voices.T)
    priors, same = np.log(shares), np.arange(len(voices))
    totals = priors
    origins = np.empty(evidence.shape, np.int64)
    for at, cost in enumerate(change_costs):
        changed = totals.max() - cost + priors
        origins[at] = np.where(changed > totals, totals.argmax(), same)
        totals = np.maximum(totals, changed) + evidence[at]
    path = [int(totals.argmax())]
    for row in origins[:0:-1]:
        path.append(int(row[path[-1]]))
    return np.array(path[::-1])


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-12)
    return scaled
