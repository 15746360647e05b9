"""What each fold's tagger says of the other fold's episodes, which it never saw."""

import random
import re
from collections import Counter
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path

import numpy as np

from podmill.ads.words.evidence import Evidence, gather_evidence, partings
from podmill.ads.words.sentences import split_sentences, timed_words
from podmill.ads.words.sponsors import sponsor_names
from podmill.ads.words.tagger import Tagger, Tags
from podmill.timemap import Span
from podmill.transcripts.model import Segment, Transcript
from training.corpus import WORK, Episode, Label, training_folds
from training.forms import FORMS
from training.scenes import TEXTS

_NAMED_IN_NOTES = 0.7
_FALSELY_ADVERTISED = 0.05
"""A guest's product or the show's own shop may be listed with an offer too."""
_LINKED_TOPICS = 8
_CONTEXT_SENTENCES, _WORDS_PER_S = 12, 2.8


def unseen_episodes() -> Iterator[tuple[int, Episode]]:
    """Each episode that may be learned from, after the number of a fold that lacks its show."""
    for number, fold in enumerate(training_folds()):
        for episode in fold:
            yield 1 - number, episode


def unseen_spots() -> Iterator[tuple[int, Episode]]:
    """Likewise, short spots that no tagger saw, each spliced into a stretch of real talk.

    Hardly any labelled ad is short and free of stock phrases, though many inserted ones are.
    """
    rng = random.Random(0)
    episodes = [it for it in unseen_episodes() if not it[1].is_excerpt]
    for number, spot in enumerate((TEXTS / "unseen-spots.txt").read_text("utf-8").splitlines()):
        fold, episode = rng.choice(episodes)
        sentences = split_sentences(episode.transcript.segments)
        talk = [it.written for it in sentences if not episode.label_at(it.start_s, it.end_s)]
        at = rng.randrange(_CONTEXT_SENTENCES, len(talk) - _CONTEXT_SENTENCES)
        before, after = talk[at - _CONTEXT_SENTENCES : at], talk[at : at + _CONTEXT_SENTENCES]
        segments, start_s = [], 0.0
        for text in " ".join(before), spot, " ".join(after):
            segments.append(Segment(text, start_s, start_s + len(text.split()) / _WORDS_PER_S))
            start_s = segments[-1].end_s
        seams_s = segments[1].start_s, segments[1].end_s
        transcript, labels = Transcript(tuple(segments)), (Label(Span(*seams_s), "sponsor"),)
        yield fold, Episode(f"spot-{number}", episode.show, transcript, labels, seams_s=seams_s)


def fold_folder(number: int) -> Path:
    return WORK / f"fold-{number}"


def evidence_of(
    episode: Episode, form: str, folder: Path, notes: str = "", known: Collection[str] = ()
) -> Evidence:
    """By the tagger in `folder`, where its tags are also kept for the next run."""
    words = list(timed_words(FORMS[form](episode.transcript).segments))
    saved = folder / "tags" / form / f"{episode.name}.npy"
    if not saved.exists():
        saved.parent.mkdir(parents=True, exist_ok=True)
        is_parted = partings(words, episode.seams_s)
        np.save(saved, _tagger(folder).tag([it.text for it in words], is_parted).logits)
    return gather_evidence(words, Tags(np.load(saved)), episode.seams_s, notes, known)


def invent_notes(episode: Episode) -> str:
    """Hardly any training episode has notes. These link its topics, and most of its sponsors."""
    rng, text = random.Random(episode.name), " ".join(it.text for it in episode.transcript.segments)
    read_out = {it.who for it in episode.labels if it.is_ad and it.form == "host_read"}
    topics = Counter(re.findall(r"(?<=[a-z] )[A-Z]\w{3,}", text)).most_common(_LINKED_TOPICS)
    sites = sorted({*sponsor_names(text), *(name.lower() for name, _ in topics)})
    lines = [f"https://{site}.com" for site in sites if rng.random() < 0.5]
    lines += [f"Get 10% off at {site}.com" for site in sites if rng.random() < _FALSELY_ADVERTISED]
    for who in sorted(read_out):
        if rng.random() < _NAMED_IN_NOTES:
            site = re.sub(r"\W", "", who.lower().removesuffix(".com"))
            lines.append(f"{who}: {rng.choice(['get 10% off at'] * 3 + ['see'])} {site}.com")
    return "\n".join(lines)


_tagger = cache(Tagger)
