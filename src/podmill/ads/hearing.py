"""The costly step: going through the audio for its words, its sound and what was inserted."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from podmill import speech
from podmill.ads.alignment import Alignment, align
from podmill.ads.chapters import embedded_chapters, find_ad_chapters
from podmill.ads.faults import dispensable
from podmill.ads.language import language_clues
from podmill.ads.model import Clue
from podmill.ads.recurrence import insertion_clues
from podmill.ads.script import Script
from podmill.ads.sound import Fingerprint, Fingerprinter, fingerprint_file
from podmill.audio.container import probe_audio
from podmill.audio.decode import SAMPLE_RATE, Samples, decode_audio
from podmill.chapters.model import Chapter
from podmill.progress import Progress
from podmill.speech.options import Endpoint, EndpointUnavailable
from podmill.speech.runtime import open_session
from podmill.speech.voice import PUBLISHED_DETECTOR, find_speech
from podmill.timemap import Shift, Span
from podmill.transcripts.model import Transcript

_SAME_LENGTH_S = 5
_FIRST_SPEECH_S = 5
_NO_SPEECH = "No speech was heard in the audio, so the transcript's times cannot be checked."
_NO_FINGERPRINT = "The sound could not be fingerprinted, so no repeat is found."

Origin = Literal["given", "aligned", "recognised"]


@dataclass(frozen=True, slots=True)
class Hearing:
    """An episode, ready to be searched. All times are those of our download."""

    duration_s: float
    transcript: Transcript
    fingerprint: Fingerprint | None = None
    clues: tuple[Clue, ...] = ()
    """What the episode shows by itself, without other episodes."""
    misfit: str | None = None
    """Why the transcript's times cannot be trusted, as a sentence for the listener."""
    faults: tuple[str, ...] = ()
    """A sentence on each source of evidence that failed."""


@dataclass(frozen=True, slots=True)
class Heard:
    hearing: Hearing
    words: Origin
    """What became of the transcript: it is unchanged, moved to our times, or our own."""
    chapters: tuple[Chapter, ...] = ()
    publisher_chapters: tuple[Chapter, ...] = ()
    """The same, before any alignment."""
    shifts: tuple[Shift, ...] | None = None
    """How our times follow the publisher's, if a transcript was aligned."""


@dataclass(frozen=True, slots=True)
class Offer:
    """What the publisher says of an episode. It often describes audio without inserted ads."""

    transcript: Transcript | None = None
    chapters: Sequence[Chapter] = ()
    language: str | None = None
    is_recognised: bool = False
    """Whether the transcript is instead our own, of this very audio."""


@dataclass(frozen=True, slots=True)
class _Words:
    transcript: Transcript
    origin: Origin
    fingerprint: Fingerprint | None = None
    """Taken on the way, if all of the audio was decoded."""
    alignment: Alignment | None = None
    misfit: str | None = None
    doubts: Sequence[Span] = ()
    """Speech that may be in another language than the rest."""


class _Sound:
    """Takes the fingerprint while recognition decodes the audio, and never stops that."""

    def __init__(self) -> None:
        self._fingerprinter = Fingerprinter()
        self._faults: list[str] = []

    def feed(self, block: Samples) -> None:
        if not self._faults:
            with dispensable(_NO_FINGERPRINT, self._faults):
                self._fingerprinter.feed(block)

    def finish(self) -> Fingerprint | None:
        with dispensable(_NO_FINGERPRINT, self._faults):
            return None if self._faults else self._fingerprinter.finish()
        return None


