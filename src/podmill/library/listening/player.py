"""What a player needs of one episode: its notes, chapters, audio, waveform and position."""

from sqlalchemy import Connection

from podmill.errors import NotFound
from podmill.library.episodes import retimed
from podmill.library.episodes.notes import safe_html
from podmill.library.episodes.views import Episode, describe_episodes
from podmill.library.listening.progress import position_in, remember_position
from podmill.library.media.files import HeldAudio, PublishersFile, find_audio, publishers_file
from podmill.library.publishing.listing import PUBLISHERS, Listing
from podmill.library.resources import Resources, Service, for_listeners
from podmill.store import editions
from podmill.store.editions import Edition, time_map_of
from podmill.store.episodes import StoredEpisode
from podmill.urls import API, EPISODE
from podmill.validation import Model


class Chapter(Model):
    start: float
    title: str


class RemovedSpan(Model):
    start: float
    end: float


class EpisodeDetail(Episode):
    notes: str
    """Sanitised HTML, with no pictures. Its times are those of the cut audio."""
    chapters: list[Chapter]
    """In the times of the cut audio."""
    original_chapters: list[Chapter]
    chapters_source: retimed.ChaptersSource | None
    """`notes` are the times that the publisher lists there. An LLM wrote `generated` ones."""
    generated_summary: str | None
    """Plain text, by an LLM. The notes begin with it."""
    removed: list[RemovedSpan]
    """What the cut audio really lacks, in original times."""
    original_duration: float | None
    position: float
    """Where the listener stopped, in the times of the cut audio."""
    original_position: float
    play_url: str | None
    """The cut audio, or the publisher's if there is no cut. Null once a cut has been freed."""
    original_url: str | None
    """The original, or the publisher's audio if we do not hold it."""
    edition_id: str | None
    """Names the cut audio. It changes with each recut."""
    original_edition_id: str | None


class Waveform(Model):
    duration: float
    peaks: list[float]
    """From 0 to 1: the loudest sample in each equal stretch of the original."""


class Player(Service):
    @for_listeners
    def episode(self, slug: str, episode_id: str) -> EpisodeDetail:
        with self._read() as connection:
            feed, episode = self._find_episode(connection, slug, episode_id)
            summary = describe_episodes(self._library, connection, [episode])[0]
            cut = editions.by_id(connection, episode.edition_id)
            original = editions.by_id(connection, episode.original_id)
            source = cut and editions.by_id(connection, cut.source_id)
            chapters, original_chapters = (_chapters(connection, episode, it) for it in (cut, None))
        notes = retimed.notes_for(episode, cut, source)
        original_url = _held_url(self._library, episode, original) or _publishers_url(episode)
        is_cut = cut is not None and bool(cut.removed)
        return EpisodeDetail(
            **dict(summary),
            notes=safe_html(Listing.of(feed, self._library.base_url).mask(notes)),
            chapters=chapters,
            original_chapters=original_chapters,
            chapters_source=retimed.chapters_source(episode, source or original),
            generated_summary=(episode.outline and episode.outline.summary) or None,
            removed=[
                RemovedSpan(start=it.start_s, end=it.end_s) for it in time_map_of(cut).removed
            ],
            original_duration=original.duration_s if original else episode.details.duration_s,
            position=position_in(cut, episode),
            original_position=position_in(None, episode),
            play_url=_held_url(self._library, episode, cut) or (None if is_cut else original_url),
            original_url=original_url,
            edition_id=episode.edition_id,
            original_edition_id=episode.original_id,
        )

    @for_listeners
    def audio(self, slug: str, episode_id: str, edition_id: str) -> HeldAudio | PublishersFile:
        with self._read() as connection:
            feed, episode = self._find_episode(connection, slug, episode_id)
            edition = editions.by_id(connection, edition_id)
            audio = find_audio(self._library, connection, episode, edition)
        if edition_id == PUBLISHERS and episode.details.audio:
            return publishers_file(self._library, feed, episode.details.audio.url)
        if audio is None:
            raise NotFound("The episode has no such audio on disk.")
        return audio

    @for_listeners
    def save_position(
        self, slug: str, episode_id: str, position_s: float, edition_id: str | None = None
    ) -> None:
        with self._write() as connection:
            _, episode = self._find_episode(connection, slug, episode_id)
            remember_position(connection, self._listener_id, episode, position_s, edition_id)

    @for_listeners
    def waveform(self, slug: str, episode_id: str) -> Waveform:
        # It loads the decoder, which start-up need not wait for.
        from podmill.library.episodes.waveform import FULL_SCALE, peaks_of

        with self._read() as connection:
            _, episode = self._find_episode(connection, slug, episode_id)
            original = editions.by_id(connection, episode.original_id)
        if original is None:
            raise NotFound("The episode's audio has not been downloaded.")
        peaks = [round(it / FULL_SCALE, 3) for it in peaks_of(self._library, episode, original)]
        return Waveform(duration=original.duration_s, peaks=peaks)


def _chapters(
    connection: Connection, episode: StoredEpisode, edition: Edition | None
) -> list[Chapter]:
    listed = (it for it in retimed.chapters_for(connection, episode, edition) if not it.hidden)
    return [Chapter(start=it.start_s, title=it.title) for it in listed]


def _held_url(library: Resources, episode: StoredEpisode, edition: Edition | None) -> str | None:
    return _audio_url(episode, edition.id) if edition and library.holds(episode, edition) else None


def _publishers_url(episode: StoredEpisode) -> str | None:
    return _audio_url(episode, PUBLISHERS) if episode.details.audio else None


def _audio_url(episode: StoredEpisode, edition_id: str) -> str:
    """With no host, since the page may have been opened at another than the public one."""
    return f"{API}{EPISODE.format(slug=episode.slug, id=episode.id)}/audio/{edition_id}"
