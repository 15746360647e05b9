"""What a search needs of an index. A library keeps its index in tables, an archive in files."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from podmill.search.passages import Passage
from podmill.search.postings import Postings

GAP_SLOTS = 3
"""Empty slots after each episode, so that no passage has another episode's as its neighbours."""

EPISODE = np.dtype(
    [
        ("key", np.int64),  # Whatever number the index knows the episode by.
        ("first_id", np.int64),  # Its passages have consecutive ids.
        ("first_slot", np.int64),
        ("size", np.int64),  # In passages.
        ("preface", np.int64),
        ("language", object),
    ]
)


Voices = Mapping[int, set[int]]
"""Some speakers: for each number, the episodes in which it is one of theirs."""


class Address(NamedTuple):
    episode: int
    passage_id: int

    def step(self, passages: int) -> "Address":
        return Address(self.episode, self.passage_id + passages)


class Index(Protocol):
    episodes: NDArray[np.void]
    """Those to search, as `EPISODE`. Among equally good hits, the first one's come first."""

    def postings(self, keys: Sequence[int]) -> Iterable[tuple[int, int, Postings]]:
        """Each run of postings with its key, and the slot from which it counts its own."""

    def passages(self, addresses: Collection[Address]) -> Mapping[Address, Passage]:
        """Those that exist."""

    def speakers(self, episodes: Collection[int]) -> Mapping[tuple[int, int], str]:
        """Names, by episode and speaker's number."""

    def find_speakers(self, is_wanted: Callable[[str], bool]) -> Voices:
        """The speakers whose names are wanted."""

    def unindexed(self, words: Collection[str]) -> Sequence[Address]:
        """Passages that have no postings yet, and seem to have all these words."""
