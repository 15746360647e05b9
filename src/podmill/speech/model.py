"""Running a rebuilt model: samples to memory, and memories to tokens."""

import json
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np
from onnxruntime import RunOptions

from podmill.audio.decode import SAMPLE_RATE, Samples
from podmill.errors import Unavailable
from podmill.speech.attention_decoder import AttentionDecoder
from podmill.speech.card import CARD_FILE, DECODER_FILE, DETECTOR_FILE, ENCODER_FILE, Card
from podmill.speech.reading import Memory, Reading
from podmill.speech.runtime import open_session
from podmill.speech.transducer import Transducer

_SHORTEST_INPUT_SAMPLES = SAMPLE_RATE // 4


class Model:
    """Safe to share between threads. Setting `run.terminate` makes a call fail at once."""

    def __init__(self, folder: Path) -> None:
        try:
            self.card = Card(**json.loads((folder / CARD_FILE).read_bytes()))
            self.detector = open_session(folder / DETECTOR_FILE)
            self._encoder = open_session(folder / ENCODER_FILE)
            kind = Transducer if self.card.durations else AttentionDecoder
            self._decoder = kind(open_session(folder / DECODER_FILE), self.card)
        # ONNX Runtime's errors share no narrower base.
        except Exception as error:
            raise Unavailable(
                f"The speech model in {folder} cannot be loaded. "
                "Delete that folder to have it built again."
            ) from error

    @property
    def tells_languages(self) -> bool:
        """Whether `guess_language` works, as it does for a multilingual Whisper."""
        return len(self.card.prompts) > 1

    def encode(self, samples: Samples, run: RunOptions | None = None) -> Memory:
        padded = np.pad(samples, (0, max(0, _SHORTEST_INPUT_SAMPLES - len(samples))))
        outputs = self._encoder.run(None, {"samples": padded}, run)
        return Memory(len(samples) / SAMPLE_RATE, *(output[0] for output in outputs))

    def decode(
        self, memories: Sequence[Memory], language: str, run: RunOptions | None = None
    ) -> list[Reading]:
        return self._decoder.decode(memories, language, run)

    def guess_language(self, memory: Memory, run: RunOptions | None = None) -> dict[str, float]:
        """The probability of each language."""
        assert isinstance(self._decoder, AttentionDecoder)
        return self._decoder.guess_language(memory, run)


_loaded: WeakValueDictionary[Path, Model] = WeakValueDictionary()
_loading = threading.Lock()
_kept: ContextVar[set[Model]] = ContextVar("kept")


def load_model(folder: Path) -> Model:
    """Callers that overlap share one model, and its memory is freed when the last has done."""
    with _loading:
        model = _loaded.get(folder) or Model(folder)
        _loaded[folder] = model
    _kept.get(set()).add(model)
    return model


@contextmanager
def keeping_models() -> Iterator[None]:
    """What this thread loads meanwhile stays loaded, so that a series of files loads it once."""
    token = _kept.set(set())
    try:
        yield
    finally:
        _kept.reset(token)
