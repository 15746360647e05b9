"""An episode's transcript, chapters and notes, moved to the times of one of its editions."""

import math
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection

from podmill.chapters.model import Chapter
from podmill.cutting.retime import retime_chapters, retime_transcript
from podmill.cutting.show_notes import retime_notes
from podmill.download.short_audio import Stated, describe_shortfall
from podmill.errors import NotFound
from podmill.plan import Plan, marked_chapters
from podmill.store import detections, editions, transcripts, voices
from podmill.store.editions import Edition, time_map_of
from podmill.store.episodes import StoredEpisode
from podmill.timemap import Shift, TimeMap, to_download
from podmill.transcripts.model import Transcript

_SAME_LENGTH_S = 5


def transcript_for(
    connection: Connection, episode: StoredEpisode, edition: Edition | None
) -> Transcript:
    """With no edition, the times are those of the episode's present original."""
    original_id = edition.source_id if edition else None
    transcript = transcripts.earlier_transcript(connection, original_id) if original_id else None
    if transcript is None:
        stored = transcripts.load(connection, episode.pk)
        if edition and stored.original_id not in (None, edition.source_id):
            raise NotFound("The transcript of this audio was deleted with it.")
        transcript, original_id = stored.read(), stored.original_id
    return retime_transcript(_named(connection, transcript, original_id), time_map_of(edition))


def chapters_for(
    connection: Connection, episode: StoredEpisode, edition: Edition | None
) -> list[Chapter]:
    original = edition and editions.by_id(connection, edition.source_id)
    if edition is None or original is None:
        return retime_chapters(episode.chapters or (), TimeMap(), math.inf)
    time_map = time_map_of(edition)
    planned = planned_chapters(connection, episode, original, edition.plan, time_map)
    return retime_chapters(planned, time_map, edition.original_duration_s)


def planned_chapters(
    connection: Connection, episode: StoredEpisode, original: Edition, plan: Plan, cut: TimeMap
) -> list[Chapter]:
    """The chapters of an edition that removes `cut`, still in the times of its original."""
    chapters = transcripts.earlier_chapters(connection, original.id)
    if chapters is None:
        chapters = episode.chapters or ()
        # Some hosts move the chapters themselves when they insert an ad.
        ends_with_ours = chapters and _is_same_length(chapters[-1].end_s, original.duration_s)
        if not ends_with_ours and list(chapters) == publishers_chapters(connection, episode):
            shifts = _inferred_shifts(episode, original, cut) if original.shifts is None else ()
            chapters = tuple(_shifted(it, shifts) for it in chapters)
    return marked_chapters(chapters, plan, episode.title)


def notes_for(episode: StoredEpisode, edition: Edition | None, original: Edition | None) -> str:
    """The publisher's notes, whose times apps turn into links to the audio."""
    notes = episode.details.description
    if shortfall := shortfall_of(episode, original):
        notes = f"<p>{shortfall}</p>\n{notes}"
    if edition is None or original is None or not (edition.removed or original.shifts):
        return notes
    time_map = time_map_of(edition)
    shifts = original.shifts or _inferred_shifts(episode, original, time_map)
    return retime_notes(
        notes, lambda it: time_map.to_cut(to_download(shifts, it)), original.duration_s
    )


def shortfall_of(episode: StoredEpisode, original: Edition | None) -> str | None:
    """A sentence for the listener, if the download is far shorter than the feed says."""
    if original is None:
        return None
    return describe_shortfall(Stated.of(episode.details), original.size_bytes, original.duration_s)


def publishers_transcript(connection: Connection, episode: StoredEpisode) -> Transcript:
    """For the publisher's own audio, which will not have the ads that our download had."""
    stored = transcripts.load(connection, episode.pk)
    return _named(connection, stored.read_unaligned(), stored.original_id)


def publishers_chapters(connection: Connection, episode: StoredEpisode) -> list[Chapter]:
    """The chapters as the publisher timed them, for the publisher's own audio."""
    detection = detections.by_pk(connection, episode.pk)
    return list(detection.publisher_chapters if detection else episode.chapters or ())


def _named(connection: Connection, transcript: Transcript, original_id: str | None) -> Transcript:
    """Stored transcripts say "Speaker 1", so that a name can change without them."""
    found = voices.of_original(connection, original_id)
    if not (names := {it.voice.label: it.name for it in found if it.name}):
        return transcript
    named = (
        replace(it, speaker=names.get(it.speaker or "", it.speaker)) for it in transcript.segments
    )
    return replace(transcript, segments=tuple(named))


def _inferred_shifts(episode: StoredEpisode, original: Edition, cut: TimeMap) -> list[Shift]:
    """With nothing aligned, the stated length shows whether the master had the ads that we cut.

    If it is nearer to the cut's length than to the download's, the host inserted them, and the
    publisher's times already leave them out.
    """
    stated_s = episode.details.duration_s
    if not stated_s or not 0.5 < (original.duration_s - stated_s) / max(cut.removed_s, 1e-9) < 2:
        return []
    joins_s = [*(cut.to_cut(it.start_s) for it in cut.removed), math.inf]
    offsets_s = [0, *(it.end_s - cut.to_cut(it.end_s) for it in cut.removed)]
    return list(map(Shift, joins_s, offsets_s))


def _shifted(chapter: Chapter, shifts: Sequence[Shift]) -> Chapter:
    end_s = chapter.end_s and to_download(shifts, chapter.end_s)
    return replace(chapter, start_s=to_download(shifts, chapter.start_s), end_s=end_s)


def _is_same_length(stated_s: float | None, duration_s: float) -> bool:
    return stated_s is not None and abs(stated_s - duration_s) <= _SAME_LENGTH_S
