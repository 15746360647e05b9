"""File in, transcript out: choosing the language and the model, and reporting progress."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from podmill.progress import Progress
from podmill.speech.language_tags import ENGLISH
from podmill.speech.listen import EnglishDoubt, is_doubtful, take_probes, vote
from podmill.speech.model import Model, load_model
from podmill.speech.options import RELEASES, Release, choose_release
from podmill.speech.recognise import Passage, recognise
from podmill.speech.source import Source
from podmill.speech.store import provide_model
from podmill.timemap import Span
from podmill.transcripts.model import Segment, Transcript

_LISTENER = RELEASES["whisper-tiny"]
_SECOND_OPINION = RELEASES["whisper-base"]
_SURE_SHARE = 0.8
_FIRST_IMPRESSION_S = 60


@dataclass(frozen=True)
class Job:
    """One file's transcription on this machine."""

    source: Source
    duration_s: float
    model: str
    model_dir: Path | None
    progress: Progress
    doubts: list[Span]

    def transcribe(self, language: str | None, hint: str | None) -> Transcript:
        if language:
            return self._transcribe_as(language)
        # Fetched even if this file turns out not to need it, so that the next one works offline.
        provide_model(_LISTENER, self.model_dir, self.progress)
        if hint in (None, ENGLISH) and choose_release(self.model, ENGLISH).family == "moonshine":
            return self._presume_english(hint)
        heard = self._listen(hint)
        return self._transcribe_as(heard) if heard else Transcript(())

    def _presume_english(self, hint: str | None) -> Transcript:
        """Start with Moonshine, and pay for listening only if it falters."""
        doubt = EnglishDoubt()
        heard = None
        words: list[Segment] = []
        with closing(self._passages(ENGLISH)) as passages:
            for passage in passages:
                words += passage.words
                doubt.hear(passage)
                if not heard and doubt.is_raised(after_s=_FIRST_IMPRESSION_S):
                    heard = self._listen(hint)
                    if heard != ENGLISH:
                        break
        if not heard and doubt.is_raised():
            heard = self._listen(hint)
        if heard and heard != ENGLISH:
            return self._transcribe_as(heard)
        return _transcript(words, ENGLISH)

    def _listen(self, hint: str | None) -> str | None:
        """The language that is spoken most, or None if there is no speech."""
        listener = self._load(_LISTENER)
        with self.progress.task("Finding the language", None, "seconds") as advance:
            heartbeat = partial(advance, 0)
            probes = take_probes(self.source.path, self.duration_s, listener, heartbeat)
            if not probes:
                return None
            language, share = vote(probes, listener, hint, heartbeat)
            if language != ENGLISH and share < _SURE_SHARE:
                # A larger Whisper tells languages apart better, and may be needed anyway.
                release = choose_release(self.model, language)
                judge = self._load(release if release.family == "whisper" else _SECOND_OPINION)
                language, _ = vote(probes, judge, hint, heartbeat)
            return language

    def _transcribe_as(self, language: str) -> Transcript:
        with closing(self._passages(language)) as passages:
            return _transcript([word for it in passages for word in it.words], language)

    def _passages(self, language: str) -> Generator[Passage, None, None]:
        model = self._load(choose_release(self.model, language))
        with self.progress.task("Transcribing", self.duration_s, "seconds") as advance:
            heartbeat = partial(advance, 0)
            done_s = 0.0
            with (
                closing(self.source.blocks()) as blocks,
                closing(recognise(blocks, model, language, heartbeat)) as passages,
            ):
                for passage in passages:
                    advance(passage.end_s - done_s)
                    done_s = passage.end_s
                    if is_doubtful(passage):
                        self.doubts.append(Span(passage.start_s, passage.end_s))
                    yield passage
            advance(max(0, self.duration_s - done_s))

    def _load(self, release: Release) -> Model:
        return load_model(provide_model(release, self.model_dir, self.progress))


def _transcript(words: list[Segment], language: str) -> Transcript:
    return Transcript(tuple(words), language if words else None)
