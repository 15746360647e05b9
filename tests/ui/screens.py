"""Every screen of the UI, as reached in the library that `fill_library` makes."""

from tests.ui.browser import wait_for_content


def tour(page, api):
    """Go to each screen in turn, and yield its name."""
    episode = api.path("tide", "The bell in the fog").replace("/feeds", "/shows")

    def go(path, awaited=None):
        if page.url == "about:blank":
            page.goto(f"/ui{path}")
        else:
            page.evaluate("path => history.pushState(null, '', path)", f"/ui{path}")
        page.get_by_text(awaited).first.wait_for()
        wait_for_content(page)

    def press(name, **options):
        page.get_by_role("button", name=name, **options).first.click()
        wait_for_content(page)

    go("/add", "Bring your shows")
    yield "add"
    page.get_by_role("searchbox").fill("https://example.org/feed.xml")
    press("Add", exact=True)
    yield "where-to-start"
    go(episode, "The lamp was lit")
    page.get_by_text("By midnight the fog").first.click()
    press("Pause The bell")
    yield "transcript"
    press("Open the player")
    yield "player"
    page.get_by_role("dialog").get_by_role("button", name="That was an ad").click()
    page.get_by_text("Tap a sentence to move").wait_for()
    yield "that-was-an-ad"
    press("Close", exact=True)
    press("Cuts")
    yield "cuts"
    press("Adjust")
    yield "adjust"
    press("Close", exact=True)
    for view in ("Chapters", "Notes"):
        press(view)
        yield view.lower()
    go("/", "Continue listening")
    yield "library"
    go("/shows/tide", "Spring tide")
    yield "show"
    press("Add to podcast app")
    page.get_by_role("dialog").wait_for()
    yield "add-to-app"
    press("Close", exact=True)
    press("Select")
    page.get_by_label("All 6").check()
    yield "selecting"
    go("/shows/tide/settings", "Queue priority")
    yield "show-settings"
    press("Delete show")
    yield "confirm"
    go("/queue", "These reach your podcast app")
    yield "queue"
    go("/review", "These may be ads")
    yield "review"
    go("/search?q=echo", "Play from")
    yield "search"
    go("/statistics", "Processing speed")
    yield "statistics"
    go("/settings", "Room for")
    press("Back up now")
    page.get_by_text("Made by hand").first.wait_for()
    press("Check now")
    page.get_by_text("Every page is sound").wait_for()
    yield "settings"
