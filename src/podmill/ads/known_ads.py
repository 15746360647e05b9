"""Ads that other episodes have proved, which help to find fresh reads of them."""

from collections.abc import Iterable, Iterator, Sequence

from podmill.ads.model import Clue, KnownAd, lies_in
from podmill.ads.script import Script
from podmill.ads.text_search import TextSearch
from podmill.timemap import TimeMap

MOST_KNOWN_ADS = 1000
"""Only the latest are looked for. Campaigns last weeks, and each ad costs a little time."""


def copy_clues(known: Iterable[KnownAd], script: Script, clues: Sequence[Clue]) -> Iterator[Clue]:
    """Where the words of a known ad are said anew. The same recording is a repeat already."""
    text_search = TextSearch(script)
    spans = (span for words in {it.words for it in known} for span in text_search.find(words))
    repeats = [it.span for it in clues if it.source == "repeat"]
    for span in TimeMap(spans).removed:
        if not lies_in(span, repeats):
            yield Clue("known_copy", span, "has the words of an ad in another episode")
