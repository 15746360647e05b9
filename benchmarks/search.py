"""Search in a library of 10,000 hours, beside plain FTS5 counting the same matches.

    PODMILL_TEST_DATA=... python -m benchmarks.search [HOURS]

The first run builds the library through Podmill's own indexing, and keeps it under .bench/.
Its text is cues drawn at random from real podcast transcripts, so common words and phrases are as
common as in speech. A small sample has too few rare words: each word that it has only once is
replaced by a made-up one, drawn from a million by Zipf's law.
"""

import os
import sqlite3
import sys
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.peers import ENVIRONMENTS, PODMILL, median_timing, print_table, time_process
from podmill.feeds.model import Episode, Show
from podmill.library import open_library
from podmill.net.policy import NetworkPolicy
from podmill.search.passages import divide_transcript
from podmill.search.query import parse_query
from podmill.store import episodes, feeds, passages
from podmill.transcripts.model import Segment, Transcript
from podmill.transcripts.read import read_transcript

WORDS_PER_HOUR = 9600
WORDS_PER_CUE = 12
FEEDS = 40
QUERIES = [
    ("A rare word", "rare20000", None),
    ("A word that is never said", "xylophones", None),
    ("A middling word", "security", None),
    ("The commonest word", "the", None),
    ("Three common words", "the and you", None),
    ("A rare and a common word", "the rare20000", None),
    ("A common phrase", '"one of the"', None),
    ("Common words in a rare order", '"the of and"', None),
    ("A sentence, unquoted", "I don't know what you think about that", None),
    ("The commonest word, largest feed", "the", "show-0"),
    ("The commonest word, smallest feed", "the", f"show-{FEEDS - 1}"),
    ("A common phrase, smallest feed", '"one of the"', f"show-{FEEDS - 1}"),
    ("A rare order, largest feed", '"the of and"', "show-0"),
]


def sample_words():
    """The words of the real episodes, with None for each that occurs only once."""
    if not (data := os.environ.get("PODMILL_TEST_DATA")):
        sys.exit("Set PODMILL_TEST_DATA to the folder of the reference data.")
    paths = sorted(Path(data).glob("ads/episodes/*.json"))
    segments = [it for path in paths for it in read_transcript(path.read_bytes()).segments]
    words = [word for segment in segments for word in segment.text.split()]
    counts = Counter(word.lower().strip(".,?!") for word in words)
    return [word if counts[word.lower().strip(".,?!")] > 1 else None for word in words]


def an_hour(sample, random):
    firsts = random.integers(len(sample) - WORDS_PER_CUE, size=WORDS_PER_HOUR // WORDS_PER_CUE)
    # Even in the logarithm of the rank is Zipf's law.
    ranks = iter((10 ** random.uniform(3, 6, WORDS_PER_HOUR)).astype(int).tolist())
    cues = (sample[first : first + WORDS_PER_CUE] for first in firsts.tolist())
    texts = [" ".join([word or f"rare{next(ranks)}" for word in cue]) for cue in cues]
    return Transcript(tuple(Segment(text, n * 3600 / len(texts)) for n, text in enumerate(texts)))


def build(folder, hours):
    """One episode an hour, in feeds whose sizes also follow Zipf's law. Resumes if interrupted."""
    shares = 1 / np.arange(1, FEEDS + 1)
    with open_library(folder, NetworkPolicy()) as library:
        with library.database.write() as connection:
            shows = feeds.every(connection) or [
                feeds.add(connection, f"show-{n}", f"https://example.org/{n}", Show(f"Show {n}"))
                for n in range(FEEDS)
            ]
            done = episodes.count(connection, "discovered")
        sample = sample_words() if done < hours else []
        for hour in range(done, hours):
            random = np.random.default_rng(hour)
            feed = shows[random.choice(FEEDS, p=shares / shares.sum())]
            divided = divide_transcript(an_hour(sample, random))
            with library.database.write() as connection:
                episodes.add(connection, feed.id, [Episode(id=str(hour), title=f"Hour {hour}")])
                passages.save(connection, episodes.by_id(connection, feed.id, str(hour)), divided)
            if hour % 500 == 0:
                print(f"Indexed {hour:,} of {hours:,} hours", file=sys.stderr)


def median_ms(work, *arguments, runs):
    """CPU time, and the result."""
    times_ms = []
    for _ in range(runs):
        started = time.process_time()
        result = work(*arguments)
        times_ms.append(1000 * (time.process_time() - started))
    return median(times_ms), result


def with_podmill(library, text, slug):
    return library.search.find(text, slug)


def count_with_fts5(library, text, slug):
    """Visit every match: the least that an exact total or a BM25 ranking would cost."""
    with closing(sqlite3.connect(library.folder / "podmill.db")) as database:
        feed = database.execute("SELECT '#' || id FROM feeds WHERE slug = ?", [slug]).fetchall()
        terms = " ".join(f'"{" ".join(it)}"' for it in [*feed, *parse_query(text).phrases])
        matching = "FROM passage_index WHERE passage_index MATCH ?"
        return database.execute(f"SELECT count(*) {matching}", [terms]).fetchone()[0]


def main(hours=10_000):
    folder = ENVIRONMENTS / f"search-{hours}"
    build(folder, hours)
    rows = []
    with open_library(folder, NetworkPolicy()) as library:
        for name, text, slug in QUERIES:
            ours_ms, results = median_ms(with_podmill, library, text, slug, runs=5)
            theirs_ms, matches = median_ms(count_with_fts5, library, text, slug, runs=3)
            hits = f"{results.total:,}{'+' * results.capped}"
            figures = f"{ours_ms:.0f}", f"{theirs_ms:.0f}", f"{theirs_ms / ours_ms:.1f}"
            rows.append([name, f"`{text}`", f"{matches:,}", hits, *figures])
    size_mb = (folder / "podmill.db").stat().st_size / 1e6
    print(f"{hours:,} hours, {hours * WORDS_PER_HOUR:,} words, {size_mb:,.0f} MB. CPU time.\n")
    print_table(
        ["Search", "Query", "Passages", "Hits", "Podmill ms", "FTS5 count ms", "Ratio"], rows
    )
    command = [*PODMILL, "search", "--data-dir", folder, "security"]
    whole = median_timing(time_process(command) for _ in range(3))
    print(f"\n`podmill search`, whole process: {whole.wall_s:.2f} s, {whole.cpu_s:.2f} s of CPU.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
