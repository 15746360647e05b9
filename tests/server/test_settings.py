"""Settings: defaults, validation, reset, export and import."""

import pytest

from tests.support.server import AUTHORIZED, Show

ORDERS = "'queued', 'oldest_first' or 'newest_first'"


def test_defaults_are_those_of_the_interface(api):
    settings = api.get("/settings")
    assert settings["queueOrder"] == {"value": "queued", "isDefault": True}
    expected = {"processingMode": "remove_ads", "queueFreshBoost": 5, "queueManualBoost": 20}
    assert settings["defaults"].items() >= (expected | {"queueBulkBoost": 0}).items()


def test_a_change_is_partial_and_reset_undoes_it(api):
    api.configure(queueOrder="oldest_first")
    settings = api.configure(queueBulkBoost=3)
    assert settings["queueOrder"] == {"value": "oldest_first", "isDefault": False}
    assert settings == api.get("/settings")
    settings = api.post("/settings/ad-detection/reset")
    assert all(it["isDefault"] for name, it in settings.items() if name != "defaults")


@pytest.mark.parametrize(
    ("field", "value", "allowed"),
    [
        *[("queueOrder", value, ORDERS) for value in ("random", "", None, 1, ["queued"])],
        *[("queueFreshBoost", value, "from 0 to 100") for value in (101, -1, "5", True, 1.5)],
        ("queueOrdr", "queued", "not permitted"),
    ],
)
def test_an_invalid_value_names_the_field_and_changes_nothing(api, field, value, allowed):
    before = api.get("/settings")
    change = {"queueBulkBoost": 9, field: value}
    refusal = api.call("PUT", "/settings/ad-detection", change, status=400)
    assert refusal["status"] == 400
    assert refusal["error"].startswith(f"{field}: ")
    assert allowed in refusal["error"]
    assert api.get("/settings") == before


def test_a_feed_value_is_saved_cleared_and_refused(api, host):
    feed = api.subscribe(Show(host, "a"))
    assert (feed["queueOrder"], feed["queuePriority"], feed["listenAhead"]) == (
        None,
        "normal",
        None,
    )
    api.change_feed("a", queueOrder="newest_first")
    refusal = api.call(
        "PATCH", "/feeds/a", {"queuePriority": "high", "queueOrder": "x"}, status=400
    )
    assert refusal["error"] == f"queueOrder: Input should be {ORDERS}."
    feed = api.get("/feeds/a")
    assert (feed["queueOrder"], feed["queuePriority"]) == ("newest_first", "normal")
    assert api.change_feed("a", queueOrder=None)["queueOrder"] is None


@pytest.mark.parametrize(
    "body", [{}, {"priority": 1, "delta": 1}, {"priority": 1001}, {"delta": "1"}, []]
)
def test_a_priority_needs_one_number_in_range(api, host, body):
    api.subscribe(Show(host, "a", 1))
    api.bulk("a")
    api.act("a", "a1", "queue-priority", body, status=400)
    assert api.get("/system/queue/next")["priorityReason"] == "queued in bulk"


def test_a_body_that_is_not_json_is_explained(api):
    reply = api.http.put("/api/v1/settings/ad-detection", data={"a": "b"}, headers=AUTHORIZED)
    assert (reply.status_code, "Content-Type" in reply.json()["error"]) == (400, True)


def test_export_and_import_restore_settings_and_feeds(api, host):
    api.configure(queueOrder="oldest_first", diskBudgetBytes=10**9)
    api.subscribe(Show(host, "a", 1), queueOrder="newest_first", queuePriority="high")
    document, settings = api.get("/system/config-backup"), api.get("/settings")
    api.post("/settings/ad-detection/reset")
    api.call("DELETE", "/feeds/a")
    assert api.post("/system/config-import", {"document": document})["added"] == ["a"]
    assert api.get("/settings") == settings
    assert api.get("/system/config-backup") == document
    assert api.post("/system/config-import", {"document": document})["existing"] == ["a"]


@pytest.mark.parametrize("fault", [{"queueOrder": "sideways"}, {"slug": "first"}])
def test_an_import_is_all_or_nothing(api, host, fault):
    feeds = [{"sourceUrl": host.url("/1"), "slug": "first"}, {"sourceUrl": host.url("/2"), **fault}]
    document = {"settings": {"queueOrder": "oldest_first"}, "feeds": feeds}
    refusal = api.post("/system/config-import", {"document": document}, status=400)
    assert refusal["error"].startswith(f"document.feeds.1.{next(iter(fault))}: ")
    assert api.get("/feeds") == {"feeds": []}
    assert api.get("/settings")["queueOrder"]["isDefault"]


def test_an_export_holds_secrets_only_when_asked(api, host):
    show = Show(host, "a", 1)
    show.url += "?token=s3cret-value"
    api.subscribe(show)
    plain, full = (api.get("/system/config-backup", includeSecrets=it) for it in (False, True))
    assert "s3cret" not in str([plain, api.get("/feeds"), api.get("/feeds/export-opml")])
    assert api.post("/system/config-import", {"document": plain})["existing"] == ["a"]
    api.call("DELETE", "/feeds/a")
    assert api.post("/system/config-import", {"document": plain})["withheld"] == ["a"]
    assert api.post("/system/config-import", {"document": full})["added"] == ["a"]


@pytest.mark.parametrize(
    ("login", "query", "mark"),
    [("me:pw@", "", ""), ("", "?token=s3cret", ""), ("", "", "<itunes:block>Yes</itunes:block>")],
)
def test_no_part_of_a_private_feeds_address_is_exported(api, host, login, query, mark):
    private, public = Show(host, "marigold", extra=mark), Show(host, "open")
    api.post("/feeds", {"sourceUrl": private.url.replace("//", f"//{login}") + query}, status=201)
    api.subscribe(public)
    for export in (str(api.get("/system/config-backup")), api.get("/feeds/export-opml")):
        assert (export.count(host.url()), public.url in export) == (1, True)
        assert "/marigold" not in export


def test_private_feeds_whose_masked_addresses_are_alike_keep_their_own_settings(api, host):
    show = Show(host, "a")
    for slug, priority in {"one": "high", "two": "low"}.items():
        feed = {"sourceUrl": f"{show.url}?token=secret-{slug}", "queuePriority": priority}
        api.post("/feeds", feed | {"slug": slug}, status=201)
    document = api.get("/system/config-backup")
    api.call("DELETE", "/feeds/two")
    imported = api.post("/system/config-import", {"document": document})
    assert (imported["existing"], imported["withheld"]) == (["one"], ["two"])
    assert api.get("/feeds/one")["queuePriority"] == "high"
