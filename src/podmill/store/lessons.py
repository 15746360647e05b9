"""Lessons: the sound and words of each span that a person decided. They outlive the audio."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, select, update

from podmill.ads.model import ADS
from podmill.settings import CutCategory
from podmill.store.cuts import Decision
from podmill.store.lists import among
from podmill.store.schema import cuts, episodes, lessons


@dataclass(frozen=True, slots=True)
class StoredLesson:
    decision: Decision
    category: CutCategory
    spread: bool
    """False while the decision is still waiting to be applied to its own episode."""
    words: str
    sound: bytes


def add(connection: Connection, cut_id: int, words: str, sound: bytes) -> None:
    adding = insert(lessons).values(cut_id=cut_id, spread=False, words=words, sound=sound)
    connection.execute(adding)


def take(connection: Connection, cut_id: int) -> tuple[str, bytes] | None:
    """Remove a cut's lesson, and return its words and sound."""
    removing = delete(lessons).where(lessons.c.cut_id == cut_id)
    row = connection.execute(removing.returning(*lessons.c["words", "sound"])).first()
    return (row.words, row.sound) if row else None


def cut_ids(connection: Connection, episode_pk: int) -> set[int]:
    taught = select(lessons.c.cut_id).join(cuts).where(cuts.c.episode_pk == episode_pk)
    return set(connection.scalars(taught))


def of_feed(connection: Connection, feed_id: int) -> list[StoredLesson]:
    """The latest first."""
    wanted = select(*cuts.c["decision", "category"], *lessons.c["spread", "words", "sound"])
    of_feed = wanted.select_from(lessons.join(cuts).join(episodes))
    rows = of_feed.where(episodes.c.feed_id == feed_id).order_by(lessons.c.id.desc())
    return [StoredLesson(*row) for row in connection.execute(rows)]


def confirmed_ads(connection: Connection, but_for_episode_pk: int, limit: int) -> list[str]:
    """The words of the latest ads whose confirmation has been applied, in every feed."""
    wanted = select(lessons.c.words).join(cuts).where(cuts.c.episode_pk != but_for_episode_pk)
    ads = wanted.where(lessons.c.spread, cuts.c.decision == "confirmed", cuts.c.category.in_(ADS))
    return list(connection.scalars(ads.order_by(lessons.c.id.desc()).limit(limit)))


def was_spread(connection: Connection, cut_id: int) -> bool:
    return bool(connection.scalar(select(lessons.c.spread).where(lessons.c.cut_id == cut_id)))


def mark_spread(connection: Connection, episode_pks: Collection[int]) -> set[int]:
    """Mark these episodes' lessons as passed on to their feeds. Returns those with new ones."""
    unspread = select(lessons.c.id, cuts.c.episode_pk).join(cuts).where(~lessons.c.spread)
    news = dict(connection.execute(unspread.where(among(cuts.c.episode_pk, episode_pks))).all())
    if news:
        connection.execute(update(lessons).where(among(lessons.c.id, news)).values(spread=True))
    return set(news.values())
