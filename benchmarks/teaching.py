"""What proved ads are worth to later episodes, on real transcripts that no model has learned from.

There is no audio, so the labelled ads of the other episodes stand in for those that sound or a
listener would have proved. That is the best case. No peer does this.

`python -m benchmarks teaching`, with PODMILL_TEST_DATA set, updates docs/performance.md.
"""

from collections import Counter
from collections.abc import Sequence

from benchmarks.peers import print_table
from podmill.ads.analysis import without_audio
from podmill.ads.detect import find_ads
from podmill.ads.model import ADS, KnownAd, covered_s, without
from podmill.ads.script import Script
from podmill.ads.words import sponsor_names
from podmill.timemap import Span, TimeMap
from podmill.transcripts.model import Segment, Transcript
from training.weighing import unseen_episodes

RUN = "Global News Podcast (BBC World Service)"
"""The one show that has a run of episodes."""
NEAR_S = 15
"""A cut in a gap of up to this between labelled spans does not count as lost show."""


class Episode:
    def __init__(self, labelled: dict) -> None:
        lines = [
            Segment(text, start_s, max(start_s, end_s))
            for start_s, end_s, text in labelled["lines"]
        ]
        self.show, self.notes = labelled["show"], labelled["notes"] or ""
        self.episode = without_audio(Transcript(tuple(lines)))
        self.spans = {
            Span(lines[it["first"]].start_s, lines[it["last"]].end_s): it["kind"]
            for it in labelled["spans"]
        }
        self.ads = [span for span, kind in self.spans.items() if kind in ADS]
        script = Script.of(self.episode.transcript)
        self.proved = [
            KnownAd(words, frozenset(sponsor_names(words) if self.spans[it] == "sponsor" else ()))
            for it in self.ads
            if (words := script.text(it))
        ]

    def count(self, teachers: Sequence["Episode"]) -> Counter:
        known = [ad for it in teachers for ad in it.proved]
        findings = find_ads(self.episode, show_notes=self.notes, known=known).findings
        cuts = [it.span for it in findings if it.is_sure_ad]
        widened = TimeMap(Span(it.start_s, it.end_s + NEAR_S) for it in self.spans).removed
        labelled = [Span(it.start_s, it.end_s - NEAR_S) for it in widened]
        return Counter(
            hours=self.episode.duration_s / 3600,
            ad_s=sum(it.duration_s for it in self.ads),
            removed_s=sum(covered_s(it, cuts) for it in self.ads),
            show_s=sum(part.duration_s for it in cuts for part in without(it, labelled)),
            holds=sum(it.is_ad and not it.sure for it in findings),
        )


def row(name: str, counts: Sequence[Counter]) -> list[object]:
    total = sum(counts, Counter())
    hourly = (f"{total[it] / total['hours']:.1f}" for it in ("show_s", "holds"))
    return [name, len(counts), f"{total['removed_s'] / total['ad_s']:.1%}", *hourly]


def main() -> None:
    episodes = list(map(Episode, unseen_episodes()))
    run = [it for it in episodes if it.show == RUN]
    rest = [it for it in episodes if it not in run]
    print_table(
        ["", "Episodes", "Ad time removed", "Show cut, s/h", "Holds an hour"],
        [
            row("One show, each episode alone", [it.count([]) for it in run]),
            row("Taught by its earlier episodes", [it.count(run[:n]) for n, it in enumerate(run)]),
            row("Other shows, each alone", [it.count([]) for it in rest]),
            row(
                "Taught by all the other shows",
                [it.count([one for one in episodes if one.show != it.show]) for it in rest],
            ),
        ],
    )


if __name__ == "__main__":
    main()
