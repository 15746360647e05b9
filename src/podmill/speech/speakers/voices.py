"""Knowing a voice again in another episode. This module loads no numerical library."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import mul

_SAME_PERSON = 0.06
"""A cosine distance. One person's voice has been 0.02 to 0.06 from that in another recording, and
two people's 0.11 or more apart. A missing name does less harm than a wrong one."""
_MARGIN = 0.03
"""By how much a voice must be nearer to one name than to any other."""
_LEAST_SPEECH_S = 10


@dataclass(frozen=True, slots=True)
class Voice:
    """One speaker of one recording."""

    label: str
    embedding: tuple[float, ...]
    """A unit vector: the mean of all that the speaker says."""
    speech_s: float


def name_for(voice: Voice, named: Iterable[tuple[str, Voice]]) -> str | None:
    """The name of the `named` voice that `voice` clearly matches. A name may have several."""
    if voice.speech_s < _LEAST_SPEECH_S:
        return None
    distances = sorted(
        (1 - sum(map(mul, voice.embedding, known.embedding)), name) for name, known in named
    )
    if not distances or distances[0][0] > _SAME_PERSON:
        return None
    nearest, name = distances[0]
    has_rival = any(other != name and it < nearest + _MARGIN for it, other in distances)
    return None if has_rival else name
