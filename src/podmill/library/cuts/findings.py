"""Keeping what detection found, beside what people decided."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from podmill.ads.model import Finding, lies_in
from podmill.library.cuts.revisits import ask_revisits
from podmill.store import cuts, known_ads
from podmill.store.cuts import Cut
from podmill.store.editions import Edition
from podmill.timemap import Span

if TYPE_CHECKING:
    from podmill.ads.sound import Occurrence

_LEAST_OVERSHOOT_S, _MOST_OVERSHOOT_S = 1.5, 8
"""Words alone may take in a sentence of the show. Less is a pause, and more is the next ad."""


def save_findings(connection: Connection, original: Edition, findings: Sequence[Finding]) -> None:
    """Replace the spans that nobody has decided. One that is found again keeps its number.

    Their edges must be settled already: what is stored is what is shown, previewed and cut.
    """
    pk = original.episode_pk
    earlier = [cut for cut in cuts.of_episode(connection, pk) if cut.decision is None]
    # A person may have decided one while the search ran.
    decided = [cut.span for cut in cuts.decided(connection, pk, original.id)]
    for found in findings:
        if found.category is None or lies_in(found.span, decided):
            continue
        values = {
            "start_s": round(found.span.start_s, 3),
            "end_s": round(found.span.end_s, 3),
            "category": found.category,
            "snap": False,
            "original_id": original.id,
            "sure": found.sure,
            "confidence": round(found.confidence, 3),
            "reason": found.reason,
        }
        alike = (it for it in earlier if lies_in(it.span, [found.span]))
        if same := next((it for it in alike if lies_in(found.span, [it.span])), None):
            earlier.remove(same)
            cuts.change(connection, same.id, **values)
        cut_id = same.id if same else cuts.add(connection, pk, **values)
        known_ads.save(connection, cut_id, found.teaches)
    for cut in earlier:
        cuts.remove(connection, cut.id)


def follow_sightings(connection: Connection, sightings: Iterable["Occurrence"]) -> None:
    """Revisit the episodes in which the sound of an ad is not cut, or is cut with wrong edges."""
    to_revisit = set()
    for it in sightings:
        if it.key is not None and it.key not in to_revisit:
            sound = Span(it.start_s, it.end_s)
            settled = [cut for cut in cuts.of_episode(connection, it.key) if cut.is_settled]
            is_cut = lies_in(sound, (cut.span for cut in settled))
            if not is_cut or any(_overshoots(cut, sound) for cut in settled):
                to_revisit.add(it.key)
    ask_revisits(connection, to_revisit)


def _overshoots(cut: Cut, sound: Span) -> bool:
    if cut.decision or not lies_in(sound, [cut.span]):
        return False
    beyond_s = (sound.start_s - cut.start_s, cut.end_s - sound.end_s)
    return any(_LEAST_OVERSHOOT_S < it < _MOST_OVERSHOOT_S for it in beyond_s)
