import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from podmill.feeds.identity import join_pages, keep_known_ids
from podmill.feeds.known import KnownEpisode
from podmill.feeds.parse import parse_feed
from tests.support.rss import rss


@dataclass(frozen=True)
class Item:
    guid: str = "guid"
    title: str = "Title"
    day: float | None = 1
    audio: str = "1.mp3"
    size: int = 0
    truth: int = 0
    """Which episode this really is. It travels in a field that identity does not look at."""

    def __str__(self):
        date = self.day and datetime(2024, 1, 1, tzinfo=UTC) + timedelta(self.day)
        return (
            f"<item><guid>{self.guid}</guid><title>{self.title}</title><pubDate>{date}</pubDate>"
            f'<enclosure url="https://a.test/{self.audio}" length="{self.size}"/>'
            f"<itunes:episode>{self.truth}</itunes:episode></item>"
        )


def page(*items):
    return parse_feed(rss(map(str, items)).encode())


def ids(episodes):
    return [episode.id for episode in episodes]


def refresh(before, after):
    """For each item of `after`, the position in `before` whose id it got, or None."""
    known = page(*before).episodes
    result = ids(keep_known_ids(page(*after).episodes, map(KnownEpisode.of, known)))
    assert len(set(result)) == len(after)
    return [ids(known).index(it) if it in ids(known) else None for it in result]


def test_episodes_that_share_a_guid_or_a_title_and_date_are_all_kept():
    items = [Item(), Item(title="Other"), Item(audio="2.mp3"), Item(guid="b"), Item(guid="")]
    found = ids(page(*items, Item()).episodes)
    assert len(set(found)) == len(found) == 5
    assert all(re.fullmatch("[0-9a-f]{12}", it) for it in found)


@pytest.mark.parametrize("guid", ["guid", ""])
def test_an_id_outlasts_edits_and_newer_items_without_any_record(guid):
    old = Item(guid)
    edited = replace(old, title="Edited", audio="1.mp3?sig=2")
    assert page(Item(guid, "New", 2), edited).episodes[1].id == page(old).episodes[0].id


def test_overlapping_pages_are_joined():
    first = page(Item("c", day=3), Item("b", day=2, audio="2.mp3?sig=1"))
    second = page(Item("b", day=2, audio="2.mp3?sig=2"), Item("c", "Older", 1))
    joined = join_pages([first, second]).episodes
    assert [episode.published.day for episode in joined] == [4, 3, 2]
    assert len(set(ids(joined))) == 3
    assert join_pages([first, first]) == first


@pytest.mark.parametrize(
    "changes",
    [
        {"guid": "new"},
        {"guid": ""},
        {"title": "Edited"},
        {"day": 2},
        {"audio": "moved.mp3"},
        {"guid": "new", "audio": "moved.mp3"},
        {"guid": "new", "title": "Edited", "audio": "1.mp3?sig=2"},
        {"title": "Edited", "audio": "moved.mp3"},
        {"title": "Edited", "day": 2},
        {"day": 2, "audio": "moved.mp3"},
    ],
    ids=str,
)
def test_a_changed_episode_keeps_its_id(changes):
    others = [Item(f"g{n}", f"T{n}", 2 + n, f"other{n}.mp3") for n in (1, 2)]
    assert refresh([Item(), *others], [Item(**changes), *others]) == [0, 1, 2]


@pytest.mark.parametrize("old_is_listed", [True, False])
@pytest.mark.parametrize("reused", [["guid"], ["audio"], ["title"], ["day"], ["audio", "title"]])
def test_a_new_episode_never_gets_a_known_id(reused, old_is_listed):
    new = replace(Item("new", "New", 2, "2.mp3"), **{it: getattr(Item(), it) for it in reused})
    listed = [Item()] if old_is_listed else []
    assert refresh([Item()], [new, *listed]) == [None, 0][: 1 + len(listed)]


def test_a_query_that_names_the_file_tells_episodes_apart():
    one, two, three = (Item("", "News", 1, f"get?id={n}") for n in (1, 2, 3))
    assert refresh([two, one], [three, two]) == [None, 0]
    assert refresh([one], [replace(two, day=2)]) == [None]
    signed = [replace(it, audio=f"{it.audio}&amp;sig=2") for it in (one, two)]
    assert refresh([two, one], signed) == [1, 0]


def test_an_address_that_serves_the_latest_episode_is_no_identity():
    old = Item("https://a.test/latest.mp3", "Monday", 1, "latest.mp3")
    assert refresh([old], [replace(old, title="Tuesday", day=2)]) == [None]


BULLETIN = Item("news", "News", 1, "latest.mp3", 50_000)


@pytest.mark.parametrize("guid", ["news", ""])
@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"day": 1.04, "size": 51_000}, None),
        ({"day": 1.04, "audio": "11h.mp3"}, None),
        ({"day": 2, "title": "Tuesday", "size": 51_000}, None),
        ({"day": 1.04}, 0),
        ({"day": 0.5, "size": 51_000}, 0),
        ({"size": 51_000, "audio": "latest.mp3?sig=2"}, 0),
        ({"size": 51_000, "title": "Edited"}, 0),
    ],
    ids=str,
)
def test_a_lone_item_is_a_new_bulletin_when_it_is_later_and_another_file(guid, changes, expected):
    old = replace(BULLETIN, guid=guid)
    assert refresh([old], [replace(old, **changes)]) == [expected]


