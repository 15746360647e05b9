"""Labelled text as scenes: model-written ones, real ad reads, real talk and parts of episodes."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from podmill.ads.words.sentences import respell
from podmill.ads.words.tagger import ADS, KINDS
from training.corpus import Episode, Label, data_folder, load_lines, minuspod_episodes, word_runs

TEXTS = Path(__file__).with_name("texts")
PLACEHOLDER = re.compile("BRAND|B-R-A-N-D|CODE|SHOW|NAME|FIRST")
"""Stands for a name in a scene."""
_PROMOTES_A_SHOW = re.compile(r"wherever you (get|listen)|new episodes|your favorite podcast", re.I)
_RIM_S = 180
"""Real intros and outros have no labels, so talk this near an end of its episode may be either."""
_CONTEXT_SENTENCES, _TALK_SENTENCES = 10, 30


class Passage(NamedTuple):
    """One ad or break, or one stretch of anything else."""

    kinds: tuple[str, ...]
    """It is one of these."""
    sentences: list[str]
    brand: str = ""
    """What BRAND stands for in real speech."""
    is_break: bool = False
    """Whether it may be several ads, whose own edges are not known."""

    @property
    def is_ad(self) -> bool:
        return {*self.kinds} <= {*ADS}


Scene = list[Passage]


def written_scenes(pattern: str) -> list[Scene]:
    """In the files, each line is `kind: text`, and a blank line ends a scene."""
    scenes = []
    for path in sorted(TEXTS.glob(f"{pattern}.txt")):
        for block in re.split(r"\n\n+", path.read_text("utf-8").strip()):
            lines = [line.split(": ", 1) for line in block.splitlines()]
            if unknown := {kind for kind, _ in lines} - {*KINDS}:
                raise ValueError(f"{path.name} has an unknown kind: {unknown}")
            scenes.append([Passage((kind,), _sentences(prose)) for kind, prose in lines])
    return scenes


def real_reads() -> list[Scene]:
    """Less any that MinusPod's episodes also carry, which would let a model recite the answer."""
    runs = set().union(*(word_runs(episode.ad_text()) for episode in minuspod_episodes()))
    return [
        [_branded((kind,), it["text"], it["sponsor"])]
        for it in load_lines(data_folder() / "ad-reads.jsonl")
        for kind in ["cross_promotion" if _PROMOTES_A_SHOW.search(it["text"]) else "sponsor"]
        if runs.isdisjoint(word_runs(it["text"]))
    ]


def real_talk() -> list[Passage]:
    lines = load_lines(data_folder() / "not-ads.jsonl")
    return [Passage(("show",), it["sentences"]) for it in lines]


def episode_scenes(episode: Episode) -> Iterator[Scene]:
    """Whatever has a label, with the talk around it, and the rest of the talk in stretches."""
    passages = list(_passages(episode))
    if episode.is_excerpt:
        yield passages
        return
    scene: Scene = []
    for passage in passages:
        said = passage.sentences
        if "show" not in passage.kinds or len(said) <= 2 * _CONTEXT_SENTENCES:
            scene.append(passage)
            continue
        yield [*scene, passage._replace(sentences=said[:_CONTEXT_SENTENCES])]
        middle = said[_CONTEXT_SENTENCES:-_CONTEXT_SENTENCES]
        for first in range(0, len(middle), _TALK_SENTENCES):
            yield [passage._replace(sentences=middle[first : first + _TALK_SENTENCES])]
        scene = [passage._replace(sentences=said[-_CONTEXT_SENTENCES:])]
    yield scene


def _passages(episode: Episode) -> Iterator[Passage]:
    only_ads = all(it.kind == "break" for it in episode.labels) and not episode.is_excerpt
    talk = ("show", "self_promotion") if only_ads and episode.labels else ("show",)

    def label(segment) -> Label | tuple[str, ...]:
        if found := episode.label_at(segment.start_s, segment.end_s):
            return found
        is_last = segment.end_s > episode.duration_s - _RIM_S and not episode.is_excerpt
        return (*talk, *["intro"] * (segment.start_s < _RIM_S), *["outro"] * is_last)

    for found, segments in groupby(episode.transcript.segments, label):
        prose = " ".join(it.text for it in segments)
        if not isinstance(found, Label):
            yield Passage(found, _sentences(prose))
        elif found.kind == "break":
            yield Passage(ADS, _sentences(prose), is_break=True)
        elif found.kind == "sponsor":
            yield _branded((found.kind,), prose, found.who)
        else:
            yield Passage(KINDS if found.kind == "unsure" else (found.kind,), _sentences(prose))


def _branded(kinds: tuple[str, ...], prose: str, who: str) -> Passage:
    """With BRAND in place of the sponsor's name, however the transcript spells it."""
    if kinds != ("sponsor",) or "," in who:
        return Passage(kinds, _sentences(prose))
    brand = re.sub(r"\.(com|io)$", "", who)
    name, words, done = _squeeze(brand), prose.split(), []
    while words:
        likeness, count = max((_likeness(words[:n], name), -n) for n in (1, 2, 3, 4))
        is_better_later = max(_likeness(words[1:n], name) for n in (2, 3, 4)) >= likeness
        if likeness >= 0.8 and not is_better_later:
            done.append("BRAND" + re.search(r"(?:[.'’]\w.*|\W*)$", words[:-count][-1])[0])
            del words[:-count]
        else:
            done.append(words.pop(0))
    return Passage(kinds, _sentences(" ".join(done)), brand)


def _likeness(words: Sequence[str], name: str) -> float:
    said = _squeeze(re.sub(r"[.'’](?:s|com|io|org|co|dev)\b\S*$", "", " ".join(words)))
    return SequenceMatcher(None, said, name).ratio() if abs(len(said) - len(name)) < 4 else 0


def _squeeze(text: str) -> str:
    return respell(text).replace(" ", "")


def _sentences(prose: str) -> list[str]:
    return re.split(r"(?<=[.?!]) +", prose.strip())
