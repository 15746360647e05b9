"""Samples in, words out."""

import math
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from statistics import fmean

from onnxruntime import RunOptions

from podmill.audio.decode import Samples
from podmill.speech.language_tags import chance_of
from podmill.speech.levelling import levelled
from podmill.speech.model import Model
from podmill.speech.omissions import complete_words
from podmill.speech.reading import Memory, Reading
from podmill.speech.voice import FRAME_S, Chunk, find_speech
from podmill.speech.words import RecognisedWord
from podmill.speech.workers import Workers, with_heartbeat
from podmill.transcripts.model import Segment

_Encoding = tuple[Chunk, Future[Memory]]


@dataclass(frozen=True, slots=True)
class Passage:
    """A chunk of speech, and what was said in it."""

    chunk: Chunk
    recognised: list[RecognisedWord]
    """On the chunk's clock."""
    language_chance: float = 1
    """That it is in the language in which it was read. Only a multilingual Whisper can tell."""

    @property
    def words(self) -> list[Segment]:
        """On the audio's clock."""
        return [self.chunk.place(it.text, it.start_s, it.end_s) for it in self.recognised]

    @property
    def confidence(self) -> float:
        return fmean(it.confidence for it in self.recognised) if self.recognised else -math.inf

    def divide(self, shortest_s: float) -> list["Passage"]:
        """Its parts from pause to pause, none under `shortest_s` unless the whole is."""
        parts = []
        for first, end in pairwise(self.chunk.pauses(shortest_s)):
            words = [
                word.moved(-first * FRAME_S)
                for word in self.recognised
                if first <= min(word.peaks_s[0] / FRAME_S, len(self.chunk.voice) - 1) < end
            ]
            parts.append(Passage(self.chunk.part(first, end), words, self.language_chance))
        return parts


def recognise(
    blocks: Iterable[Samples],
    model: Model,
    language: str,
    heartbeat: Callable[[], None] = lambda: None,
) -> Generator[Passage, None, None]:
    """Yield the passages in `blocks` of mono 16 kHz samples, in order, using every core.

    Only a few minutes of sound are held at a time. `heartbeat` is called several times a second
    while waiting. If it raises, or the generator is closed, the threads end at once.
    """
    chunks = find_speech(with_heartbeat(blocks, heartbeat), model.detector, model.card.chunk_s)
    with Workers(heartbeat) as workers:
        encodings = ((chunk, workers.submit(model.encode, levelled(chunk))) for chunk in chunks)
        batches = _batches(encodings, model.card.batch_size, workers.count)
        for passages in workers.map(partial(_read, model, language), batches):
            yield from passages


def recognise_chunk(chunk: Chunk, model: Model, language: str, run: RunOptions) -> Passage:
    """One chunk of speech that has been found already, in the caller's thread."""
    return _passages(model, language, [chunk], [model.encode(levelled(chunk), run)], run)[0]


def _batches(encodings: Iterable[_Encoding], size: int, workers: int) -> Iterator[list[_Encoding]]:
    """Group the chunks, keeping some back. Then a batch is encoded by the time that a worker
    takes it up, and the end of the audio is shared out evenly."""
    waiting: list[_Encoding] = []
    for encoding in encodings:
        waiting.append(encoding)
        if len(waiting) == size + max(workers, size // 2):
            yield waiting[:size]
            del waiting[:size]
    share = -(-len(waiting) // workers)
    while waiting:
        yield waiting[:share]
        del waiting[:share]


def _read(model: Model, language: str, batch: list[_Encoding], run: RunOptions) -> list[Passage]:
    chunks, memories = [chunk for chunk, _ in batch], [memory.result() for _, memory in batch]
    return _passages(model, language, chunks, memories, run)


def _passages(
    model: Model, language: str, chunks: list[Chunk], memories: list[Memory], run: RunOptions
) -> list[Passage]:
    def read_alone(piece: Chunk) -> Reading:
        return model.decode([model.encode(levelled(piece), run)], language, run)[0]

    def passage(chunk: Chunk, memory: Memory, reading: Reading) -> Passage:
        words = complete_words(chunk, reading, model.card, read_alone)
        if not model.tells_languages:
            return Passage(chunk, words)
        return Passage(chunk, words, chance_of(language, model.guess_language(memory, run)))

    return list(map(passage, chunks, memories, model.decode(memories, language, run)))
