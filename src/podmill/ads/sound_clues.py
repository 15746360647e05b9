"""Repeated and inserted sound, as clues."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from podmill.ads.model import Clue, lies_in
from podmill.ads.sound import Fingerprint, Repeat, find_insertions, fingerprint_file
from podmill.errors import AudioError
from podmill.progress import Progress
from podmill.timemap import Span, TimeMap

_RERUN_SHARE, _SHORTEST_RERUN_S = 0.5, 90
_LONG_INSERTION_S, _VERY_END_S = 95, 1


def repeat_clues(
    repeats: Sequence[Repeat], duration_s: float, clues_of: Callable[[int], Sequence[Clue]]
) -> Iterator[Clue]:
    """`clues_of` gives what another episode's own transcript, chapters or downloads showed."""
    reruns = _reruns(repeats, duration_s)
    for repeat in repeats:
        span = Span(repeat.start_s, repeat.end_s)
        others = [it for it in repeat.occurrences if it.key not in reruns]
        count = repeat.episode_count - len(reruns & {it.key for it in repeat.occurrences})
        if not others:
            continue
        # A recap or a best-of repeats a passage once. Ads and themes come back again and again.
        yield Clue("repeat", span, _repeat_reason(count), weak=count < 2)
        if any(
            lies_in(Span(it.start_s, it.end_s), (c.span for c in clues_of(it.key) if not c.weak))
            for it in others
            if it.key is not None
        ):
            yield Clue("ad_elsewhere", span, "was inserted or marked as an ad in another episode")


def insertion_clues(insertions: Sequence[Span], duration_s: float) -> Iterator[Clue]:
    """A long one, or one at the very end, may be a part of the show that was never transcribed."""
    for span in insertions:
        weak = span.duration_s > _LONG_INSERTION_S or span.end_s > duration_s - _VERY_END_S
        yield Clue("insertion", span, "missing from the publisher's transcript", weak)


def compare_download(ours: Fingerprint, second: Path, progress: Progress) -> list[Clue]:
    """What ours has and a second download lacks. Raises `AudioError` if they differ wholesale."""
    spans = find_insertions(ours, fingerprint_file(second, progress))
    if spans is None:
        raise AudioError("It is too unlike the first to say where the ads are.")
    return [Clue("second_download", span, "missing from a second download") for span in spans]


def _reruns(repeats: Sequence[Repeat], duration_s: float) -> set[int | None]:
    """The episodes that have most of this one. That they have any one passage means nothing."""
    shared = defaultdict(list)
    for repeat in repeats:
        for occurrence in repeat.occurrences:
            shared[occurrence.key].append(Span(repeat.start_s, repeat.end_s))
    least_s = max(_SHORTEST_RERUN_S, _RERUN_SHARE * duration_s)
    keys = shared.keys() - {None}
    return {key for key in keys if TimeMap(shared[key]).removed_s > least_s}


def _repeat_reason(episode_count: int) -> str:
    if episode_count == 0:
        return "heard more than once in this episode"
    others = "another episode" if episode_count == 1 else f"{episode_count} other episodes"
    return f"also heard in {others}"
