"""Inviting someone, and their first visit, in a real browser against a real server."""

from playwright.sync_api import expect

from tests.support.server import Show
from tests.ui.browser import visiting
from tests.ui.test_contract import breaches
from tests.ui.test_journeys import go, press


def test_an_invitation_leads_to_a_library_of_ones_own(browser, page, api, host):
    api.subscribe(Show(host, "Tide", 1))
    page.goto("/ui/")
    press(page, "All in one feed")
    expect(page.get_by_label("Feed address")).to_have_value(api.get("/me")["feedUrl"])
    found = breaches(page, "one feed", [320])
    press(page, "Close")
    go(page, "Settings")
    press(page, "Invite")
    page.get_by_role("dialog").get_by_label("Name").fill("Ann")
    press(page, "Create invitation")
    link = page.get_by_label("Invitation", exact=True).input_value()
    press(page, "Close")
    expect(page.get_by_text("Listener · Invited")).to_be_visible()
    found += breaches(page, "household", [320])

    with visiting(browser, api) as hers:
        hers.goto(link)
        expect(hers.get_by_text("with the name Ann")).to_be_visible()
        hers.get_by_label("New password").fill("her own password")
        press(hers, "Save password")
        expect(hers.get_by_text("Your podcasts, without the ads")).to_be_visible()
        go(hers, "Settings")
        expect(hers.get_by_text("Your list of shows, without")).to_be_visible()
        expect(hers.get_by_role("heading", name="What to cut")).to_have_count(0)
        press(hers, "Log out")
        hers.get_by_label("Name").fill("ann")
        found += breaches(hers, "login by name", [320])
        hers.get_by_label("Password").fill("her own password")
        press(hers, "Log in")
        expect(hers.get_by_text("Your podcasts, without the ads")).to_be_visible()

    press(page, "More for Ann")
    press(page, "Remove")
    press(page.get_by_role("dialog", name="Remove Ann?"), "Remove")
    expect(page.get_by_text("Ann", exact=True)).to_have_count(0)
    assert found == []