def hear(
    audio: Path,
    offer: Offer,
    *,
    model: str = "default",
    endpoint: Endpoint | None = None,
    progress: Progress,
) -> Heard:
    """Align the offered transcript, or else recognise the speech.

    Without an offer of chapters, the embedded ones are used. Raises as `speech.transcribe` does,
    unless there is an offered transcript to make do with. An `endpoint` that is away is always
    worth waiting for. It only recognises: aligning is done here.
    """
    duration_s = probe_audio(audio).duration_s
    faults: list[str] = []
    words = _find_words(audio, duration_s, offer, model, endpoint, progress, faults)
    clues = list(insertion_clues(words.alignment.insertions, duration_s)) if words.alignment else []
    chapters = moved = tuple(offer.chapters)
    with dispensable("The chapters could not be used.", faults):
        chapters = moved = chapters or embedded_chapters(audio)
        aligned = _align_chapters(chapters, offer.transcript, words.alignment, duration_s)
        moved = aligned or chapters
        clues += find_ad_chapters(moved, duration_s, aligned=bool(aligned))
    with dispensable("Passages in other languages could not be looked for.", faults):
        if language := words.transcript.language:
            clues += language_clues(audio, duration_s, language, words.doubts, progress)
    fingerprint = words.fingerprint
    with dispensable(_NO_FINGERPRINT, faults):
        fingerprint = fingerprint or fingerprint_file(audio, progress)
    hearing = Hearing(
        duration_s, words.transcript, fingerprint, tuple(clues), words.misfit, tuple(faults)
    )
    return Heard(
        hearing, words.origin, moved, chapters, words.alignment.shifts if words.alignment else None
    )


def read_only(transcript: Transcript) -> Hearing:
    """An episode of which there is no audio."""
    return Hearing(_end_s(transcript), transcript)


def _find_words(
    audio: Path,
    duration_s: float,
    offer: Offer,
    model: str,
    endpoint: Endpoint | None,
    progress: Progress,
    faults: list[str],
) -> _Words:
    def recognise() -> _Words:
        sound, doubts = _Sound(), list[Span]()
        transcript = speech.transcribe(
            audio,
            language_hint=offer.language,
            model=model,
            endpoint=endpoint,
            progress=progress,
            tap=sound.feed,
            doubts=doubts,
        )
        return _Words(transcript, "recognised", sound.finish(), doubts=doubts)

    given = offer.transcript
    if given is None:
        return recognise()
    if offer.is_recognised:
        return _Words(given, "given")
    unaligned: list[str] = []
    with dispensable(
        "The publisher's transcript could not be checked against the audio.", unaligned
    ):
        if not _has_speech(audio, progress):
            return _Words(given, "given", misfit=_NO_SPEECH)
        sound = _Sound()
        if alignment := align(
            audio,
            given,
            language_hint=offer.language,
            model=model,
            progress=progress,
            tap=sound.feed,
        ):
            return _Words(
                alignment.transcript,
                "aligned",
                sound.finish(),
                alignment,
                doubts=alignment.insertions,
            )
    loss = "The publisher's transcript does not match the audio, which could not be recognised."
    with dispensable(loss, unaligned, waits_for=(EndpointUnavailable,)):
        own = recognise()
        if Script(own.transcript).is_wordless(Span(0, duration_s)):
            return _Words(given, "given", own.fingerprint, misfit=_NO_SPEECH)
        faults += unaligned
        return own
    # Even a transcript of the same length may be of a download whose ads are elsewhere.
    return _Words(given, "given", misfit=unaligned[0])


def _has_speech(audio: Path, progress: Progress) -> bool:
    """Asks the small detector that ships with Podmill, and stops at the first voice."""
    with progress.task("Listening", None, "seconds") as advance, closing(decode_audio(audio)) as it:

        def count(block: Samples) -> Samples:
            advance(len(block) / SAMPLE_RATE)
            return block

        chunks = find_speech(map(count, it), open_session(PUBLISHED_DETECTOR), _FIRST_SPEECH_S)
        return next(chunks, None) is not None


def _align_chapters(
    chapters: Sequence[Chapter],
    given: Transcript | None,
    alignment: Alignment | None,
    duration_s: float,
) -> tuple[Chapter, ...]:
    """The chapters at our times, or none if they cannot be moved along with the transcript."""
    if not (chapters and given and alignment):
        return ()
    # Some hosts move the chapters themselves when they insert an ad. They then end with our
    # download, though the transcript's last words come later in it than stated.
    end_s = _end_s(given)
    is_longer = any(
        it.start_s > end_s for it in alignment.move_chapters([Chapter(end_s - _SAME_LENGTH_S)])
    )
    if is_longer and abs((chapters[-1].end_s or 0) - duration_s) <= _SAME_LENGTH_S:
        return ()
    return tuple(alignment.move_chapters(chapters))


def _end_s(transcript: Transcript) -> float:
    return max((it.end_s or it.start_s or 0 for it in transcript.segments), default=0)
