"""Which seams hold an insertion. One that is wrong can cut the show, so doubt means none.

The proof is a jump of the clock that is as long as the extra sound. There is none for an ad that
replaced another, or after the transcript's last time, so those must be long and unlike the text.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from podmill.ads.alignment.anchors import Match
from podmill.ads.alignment.clock import Clock, Jump
from podmill.ads.alignment.edges import place_edges
from podmill.ads.alignment.seams import Seam
from podmill.ads.alignment.seekable_audio import SeekableAudio
from podmill.timemap import Span

_SHORTEST_S, _LONGEST_S = 3, 420
_MOST_STRAY_S = 1
"""Of the show's words, misheard or left out, that may adjoin an insertion."""
_SHORTEST_JUMP_S, _LEAST_SHARE_PROVEN = 2, 0.3
"""A smaller jump than these may come from one badly stated time."""

_SHORTEST_UNPROVEN_S = 12
"""Less speech than this is more likely a sentence that the transcript dropped."""
_SHORTEST_AT_END_S = 6
"""Post-rolls are often short. Their words must agree before they are cut."""
_SHORTEST_IN_LAST_PARAGRAPH_S = 20
_LONGEST_AT_END_S, _LARGEST_SHARE_AT_END = 180, 0.5
"""The text may simply stop early."""
_SHORTEST_PAUSE_S = 0.1
_FEWEST_REPLACED_TOKENS = 25
_MOST_ALIKE = 0.2
"""Two different ads share about a tenth of their letters, in words that come in the same order."""


def with_insertions(seams: Sequence[Seam], match: Match, audio: SeekableAudio) -> list[Seam]:
    clock = Clock(match)
    worded = [it for it in seams if it.speech or it.missing]  # Bare music is rarely inserted.

    def find(seam: Seam) -> Span | None:
        if not seam.missing and (jump := clock.jump_across(seam.missing, seam.extra)):
            near = [it for it in worded if it is not seam and it.extra.stop in jump.heard]
            return _proven(seam, _share_of(jump, seam, near, match), audio)
        return _unproven(seam, match, audio)

    def if_plausible(span: Span | None) -> Span | None:
        return span if span and _SHORTEST_S <= span.duration_s <= _LONGEST_S else None

    return [replace(it, insertion=if_plausible(find(it))) for it in seams]


def _proven(seam: Seam, jump: Jump, audio: SeekableAudio) -> Span | None:
    sound_s = (seam.speech or seam.between).duration_s
    if jump.least_s < max(_SHORTEST_JUMP_S, _LEAST_SHARE_PROVEN * sound_s):
        return None  # It may all be the show, which the text leaves out.
    if seam.speech_s > jump.most_s + _MOST_STRAY_S:
        return None  # Some of it is the show, and nothing says which part.
    if not seam.speech and jump.least_s > sound_s + _MOST_STRAY_S:
        return None  # The transcript's clock jumped, and the audio did not.
    return place_edges(audio, seam.between, seam.speech, jump)


def _share_of(jump: Jump, seam: Seam, others: Sequence[Seam], match: Match) -> Jump:
    """What is left of a jump for `seam`, when others lie between the same pins."""
    starts_s, least_s, most_s = match.text.boundaries_s, jump.least_s, jump.most_s
    room_s = sum(it.between.duration_s for it in (seam, *others))
    for other in others:
        # How long missing words took is a rough guess, so it is halved and doubled.
        lost_s = starts_s[other.missing.stop] - starts_s[other.missing.start]
        is_inserted_too = jump.least_s > room_s - other.between.duration_s
        least_s += lost_s / 2 - other.between.duration_s
        most_s += 2 * lost_s - is_inserted_too * other.speech_s
    return replace(jump, least_s=least_s, most_s=most_s)


def _unproven(seam: Seam, match: Match, audio: SeekableAudio) -> Span | None:
    is_at_end = seam.missing.stop == len(match.text)
    is_inside = not seam.missing and not is_at_end
    shortest_s = _SHORTEST_IN_LAST_PARAGRAPH_S if is_inside else _SHORTEST_AT_END_S
    if seam.speech_s < (_SHORTEST_UNPROVEN_S if seam.missing else shortest_s):
        return None
    if is_at_end and seam.speech and seam.speech.start_s - seam.between.start_s < _SHORTEST_PAUSE_S:
        return None  # The text stops while the speaker goes on.
    if seam.missing and _may_be_misheard(seam, match):
        return None
    span = place_edges(audio, seam.between, seam.speech, None)
    if not is_at_end:
        return span
    span = Span(span.start_s, match.duration_s)
    longest_s = min(_LONGEST_AT_END_S, _LARGEST_SHARE_AT_END * match.duration_s)
    return span if span.duration_s <= longest_s else None


def _may_be_misheard(seam: Seam, match: Match) -> bool:
    """Whether the missing text may be there after all, at either end of what was heard instead."""
    missing = [match.text.keys[n] for n in seam.missing]
    extra = [match.heard.keys[n] for n in seam.extra]
    size = len(missing) * 3 // 2
    return len(missing) < _FEWEST_REPLACED_TOKENS or any(
        _share_heard(missing, it) > _MOST_ALIKE for it in (extra[:size], extra[-size:])
    )


def _share_heard(text: Sequence[str], heard: Sequence[str]) -> float:
    """The largest share of the letters of `text` that `heard` has, as whole words and in order."""
    keys, letters = np.array(heard), np.zeros(len(heard) + 1)
    for key in text:
        paired = letters[:-1] + len(key) * (keys == key)
        letters[1:] = np.maximum.accumulate(np.maximum(letters[1:], paired))
    return float(letters[-1]) / sum(map(len, text))
