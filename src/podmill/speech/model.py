"""Running a rebuilt model: samples to memory, and memories to tokens."""

import json
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray
from onnxruntime import RunOptions

from podmill.audio.decode import SAMPLE_RATE, Samples
from podmill.errors import Unavailable
from podmill.speech.card import CARD_FILE, DECODER_FILE, DETECTOR_FILE, ENCODER_FILE, Card
from podmill.speech.runtime import open_session

Floats = NDArray[np.float32]

_SHORTEST_INPUT_SAMPLES = SAMPLE_RATE // 4
_LOOP_TOKENS = 20
_LOOP_REPEATS = 4
_QUICKEST_TOKEN_S = 0.08


@dataclass(frozen=True, slots=True)
class Memory:
    """What the encoder made of a stretch of sound: (frames, width), and each channel's scale."""

    frames: NDArray[np.int8]
    scales: Floats
    duration_s: float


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


class Model:
    """Safe to share between threads. Setting `run.terminate` makes a call fail at once."""

    def __init__(self, folder: Path) -> None:
        try:
            self.card = Card(**json.loads((folder / CARD_FILE).read_bytes()))
            self.detector = open_session(folder / DETECTOR_FILE)
            self._encoder = open_session(folder / ENCODER_FILE)
            self._decoder = open_session(folder / DECODER_FILE)
        # ONNX Runtime's errors share no narrower base.
        except Exception as error:
            raise Unavailable(
                f"The speech model in {folder} cannot be loaded. "
                "Delete that folder to have it built again."
            ) from error
        self._caches = {
            it.name: it.shape for it in self._decoder.get_inputs() if it.name.startswith("past.")
        }

    def encode(self, samples: Samples, run: RunOptions | None = None) -> Memory:
        padded = np.pad(samples, (0, max(0, _SHORTEST_INPUT_SAMPLES - len(samples))))
        frames, scales = self._encoder.run(None, {"samples": padded}, run)
        return Memory(frames[0], scales[0], len(samples) / SAMPLE_RATE)

    def guess_language(self, memory: Memory, run: RunOptions | None = None) -> dict[str, float]:
        """The probability of each language, by a multilingual model."""
        prompts = list(self.card.prompts.values())
        logits, _ = self._step(self._begin([memory]), [prompts[0][0]], run)
        scores = logits[0, [prompt[1] for prompt in prompts]]
        odds = np.exp(scores - scores.max())
        return dict(zip(self.card.prompts, (odds / odds.sum()).tolist(), strict=True))

    def decode(
        self, memories: Sequence[Memory], language: str, run: RunOptions | None = None
    ) -> list[Reading]:
        """Read all of `memories` in step, greedily, so that each weight is fetched once a step."""
        state = self._begin(memories)
        for token in self.card.prompts[language]:
            logits, attention = self._step(state, [token] * len(memories), run)
        readings = [Reading() for _ in memories]
        rows = list(zip(memories, readings, strict=True))
        while True:
            tokens = logits.argmax(axis=1)
            logits -= logits.max(axis=1, keepdims=True)
            totals = np.exp(logits, out=logits).sum(axis=1)
            going = [
                index
                for index, row in enumerate(rows)
                if self._extend(*row, int(tokens[index]), -np.log(totals[index]), attention[index])
            ]
            if not going:
                return readings
            if len(going) < len(rows):
                rows = [rows[index] for index in going]
                self._keep_rows(state, going, max(len(memory.frames) for memory, _ in rows))
            logits, attention = self._step(state, tokens[going].tolist(), run)

    def _extend(
        self, memory: Memory, reading: Reading, token: int, log_p: float, attention: Floats
    ) -> bool:
        """Add a token to `reading`, and say whether more may follow."""
        if token == self.card.end_token:
            return False
        reading.tokens.append(token)
        reading.log_probabilities.append(float(log_p))
        sounding = min(int(memory.duration_s / self.card.frame_s), len(memory.frames))
        reading.attention.append(attention[:sounding])
        if surplus := looped_tokens(reading, self.card.frame_s):
            del reading.tokens[-surplus:], reading.attention[-surplus:]
            return False
        limit = min(self.card.tokens_per_s * (memory.duration_s + 1), self.card.max_tokens)
        return len(reading.tokens) < limit

    def _begin(self, memories: Sequence[Memory]) -> dict[str, np.ndarray]:
        batch, longest = len(memories), max(len(memory.frames) for memory in memories)
        frames = np.zeros((batch, longest, memories[0].frames.shape[1]), memories[0].frames.dtype)
        padding = np.full((batch, 1, longest), -1e4, np.float32)
        for row, memory in enumerate(memories):
            frames[row, : len(memory.frames)] = memory.frames
            padding[row, 0, : len(memory.frames)] = 0
        caches = {
            name: np.zeros((batch, heads, 0, size), np.float32)
            for name, (_, heads, _, size) in self._caches.items()
        }
        return {
            "memory": frames,
            "memory_transposed": frames.transpose(0, 2, 1).copy(),
            "scales": np.stack([memory.scales for memory in memories]),
            "padding": padding,
            "position": np.zeros(1, np.int64),
            **caches,
        }

    def _step(
        self, state: dict[str, np.ndarray], tokens: list[int], run: RunOptions | None
    ) -> tuple[Floats, Floats]:
        inputs = {**state, "tokens": np.array(tokens, np.int64)[:, None]}
        *caches, logits, attention = self._decoder.run(None, inputs, run)
        state.update(zip(self._caches, caches, strict=True), position=state["position"] + 1)
        return logits, attention

    def _keep_rows(self, state: dict[str, np.ndarray], rows: list[int], frames: int) -> None:
        state.update({name: state[name][rows] for name in (*self._caches, "scales")})
        state["memory"] = state["memory"][rows, :frames]
        for name in ("memory_transposed", "padding"):
            state[name] = state[name][rows, :, :frames]


def looped_tokens(reading: Reading, frame_s: float) -> int:
    """If `reading` ends with one phrase over and over, how many of its last tokens were not said.

    Where a phrase is really repeated, the attention moves on with each saying. In a loop it stalls.
    """
    tokens = reading.tokens
    for period in range(1, len(tokens) // _LOOP_REPEATS + 1):
        span = period * max(_LOOP_REPEATS, -(-_LOOP_TOKENS // period))
        if tokens[-span:] == tokens[-period:] * (span // period):
            looks = [it.argmax() if len(it) else 0 for it in reading.attention[-span:]]
            sayings_s = np.median(np.array(looks).reshape(-1, period), axis=1) * frame_s
            stalls = np.flatnonzero(np.diff(sayings_s) < period * _QUICKEST_TOKEN_S)
            return span - period * (int(stalls[0]) + 1) if len(stalls) else 0
    return 0


_loaded: WeakValueDictionary[Path, Model] = WeakValueDictionary()
_loading = threading.Lock()


def load_model(folder: Path) -> Model:
    """Callers that overlap share one model, and its memory is freed when the last has done."""
    with _loading:
        model = _loaded.get(folder) or Model(folder)
        _loaded[folder] = model
        return model
