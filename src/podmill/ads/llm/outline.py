"""Chapters and a summary, which the LLM adds to its answers about ads if it is asked to."""

import textwrap
from collections.abc import Container, Sequence
from typing import Self

from pydantic import BaseModel, ValidationError

from podmill.ads.words.sentences import Sentence
from podmill.chapters.model import Chapter
from podmill.chapters.outline import Outline
from podmill.transcripts.prose import tidy

_SHORTEST_CHAPTER_S = 90
_TITLE_CHARACTERS, _SUMMARY_CHARACTERS = 100, 700

OUTLINE_INSTRUCTIONS = """

Add two more fields to that object, in the transcript's language, and leave the ads out of both. \
The document's field "earlier" has the summary and the last topic of the parts before this one.
"topics": [{"first": <line number>, "title": <two to eight words>}], for each line at which the \
show turns to a new subject. Most parts have one or none. The episode's first part has at least one.
"summary": <the episode so far, in at most 60 words>"""


class Topic(BaseModel):
    first: int
    title: str


class PartOutline(BaseModel):
    """What one window's answer adds."""

    topics: list[Topic] = []
    summary: str = ""

    @classmethod
    def read(cls, answer: str, rows: Container[int]) -> Self:
        """Empty if it is malformed, since the rest of the answer is still of use."""
        try:
            part = cls.model_validate_json(answer)
        except ValidationError:
            return cls()
        topics = [
            Topic(first=it.first, title=title)
            for it in part.topics
            if it.first in rows and (title := _shortened(it.title, _TITLE_CHARACTERS))
        ]
        return cls(topics=topics, summary=_shortened(part.summary, _SUMMARY_CHARACTERS))


def describe_earlier(parts: Sequence[PartOutline]) -> dict[str, str]:
    titles = [topic.title for part in parts for topic in part.topics]
    summaries = [part.summary for part in parts if part.summary]
    return {"summary": "".join(summaries[-1:]), "topic": "".join(titles[-1:])}


def join_parts(parts: Sequence[PartOutline], sentences: Sequence[Sentence]) -> Outline | None:
    chapters: list[Chapter] = []
    for topic in sorted((it for part in parts for it in part.topics), key=lambda it: it.first):
        start_s = round(sentences[topic.first].start_s, 2)
        if not chapters:
            chapters.append(Chapter(0, topic.title))
        # Windows overlap, so a change of subject may be reported twice.
        elif start_s - chapters[-1].start_s >= _SHORTEST_CHAPTER_S:
            chapters += [Chapter(start_s, topic.title)] * (topic.title != chapters[-1].title)
    summary = describe_earlier(parts)["summary"]
    return Outline(tuple(chapters), summary) if chapters or summary else None


def _shortened(text: str, characters: int) -> str:
    return "".join(textwrap.wrap(tidy(text), characters, max_lines=1, placeholder="…"))
