"""What passes from a model's encoder to its decoder, and what the decoder makes of it."""

from dataclasses import dataclass, field
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Memory:
    """The encoder's output for a stretch of sound."""

    duration_s: float
    frames: np.ndarray
    """(frames, width)."""
    scales: Floats | None = None
    """Each channel's scale, where the frames are integers."""


@dataclass(slots=True)
class Reading:
    """A memory's tokens; for each, its log-probability and its attention to the frames."""

    tokens: list[int] = field(default_factory=list)
    log_probabilities: list[float] = field(default_factory=list)
    attention: list[Floats] = field(default_factory=list)

    @property
    def confidence(self) -> float:
        """The mean log-probability of the tokens. Without any, there is no confidence at all."""
        return fmean(self.log_probabilities) if self.tokens else -np.inf
