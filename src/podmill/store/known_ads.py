"""Known ads: the words and sponsors of the cuts that sound has proved, in every feed."""

from sqlalchemy import Connection, delete, insert, select

from podmill.ads.model import KnownAd
from podmill.store.schema import cuts, known_ads


def save(connection: Connection, cut_id: int, ad: KnownAd | None) -> None:
    connection.execute(delete(known_ads).where(known_ads.c.cut_id == cut_id))
    if ad:
        values = {"cut_id": cut_id, "words": ad.words, "sponsors": sorted(ad.sponsors)}
        connection.execute(insert(known_ads).values(values))


def latest(connection: Connection, but_for_episode_pk: int, limit: int) -> list[KnownAd]:
    """A cut that a person has decided is left out, since it is stored as a lesson.

    A decision for one episode only is no lesson, and changes nothing here.
    """
    wanted = select(*known_ads.c["words", "sponsors"]).join(cuts)
    stands = cuts.c.decision.is_(None) | cuts.c.only_here
    others = wanted.where(cuts.c.episode_pk != but_for_episode_pk, stands)
    rows = connection.execute(others.order_by(known_ads.c.cut_id.desc()).limit(limit))
    return [KnownAd(row.words, frozenset(row.sponsors)) for row in rows]
