"""Cuts: adding, moving, confirming and restoring. Times are seconds in the original audio."""

from typing import Annotated, Any, Literal, Self

from fastapi import APIRouter, Path
from pydantic import Field
from sqlalchemy import Connection

from podmill.api.context import EPISODE, EpisodePath, Limit, Offset, TheLibrary
from podmill.library import decisions, review
from podmill.library.context import Library
from podmill.settings import Action, Category
from podmill.store import cuts, episodes, settings
from podmill.store.cuts import Decision
from podmill.timemap import Span
from podmill.validation import Input, Model

router = APIRouter(tags=["Cuts"])

CUTS = f"{EPISODE}/cuts"
CUT = CUTS + "/{cutId}"
Seconds = Annotated[float, Field(ge=0, le=1_000_000)]
CutId = Annotated[int, Path(alias="cutId")]


class Cut(Model):
    id: int
    start: float
    end: float
    category: Category
    decision: Decision | None
    """Null for a detected span that nobody has reviewed."""
    action: Action | Literal["hold"]
    """What happens to the span. A held one stays in until it is confirmed."""
    confidence: float | None
    reason: str | None
    """Why detection marked it. Null for a span that a person added."""

    @classmethod
    def of(cls, cut: cuts.Cut, action: Action | Literal["hold"], **more: str) -> Self:
        return cls(
            id=cut.id,
            start=cut.start_s,
            end=cut.end_s,
            category=cut.category,
            decision=cut.decision,
            action=action,
            confidence=cut.confidence,
            reason=cut.reason,
            **more,
        )


class HeldCut(Cut):
    slug: str
    episode_id: str
    title: str


class HeldList(Model):
    count: int
    cuts: list[HeldCut]


class CutList(Model):
    cuts: list[Cut]


class NewCut(Input):
    start: Seconds
    end: Seconds
    category: Category = "sponsor"
    snap: bool = False
    """Cut the words that the transcript has there, from pause to pause. The reply has the edges."""


class CutChange(Input):
    start: Seconds | None = None
    end: Seconds | None = None
    category: Category | None = None


@router.get("/cuts/held")
def list_held_cuts(library: TheLibrary, offset: Offset = 0, limit: Limit = 100) -> HeldList:
    """The spans of all episodes that wait for review, longest waiting first."""
    with library.database.read() as connection:
        held, count = cuts.held(connection, offset, limit)
        found = episodes.by_pks(connection, {cut.episode_pk for cut in held})
    owned = ((cut, found[cut.episode_pk]) for cut in held)
    return HeldList(
        count=count,
        cuts=[
            HeldCut.of(cut, "hold", slug=it.slug, episode_id=it.id, title=it.title)
            for cut, it in owned
        ],
    )


@router.get(CUTS)
def list_cuts(library: TheLibrary, path: EpisodePath) -> CutList:
    with library.database.read() as connection:
        return CutList(cuts=list(_cuts(connection, path).values()))


@router.post(CUTS, status_code=201)
def add_cut(library: TheLibrary, path: EpisodePath, new: NewCut) -> Cut:
    """Save a cut. A finished episode then waits as a pending recut."""
    span, settled = Span(new.start, new.end), None
    if new.snap and span.duration_s > 0:
        # Imported here, so that start-up need not wait for the decoder.
        from podmill.library.selections import settle_selection

        with library.database.read() as connection:
            _, episode = path.find(connection)
        span = (settled := settle_selection(library, episode, span)) or span
    values = {"start_s": span.start_s, "end_s": span.end_s, "category": new.category}
    values["snap"] = new.snap and settled is None
    with library.database.write() as connection:
        cut_id = decisions.add_cut(connection, path.find(connection)[1], **values)
        return _cuts(connection, path)[cut_id]


@router.patch(CUT)
def change_cut(library: TheLibrary, path: EpisodePath, cut_id: CutId, change: CutChange) -> Cut:
    values = {"start_s": change.start, "end_s": change.end, "category": change.category}
    return _change(library, path, cut_id, {k: v for k, v in values.items() if v is not None})


@router.post(f"{CUT}/confirm")
def confirm_cut(library: TheLibrary, path: EpisodePath, cut_id: CutId) -> Cut:
    """Say that the span is what its category says, so that it gets that category's action."""
    return _change(library, path, cut_id, {"decision": "confirmed"})


@router.post(f"{CUT}/restore")
def restore_cut(library: TheLibrary, path: EpisodePath, cut_id: CutId) -> Cut:
    """Say that the span is part of the show, so that it stays in for good."""
    return _change(library, path, cut_id, {"decision": "restored"})


@router.delete(CUT, status_code=204)
def delete_cut(library: TheLibrary, path: EpisodePath, cut_id: CutId) -> None:
    with library.database.write() as connection:
        decisions.remove_cut(connection, path.find(connection)[1], cut_id)


def _change(library: Library, path: EpisodePath, cut_id: int, values: dict[str, Any]) -> Cut:
    with library.database.write() as connection:
        decisions.change_cut(connection, path.find(connection)[1], cut_id, **values)
        return _cuts(connection, path)[cut_id]


def _cuts(connection: Connection, path: EpisodePath) -> dict[int, Cut]:
    feed, episode = path.find(connection)
    verdict = review.judge_episode(connection, episode, feed.settings(settings.load(connection)))
    return {cut.id: Cut.of(cut, action) for cut, action in verdict.actions}
