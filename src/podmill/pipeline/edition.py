"""The audio that listeners get: the original with its plan carried out."""

from podmill.audio.container import identify_audio
from podmill.audio.formats import MP3
from podmill.cutting.cut import cut_audio, describe_mp3_cut
from podmill.cutting.pauses import snap_to_pauses
from podmill.library.cuts.plans import judge_episode
from podmill.library.episodes.retimed import planned_chapters, publishers_chapters
from podmill.library.media.disk import make_room
from podmill.pipeline.job import Job
from podmill.plan import Plan
from podmill.store import cuts, editions, episodes
from podmill.store.editions import Edition
from podmill.timemap import Span, TimeMap


def make_edition(job: Job) -> None:
    job.edition = _edition_for_plan(job, job.original) if job.original else None


def _edition_for_plan(job: Job, original: Edition) -> Edition:
    """Cut the original, unless an edition on disk already is what the plan asks for."""
    _settle_rough_cuts(job, original)
    with job.library.database.read() as connection:
        episode = episodes.by_pk(connection, original.episode_pk)
        plan = judge_episode(connection, episode, job.settings).plan
        made = editions.of_episodes(connection, [episode.pk])
    if not plan:
        return original
    for edition in made:
        fits = (edition.original_id, edition.plan) == (original.id, plan)
        if fits and job.library.holds(episode, edition):
            return edition
    return _cut(job, original, plan)


def remake_edition(job: Job) -> None:
    """Like `make_edition`, but not while a person has decisions pending or has approved it."""
    episode = job.episode()
    is_approved = job.settings.require_approval and episode.awaiting_since is None
    if not (episode.recut_since or is_approved):
        make_edition(job)


def _settle_rough_cuts(job: Job, original: Edition) -> None:
    """Settle the edges of the cuts that were saved while there was no audio to find pauses in."""
    episode = job.episode()
    with job.library.database.read() as connection:
        rough = [it for it in cuts.of_episode(connection, episode.pk) if it.snap]
    for cut in (it for it in rough if it.fits(original.id)):
        [span] = snap_to_pauses(job.library.audio_path(episode, original), [cut.span])
        with job.storing() as connection:
            if cut in cuts.of_episode(connection, episode.pk):  # Unless it was changed meanwhile.
                cuts.change(connection, cut.id, start_s=span.start_s, end_s=span.end_s, snap=False)


def _cut(job: Job, original: Edition, plan: Plan) -> Edition:
    """An MP3's cut is stored as a recipe, and any other as a file."""
    job.begin("cutting")
    episode, edition_id = job.episode(), editions.new_id()
    source = job.library.audio_path(episode, original)
    spans = [Span(it.start_s, it.end_s) for it in plan if it.action == "remove"]
    with job.library.database.read() as connection:
        planned = planned_chapters(connection, episode, original, plan, TimeMap(spans))
        # Chapters that were neither marked nor moved leave the file's own in place.
        chapters = planned if planned != publishers_chapters(connection, episode) else None

    kind = identify_audio(source)
    recipe = None
    if kind.format is MP3:
        result, recipe = describe_mp3_cut(source, spans, chapters=chapters)
        size_bytes = recipe.size_bytes
    else:
        make_room(job.library, original.size_bytes)
        path = source.with_name(edition_id + kind.cut_format.extension)
        result = cut_audio(source, path, spans, chapters=chapters, progress=job)
        size_bytes = path.stat().st_size
    edition = Edition(
        edition_id,
        episode.pk,
        kind.cut_format.extension,
        kind.cut_format.media_type,
        size_bytes,
        result.duration_s,
        original_id=original.id,
        plan=plan,
        removed=result.time_map.removed,
        has_file=recipe is None,
    )
    with job.storing() as connection:
        editions.add(connection, edition, recipe)
    return edition
