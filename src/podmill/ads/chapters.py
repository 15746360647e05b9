"""Chapters that the publisher titles as a sponsor or an ad."""

import logging
import re
from collections.abc import Sequence
from pathlib import Path

from podmill.ads.model import Clue
from podmill.audio.tags import read_embedded_chapters
from podmill.chapters.model import Chapter
from podmill.errors import AudioError
from podmill.timemap import Span
from podmill.transcripts.prose import tidy

log = logging.getLogger(__name__)

_LONGEST_READ_S = 150
"""A longer chapter may well run on into the show, for want of a mark where the ad ends."""
_QUOTED_CHARACTERS = 60
_MOST_ADS = 100

_LABEL = (
    r"(?:(?:a )?(?:word|message)s? from )?(?:our |today's |this week's |episode )?"
    r"(?:sponsors?|sponsored|sponsorships?|ads?|adverts?|advertisements?|commercials?"
    r"|(?:pre|mid|post)[- ]?roll(?: ads?)?"
    r"|werbung|anzeige|reklame|reclame|reklam|reklama|реклама|publicité|publicidad|publicidade"
    r"|pubblicità|patrocinador(?:es)?|広告|广告|광고)"
    r"(?: (?:break|read|spot|message|segment|block|slot)s?)?(?: ?#?\d{1,2})?"
)
# The label must stand apart: "Ad blockers" and "How to find a sponsor" are the show.
_BARE = re.compile(rf"\W*{_LABEL}\W*|.*[(\[]{_LABEL}[)\]].*|\W*(?:sponsored|brought to you) by .+")
_WITH_NAME = re.compile(rf"\W*(?P<label>{_LABEL}) ?(?::|\||[-–—] ).+|.+ [-–—|] {_LABEL}")
_TOPICS = ("ads", "adverts", "advertisements", "commercials", "sponsorship", "sponsorships")
"""Before a colon, these as often begin a subject: "Ads: why they pay so little"."""


def embedded_chapters(audio: Path) -> tuple[Chapter, ...]:
    """Chapters are optional, so a fault in them is only logged."""
    try:
        return tuple(read_embedded_chapters(audio))
    except AudioError as error:
        log.warning("No embedded chapters: %s", error)
        return ()


def find_ad_chapters(
    chapters: Sequence[Chapter], duration_s: float, *, aligned: bool
) -> list[Clue]:
    """Unless the chapters were `aligned` to this download, inserted ads may have moved them."""
    clues = []
    listed_s = [it.start_s for it in chapters if not it.hidden]
    for chapter in chapters:
        title = tidy(chapter.title)
        folded = title.casefold().replace("’", "'")
        named = _WITH_NAME.fullmatch(folded)
        if not (named or _BARE.fullmatch(folded)):
            continue
        later_s = [start_s for start_s in listed_s if start_s > chapter.start_s]
        span = Span(chapter.start_s, min(chapter.end_s or duration_s, duration_s, *later_s))
        topical = named is not None and named["label"] in _TOPICS
        weak = not aligned or topical or span.duration_s > _LONGEST_READ_S
        if span.duration_s > 0:
            reason = f"the publisher's chapter is called “{title[:_QUOTED_CHARACTERS]}”"
            clues.append(Clue("chapter", span, reason, weak))
        if len(clues) == _MOST_ADS:
            break
    return clues
