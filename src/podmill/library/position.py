"""Where the listener has got to. It is kept in the original's times, so a recut cannot move it."""

import time

from sqlalchemy import Connection

from podmill.errors import InvalidValue
from podmill.store import editions, listening
from podmill.store.editions import Edition, time_map_of
from podmill.store.episodes import StoredEpisode


def remember_position(
    connection: Connection, episode: StoredEpisode, position_s: float, edition_id: str | None
) -> None:
    """`position_s` is a time in the edition named, or else in the one that listeners get."""
    edition = editions.by_id(connection, edition_id or episode.edition_id)
    if edition_id and (edition is None or edition.episode_pk != episode.pk):
        raise InvalidValue("editionId: Input should be null, or an edition of this episode.")
    within_s = min(position_s, edition.duration_s) if edition else position_s
    # The start is the start, even if an ad that was cut from there comes back.
    original_s = time_map_of(edition).to_original(within_s) if within_s else 0
    listening.record(connection, [episode.pk], time.time(), position_s=original_s)


def position_in(edition: Edition | None, episode: StoredEpisode) -> float:
    """A position inside a span that has since been cut becomes that span's join."""
    return time_map_of(edition).to_cut(episode.position_s or 0)
