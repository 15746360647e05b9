"""Moving the edges that a detector found into nearby pauses, so that no word is cut in two."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from podmill.ads.model import Finding
from podmill.audio.levels import read_levels
from podmill.timemap import Span

_REACH_S = 1.0
_CONTEXT_S = 1.5
"""Measured on each side of an edge, to learn how loud the speech and the room are there."""
_STEP_S = 0.01
_SHORTEST_PAUSE_S = 0.12
"""The closure before a "p" or a "t" is shorter."""
_MARGIN_S = 0.1
"""Kept between an edge and the sound beside it, for soft word endings and the join's fade."""
_SILENCE_DB = -65
_BELOW_SPEECH_DB = (15, 30)
"""The threshold for a pause lies within this range below the level of speech."""
_ABOVE_ROOM_DB = 8


def snap_to_pauses(source: Path, spans: Sequence[Span]) -> list[Span]:
    """One span for each given, with each edge moved into the nearest pause within a second.

    An edge with no pause in reach stays, as does a span that would lose half its length. The
    file's own start and end count as pauses. Raises `AudioError` and `DiskError`.
    """
    edges_s = sorted({edge_s for span in spans for edge_s in (span.start_s, span.end_s)})
    starts_s = [edge_s - _CONTEXT_S for edge_s in edges_s]
    levels = read_levels(source, starts_s, _STEP_S, round(2 * _CONTEXT_S / _STEP_S))
    moved = {s: _snap(s, measured) for s, measured in zip(edges_s, levels, strict=True)}
    snapped = [Span(moved[span.start_s], moved[span.end_s]) for span in spans]
    return [
        new if new.duration_s > old.duration_s / 2 else old
        for old, new in zip(spans, snapped, strict=True)
    ]


def _snap(edge_s: float, levels: NDArray[np.float64]) -> float:
    measured = np.flatnonzero(~np.isnan(levels))
    if not measured.size:
        return edge_s
    times_s = (edge_s - _CONTEXT_S + _STEP_S * np.arange(len(levels) + 1)).tolist()
    changes = np.flatnonzero(np.diff(_is_quiet(levels), prepend=False, append=False))
    nearest_s, target_s = _REACH_S, edge_s
    for first, stop in changes.reshape(-1, 2).tolist():
        start_s, end_s = times_s[first], times_s[stop]
        # An ad at either end of the file leaves no scrap of silence behind.
        if first < measured[0]:
            landing_s = 0.0
        elif stop > measured[-1] + 1:
            landing_s = max(edge_s, times_s[measured[-1] + 1])
        elif end_s - start_s >= _SHORTEST_PAUSE_S:
            margin_s = min(_MARGIN_S, (end_s - start_s) / 2)
            landing_s = min(max(edge_s, start_s + margin_s), end_s - margin_s)
        else:
            continue
        if (distance_s := max(start_s - edge_s, edge_s - end_s, 0)) < nearest_s:
            nearest_s, target_s = distance_s, round(landing_s, 3)
    return target_s


def _is_quiet(levels: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Which steps are no louder than the room, or lie outside the file."""
    levels_db = 10 * np.log10(levels + 1e-12)
    room_db, speech_db = np.nanpercentile(levels_db, [3, 95])
    least_db, surely_db = _BELOW_SPEECH_DB
    threshold_db = np.clip(room_db + _ABOVE_ROOM_DB, speech_db - surely_db, speech_db - least_db)
    quiet: NDArray[np.bool_] = ~(levels_db > max(threshold_db, _SILENCE_DB))
    return quiet


def snap_findings(path: Path, findings: Sequence[Finding]) -> list[Finding]:
    """The findings, with the edges that came from words or chapters moved into pauses."""
    rough = [it.span for it in findings if it.rough and it.category]
    moved = dict(zip(rough, snap_to_pauses(path, rough), strict=True)) if rough else {}
    return [replace(it, span=moved.get(it.span, it.span)) for it in findings]
