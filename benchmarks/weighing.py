"""The whole default weighing on constructed episodes: themes, recaps, reruns and ads.

Every episode is encoded, recognised and searched as `podmill ads` would. The ads are model-written,
voiced by Piper and in no training set. The talk is LibriSpeech and synthesised technical talk,
whose text the ad model was trained on. No peer does this, so the figures stand beside their
targets. After a change to the weighing or the ad model, `--heard` skips the recognition.
"""

import argparse
import hashlib
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np
from huggingface_hub import hf_hub_download

from benchmarks.peers import ENVIRONMENTS, peer_environment, print_table
from benchmarks.sound import real_speech, synthesise
from podmill import speech
from podmill.ads.analysis import AnalysedEpisode, PublisherInfo, analyse_audio
from podmill.ads.detect import Detection
from podmill.ads.files import search_episodes
from podmill.ads.model import covered_s, touches, without
from podmill.progress import SILENT
from podmill.settings import SharedSettings
from podmill.timemap import Span, TimeMap
from podmill.transcripts.cues import group_cues
from podmill.transcripts.model import Transcript
from tests.ads.sound.network import Sound, Speech
from tests.support import studio

SEEDS = (9206, 9301)
"""Rules were chosen with the mistakes of both in view."""
KEPT = ENVIRONMENTS / "weighing"
READS = Path(__file__).with_name("weighing_ads.txt")
WELCOME = "This is Loose Threads, the show about how things came to be. I am Ada Brook. Here we go."
EPISODES, RERUNS, WITH_TRANSCRIPT, ADS_EACH = 9, 2, 6, 3
TALK_S, RECAP_S, EXCERPT_S = 35, 12, 30
FOUND_SHARE, EDGE_TARGET_S = 0.9, 0.5

Part = Sound | tuple[str, Sound]


@dataclass(frozen=True)
class Made:
    path: Path
    duration_s: float
    spans: dict[str, list[Span]]

    def named(self, name: str) -> list[Span]:
        return self.spans.get(name, [])


Result = tuple[Made, Detection]
Production = tuple[list[Made], list[tuple[Made, Transcript]]]
"""A show without transcripts, and single episodes with theirs."""


def say(texts: Sequence[str], voice: str) -> list[Sound]:
    """Each text in a Piper voice. They are kept, since synthesis varies from run to run."""
    digest = hashlib.sha256("\n".join([voice, *texts]).encode()).hexdigest()[:12]
    folder = ENVIRONMENTS / "speech" / digest
    if not folder.exists():
        name = f"en/en_US/{voice}/medium/en_US-{voice}-medium.onnx"
        model, _ = (hf_hub_download("rhasspy/piper-voices", name + end) for end in ("", ".json"))
        python, part = (
            peer_environment("piper", "piper-tts") / "python",
            folder.with_suffix(".part"),
        )
        part.mkdir(parents=True, exist_ok=True)
        command = [python, "-m", "piper", "-m", model, "-d", part, "--sentence-silence", "0.25"]
        subprocess.run(command, input="\n".join(texts), text=True, check=True, capture_output=True)
        part.rename(folder)
    paths = sorted(folder.iterdir(), key=lambda path: path.stat().st_mtime_ns)[-len(texts) :]
    return [studio.trim(studio.at_level(studio.load(path))) for path in paths]


class Producer:
    def __init__(self, data: Path, reads: Sequence[str], folder: Path, seed: int) -> None:
        self._random = np.random.default_rng(seed)
        self._folder, self._encodings = folder, cycle(studio.ENCODINGS)
        self._talk = Speech(real_speech(data) + synthesise(data), self._random)
        *plain, self._welcome = say([*reads[::2], WELCOME], "john")
        produced = [
            studio.advert(it, seed + n) for n, it in enumerate(say(reads[1::2], "ljspeech"))
        ]
        self._theme, self._stock = studio.music(9, seed - 1), plain + produced
        self._rota = cycle(self._random.permutation(len(self._stock)).tolist())

    def catalog(self) -> list[Made]:
        """One show without transcripts, in which every ad is aired at least twice."""
        talks = [self._record() for _ in range(EPISODES)]
        made = []
        for number, talk in enumerate(talks):
            recap = studio.trim(talks[number - 1][-1][: RECAP_S * studio.SAMPLE_RATE])
            made.append(self._air(self._frame([("rerun", recap)] if number % 3 == 1 else [], talk)))
        for talk in talks[:RERUNS]:
            made.append(self._air(self._frame([], [("rerun", it) for it in talk])))
        best = [("rerun", it[1][: EXCERPT_S * studio.SAMPLE_RATE]) for it in talks[-3:]]
        return [*made, self._air(self._frame([], best))]

    def transcribed(self) -> Iterator[tuple[Made, Transcript]]:
        """Single episodes, each with subtitles of its master, made by another speech model."""
        for _ in range(WITH_TRANSCRIPT):
            parts = self._frame([], self._record())
            master = studio.assemble(*(it for it in parts if it is not None))
            words = speech.transcribe(master.save(self._folder / "master"), model="fast")
            yield self._air(parts), Transcript(tuple(group_cues(words.segments)), words.language)

    def _record(self) -> list[Sound]:
        return [self._talk.take(TALK_S) for _ in range(3)]

    def _frame(self, recap: Sequence[Part], talk: Sequence[Part]) -> list[Part | None]:
        """An episode, with None in each place where an ad may go."""
        opening = [("theme", self._theme), ("theme", self._welcome), *recap]
        parts: list[Part | None] = [None, *opening, talk[0], None, talk[1], None, talk[2], None]
        paused = ([it] if it is None else [it, self._pause()] for it in parts)
        return [part for pair in paused for part in pair]

    def _air(self, parts: Sequence[Part | None]) -> Made:
        slots = [place for place, part in enumerate(parts) if part is None]
        chosen = self._random.choice(slots, ADS_EACH).tolist()
        aired: list[Part] = []
        for place, part in enumerate(parts):
            if part is not None:
                aired.append(part)
            for _ in range(chosen.count(place)):
                ad = studio.gain(self._stock[next(self._rota)], self._random.uniform(-4, 4))
                aired += [("ad", ad), self._pause()]
        episode = studio.assemble(*aired)
        sound = studio.gain(episode.samples, self._random.uniform(-9, -2))
        sound += studio.hiss(episode.duration_s, int(self._random.integers(10**9)), -68)
        name = self._folder / f"episode-{self._random.integers(10**9)}"
        return Made(
            studio.encode(sound, name, next(self._encodings)), episode.duration_s, episode.spans
        )

    def _pause(self) -> Sound:
        return studio.silence(self._random.uniform(0.15, 0.6))


