import { screen, waitFor } from "@testing-library/react";
import { expect, test, vi } from "vitest";

import { show } from "../testing/server";
import { Form } from "./Form";

test("a double click sends a form once", async () => {
  const submit = vi.fn(() => new Promise(() => {}));
  show(<Form {...{ verb: "Create", submit }}>Token</Form>);
  const button = screen.getByText("Create");

  button.click();
  button.click();

  await waitFor(() => expect(button.getAttribute("aria-busy")).toBe("true"));
  expect(submit).toHaveBeenCalledOnce();
});
