"""People's cuts, from the API to the audio that an app gets."""

import re

import pytest

from podmill.library.cuts.plans import review_episodes
from podmill.store import cuts
from tests.support.server import Show
from tests.support.tones import seconds_heard, tones_mp3


@pytest.fixture
def cut(api, host):
    """`cut(start, end)` marks a span of the finished episode a1, and returns the cut's path."""
    api.subscribe(Show(host, "a", 2, audio=True))
    api.bulk("a")
    api.work()

    def mark(start, end, title="a1", **more):
        made = api.act("a", title, "cuts", {"start": start, "end": end, **more}, status=201)
        return f"{api.path('a', title)}/cuts/{made['id']}"

    return mark


def apply(api):
    api.post("/episodes/pending-recuts/apply")
    api.work()


def played(api):
    return seconds_heard(api.http.get(api.episodes("a")["a1"]["audioUrl"]).content)


def pending(api):
    return [it["title"] for it in api.get("/episodes/pending-recuts")["episodes"]]


def test_a_cut_waits_as_a_pending_recut_then_moves_audio_and_transcript(api, host, cut):
    cut(3, 6)
    assert (pending(api), played(api)) == (["a1"], list(range(12)))
    apply(api)
    assert (pending(api), played(api)) == ([], [0, 1, 2, 6, 7, 8, 9, 10, 11])
    episode = api.episodes("a")["a1"]
    assert (episode["duration"], episode["removedSeconds"]) == pytest.approx((9, 3), abs=0.1)
    segments = api.get(f"{api.path('a', 'a1')}/transcript")["segments"]
    assert [it["body"].split()[0] for it in segments[2:4]] == ["word2", "word6"]
    assert segments[3]["startTime"] == pytest.approx(3.1, abs=0.06)
    assert len(api.get(f"{api.path('a', 'a1')}/transcript", original=True)["segments"]) == 12
    assert len(host.requests_for("/a/a1.mp3")) == len(host.requests_for("/a/a1.vtt")) == 1


def test_moving_restoring_and_confirming_survive_a_reprocess(api, cut):
    moved, restored = cut(1, 2), cut(8, 10)
    api.call("PATCH", moved, {"end": 4})
    assert api.post(f"{restored}/restore")["action"] == "keep"
    api.act("a", "a1", "reprocess")
    api.work()
    assert played(api) == [0, *range(4, 12)]
    api.post(f"{restored}/confirm")
    apply(api)
    assert played(api) == [0, 4, 5, 6, 7, 10, 11]


def test_undoing_every_cut_gives_back_the_publishers_bytes(api, cut):
    path = cut(3, 6)
    apply(api)
    api.call("DELETE", path, status=204)
    apply(api)
    assert api.http.get(api.episodes("a")["a1"]["audioUrl"]).content == tones_mp3()


def test_a_decision_that_is_taken_back_leaves_nothing_pending(api, cut):
    api.post(f"{cut(3, 6)}/restore")
    assert pending(api) == []


def test_each_category_follows_its_action_globally_or_per_feed(api, cut):
    categories = ["intro", "sponsor", "cross_promotion", "self_promotion", "outro"]
    for number, category in enumerate(categories):
        cut(2 * number, 2 * number + 1, category=category)
    apply(api)
    assert played(api) == [0, 1, 3, 5, 6, 7, 8, 9, 10, 11]
    api.configure(introAction="remove", sponsorAction="keep")
    api.change_feed("a", sponsorAction="remove", crossPromotionAction="keep")
    assert pending(api) == ["a1"]
    apply(api)
    assert played(api) == [1, 3, 4, 5, 6, 7, 8, 9, 10, 11]


def test_a_marked_span_becomes_a_chapter_in_the_cut_audios_times(api, cut):
    api.change_feed("a", selfPromotionAction="mark")
    cut(1, 3)
    cut(6, 8, category="self_promotion")
    apply(api)
    folder = api.episodes("a")["a1"]["audioUrl"].removesuffix(".mp3")
    chapters = api.http.get(f"{folder}/chapters.json").json()["chapters"]
    assert [(round(it["startTime"]), it["title"]) for it in chapters] == [
        (0, "a1"), (4, "Self-promotion"), (6, "a1")
    ]  # fmt: skip


