"""Settling the edges of a selection of words, so that the cut takes those words and no others."""

import logging
import math
import tempfile
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from pathlib import Path

import numpy as np

from podmill import speech
from podmill.cutting.cut import cut_audio
from podmill.cutting.pauses import snap_to_pauses
from podmill.errors import PodmillError
from podmill.library.resources import Resources
from podmill.search.words import find_words, fold
from podmill.store import detections, editions, feeds, transcripts
from podmill.store.episodes import StoredEpisode
from podmill.timemap import Span
from podmill.transcripts.model import Segment, Transcript
from podmill.transcripts.timing import TimedWord, spread_words, with_spans

log = logging.getLogger(__name__)

_BEYOND_CUE_S = 1
_MOST_AROUND_EDGE_S = 30
_LEAST_SHARE_RECOGNISED = 0.4
_INTO_WORD_S = 0.08
"""How far into a word, by its stated times, a pause may yet be found."""


def settle_selection(library: Resources, episode: StoredEpisode, rough: Span) -> Span | None:
    """The span to cut for the words that the transcript has in `rough`. None without the audio.

    Where an edge lies inside a cue, that cue's words are timed by recognition, and the stored
    transcript is divided there. It then shows, and loses, exactly the words that are cut.
    """
    with library.database.read() as connection:
        original = editions.by_id(connection, episode.original_id)
        if original is None or not library.holds(episode, original):
            return None
        detection = detections.by_pk(connection, episode.pk)
        is_timed = detection and detection.original_id == original.id and not detection.misfit
        stored = transcripts.load(connection, episode.pk) if episode.transcript_source else None
        model = feeds.settings_of(connection, [episode.feed_id])[episode.feed_id].speech_model
    audio = library.audio_path(episode, original)
    [snapped] = snap_to_pauses(audio, [rough])
    if stored is None or stored.original_id != original.id:
        return snapped

    transcript = stored.read()
    recogniser = _Recogniser(audio, transcript.language, model) if is_timed else None
    pieces = list(_divided(transcript.segments, rough, recogniser))
    chosen = [n for n, (_, is_selected) in enumerate(pieces) if is_selected]
    if not chosen:
        return snapped
    segments = tuple(segment for segment, _ in pieces)
    if segments != transcript.segments:
        divided = stored.retimed(Transcript(segments, transcript.language))
        with library.database.write() as connection:
            if transcripts.load(connection, episode.pk) == stored:
                transcripts.save(connection, episode.pk, divided)
    spans = [span for _, span in with_spans(segments)]
    before, after = spans[: chosen[0]][::-1], spans[chosen[-1] + 1 :]
    inside = [it for n in chosen if (it := spans[n])]
    words = Span(inside[0].start_s, inside[-1].end_s)
    earliest_s = next((it.end_s for it in before if it), 0)
    latest_s = next((it.start_s for it in after if it), math.inf)
    # A selection may take in music or silence beyond its words, and that stays selected.
    wanted = Span(
        rough.start_s if earliest_s <= rough.start_s < words.start_s else words.start_s,
        rough.end_s if words.end_s < rough.end_s <= latest_s else words.end_s,
    )
    [snapped] = snap_to_pauses(audio, [wanted])
    start_fits = earliest_s - _INTO_WORD_S <= snapped.start_s <= words.start_s + _INTO_WORD_S
    end_fits = words.end_s - _INTO_WORD_S <= snapped.end_s <= latest_s + _INTO_WORD_S
    settled = Span(
        round(snapped.start_s if start_fits else wanted.start_s, 3),
        round(snapped.end_s if end_fits else wanted.end_s, 3),
    )
    return settled if settled.duration_s > 0 else rough


class _Recogniser:
    def __init__(self, audio: Path, language: str | None, model: str) -> None:
        self._audio, self._language, self._model = audio, language, model

    def time(self, words: list[TimedWord], around: Span) -> list[TimedWord]:
        """`words` at the times when they are said, or as they are if too few can be made out."""
        try:
            recognised = self._recognise(around)
        except PodmillError as error:
            log.warning("The selected words could not be timed. %s", error)
            return words
        matcher = SequenceMatcher(None, _folded(words), _folded(recognised), autojunk=False)
        pairs = [
            (words[ours + n], recognised[theirs + n])
            for ours, theirs, count in matcher.get_matching_blocks()
            for n in range(count)
        ]
        expected = sum(around.start_s <= it.middle_s < around.end_s for it in words)
        if len(pairs) < max(1, _LEAST_SHARE_RECOGNISED * expected):
            return words
        # A word that was not made out keeps its share of the time between its neighbours.
        guessed_s, true_s = (
            np.maximum.accumulate([s for it in side for s in (it.start_s, it.end_s)])
            for side in zip(*pairs, strict=True)
        )

        def move(time_s: float) -> float:
            return round(time_s + float(np.interp(time_s, guessed_s, true_s - guessed_s)), 3)

        return [TimedWord(it.text, max(0, move(it.start_s)), move(it.end_s)) for it in words]

    def _recognise(self, around: Span) -> list[TimedWord]:
        with tempfile.TemporaryDirectory() as folder:
            clip = Path(folder, "clip")
            others = [Span(0, around.start_s), Span(around.end_s, math.inf)]
            time_map = cut_audio(self._audio, clip, others, chapters=()).time_map
            recognised = speech.transcribe(clip, language_hint=self._language, model=self._model)
        start_s = time_map.to_original(0)
        return [
            TimedWord(it.text, start_s + span.start_s, start_s + span.end_s)
            for it, span in with_spans(recognised.segments)
            if span
        ]


def _divided(
    segments: Sequence[Segment], rough: Span, recogniser: _Recogniser | None
) -> Iterator[tuple[Segment, bool]]:
    """The segments, parted where the selection begins and ends, each with whether it is in it."""
    for segment, span in with_spans(segments):
        words = spread_words(segment.text, span) if span else []
        selected = [rough.start_s <= it.middle_s < rough.end_s for it in words]
        if span is None or len(set(selected)) < 2:
            yield segment, any(selected)
            continue
        if recogniser:
            edges_s = [it for it in (rough.start_s, rough.end_s) if span.start_s < it < span.end_s]
            around = Span(
                max(span.start_s - _BEYOND_CUE_S, edges_s[0] - _MOST_AROUND_EDGE_S),
                min(span.end_s + _BEYOND_CUE_S, edges_s[-1] + _MOST_AROUND_EDGE_S),
            )
            words = recogniser.time(words, around)
        for is_selected, pairs in groupby(zip(selected, words, strict=True), lambda it: it[0]):
            run = [word for _, word in pairs]
            times = {"start_s": round(run[0].start_s, 3), "end_s": round(run[-1].end_s, 3)}
            yield (
                Segment(" ".join(it.text for it in run), **times, speaker=segment.speaker),
                is_selected,
            )


def _folded(words: Sequence[TimedWord]) -> list[str]:
    return ["".join(fold(part[0]) for part in find_words(it.text)) for it in words]
