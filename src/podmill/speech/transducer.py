"""Running Parakeet's decoder, which walks along the frames and so cannot loop or jump back."""

from collections.abc import Sequence

import numpy as np
from onnxruntime import RunOptions

from podmill.speech.card import Card
from podmill.speech.reading import Floats, Memory, Reading
from podmill.speech.runtime import Session

_MOST_TOKENS_A_FRAME = 10


class Transducer:
    def __init__(self, session: Session, card: Card) -> None:
        self._session, self._card = session, card
        [self._state_shape] = [it.shape for it in session.get_inputs() if it.name == "state"]

    def decode(
        self, memories: Sequence[Memory], language: str, run: RunOptions | None
    ) -> list[Reading]:
        """Read each of `memories`, greedily. A transducer cannot be told the `language`."""
        return [self._read(memory.frames, run) for memory in memories]

    def _read(self, frames: Floats, run: RunOptions | None) -> Reading:
        blank, durations = self._card.end_token, self._card.durations
        reading = Reading()
        inputs = {"token": np.array([blank]), "state": np.zeros(self._state_shape, np.float32)}
        at = tokens_here = 0
        while at < len(frames):
            [logits], state = self._session.run(None, {**inputs, "frame": frames[at]}, run)
            scores, duration_scores = np.split(logits, [-len(durations)])
            token, duration = int(scores.argmax()), durations[duration_scores.argmax()]
            if token != blank:
                inputs = {"token": np.array([token]), "state": state}
                reading.tokens.append(token)
                total = np.exp(scores - scores[token]).sum()
                reading.log_probabilities.append(-float(np.log(total)))
                reading.attention.append(_fading_from(at, len(frames)))
                tokens_here += 1
            if duration or token == blank or tokens_here == _MOST_TOKENS_A_FRAME:
                at, tokens_here = at + max(duration, 1), 0
        return reading


def _fading_from(frame: int, count: int) -> Floats:
    """Stands in for attention, so that words are timed in one way for all models: aligned by
    this, a token lasts from the `frame` at which it was written until the next one is."""
    return np.pad(1 / np.arange(1, count - frame + 1, dtype=np.float32), (frame, 0))
