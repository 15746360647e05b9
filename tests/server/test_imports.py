"""Moving in, from a podcast app's OPML file and from MinusPod."""

from podmill.library.shows.refresher import Refresher, due_feeds
from tests.support.server import AUTHORIZED, Show


def import_opml(api, urls, **params):
    outlines = "".join(f'<outline text="{title}" xmlUrl="{url}"/>' for title, url in urls.items())
    empty = "<outline text='Empty folder'>\n</outline>"
    opml = f"<opml><body><outline text='Folder'>{outlines}</outline>{empty}</body></opml>"
    reply = api.http.post(
        "/api/v1/feeds/import-opml", content=opml, params=params, headers=AUTHORIZED
    )
    assert reply.status_code == 200, reply.text
    return reply.json()


def test_each_entry_of_an_opml_file_has_its_own_outcome(api, host):
    api.subscribe(had := Show(host, "had", 2))
    new, down = Show(host, "new", 3), Show(host, "down", 2)
    host.serve("/down/feed.xml", "Later", 503)
    urls = {
        "Gone": host.url("/gone"),
        "new": new.url,
        "Page": host.serve("/page", "<html><body>Hello</body></html>"),
        "had": had.url,
        "down": down.url,
        "Nowhere": "",
        "Wrong": host.url("/feed").replace("http", "ftp"),
    }
    reply = import_opml(api, urls, start="latest")
    assert [it["title"] for it in reply["feeds"]] == list(urls)
    outcomes = " ".join(it["outcome"] for it in reply["feeds"])
    assert outcomes == "failed added failed existing unread failed failed"
    assert ["404" in reply["feeds"][0]["reason"], "503" in reply["feeds"][4]["reason"]] == [1, 1]
    assert (reply["added"], reply["existing"], api.order()) == (["new", "down"], ["had"], "new3")
    assert [it["queueOrder"] for it in api.get("/feeds")["feeds"]] == [None] * 3

    host.serve("/down/feed.xml", down.rss())
    api.post("/feeds/down/refresh")
    assert api.order() == "new3 down2"


def test_a_silent_host_is_left_to_the_background(api, host, gate):
    show = Show(host, "a", 5)
    opened = gate("/a/feed.xml")
    [entry] = import_opml(api, {"a": show.url}, start="beginning", wait=1)["feeds"]
    assert entry["outcome"] == "unread"
    opened.set()
    Refresher(api.library).refresh(due_feeds(api.library))
    assert api.order() == "a1 a2 a3"


def test_an_address_with_no_scheme_is_https_and_a_show_is_added_once(api, host):
    show = Show(host, "a", 1)
    moved = host.serve("/old", "", 301, {"Location": show.url})
    reply = import_opml(api, {"a": show.url, "Old": moved})
    assert (reply["added"], reply["existing"]) == (["a"], ["a"])
    import_opml(api, {"b": host.url("/b").removeprefix("http://")}, wait=0)
    assert api.get("/feeds/b")["sourceUrl"] == host.url("/b").replace("http", "https")


def test_starting_with_the_latest_pins_no_order(api, host):
    feed = api.subscribe(Show(host, "a", 5), start="latest")
    assert (api.order(), feed["queueOrder"]) == ("a5 a4 a3", None)


def test_minuspods_backup_is_translated_and_its_secrets_are_not(api, host):
    api.subscribe(Show(host, "taken", 1))
    actions = {"sponsor": "beep", "self_promo": "mark", "intro": "remove", "recap": "remove"}
    server = {
        "queue_order": "oldest_first",
        "rss_refresh_interval_minutes": 30,
        "queue_manual_boost": 1000,
        "segment_category_actions": actions,
        "only_expose_processed_default": False,
        "openai_api_key": "sk-s3cret",
        "openai_base_url": host.url("/v1?key=s3cret"),
        "system_prompt_override": "",
    }
    first = {
        "source_url": Show(host, "a").url,
        "title": "A",
        "queue_priority": 10,
        "auto_process_override": "false",
        "title_skip_patterns": ["*rerun*"],
        "language_override": "auto",
        "detect_show_segments": True,
        "max_episodes": 300,
        "detection_notes": None,
    }
    feeds = [
        {"slug": "a", "feedType": "subscribed", "settings": first},
        {"slug": "taken", "feedType": "subscribed", "settings": {"source_url": host.url("/b")}},
        {"slug": "mine", "feedType": "local", "settings": {"source_url": "local://mine"}},
    ]
    document = {"format": "minuspod-runtime-config", "formatVersion": 1, "appVersion": "2.98.2"}
    document |= {"containsSecrets": True, "settings": server, "feeds": feeds}
    reply = api.post("/system/config-import", {"document": document})
    assert reply["added"] == ["a", "taken-2"]
    assert {(it["slug"], it["name"]) for it in reply["notImported"]} == {
        (None, "queue_manual_boost"),
        (None, "segment_category_actions.recap"),
        (None, "only_expose_processed_default"),
        (None, "openai_api_key"),
        (None, "openai_base_url"),
        ("a", "max_episodes"),
        ("mine", "feedType"),
    }
    exported = api.get("/system/config-backup", includeSecrets=True)
    assert "s3cret" not in str([reply, exported])
    chosen = api.library.settings.get().model_dump(exclude_defaults=True)
    assert chosen == {
        "queueOrder": "oldest_first",
        "refreshIntervalMinutes": 30,
        "selfPromotionAction": "mark",
    }
    wanted = {"queuePriority": "high", "autoProcessOverride": False, "introAction": "remove"}
    wanted |= {"titleSkipPatterns": ["*rerun*"], "languageOverride": None}
    assert wanted.items() <= api.get("/feeds/a").items()
    assert api.post("/system/config-import", {"document": document})["added"] == []
    later = api.post(
        "/system/config-import", {"document": document | {"formatVersion": 2}}, status=400
    )
    assert later["error"].startswith("document.formatVersion")
