"""A new download beside an episode's earlier one: is the show another, and what carries over?"""

from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection

from podmill.ads.model import lies_in, touches
from podmill.ads.sound import fingerprint_file
from podmill.ads.sound.overlap import Difference, Overlap
from podmill.library import Library
from podmill.progress import Progress
from podmill.store import cuts, detections, editions, listening
from podmill.store.editions import Edition
from podmill.store.episodes import StoredEpisode
from podmill.store.sounds import StoredSounds
from podmill.timemap import Span

_BESIDE_S = 2
_SAME_SIZE = 0.01
_MOST_INSERTED_S = 300


@dataclass(frozen=True, slots=True)
class Comparison:
    earlier_id: str
    overlap: Overlap


def compare_with_earlier(
    library: Library, episode: StoredEpisode, download: Path, progress: Progress
) -> Comparison | None:
    """None if the sound of the download before this one is no longer known."""
    with library.database.read() as connection:
        detection = detections.by_pk(connection, episode.pk)
        analysed_id = detection.original_id if detection else None
        # A deleted episode has no original, but its sound and its cuts are still stored.
        earlier = editions.by_id(connection, episode.original_id or analysed_id)
        if earlier is None:
            return None
        sound = (
            StoredSounds(connection).fingerprint(episode.pk) if earlier.id == analysed_id else None
        )
    if sound is None and library.holds(episode, earlier):
        sound = fingerprint_file(library.audio_path(episode, earlier), progress)
    if sound is None:
        return None
    return Comparison(earlier.id, Overlap(sound, fingerprint_file(download, progress)))


def is_replacement(
    connection: Connection, episode: StoredEpisode, earlier: Edition, new: Edition, overlap: Overlap
) -> bool:
    """Whether the publisher has changed the show itself, and not just its ads or its tags.

    In doubt the answer is yes, which only costs the episode a new address.
    """
    differences = list(overlap.differences())
    if not differences:
        # The same sound under another name and size was mastered or encoded anew.
        is_resized = abs(new.size_bytes - earlier.size_bytes) > _SAME_SIZE * earlier.size_bytes
        return episode.audio_change == "file" and is_resized
    ads = [it.span for it in cuts.of_episode(connection, episode.pk) if it.decision != "restored"]
    unexplained = [it for it in differences if not _is_at_ad(it, ads)]
    stated_s = episode.details.duration_s
    if episode.audio_change == "size" and stated_s and earlier.duration_s >= stated_s - _BESIDE_S:
        # The show is said to be as long as ever, so ours may differ by what it has beyond that.
        lost_s = sum(it.earlier.duration_s for it in unexplained)
        gained_s = sum(it.later.duration_s for it in unexplained)
        return (
            lost_s > earlier.duration_s - stated_s + _BESIDE_S
            or gained_s > new.duration_s - stated_s + _BESIDE_S
        )
    return bool(unexplained)


def carry_over(
    connection: Connection, episode: StoredEpisode, new: Edition, comparison: Comparison
) -> None:
    """Move people's cuts and positions to where the new download has the same sound.

    A cut that is not found stays tied to the earlier download, and so is held.
    """
    overlap = comparison.overlap
    for cut in cuts.decided(connection, episode.pk, comparison.earlier_id):
        if moved := overlap.move(cut.span):
            edges = {"start_s": moved.start_s, "end_s": moved.end_s}
            cuts.change(connection, cut.id, original_id=new.id, **edges)
    listening.move_positions(connection, episode.pk, overlap.move_moment)


def _is_at_ad(difference: Difference, ads: list[Span]) -> bool:
    if difference.later.duration_s > _MOST_INSERTED_S:
        return False
    lost = difference.earlier
    widened = [Span(it.start_s - _BESIDE_S, it.end_s + _BESIDE_S) for it in ads]
    return any(touches(it, lost) for it in widened) and lies_in(lost, widened)
