"""Recognition by a server with OpenAI's transcription API. Only the speech is sent to it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from podmill.progress import Advance, Progress
from podmill.speech.endpoint.client import EndpointClient, GivesNoTimes
from podmill.speech.language_tags import language_of_tag
from podmill.speech.options import Endpoint
from podmill.speech.runtime import open_session
from podmill.speech.source import Source
from podmill.speech.voice import PUBLISHED_DETECTOR, Chunk, find_speech
from podmill.speech.workers import with_heartbeat
from podmill.transcripts.model import Segment, Transcript

_CHUNK_S = 300  # 9.6 MB of WAV, against the API's limit of 25 MB.
_UNTIMED_CHUNK_S = 20  # Words without times are spread over their chunk, so it has to be short.


@dataclass(frozen=True, slots=True)
class _Part:
    words: list[Segment]
    language: str | None
    speech_s: float


def transcribe_remotely(
    source: Source, duration_s: float, language: str | None, endpoint: Endpoint, progress: Progress
) -> Transcript:
    with (
        closing(EndpointClient(endpoint)) as client,
        progress.task("Transcribing", duration_s, "seconds") as advance,
    ):
        recognition = _RemoteRecognition(source, duration_s, client, advance)
        try:
            return recognition.transcribe(language, timed=True)
        except GivesNoTimes:
            return recognition.transcribe(language, timed=False)


@dataclass
class _RemoteRecognition:
    source: Source
    duration_s: float
    client: EndpointClient
    advance: Advance
    done_s: float = 0

    def transcribe(self, language: str | None, timed: bool) -> Transcript:
        parts = [self._send(chunk, language, timed) for chunk in self._chunks(timed)]
        language = language or _spoken_most(parts)
        # A server takes a chunk's language from its first seconds, which may be an ad, and then
        # translates the rest. Chunks that disagree with the majority go again.
        if strays := {at for at, part in enumerate(parts) if part.language not in (None, language)}:
            for at, chunk in enumerate(self._chunks(timed)):
                if at in strays:
                    parts[at] = self._send(chunk, language, timed)
        self._reach(self.duration_s)
        words = tuple(word for part in parts for word in part.words)
        return Transcript(words, language if words else None)

    def _chunks(self, timed: bool) -> Iterator[Chunk]:
        blocks = with_heartbeat(self.source.blocks(), partial(self.advance, 0))
        longest_s = _CHUNK_S if timed else _UNTIMED_CHUNK_S
        return find_speech(blocks, open_session(PUBLISHED_DETECTOR), longest_s)

    def _send(self, chunk: Chunk, language: str | None, timed: bool) -> _Part:
        reply = self.client.transcribe(chunk.samples, language, timed, partial(self.advance, 0))
        self._reach(chunk.end_s)
        words = [chunk.place(*word) for word in reply.timed_words(chunk.duration_s)]
        return _Part(words, language or language_of_tag(reply.language), chunk.duration_s)

    def _reach(self, time_s: float) -> None:
        self.advance(max(0, time_s - self.done_s))
        self.done_s = max(self.done_s, time_s)


def _spoken_most(parts: list[_Part]) -> str | None:
    spoken_s: Counter[str] = Counter()
    for part in parts:
        if part.language:
            spoken_s.update({part.language: part.speech_s})
    return max(spoken_s, key=spoken_s.__getitem__, default=None)
