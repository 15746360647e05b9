"""How well the words and notes alone find ads in real shows that the model never learned from.

Needs PODMILL_TEST_DATA. `python -m benchmarks.ads minuspod` scores MinusPod's ten episodes instead.
The shipped model has learned from those, so that needs the folds that `training` leaves.
"""

import sys
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from benchmarks.ad_score import (
    ad_share_removed,
    interval,
    mean_f_half,
    merge,
    score_episode,
    show_cut_s_per_hour,
)
from benchmarks.peers import print_table
from podmill.ads.model import covered_s
from podmill.ads.words import WordSpan, read_words
from podmill.ads.words.decoder import Decoder
from podmill.ads.words.spans import find_spans
from podmill.ads.words.tagger import ADS
from podmill.timemap import Span, TimeMap
from training.corpus import Episode, minuspod_episodes, wild_episodes
from training.forms import FORMS
from training.unseen import evidence_of, fold_folder, unseen_episodes

TUNING_SHOWS = {
    "bbc-global-news",
    "engineering-kiosk",
    "g4-podcasts",
    "how-i-built-this",
    "it-could-happen-here",
    "moonshots",
    "pretending-to-be-people",
    "security-now",
    "stuff-you-should-know",
    "this-past-weekend",
}
"""Every second show in alphabetical order, English and others apart. Read only their mistakes."""
HEADINGS = ["Hours", "Ad time removed", "Of host reads", "Show cut, s/h", "Holds an hour"]
PAID_RECORD = ["MinusPod with Claude Haiku 4.5, from its stored answers", "0.891", "90%", "4.3"]

Results = Sequence[tuple[Episode, Sequence[WordSpan]]]


def main() -> None:
    episodes = wild_episodes("measure")
    started_s = time.process_time()
    results = read(episodes)
    cpu_s = time.process_time() - started_s

    def part(*, english: bool, tuning: bool) -> Results:
        wanted = english, tuning
        return [
            it for it in results if (it[0].language == "en", it[0].show in TUNING_SHOWS) == wanted
        ]

    untouched = [episode for episode, _ in part(english=True, tuning=False)]
    rows = {
        "**English, not tuned on**": part(english=True, tuning=False),
        "The same, without notes": read([replace(it, notes="") for it in untouched]),
        "The same, recogniser-like": read(untouched, "Recogniser-like"),
        "The same, as bare captions": read(untouched, "Bare captions"),
        "**Other languages, not tuned on**": part(english=False, tuning=False),
        "English, tuned on": part(english=True, tuning=True),
        "Other languages, tuned on": part(english=False, tuning=True),
    }
    print_table(["Shows", *HEADINGS], [[name, *summarise(it)] for name, it in rows.items()])
    print()
    reported = [it for it in results if it[0].show not in TUNING_SHOWS]
    print_table(["Not tuned on", "Spans", "Mean confidence", "Really ad"], calibration(reported))
    ad_free = [tally(*it)["show_cut_s"] for it in results if not it[0].ads]
    hours = sum(it.duration_s for it in episodes) / 3600
    print(f"\nCut from the {len(ad_free)} ad-free episodes: {sum(ad_free):.0f} s.")
    print(f"Reading takes {cpu_s / hours:.1f} CPU seconds for each hour.")


def read(episodes: Sequence[Episode], form: str = "As published") -> Results:
    return [(it, read_words(FORMS[form](it.transcript), notes=it.notes).spans) for it in episodes]


def ad_spans(spans: Sequence[WordSpan], *, sure: bool) -> list[Span]:
    return [Span(it.start_s, it.end_s) for it in spans if it.category in ADS and it.sure == sure]


def tally(episode: Episode, spans: Sequence[WordSpan]) -> Counter:
    """A cut in self-promotion, in an unsure span or between close labels counts neither way."""
    cuts, ads = ad_spans(spans, sure=True), TimeMap(episode.ads).removed
    reads = [it.span for it in episode.labels if it.is_ad and it.form == "host_read"]
    labelled = merge(it.span for it in episode.labels)
    return Counter(
        hours=episode.duration_s / 3600,
        ad_s=sum(it.duration_s for it in ads),
        ad_cut_s=sum(covered_s(it, cuts) for it in ads),
        read_s=sum(it.duration_s for it in reads),
        read_cut_s=sum(covered_s(it, cuts) for it in reads),
        show_cut_s=sum(it.duration_s - covered_s(it, labelled) for it in cuts),
        holds=len(ad_spans(spans, sure=False)),
    )


def summarise(results: Results) -> list[str]:
    total = sum((tally(*it) for it in results), Counter())
    shares = (total[f"{it}_cut_s"] / (total[f"{it}_s"] or 1) for it in ("ad", "read"))
    rates = (total[it] / total["hours"] for it in ("show_cut_s", "holds"))
    return [
        f"{total['hours']:.1f}",
        *(f"{it:.1%}" for it in shares),
        *(f"{it:.1f}" for it in rates),
    ]


def calibration(results: Results) -> list[list[str]]:
    rows = []
    for name, sure in [("Cut", True), ("Held", False)]:
        pairs = [
            (it.confidence, covered_s(span, episode.ads) / span.duration_s)
            for episode, spans in results
            for it in spans
            for span in ad_spans([it], sure=sure)
        ]
        rows.append([name, len(pairs), *(f"{fmean(it):.0%}" for it in zip(*pairs, strict=True))])
    return rows


def minuspod() -> None:
    """Each episode is read by the tagger and the decoder that never saw its show."""
    if not (fold_folder(0) / "decoder.json").exists():
        raise SystemExit("Skipped: run `python -m training.tagger` and `training.decoder` first.")
    names, shows = {it.name for it in minuspod_episodes()}, {}
    for fold, episode in unseen_episodes():
        if episode.name in names:
            evidence = evidence_of(episode, "As published", fold_folder(fold))
            spans = find_spans(evidence, Decoder.read(fold_folder(fold) / "decoder.json"))
            score = score_episode(ad_spans(spans, sure=True), episode.ads, episode.duration_s)
            shows.setdefault(episode.show, []).append(score)
    scores, cells = [it for show in shows.values() for it in show], []
    for measure, style in {
        mean_f_half: ".3f",
        ad_share_removed: ".0%",
        show_cut_s_per_hour: ".1f",
    }.items():
        low, high = interval(measure, list(shows.values()))
        cells.append(f"{measure(scores):{style}} ({low:{style}} to {high:{style}})")
    print_table(
        ["", "F0.5", "Ad time removed", "Show cut, s/h"], [["Podmill", *cells], PAID_RECORD]
    )


if __name__ == "__main__":
    minuspod() if sys.argv[1:] == ["minuspod"] else main()
