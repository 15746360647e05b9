"""What a listener plays next, and which of their devices has the last word."""

import pytest

from tests.support.server import Show


@pytest.fixture
def show(api, host):
    """Four episodes, of which the third is not prepared."""
    show = Show(host, "a", 4, audio=True)
    api.subscribe(show)
    api.bulk("a", "a1 a2 a4")
    api.work()
    return show


def report(api, title, position, **more):
    api.call("PUT", f"{api.path('a', title)}/position", {"position": position, **more}, 204)


def put(api, title, **place):
    api.call("PUT", f"{api.path('a', title)}/up-next", place, 204)


def listed(api, name):
    return [it["title"] for it in api.get("/player")[name]]


def after(api, title):
    episode = api.get(f"{api.path('a', title)}/following")["episode"]
    return episode and episode["title"]


def test_the_latest_position_wins_in_whatever_order_they_arrive(api, show):
    def progress():
        episode = api.episodes("a")["a1"]
        return episode["position"], episode["heard"]

    report(api, "a1", 3, age=600)
    report(api, "a1", 9, age=900)
    report(api, "a1", 12, age=800, finished=True)
    assert progress() == (3, False)
    report(api, "a1", 2, age=300)
    report(api, "a2", 5, age=400)
    assert (progress(), listed(api, "started")) == ((2, False), ["a1", "a2"])
    report(api, "a1", 12, age=100, finished=True)
    report(api, "a1", 7, age=200)
    assert (progress(), listed(api, "started")) == ((0, True), ["a2"])
    report(api, "a1", 4)
    api.act("a", "a2", "heard")
    assert (progress(), listed(api, "started")) == ((4, True), ["a1"])


def test_up_next_is_each_listeners_own_and_loses_what_is_played(api, show):
    ann = api.invite("Ann")
    ann.subscribe(show)
    for title in ("a4", "a2", "a1"):
        put(api, title)
    put(api, "a1", index=1)
    put(ann, "a2")
    assert (listed(api, "upNext"), listed(ann, "upNext")) == (["a4", "a1", "a2"], ["a2"])
    assert (after(api, "a1"), after(api, "a4")) == ("a4", "a1")

    report(api, "a4", 12, finished=True)
    api.act("a", "a2", "heard")
    assert (listed(api, "upNext"), listed(ann, "upNext")) == (["a1"], ["a2"])
    put(api, "a4")
    api.call("DELETE", f"{api.path('a', 'a1')}/up-next", status=204)
    assert listed(api, "upNext") == ["a4"]
    report(api, "a4", 12, finished=True)
    assert listed(api, "upNext") == []

    report(ann, "a1", 3)
    ann.call("DELETE", "/feeds/a")
    assert ann.get("/player") == {"started": [], "upNext": []}


def test_a_show_goes_on_in_its_order_and_a_serial_never_jumps(api, show):
    assert [after(api, it) for it in ("a1", "a2", "a4")] == ["a2", "a4", None]
    api.change_feed("a", queueOrder="oldest_first")
    assert [after(api, it) for it in ("a1", "a2")] == ["a2", None]
    api.change_feed("a", queueOrder="newest_first")
    api.act("a", "a2", "heard")
    assert [after(api, it) for it in ("a4", "a1")] == ["a1", None]
