import { screen, waitFor, within } from "@testing-library/react";
import user from "@testing-library/user-event";
import { expect, test } from "vitest";

import { descriptionOf, labelsOf, refusal, serve, settingsReply, show } from "../../testing/server";
import ShowSettingsPage from "./ShowSettingsPage";

const SAVE = "PATCH /feeds/tide";

function showSettings(overrides: Parameters<typeof serve>[0] = {}) {
  const feed = {
    slug: "tide",
    title: "Tide",
    queuePriority: "low",
    queueOrder: null,
    listenAhead: 3,
    mayChange: true,
  };
  const changes = serve({
    "GET /settings": () => settingsReply({ queueOrder: "newest_first" }),
    "GET /feeds/tide": () => feed,
    "POST /feeds/tide/rules/preview": () => ({ total: 0, skipped: 0, episodes: [] }),
    [SAVE]: (sent: object) => Object.assign(feed, sent),
    "DELETE /feeds/tide": () => feed,
    ...overrides,
  });
  show(<ShowSettingsPage slug="tide" />);
  return changes;
}

const findOrder = () => screen.findByLabelText<HTMLSelectElement>("Processing order");

test("the processing order stands beside the priority, and names the default", async () => {
  showSettings();
  const order = await findOrder();

  expect(screen.getAllByRole("combobox").slice(0, 2)).toEqual([
    screen.getByLabelText("Queue priority"),
    order,
  ]);
  expect(labelsOf(order)).toEqual(["Use default", "As queued", "Oldest first", "Newest first"]);
  expect(order.selectedIndex).toBe(0);
  await waitFor(() => expect(descriptionOf(order)).toContain("Default: Newest first."));
});

test("an order is saved on change, and “Use default” clears it", async () => {
  const changes = showSettings();
  const order = await findOrder();

  await user.selectOptions(order, "Oldest first");
  await user.selectOptions(order, "Use default");
  await screen.findByText("Saved");

  expect(changes).toEqual([
    [SAVE, { queueOrder: "oldest_first" }],
    [SAVE, { queueOrder: null }],
  ]);
  expect(order.selectedIndex).toBe(0);
});

test("a refusal appears beside the control, without the API's name for it", async () => {
  showSettings({ [SAVE]: () => refusal(400, "queueOrder: Input should be an order.") });
  const order = await findOrder();

  await user.selectOptions(order, "As queued");

  expect((await screen.findByRole("alert")).textContent).toBe("This should be an order.");
  expect(order.getAttribute("aria-invalid")).toBe("true");
  expect(order.selectedIndex).toBe(0);
});

test("emptying “Episodes to keep ready” turns it off", async () => {
  const changes = showSettings();

  await user.clear(await screen.findByLabelText("Episodes to keep ready"));
  await user.tab();

  await waitFor(() => expect(changes).toEqual([[SAVE, { listenAhead: null }]]));
});

test("deleting is confirmed by name, and the loud button is the way back", async () => {
  const changes = showSettings();
  await user.click(await screen.findByText("Delete show"));
  const dialog = screen.getByRole("dialog", { name: "Delete “Tide”?" });

  expect(dialog.querySelector(".primary")?.textContent).toBe("Go back");
  expect(changes).toEqual([]);
  await user.click(within(dialog).getByText("Delete show"));
  await waitFor(() => expect(changes).toEqual([["DELETE /feeds/tide", null]]));
});
