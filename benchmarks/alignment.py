"""Inserted ads found by the publisher's transcript, in constructed episodes.

The episodes are short and dense with ads, and have what misleads: music, replaced ads, passages
that our download lacks and sentences that the transcript lacks. Alignment was developed on the same
recordings, put together by other seeds. No peer does this, so the figures stand beside their
targets. Needs PODMILL_TEST_DATA.
"""

import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, pairwise
from pathlib import Path

import numpy as np

from benchmarks.constructed import (
    STYLES,
    Part,
    ad_reads,
    inserted,
    put_together,
    real_talk,
    synthetic_talk,
)
from benchmarks.peers import print_table
from benchmarks.sound import EDGE_TARGET_S, share
from podmill.ads.model import covered_s, without
from podmill.audio.decode import SAMPLE_RATE
from podmill.timemap import Span
from podmill.transcription.alignment import align
from tests.support import studio

SEED = 8801
EPISODES, ACTS, TALK_S = 16, 6, 370
FOUND_SHARE = 0.9


class Producer:
    """Puts one episode together."""

    def __init__(self, ads: Sequence[Part], seed: int) -> None:
        self._random = np.random.default_rng(seed)
        self._reads = cycle(ads[n] for n in self._random.permutation(len(ads)))

    def episode(self, talk: Sequence[Part]) -> list[Part]:
        first, *others = self._acts(talk)
        parts = [*self._maybe(0.6, self._spot()), *self._maybe(0.5, self._music(4, 12)), *first]
        for act in others:
            parts += [*self._break(), *act]
        return [*parts, *self._maybe(0.3, self._music(4, 12)), *self._maybe(0.6, self._spot())]

    def _acts(self, talk: Sequence[Part]) -> Iterator[list[Part]]:
        start = self._random.integers(len(talk))
        sentences = [*talk[start:], *talk[:start]]
        ends_s = np.cumsum([it.duration_s for it in sentences])
        breaks_s = self._random.dirichlet([12] * ACTS).cumsum() * TALK_S
        for first, stop in pairwise([0, *np.searchsorted(ends_s, breaks_s)]):
            if first < stop:
                yield self._disturbed(sentences[first:stop])

    def _disturbed(self, act: list[Part]) -> list[Part]:
        """Now and then with music, or with a sentence that the download or the text lacks."""
        middle = len(act) // 2
        sentence = act[middle]
        choices = [
            [sentence],
            [self._music(8, 30), sentence],
            [replace(sentence, is_downloaded=False)],
            [replace(sentence, text=())],
        ]
        chosen = self._random.choice(len(choices), p=[0.6, 0.1, 0.1, 0.2]) if middle > 1 else 0
        return [*act[:middle], *choices[chosen], *act[middle + 1 :]]

    def _break(self) -> list[Part]:
        """An ad. Some follow a jingle of the show's, and some are two in place of an older one."""
        if self._random.random() < 0.15:
            return [replace(next(self._reads), is_downloaded=False), self._spot(), self._spot()]
        return [*self._maybe(0.15, self._music(2, 6)), self._spot()]

    def _spot(self) -> Part:
        return inserted(next(self._reads), int(self._random.integers(10**9)))

    def _music(self, shortest_s: float, longest_s: float) -> Part:
        duration_s = self._random.uniform(shortest_s, longest_s)
        return Part(studio.music(duration_s, int(self._random.integers(10**9))))

    def _maybe(self, chance: float, part: Part) -> list[Part]:
        return [part] if self._random.random() < chance else []


@dataclass(frozen=True)
class Outcome:
    style: str
    true: Sequence[Span]
    reported: Sequence[Span]
    duration_s: float
    recognised_s: float

    def found(self) -> list[bool]:
        return [covered_s(it, self.reported) >= FOUND_SHARE * it.duration_s for it in self.true]

    def overshoots_s(self) -> Iterator[float]:
        """For each edge, how far it reaches into the show. Negative, it leaves some of the ad."""
        for span in self.reported:
            if ads := [it for it in self.true if covered_s(it, [span])]:
                yield from (ads[0].start_s - span.start_s, span.end_s - ads[-1].end_s)

    def show_s(self) -> float:
        """What was reported, further from an ad than an edge may be."""
        near = [Span(it.start_s - EDGE_TARGET_S, it.end_s + EDGE_TARGET_S) for it in self.true]
        return sum(part.duration_s for span in self.reported for part in without(span, near))


def run(parts: Sequence[Part], style: str, encoding: studio.Encoding) -> Outcome:
    sound, transcript, true = put_together(parts, style)
    duration_s = len(sound) / SAMPLE_RATE
    with tempfile.TemporaryDirectory() as folder:
        audio = studio.encode(sound, Path(folder, "episode"), encoding)
        if alignment := align(audio, transcript, language_hint=None):
            return Outcome(style, true, alignment.insertions, duration_s, alignment.recognised_s)
    return Outcome(style, true, (), duration_s, duration_s)


def row(name: str, outcomes: Sequence[Outcome]) -> list[object]:
    overshoots_s = np.array([edge_s for it in outcomes for edge_s in it.overshoots_s()])
    recognised = sum(it.recognised_s for it in outcomes) / sum(it.duration_s for it in outcomes)
    return [
        name,
        share([found for it in outcomes for found in it.found()]),
        sum(not covered_s(span, it.true) for it in outcomes for span in it.reported),
        f"{sum(it.show_s() for it in outcomes):.1f}",
        share(abs(overshoots_s) <= EDGE_TARGET_S),
        f"{overshoots_s.max(initial=0):.2f}, {abs(overshoots_s.min(initial=0)):.2f}",
        f"{recognised:.0%}",
    ]


def report(outcomes: Sequence[Outcome]) -> None:
    print_table(
        [
            *("Transcript", "Breaks found", "False", "Show reported, s", "Edges within 0.5 s"),
            *("Worst edge, s: into the show, into the ad", "Audio recognised"),
        ],
        [
            *(row(style, [it for it in outcomes if it.style == style]) for style in STYLES),
            row("all", outcomes),
            ["Target", "98%", 0, 0, "all", "0.5, 0.5", ""],
        ],
    )


def main() -> None:
    data = Path(os.environ.get("PODMILL_TEST_DATA") or sys.exit("Set PODMILL_TEST_DATA."))
    talks, ads = [*synthetic_talk(data), real_talk(data)], ad_reads(data)
    # Five encodings, three kinds of talk and four styles, so that no two go together.
    plans = zip(range(EPISODES), cycle(talks), cycle(STYLES), cycle(studio.ENCODINGS[:5]))
    outcomes = [
        run(Producer(ads, SEED + number).episode(talk), style, encoding)
        for number, talk, style, encoding in plans
    ]
    hours = sum(it.duration_s for it in outcomes) / 3600
    print(f"{EPISODES} constructed episodes, {hours:.1f} hours in all, in five encodings\n")
    report(outcomes)


if __name__ == "__main__":
    main()
