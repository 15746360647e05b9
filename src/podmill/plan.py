"""A plan: what is to be done to an original to make the edition that listeners get."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from podmill.chapters.model import Chapter
from podmill.settings import Action, CutCategory


@dataclass(frozen=True, slots=True)
class Step:
    start_s: float
    end_s: float
    category: CutCategory
    action: Action


Plan = tuple[Step, ...]


def marked_chapters(chapters: Sequence[Chapter], plan: Plan, title: str) -> list[Chapter]:
    """Add a chapter for each span that the plan marks, and one after it that resumes the show."""
    result = list(chapters)
    for step in plan:
        if step.action != "mark":
            continue
        if not result or result[0].start_s > 0:
            result.insert(0, Chapter(0, title))
        listed = [it for it in result if it.start_s <= step.end_s and not it.hidden]
        resumed = replace(listed[-1] if listed else Chapter(0, title), start_s=step.end_s)
        result = [
            *(replace(it, end_s=None) for it in result if it.start_s < step.start_s),
            Chapter(step.start_s, step.category.replace("_", "-").capitalize()),
            replace(resumed, end_s=None),
            *(it for it in result if it.start_s > step.end_s),
        ]
    return result
