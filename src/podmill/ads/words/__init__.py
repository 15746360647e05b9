"""What the words alone say about where the ads are. See docs/ad-model.md."""

from podmill.ads.words.cues import Cue
from podmill.ads.words.reading import Reading, Verdict, read_words
from podmill.ads.words.spans import WordSpan
from podmill.ads.words.sponsors import sponsor_names

__all__ = ["Cue", "Reading", "Verdict", "WordSpan", "read_words", "sponsor_names"]
