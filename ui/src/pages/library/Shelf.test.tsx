import { screen } from "@testing-library/react";
import user from "@testing-library/user-event";
import { expect, test } from "vitest";

import type { Schemas } from "../../api/client";
import { show } from "../../testing/server";
import { Shelf } from "./Shelf";

const titles = () => [...document.querySelectorAll(".shelf strong")].map((it) => it.textContent);

test("shows are searched without regard to accents, and sorted", async () => {
  const feeds = Array.from({ length: 20 }, (_, n) => ({
    slug: `s${n}`,
    title: n % 9 === 1 ? `Café ${20 - n}` : `Show ${n}`,
    counts: { episodes: 1, unheard: n === 10 ? 1 : 0 },
    problems: [],
  }));
  show(<Shelf feeds={feeds as unknown as Schemas["Feed"][]} />);

  await user.type(screen.getByLabelText("Find a show"), "cafe");
  expect(titles()).toEqual(["Café 19", "Café 10", "Café 1"]);
  await user.selectOptions(screen.getByLabelText("Sort"), "By title");
  expect(titles()).toEqual(["Café 1", "Café 10", "Café 19"]);
  await user.selectOptions(screen.getByLabelText("Sort"), "Most ready");
  expect(titles()).toEqual(["Café 10", "Café 1", "Café 19"]);
});
