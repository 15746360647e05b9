"""Giving the stored transcript its speakers, unless its publisher has."""

import logging

from podmill.errors import AudioError, DiskError, SpeechError
from podmill.pipeline.job import Job
from podmill.speech.speakers.labelling import label_file
from podmill.speech.speakers.voices import name_for
from podmill.store import detections, transcripts, voices

log = logging.getLogger(__name__)


def label_transcript(job: Job) -> None:
    """Needs a transcript whose times are known to be those of the downloaded audio."""
    if (original := job.original) is None or not job.settings.label_speakers:
        return
    pk = job.claim.episode_pk
    with job.library.database.read() as connection:
        stored, detection = transcripts.load(connection, pk), detections.by_pk(connection, pk)
        is_done = bool(voices.of_original(connection, original.id))
    if is_done or stored.original_id != original.id:
        return
    is_ours = stored.source == "recognition"
    if not is_ours and (detection is None or detection.misfit or stored.names_speakers()):
        return
    job.begin("labelling")
    try:
        found = label_file(job.library.audio_path(job.episode(), original), stored.read(), job)
    except (AudioError, DiskError, SpeechError) as error:  # The episode is worth having anyway.
        log.warning("The speakers of %s could not be told apart: %s", job.name, error)
        return
    labelled = stored.with_speakers(found.transcript)
    with job.storing() as connection:
        transcripts.save(connection, pk, labelled)
        examples = voices.examples(connection, job.feed.id)
        voices.save(connection, original.id, [(it, name_for(it, examples)) for it in found.voices])
