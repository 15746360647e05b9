"""What is needed of an episode in order to cite it.

Archives and citations are shared, so an address that may hold a subscriber's token is not kept.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from podmill.chapters.model import Chapter
from podmill.feeds.model import Episode, Person, Show
from podmill.feeds.notes import notes_as_text
from podmill.net.mask_tokens import mask_tokens
from podmill.net.privacy import Secrets, has_secrets, mask_secrets, mask_secrets_in


@dataclass(frozen=True, slots=True)
class Details:
    link: str | None = None
    audio_url: str | None = None
    notes: str = ""
    """Plain text."""
    people: tuple[Person, ...] = ()
    chapters: tuple[Chapter, ...] = ()

    def as_json(self) -> dict[str, object]:
        fields = {
            "link": self.link,
            "audio_url": self.audio_url,
            "people": [{"name": it.name, "role": it.role} for it in self.people],
            "chapters": [{"start": it.start_s, "title": it.title} for it in self.chapters],
            "notes": self.notes,
        }
        return {name: value for name, value in fields.items() if value}

    @classmethod
    def from_json(cls, it: dict[str, Any]) -> Self:
        return cls(
            it.get("link"),
            it.get("audio_url"),
            str(it.get("notes", "")),
            tuple(Person(person["name"], person["role"]) for person in it.get("people", ())),
            tuple(Chapter(float(c["start"]), c["title"]) for c in it.get("chapters", ())),
        )


class Describer:
    """Gives the details of one feed's episodes."""

    def __init__(self, show: Show, feed_urls: Sequence[str]) -> None:
        self._show = show
        self._secrets = Secrets(feed_urls)
        # A members' feed may sign each audio address in a way that nobody could recognise.
        self._is_private = show.unlisted or any(map(has_secrets, feed_urls))
        # Anyone can read a feed whose address is plain words, so what looks random in it is an id.
        is_plain = bool(feed_urls) and all(mask_tokens(it) == it for it in feed_urls)
        self._is_public = is_plain and not self._is_private

    def describe(self, episode: Episode) -> Details:
        audio_url = episode.audio.url if episode.audio and not self._is_private else None
        return Details(
            self._public(episode.link),
            self._public(audio_url),
            self._mask(notes_as_text(episode.description)),
            tuple(Person(it.name, it.role) for it in episode.people or self._show.people),
            tuple(Chapter(it.start_s, it.title) for it in episode.chapters if not it.hidden),
        )

    def _public(self, url: str | None) -> str | None:
        if url is None or not url.lower().startswith(("http://", "https://")):
            return None
        masked = mask_secrets(self._secrets.mask(url), only_named=self._is_public)
        return url if masked == url else None

    def _mask(self, text: str) -> str:
        return mask_secrets_in(self._secrets.mask(text), only_named=self._is_public)
