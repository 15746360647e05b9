"""File in, transcript out: choosing the language and the model, and reporting progress."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from podmill.progress import Advance, Progress
from podmill.speech.detect_language import DETECTOR, EnglishDoubt, take_probes, vote
from podmill.speech.language_tags import ENGLISH
from podmill.speech.model import Model, load_model
from podmill.speech.options import RELEASES, Release, choose_release
from podmill.speech.other_languages import OtherLanguages
from podmill.speech.recognise import Passage, recognise
from podmill.speech.source import Source
from podmill.speech.store import provide_model
from podmill.speech.workers import Workers
from podmill.timemap import Span
from podmill.transcripts.model import Segment, Transcript

_SECOND_OPINION = RELEASES["whisper-base"]
_SURE_SHARE = 0.8
_FIRST_IMPRESSION_S = 60


class _NotEnglish(Exception):
    def __init__(self, language: str) -> None:
        self.language = language


@dataclass(frozen=True)
class FileRecognition:
    """One file's transcription on this machine."""

    source: Source
    duration_s: float
    model: str
    model_dir: Path | None
    progress: Progress
    doubts: list[Span]
    """Is given the speech that was found to be in another language than the rest."""
    _models: dict[Release, Model] = field(default_factory=dict)

    def transcribe(self, language: str | None, hint: str | None, mixed: bool) -> Transcript:
        if language and not mixed:
            with self._reading(language) as (passages, _):
                return _transcript((word for it in passages for word in it.words), language)
        # Fetched even if this file turns out not to need it, so that the next one works offline.
        provide_model(DETECTOR, self.model_dir, self.progress)
        is_quick = choose_release(self.model, ENGLISH).family == "moonshine"
        if not language and hint in (None, ENGLISH) and is_quick:
            try:
                return self._transcribe_mostly(ENGLISH, partial(self._while_english, hint=hint))
            except _NotEnglish as found:
                language = found.language
        if not (language := language or self._detect_language(hint)):
            return Transcript(())
        self._models.clear()  # Frees their memory for the model that does the work.
        return self._transcribe_mostly(language)

    def _while_english(self, passages: Iterable[Passage], hint: str | None) -> Iterator[Passage]:
        """Let Moonshine start at once, and detect the language only if it is often unsure."""
        doubt, is_checked = EnglishDoubt(), False
        for passage in passages:
            doubt.add(passage)
            if not is_checked and doubt.is_raised(after_s=_FIRST_IMPRESSION_S):
                self._require_english(hint)
                is_checked = True
            yield passage
        if not is_checked and doubt.is_raised():
            self._require_english(hint)

    def _require_english(self, hint: str | None) -> None:
        if (language := self._detect_language(hint)) and language != ENGLISH:
            raise _NotEnglish(language)

    def _detect_language(self, hint: str | None) -> str | None:
        """The language that is spoken most, or None if there is no speech."""
        detector = self._load(DETECTOR)
        with self.progress.task("Finding the language", None, "seconds") as advance:
            heartbeat = partial(advance, 0)
            probes = take_probes(self.source.path, self.duration_s, detector, heartbeat)
            if not probes:
                return None
            language, share = vote(probes, detector, hint, heartbeat)
            if language != ENGLISH and share < _SURE_SHARE:
                # A larger Whisper tells languages apart better, and may be needed anyway.
                release = choose_release(self.model, language)
                judge = self._load(release if release.family == "whisper" else _SECOND_OPINION)
                language, _ = vote(probes, judge, hint, heartbeat)
            return language

    def _transcribe_mostly(
        self, language: str, watch: Callable[[Iterable[Passage]], Iterable[Passage]] = iter
    ) -> Transcript:
        """Read all as `language`, and again what turns out to be in another."""
        release = choose_release(self.model, language)
        with self._reading(language) as (passages, heartbeat), Workers(heartbeat) as workers:
            others = OtherLanguages(language, release, self.model, self._load, workers)
            transcript = _transcript(others.words(watch(passages)), language)
        self.doubts.extend(others.spans)
        return transcript

    @contextmanager
    def _reading(self, language: str) -> Iterator[tuple[Iterable[Passage], Callable[[], None]]]:
        """The passages, and a heartbeat that raises if the work is cancelled."""
        model = self._load(choose_release(self.model, language))
        with self.progress.task("Transcribing", self.duration_s, "seconds") as advance:
            heartbeat = partial(advance, 0)
            with (
                closing(self.source.blocks()) as blocks,
                closing(recognise(blocks, model, language, heartbeat)) as passages,
            ):
                yield _reporting(passages, self.duration_s, advance), heartbeat

    def _load(self, release: Release) -> Model:
        if release not in self._models:
            folder = provide_model(release, self.model_dir, self.progress)
            self._models[release] = load_model(folder)
        return self._models[release]


def _reporting(
    passages: Iterable[Passage], duration_s: float, advance: Advance
) -> Iterator[Passage]:
    done_s = 0.0
    for passage in passages:
        advance(passage.chunk.end_s - done_s)
        done_s = passage.chunk.end_s
        yield passage
    advance(max(0, duration_s - done_s))


def _transcript(words: Iterable[Segment], language: str) -> Transcript:
    segments = tuple(words)
    return Transcript(segments, language if segments else None)
