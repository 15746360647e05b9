"""What a person decides in one episode holds in the feed's others."""

from collections.abc import Collection

from sqlalchemy import Connection

from podmill.library.cuts.revisits import ask_revisits
from podmill.store import cuts, detections, lessons, transcripts
from podmill.store.episodes import StoredEpisode
from podmill.timemap import Span

_SHORTEST_S = 4
"""A shorter span is too short to be recognised in another episode."""


def can_teach(cut: cuts.Cut) -> bool:
    return cut.span.duration_s >= _SHORTEST_S


def record_lessons(connection: Connection, episode: StoredEpisode) -> None:
    """Keep the sound and words of each decided span, once the audio that it is in was heard."""
    detection = detections.by_pk(connection, episode.pk)
    if not (detection and detection.original_id == episode.original_id):
        return
    known = lessons.cut_ids(connection, episode.pk)
    new = [
        cut
        for cut in cuts.decided(connection, episode.pk, episode.original_id)
        if cut.id not in known and can_teach(cut) and not cut.only_here
    ]
    if not (new and episode.transcript_source):
        return

    # Imported here, so that a server which only serves loads no numerical library.
    from podmill.ads.script import Script
    from podmill.store.sounds import StoredSounds

    stored = transcripts.load(connection, episode.pk)
    words_fit = stored.original_id == episode.original_id and not detection.misfit
    script = Script.of(stored.read()) if words_fit else None
    if fingerprint := StoredSounds(connection).fingerprint(episode.pk):
        for cut in new:
            span = Span(cut.start_s, cut.end_s)
            words = script.text(span) if script else ""
            lessons.add(connection, cut.id, words, fingerprint.excerpt(span).to_bytes())


def renew_lesson(connection: Connection, cut_id: int, *, moved: bool) -> None:
    """A span was decided again, which makes its lesson the latest."""
    if (taught := lessons.take(connection, cut_id)) and not moved:
        lessons.add(connection, cut_id, *taught)


def withdraw_lesson(connection: Connection, episode: StoredEpisode, cut_id: int) -> None:
    """Forget a cut's lesson, and search again the episodes that may have followed it."""
    was_spread = lessons.was_spread(connection, cut_id)
    lessons.take(connection, cut_id)
    if was_spread:
        revisit_others(connection, episode)


def spread_lessons(connection: Connection, which: Collection[StoredEpisode]) -> None:
    """Have a feed's unheard episodes searched again, if one of these has taught something new."""
    teachers = lessons.mark_spread(connection, [it.pk for it in which])
    for episode in which:
        if episode.pk in teachers:
            revisit_others(connection, episode)


def revisit_others(connection: Connection, episode: StoredEpisode) -> None:
    ask_revisits(
        connection, set(detections.unheard_pks(connection, episode.feed_id)) - {episode.pk}
    )
