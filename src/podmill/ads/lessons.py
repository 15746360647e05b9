"""What a listener decided in one episode, found again in another by sound and by words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from podmill.ads.model import Finding
from podmill.ads.script import Script
from podmill.ads.sound import Fingerprint, find_passages
from podmill.ads.text_search import TextSearch
from podmill.ads.words import sponsor_names
from podmill.settings import CutCategory

_LEAST_SOUND_SHARE, _ENOUGH_SOUND_S = 0.6, 10
"""A shorter match may be only a jingle that the marked span happened to hold."""


@dataclass(frozen=True, slots=True)
class Lesson:
    category: CutCategory | None
    """None for a span that the listener restored."""
    sound: bytes
    """Its fingerprint, as it is stored."""
    words: str


def find_lessons(
    lessons: Sequence[Lesson], fingerprint: Fingerprint | None, script: Script
) -> Iterator[Finding]:
    """Where each lesson recurs, in the order of `lessons`."""
    if not lessons:
        return
    sounds = [Fingerprint.from_bytes(lesson.sound) for lesson in lessons]
    found = find_passages(sounds, fingerprint) if fingerprint else [[] for _ in lessons]
    text_search = TextSearch(script)
    for lesson, sound, spans in zip(lessons, sounds, found, strict=True):
        decided = f"a span that you {'confirmed' if lesson.category else 'restored'}"
        shortest_s = min(_ENOUGH_SOUND_S, _LEAST_SOUND_SHARE * sound.duration_s)
        for span in spans:
            if span.duration_s >= shortest_s:
                yield Finding(span, lesson.category, True, 1, (f"sounds the same as {decided}",))
        for span in text_search.find(lesson.words):
            yield Finding(span, lesson.category, True, 1, (f"has the words of {decided}",), True)


def restored_sponsors(lessons: Sequence[Lesson]) -> set[str]:
    """The sponsors whose message the listener last restored, such as a show's joke sponsor."""
    latest = {name: it for it in reversed(lessons) for name in sponsor_names(it.words)}
    return {name for name, lesson in latest.items() if lesson.category is None}