def test_pending_recuts_keep_their_own_order(api, cut):
    api.configure(queueOrder="oldest_first")
    cut(1, 2, "a2")
    cut(1, 2, "a1")
    cut(4, 5, "a2")
    assert pending(api) == ["a2", "a1"]


@pytest.mark.parametrize(
    ("span", "field"),
    [
        ({"start": 5, "end": 5}, "end"),
        ({"start": 60, "end": 70}, "start"),
        ({"start": -1, "end": 2}, "start"),
    ],
)
def test_an_impossible_span_is_refused(api, cut, span, field):
    assert api.act("a", "a1", "cuts", span, status=400)["error"].startswith(f"{field}: ")


def test_a_cut_of_the_whole_episode_is_refused(api, cut):
    cut(0, 6)
    refusal = api.act("a", "a1", "cuts", {"start": 6, "end": 100}, status=400)
    assert "whole episode" in refusal["error"]
    apply(api)
    assert played(api) == list(range(6, 12))


def test_a_cut_is_held_when_a_new_download_has_other_ads(api, host, cut):
    path = cut(3, 6)
    api.bulk("a", "a1", "delete")
    host.serve("/a/a1.mp3", tones_mp3(14))
    api.bulk("a", "a1")
    api.work()
    assert [it["action"] for it in api.get(f"{api.path('a', 'a1')}/cuts")["cuts"]] == ["hold"]
    assert played(api) == list(range(14))
    assert [it["title"] for it in api.get("/cuts/held")["cuts"]] == ["a1"]
    assert api.post(f"{path}/confirm")["action"] == "remove"
    assert api.get("/cuts/held")["count"] == 0


def test_approvals_wait_in_their_own_order_and_are_not_published(api, host):
    feed = api.subscribe(Show(host, "a", 3, audio=True), requireApproval=True)
    api.bulk("a", "a2 a3 a1")
    api.work()
    api.change_feed("a", queueOrder="oldest_first")
    waiting = api.get("/episodes/awaiting-approval")
    assert [it["title"] for it in waiting["episodes"]] == ["a2", "a3", "a1"]
    assert re.findall(r"<title>(a\d)<", api.http.get(feed["feedUrl"]).text) == []
    api.act("a", "a3", "approve")
    assert re.findall(r"<title>(a\d)<", api.http.get(feed["feedUrl"]).text) == ["a3"]
    assert api.get("/episodes/awaiting-approval")["count"] == 2
    api.act("a", "a3", "approve", status=409)


def test_a_deleted_episode_keeps_its_decisions_and_asks_for_no_review(api, host, library):
    api.subscribe(Show(host, "b", 1, audio=True))
    api.act("b", "b1", "cuts", {"start": 0, "end": 3}, status=201)
    api.bulk("b")
    api.work()
    doubtful = {"start_s": 6, "end_s": 9, "category": "sponsor", "snap": False, "sure": False}
    with library.database.write() as connection:
        cuts.add(connection, 1, **doubtful)
        review_episodes(connection, [1])
    assert api.get("/cuts/held")["count"] == 1
    api.bulk("b", action="delete")
    assert api.get("/cuts/held")["count"] == 0
    assert [it["end"] for it in api.get(f"{api.path('b', 'b1')}/cuts")["cuts"]] == [3]


def test_a_cut_comes_with_its_words_and_those_around_it(api, cut):
    wording = api.get(f"{cut(3, 6)}/wording")
    said = {part: re.findall(r"word(\d+)", text) for part, text in wording.items()}
    assert (said["before"][-1], said["within"], said["after"][0]) == ("2", ["3", "4", "5"], "6")


def test_only_a_detected_span_can_be_reopened(api, cut):
    api.post(f"{cut(3, 6)}/reopen", status=409)


def test_a_plain_cut_is_refused_where_it_would_cut_nothing(api, host):
    api.subscribe(Show(host, "a", 1, audio=True), processingMode="transcript_only")
    api.bulk("a")
    api.work()
    refusal = api.act("a", "a1", "cuts", {"start": 3, "end": 6, "category": "other"}, status=409)
    assert "no audio to cut" in refusal["error"]