def score(name: str, results: Sequence[Result]) -> list[object]:
    """Edges are those of whole breaks, before any move to a pause."""
    shares, held, errors_s, show_s, reruns, hours = [], 0, [], 0.0, 0, 0.0
    for made, detection in results:
        findings = detection.findings
        cuts, holds = (
            TimeMap(it.span for it in findings if it.action(SharedSettings()) == action).removed
            for action in ("cut", "hold")
        )
        ads = made.named("ad")
        for ad in ads:
            shares.append(covered_s(ad, cuts) / ad.duration_s)
            is_seen = covered_s(ad, [*cuts, *holds]) >= FOUND_SHARE * ad.duration_s
            held += is_seen and shares[-1] < FOUND_SHARE
        breaks = _breaks(ads)
        for whole in breaks:
            if covered_s(whole, cuts) >= FOUND_SHARE * whole.duration_s:
                over = [cut for cut in cuts if touches(cut, whole)]
                end_s = min(over[-1].end_s, made.duration_s)
                is_last = made.duration_s - whole.end_s < 1
                errors_s += [abs(over[0].start_s - whole.start_s)]
                errors_s += [max(0, whole.end_s - end_s) if is_last else abs(end_s - whole.end_s)]
        padded = [Span(it.start_s - EDGE_TARGET_S, it.end_s + EDGE_TARGET_S) for it in breaks]
        wrong = [part for cut in cuts for part in without(cut, padded)]
        show_s += sum(part.duration_s for part in wrong)
        reruns += sum(covered_s(it, wrong) > 0 for it in made.named("rerun") + made.named("theme"))
        hours += made.duration_s / 3600
    found = sum(share >= FOUND_SHARE for share in shares)
    return [
        name,
        f"{found} of {len(shares)} ({found / len(shares):.1%})",
        held,
        f"{sum(it <= EDGE_TARGET_S for it in errors_s)} of {len(errors_s)}",
        f"{np.median(errors_s):.2f} s, {max(errors_s):.2f} s",
        reruns,
        f"{show_s / hours:.1f}",
    ]


def _breaks(ads: Sequence[Span]) -> list[Span]:
    widened = TimeMap(Span(it.start_s, it.end_s + 1) for it in ads).removed
    return [Span(it.start_s, it.end_s - 1) for it in widened]


def produce(data: Path, seed: int) -> Production:
    """Making the episodes takes minutes, so they are kept."""
    folder = KEPT / str(seed)

    def make() -> Production:
        producer = Producer(data, READS.read_text().splitlines(), folder, seed)
        return producer.catalog(), list(producer.transcribed())

    return _kept(folder / "episodes.pickle", make)


def _kept(path: Path, make: Callable[[], Any], *, fresh: bool = False) -> Any:
    if fresh or not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(make()))
    return pickle.loads(path.read_bytes())


def analysed(made: Made, given: Transcript | None, *, fresh: bool) -> AnalysedEpisode:
    def make() -> AnalysedEpisode:
        return analyse_audio(made.path, PublisherInfo(given), progress=SILENT).episode

    return _kept(made.path.with_suffix(".heard"), make, fresh=fresh)


def search(data: Path, seed: int, *, fresh: bool) -> tuple[list[Result], list[Result]]:
    catalog, transcribed = produce(data, seed)

    def together(episodes: Sequence[tuple[Made, Transcript | None]]) -> list[Result]:
        analyses = dict(enumerate(analysed(*it, fresh=fresh) for it in episodes))
        paths = dict(enumerate(made.path for made, _ in episodes))
        detections = search_episodes(analyses, paths, {})
        return [(made, detections[key]) for key, (made, _) in enumerate(episodes)]

    return together([(it, None) for it in catalog]), [together([it])[0] for it in transcribed]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="*", type=int, default=SEEDS)
    parser.add_argument("--heard", action="store_true", help="weigh what the last run heard")
    options = parser.parse_args()
    data = os.environ.get("PODMILL_TEST_DATA") or sys.exit("Set PODMILL_TEST_DATA to the speech.")
    runs = {seed: search(Path(data), seed, fresh=not options.heard) for seed in options.seeds}
    print_table(
        [
            *("Constructed episodes", "Ads cut", "Others held", "Edges within 0.5 s"),
            *("Median, worst edge", "Reruns and themes cut into", "Show cut, s/h"),
        ],
        [
            *(score(f"Repeated ads, seed {seed}", it[0]) for seed, it in runs.items()),
            *(score(f"Inserted ads, seed {seed}", it[1]) for seed, it in runs.items()),
            ["Target", "98%", "", "all", "", 0, ""],
        ],
    )


if __name__ == "__main__":
    main()
