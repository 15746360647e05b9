from contextlib import closing

import numpy as np
import pytest
from sqlalchemy import delete, func, select

from podmill.ads.sound import MemoryIndex, find_repeats
from podmill.ads.sound.landmarks import sought_landmarks
from podmill.feeds.model import Episode, Show
from podmill.store import episodes, feeds, schema
from podmill.store.database import Database
from podmill.store.migrations import migrate
from podmill.store.schema import fingerprints, landmarks
from podmill.store.sounds import StoredSounds
from tests.ads.sound.helpers import edges, fingerprint, near
from tests.support.studio import advert, assemble, babble, silence

AD = ("ad", advert(babble(12, seed=100)))
OURS = assemble(babble(20, 98), AD, babble(20, 99))


@pytest.fixture
def connection(tmp_path):
    with closing(Database(tmp_path / "podmill.db")) as database, database.write() as connection:
        migrate(connection)
        feed = feeds.add(connection, "show", "http://127.0.0.1/feed", Show("Show"))
        episodes.add(connection, feed.id, [Episode(str(n), "Title") for n in range(30)])
        yield connection


def test_a_stored_episode_is_found_until_it_is_replaced(connection):
    sounds = StoredSounds(connection)
    sounds.add(1, fingerprint(assemble(babble(5, 1), AD)))
    [repeat] = find_repeats(fingerprint(OURS), sounds)
    assert edges([repeat]) == near(OURS.spans["ad"])
    assert find_repeats(fingerprint(OURS), sounds, exclude=1) == []

    sounds.add(1, fingerprint(silence(5)))
    assert sounds.fingerprint(1) == fingerprint(silence(5))
    assert connection.scalar(select(func.count()).select_from(landmarks)) == 0


def test_deleting_an_episode_deletes_its_sound(connection):
    sounds = StoredSounds(connection)
    for key in (1, 2):
        sounds.add(key, fingerprint(AD[1]))
    connection.execute(delete(schema.episodes).where(schema.episodes.c.pk == 1))
    assert sounds.fingerprint(1) is None
    for table in (fingerprints, landmarks):
        assert set(connection.scalars(select(table.c.episode_pk))) == {2}


@pytest.mark.parametrize(("limit", "exclude"), [(1, None), (5, 29), (12, 3), (50, None)])
def test_it_answers_as_the_index_in_memory_does(connection, limit, exclude):
    indexes = StoredSounds(connection), MemoryIndex()
    for key in range(1, 31):
        heard = fingerprint(assemble(babble(1 + key / 9, key), *[AD] * (1 + key % 2)))
        for index in indexes:
            index.add(key, heard)
    unknown = np.arange(0, 2**30, 2**15)  # Enough for several queries.
    hashes = np.union1d(sought_landmarks(fingerprint(OURS)).hashes, unknown)

    stored, remembered = (
        sorted(zip(found.hashes, found.keys, found.times_ms, found.episode_counts, strict=True))
        for found in (index.look_up(hashes, limit, exclude) for index in indexes)
    )

    assert stored == remembered
    assert len(stored) > 20
