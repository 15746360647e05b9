"""Samples in, words out."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial

from onnxruntime import RunOptions

from podmill.audio.decode import Samples
from podmill.speech.model import Model
from podmill.speech.omissions import complete_words
from podmill.speech.reading import Memory, Reading
from podmill.speech.voice import Chunk, find_speech
from podmill.speech.workers import Workers, with_heartbeat
from podmill.transcripts.model import Segment

_Encoding = tuple[Chunk, Future[Memory]]


@dataclass(frozen=True, slots=True)
class Passage:
    """The words of one chunk of speech."""

    start_s: float
    end_s: float
    speech_s: float
    words: list[Segment]
    confidence: float
    """That of its first reading."""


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
        encodings = ((chunk, workers.submit(model.encode, chunk.samples)) for chunk in chunks)
        read = partial(_read, model, language)
        reading: deque[Future[list[Passage]]] = deque()
        for batch in _batches(encodings, model.card.batch_size, workers.count):
            reading.append(workers.submit(read, batch))
            while len(reading) > workers.count or (reading and reading[0].done()):
                yield from workers.result(reading.popleft())
        while reading:
            yield from workers.result(reading.popleft())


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
    def read_alone(piece: Chunk) -> Reading:
        return model.decode([model.encode(piece.samples, run)], language, run)[0]

    def passage(chunk: Chunk, reading: Reading) -> Passage:
        words = complete_words(chunk, reading, model.card, read_alone)
        placed = [chunk.place(word.text, word.start_s, word.end_s) for word in words]
        return Passage(
            float(chunk.times_s[0]), chunk.end_s, chunk.duration_s, placed, reading.confidence
        )

    readings = model.decode([memory.result() for _, memory in batch], language, run)
    return [passage(chunk, reading) for (chunk, _), reading in zip(batch, readings, strict=True)]
