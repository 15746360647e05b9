"""The labelled episodes, and excerpts of them."""

import gzip
import json
import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from podmill.ads.words.sentences import respell
from podmill.timemap import Span
from podmill.transcripts.model import Segment, Transcript
from podmill.transcripts.read import read_transcript

WORK = Path(__file__).parents[1] / ".bench" / "ad-model"
FOLDS = 2
SHARED_RUN_WORDS = 8
"""Two texts that have a run of this many words in common are taken for the same ad."""


class Label(NamedTuple):
    span: Span
    kind: str
    """A category, "unsure", or "break" for one or more ads of any category."""
    form: str = ""
    who: str = ""

    @property
    def is_ad(self) -> bool:
        return self.kind in ("sponsor", "cross_promotion", "break")


@dataclass(frozen=True)
class Episode:
    name: str
    show: str
    transcript: Transcript
    labels: tuple[Label, ...]
    """In order of time."""
    notes: str = ""
    language: str = "en"
    is_excerpt: bool = False
    seams_s: tuple[float, ...] = ()

    @property
    def ads(self) -> list[Span]:
        return [it.span for it in self.labels if it.is_ad]

    @property
    def duration_s(self) -> float:
        return self.transcript.segments[-1].end_s

    def label_at(self, start_s: float, end_s: float) -> Label | None:
        middle_s = (start_s + end_s) / 2
        return next(
            (it for it in self.labels if it.span.start_s <= middle_s <= it.span.end_s), None
        )

    def ad_text(self) -> str:
        labelled = ((it, self.label_at(it.start_s, it.end_s)) for it in self.transcript.segments)
        return " ".join(it.text for it, label in labelled if label and label.is_ad)


def data_folder() -> Path:
    if not (folder := os.environ.get("PODMILL_TEST_DATA")):
        raise SystemExit("Skipped: set PODMILL_TEST_DATA to the folder that holds ads/.")
    return Path(folder, "ads")


def minuspod_episodes() -> list[Episode]:
    data = data_folder()
    return [
        Episode(
            name,
            label["show"],
            read_transcript((data / "episodes" / f"{name}.json").read_bytes()),
            tuple(Label(Span(*ad), "break") for ad in label["ads"]),
        )
        for name, label in json.loads((data / "labels.json").read_bytes()).items()
    ]


def wild_episodes(part: str) -> list[Episode]:
    """`part` is "train", or "measure", which no model may learn from."""
    episodes = []
    for path in sorted((data_folder() / "wild" / part).glob("*.json.gz")):
        name, it = (
            path.name.removesuffix(".json.gz"),
            json.loads(gzip.decompress(path.read_bytes())),
        )
        show, notes = name.partition("--")[0], it["notes"] or ""
        episodes.append(Episode(name, show, *_labelled_lines(it), notes, it["language"]))
    return episodes


def excerpts() -> list[Episode]:
    """Host reads and near misses, with the talk around them. A publisher counts as one show."""
    return [
        Episode(f"excerpt-{number}", it["source"]["repo"], *_labelled_lines(it), is_excerpt=True)
        for number, it in enumerate(load_lines(data_folder() / "scenes.jsonl"))
    ]


def training_folds() -> list[list[Episode]]:
    """All that may be learned from, divided by show so that the folds have as much ad time."""
    folds: list[list[Episode]] = [[] for _ in range(FOLDS)]
    episodes = [*minuspod_episodes(), *wild_episodes("train"), *excerpts()]
    ad_s = Counter()
    for episode in episodes:
        ad_s[episode.show] += _ad_s([episode])
    for show, _ in ad_s.most_common():
        min(folds, key=_ad_s).extend(it for it in episodes if it.show == show)
    return folds


def load_lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def word_runs(text: str) -> set[str]:
    words = respell(text).split()
    starts = range(len(words) - SHARED_RUN_WORDS + 1)
    return {" ".join(words[start : start + SHARED_RUN_WORDS]) for start in starts}


def _ad_s(episodes: Iterable[Episode]) -> float:
    return sum(ad.duration_s for it in episodes for ad in it.ads)


def _labelled_lines(labelled: dict) -> tuple[Transcript, tuple[Label, ...]]:
    lines = [
        Segment(text, start_s, max(start_s, end_s)) for start_s, end_s, text in labelled["lines"]
    ]
    labels = (
        Label(
            Span(lines[it["first"]].start_s, lines[it["last"]].end_s),
            it["kind"],
            it.get("form") or "",
            it.get("who") or "",
        )
        for it in labelled["spans"]
    )
    return Transcript(tuple(lines)), tuple(sorted(labels))