@pytest.mark.parametrize("day", [1, None])
def test_a_bulletin_needs_no_new_date_if_it_has_a_new_guid_and_length(day):
    old = replace(BULLETIN, day=day)
    assert refresh([old], [replace(old, guid="next", size=51_000)]) == [None]
    assert refresh([old], [replace(old, guid="next")]) == [0]


@pytest.mark.parametrize("guid", ["news", ""])
def test_the_last_of_many_bulletins_may_have_its_date_edited(guid):
    past = [replace(BULLETIN, guid=guid, day=n, size=50_000 + n) for n in (1, 2, 3)]
    assert refresh(past, [replace(past[2], day=3.1)]) == [2]
    assert refresh(past, [replace(past[2], day=4, size=60_000)]) == [None]


def test_a_weekday_that_is_used_again_is_new_unless_every_length_has_changed():
    week = [Item(f"g{n}", f"Day {n}", n, f"{n}.mp3", 50_000 + n) for n in range(1, 6)]
    again = replace(week[0], day=8, size=60_000)
    assert refresh(week, [again, *week[1:]]) == [None, 1, 2, 3, 4]
    other_ads = [replace(it, size=it.size + 9000) for it in week[1:]]
    assert refresh(week, [again, *other_ads]) == [0, 1, 2, 3, 4]


def test_the_last_bulletin_is_known_again_under_its_lasting_address():
    today = replace(BULLETIN, day=2, size=51_000)
    assert refresh([BULLETIN], [today, replace(BULLETIN, guid="1", audio="1.mp3")]) == [None, 0]


@pytest.mark.parametrize("shift", [0.2, -0.3])
@pytest.mark.parametrize("title", ["Part {}", "The daily news"])
def test_a_move_that_changes_guids_addresses_and_dates_duplicates_nothing(title, shift):
    old = [Item(f"g{n}", title.format(n), n, f"{n}.mp3") for n in range(1, 7)]
    moved = [Item(f"m{it.guid}", it.title, it.day + shift, f"x{it.audio}") for it in old]
    assert refresh(old[:5], moved[1:]) == [1, 2, 3, 4, None]


def test_titles_that_come_round_again_are_no_move():
    def issue(day):
        return [Item(f"{it}{day}", it, day, f"{it}{day}.mp3") for it in ("Morning", "Evening")]

    assert refresh(issue(1), issue(2)) == [None, None]


def test_a_date_may_be_edited_while_the_signature_rotates_and_there_is_no_guid():
    old = [Item("", f"T{n}", n, f"{n}.mp3?sig=1") for n in (1, 2)]
    new = [replace(old[0], audio="1.mp3?sig=2"), replace(old[1], day=5, audio="2.mp3?sig=2")]
    assert refresh(old, new) == [0, 1]


def publish(random, listed, history):
    """Put up a new episode, which may reuse one mark of any earlier one."""
    n = len(history) + 1
    new = Item(random.choice([f"g{n}", ""]), f"T{n}", n, f"{n}.mp3", truth=n)
    if history:
        earlier = random.choice(history)
        mark = random.choice(["guid", "title", "audio"])
        new = replace(new, **{mark: getattr(earlier, mark)})
    history.append(new)
    listed.insert(0, new)


def edit(random, item, version):
    """Sign the address anew, and change some of the other marks, but not all."""
    edits = {"guid": f"g{item.truth}v{version}", "title": f"T{item.truth}v{version}"}
    edits["audio"] = f"{item.truth}v{version}.mp3"
    marks = random.sample(sorted(edits), random.randint(0, 2 if item.guid else 1))
    item = replace(item, **{mark: edits[mark] for mark in marks})
    return replace(item, audio=f"{item.audio.partition('?')[0]}?sig={version}")


@settings(max_examples=150)
@given(st.randoms(use_true_random=True))
def test_ids_follow_episodes_through_any_history(random):
    listed, history, known, id_of = [], [], {}, {}
    for version in range(5):
        listed = [edit(random, it, version) for it in listed if random.random() < 0.8]
        for _ in range(random.randint(0, 3)):
            publish(random, listed, history)
        parsed = page(*random.sample(listed, len(listed))).episodes
        episodes = keep_known_ids(parsed, known.values())
        assert keep_known_ids(episodes, known.values()) == episodes
        assert len(episodes) == len(listed)
        for episode in episodes:
            assert id_of.setdefault(episode.number, episode.id) == episode.id
            known[episode.id] = KnownEpisode.of(episode)
        assert len(known) == len(id_of)
        assert keep_known_ids(parsed, known.values()) == episodes


ALIKE = st.builds(
    Item,
    st.sampled_from(["", "a", "b"]),
    st.sampled_from("AB"),
    st.sampled_from([None, 1, 2]),
    st.sampled_from(["1.mp3", "1.mp3?a", "2.mp3"]),
)


@given(st.lists(ALIKE), st.lists(ALIKE))
def test_ids_are_unique_and_settled_however_alike_the_episodes(before, after):
    known = {it.id: KnownEpisode.of(it) for it in page(*before).episodes}
    parsed = page(*after).episodes
    episodes = keep_known_ids(parsed, known.values())
    assert len(set(ids(episodes))) == len(set(after))
    assert keep_known_ids(episodes, known.values()) == episodes
    known |= {it.id: KnownEpisode.of(it) for it in episodes}
    assert keep_known_ids(parsed, known.values()) == episodes
