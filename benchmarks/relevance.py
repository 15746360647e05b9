"""How often search finds the place that a real chapter title stands for.

    PODMILL_TEST_DATA=... python -m benchmarks.relevance

Twelve episodes of the WAN Show are searched at once, for the chapter titles that its viewers wrote.
A hit is right if it starts in its chapter, or up to 30 s before. The chapters are not indexed.
The ranking's weights were chosen on the queries of every other episode, and the rest were held out.
"""

import gzip
import json
import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

from benchmarks.peers import print_table
from benchmarks.search import add_episode, add_feed, indexed
from podmill.library import open_library
from podmill.transcripts.model import Segment, Transcript

EARLY_S = 30


def read_episodes():
    path = Path(os.environ["PODMILL_TEST_DATA"], "search", "chapters.json.gz")
    return json.loads(gzip.decompress(path.read_bytes()))


@contextmanager
def library_of(episodes):
    with tempfile.TemporaryDirectory() as folder, open_library(folder) as library:
        feed = add_feed(library, 0)
        for number, episode in enumerate(episodes):
            cues = tuple(Segment(text, start, end) for start, end, text in episode["lines"])
            add_episode(library, feed, number, indexed(Transcript(cues), episode["title"]))
        yield library


def first_right_places(library, episodes, numbers):
    """For each query of these episodes, the place of the first right hit among ten, or None."""
    for number in numbers:
        for chapter in episodes[number]["queries"]:
            rights = [
                hit.episode_id == str(number)
                and hit.start is not None
                and chapter["start"] - EARLY_S <= hit.start < chapter["end"]
                for hit in library.search.find(chapter["query"], limit=10).hits
            ]
            yield rights.index(True) + 1 if any(rights) else None


def main():
    episodes = read_episodes()
    rows = []
    with library_of(episodes) as library:
        for name, first in (("Tuned on", 0), ("Held out", 1)):
            places = list(first_right_places(library, episodes, range(first, len(episodes), 2)))
            counts = [sum(bool(it and it <= n) for it in places) for n in (1, 5, 10)]
            rows.append([name, str(len(places)), *(f"{it / len(places):.0%}" for it in counts)])
    print_table(["Queries", "Count", "First hit", "In the first five", "In the first ten"], rows)


if __name__ == "__main__":
    main()
