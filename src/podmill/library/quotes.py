"""Quoting an episode: its words, where they came from, and their sound."""

from datetime import datetime
from pathlib import Path
from urllib.parse import urlencode

from podmill.errors import InvalidValue, NotFound
from podmill.feeds.citation import CitedEpisode
from podmill.feeds.details import Describer
from podmill.library.episodes.retimed import transcript_for
from podmill.library.media.files import find_audio
from podmill.library.publishing.listing import PUBLISHERS
from podmill.library.resources import Service, for_listeners
from podmill.store import editions
from podmill.store.episodes import StoredEpisode
from podmill.store.feeds import StoredFeed
from podmill.timemap import Span
from podmill.transcripts.excerpt import turns_within
from podmill.urls import API, EPISODE
from podmill.validation import Model

MAX_QUOTE_S = 600
_MARGIN_S = 0.3
"""A clip begins and ends a little outside its words, whose times are seldom exact."""


class Quote(Model):
    speaker: str | None
    """Null if nobody is named, or if several speak."""
    text: str
    """The words. Where several speak, each turn has a line that begins with its speaker."""
    feed_title: str
    title: str
    published: datetime | None
    start: float
    """In the publisher's audio."""
    end: float
    link: str | None
    """The episode's page."""
    source_url: str | None
    """The publisher's audio from `start`, or else `link`. Never an address with a token."""
    citation: str
    """The words and all of the above, ready to paste."""
    clip_url: str | None
    """Plays just the quote. A path on this server, which needs a login."""
    clip_is_file: bool
    """Whether that is a file of its own, and not a stretch of the publisher's audio."""


class Quotes(Service):
    @for_listeners
    def cite(self, slug: str, episode_id: str) -> CitedEpisode:
        with self._read() as connection:
            return _cited(*self._find_episode(connection, slug, episode_id))

    @for_listeners
    def quote(
        self, slug: str, episode_id: str, start_s: float, end_s: float, *, sentences: bool = False
    ) -> Quote:
        """The words between two original times, or the whole `sentences` there."""
        span = _checked_span(start_s, end_s, MAX_QUOTE_S)
        with self._read() as connection:
            feed, episode = self._find_episode(connection, slug, episode_id)
            transcript = transcript_for(connection, episode, None)
            original = editions.by_id(connection, episode.original_id)
        if not (turns := turns_within(transcript, span, whole_sentences=sentences)):
            raise NotFound("The transcript has no timed words between those times.")
        first, *others = turns
        start_s, end_s = first.span.start_s, turns[-1].span.end_s
        speaker, text = first.speaker, first.text
        if others:
            speaker, text = None, "\n".join(f"{it.speaker or '?'}: {it.text}" for it in turns)

        path = API + EPISODE.format(slug=slug, id=episode_id)
        clip = {"start": round(max(0, start_s - _MARGIN_S), 2), "end": round(end_s + _MARGIN_S, 2)}
        is_held = original is not None and self._library.holds(episode, original)
        stretch = f"#t={clip['start']},{clip['end']}"
        relayed = f"{path}/audio/{PUBLISHERS}{stretch}" if episode.details.audio else None
        cited = _cited(feed, episode)
        return Quote(
            speaker=speaker,
            text=text,
            feed_title=cited.show,
            title=cited.title,
            published=cited.published,
            start=start_s,
            end=end_s,
            link=cited.details.link,
            source_url=cited.url_at(start_s),
            citation=f"{text if others else f'“{text}”'}\n— {cited.cite(speaker, start_s)}",
            clip_url=f"{path}/clip?{urlencode(clip)}" if is_held else relayed,
            clip_is_file=is_held,
        )

    @for_listeners
    def clip(self, slug: str, episode_id: str, start_s: float, end_s: float, folder: Path) -> Path:
        """Write that stretch of the original into `folder`. Raises `NotFound` if it is not held."""
        from podmill.audio.container import identify_audio
        from podmill.cutting.cut import cut_audio

        span = _checked_span(start_s, end_s, 2 * MAX_QUOTE_S)  # Whole sentences may add to a quote.
        with self._read() as connection:
            _, episode = self._find_episode(connection, slug, episode_id)
            original = editions.by_id(connection, episode.original_id)
            audio = find_audio(self._library, connection, episode, original)
        if audio is None:
            raise NotFound("The episode's audio is not on disk.")
        if span.start_s >= audio.edition.duration_s - _MARGIN_S:
            raise InvalidValue("The episode has ended by then.", field="start")
        path = folder / f"clip{identify_audio(audio.path).cut_format.extension}"
        outside = [Span(0, span.start_s), Span(span.end_s, audio.edition.duration_s + 1)]
        cut_audio(audio.path, path, outside, chapters=())
        return path


def _checked_span(start_s: float, end_s: float, longest_s: float) -> Span:
    if not 0 < end_s - start_s <= longest_s:
        message = f"The end must be after the start, by at most {longest_s} seconds."
        raise InvalidValue(message, field="end")
    return Span(start_s, end_s)


def _cited(feed: StoredFeed, episode: StoredEpisode) -> CitedEpisode:
    details = Describer(feed.show, [feed.source_url, feed.current_url]).describe(episode.details)
    return CitedEpisode(feed.show.title, episode.title, episode.details.published, details)
