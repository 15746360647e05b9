"""Finding the ads in one episode. The worker, `podmill ads` and `podmill clean` all come here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from podmill.ads.faults import dispensable
from podmill.ads.hearing import Hearing
from podmill.ads.listener import Lesson, pardoned_names, recall
from podmill.ads.llm import Adviser
from podmill.ads.model import Clue, Finding, lies_in
from podmill.ads.recurrence import repeat_clues
from podmill.ads.script import Script
from podmill.ads.sound import Occurrence, SoundIndex, find_repeats
from podmill.ads.weigh import Case, weigh
from podmill.ads.words import Reading, read_words
from podmill.progress import SILENT, Progress
from podmill.timemap import Span
from podmill.transcripts.model import Transcript

UNCOMPARED = "The sound could not be compared with other episodes."
_UNREAD = "The words could not be read for ads."


@dataclass(frozen=True, slots=True)
class Company:
    """The other episodes that are at hand."""

    index: SoundIndex
    own_key: int
    clues_of: Callable[[int], Sequence[Clue]]
    """The `Hearing.clues` of the episode with this key."""


@dataclass(frozen=True, slots=True)
class Detection:
    findings: tuple[Finding, ...]
    """In order of time, and not overlapping."""
    notes: tuple[str, ...]
    """What could not be examined, so that no findings need not mean no ads."""
    sightings: tuple[Occurrence, ...]
    """Where other episodes have the sound of the ads that are sure here."""


def find_ads(
    episode: Hearing,
    company: Company | None = None,
    *,
    show_notes: str = "",
    lessons: Sequence[Lesson] = (),
    decided: Sequence[Span] = (),
    adviser: Adviser | None = None,
    progress: Progress = SILENT,
) -> Detection:
    """`lessons` come latest first. No finding overlaps a span that is `decided` already."""
    notes, clues, repeats = list(episode.faults), list(episode.clues), []
    if company and episode.fingerprint:
        with dispensable(UNCOMPARED, notes):
            repeats = find_repeats(episode.fingerprint, company.index, company.own_key)
            clues += list(repeat_clues(repeats, episode.duration_s, company.clues_of))
    heard = [it.span for it in clues if it.source != "chapter" and not episode.misfit]
    seams_s = [edge_s for it in heard for edge_s in (it.start_s, it.end_s)]
    script, reading = script_of(episode, seams_s), Reading(abstained=_UNREAD)
    with dispensable(_UNREAD, notes):
        reading = read_words(episode.transcript, seams_s, notes=show_notes)
        if reading.abstained and not episode.misfit:
            notes.append(f"{reading.abstained} Ads that only their words give away are not found.")
    if episode.misfit:
        notes.append(f"{episode.misfit} No span is cut on the strength of its words.")
    taught, pardoned = [], set()
    with dispensable("Your decisions in other episodes could not be applied.", notes):
        pardoned = pardoned_names(lessons)
        taught = list(recall(lessons, episode.fingerprint, script))
    case = Case(
        episode.duration_s,
        script,
        reading,
        words_fit=episode.misfit is None,
        clues=clues,
        taught=taught,
        decided=decided,
        pardoned=frozenset(pardoned),
    )

    def settle(found: Finding) -> Finding:
        with dispensable("The LLM could not be asked.", notes):
            return adviser.settle(found, episode.transcript, progress, notes) if adviser else found
        return found

    findings = weigh(case, settle)
    ads = [it.span for it in findings if it.is_sure_ad]
    sightings = (
        occurrence
        for repeat in repeats
        if lies_in(Span(repeat.start_s, repeat.end_s), ads)
        for occurrence in repeat.occurrences
    )
    return Detection(tuple(findings), tuple(dict.fromkeys(notes)), tuple(sightings))


def script_of(episode: Hearing, seams_s: Sequence[float] = ()) -> Script:
    """The words that are known to be spoken at their times."""
    return Script(Transcript(()) if episode.misfit else episode.transcript, seams_s)
