import { expect, test } from "vitest";

import { proposeAd, toggled } from "./proposal";

const SENTENCES = Array.from({ length: 20 }, (_, n) => ({ start: n * 10, end: n * 10 + 9 }));

test("the proposal is a doubtful span just played, or the last whole sentences since a cut", () => {
  const held = { start: 41, end: 75, action: "hold" } as const;
  expect(proposeAd(SENTENCES, [held], 85)).toEqual({ start: 41, end: 75 });
  expect(proposeAd(SENTENCES, [held], 142)).toEqual({ start: 110, end: 149 });
  expect(proposeAd(SENTENCES, [{ ...held, action: "remove" }], 92)).toEqual({ start: 80, end: 99 });
  expect(proposeAd([], [], 100)).toEqual({ start: 70, end: 100 });
});

test("a tap on a sentence moves the nearer edge", () => {
  const after = (n: number) => toggled({ start: 50, end: 99 }, SENTENCES, SENTENCES[n]!);
  expect([2, 6, 8, 11].map(after).map(({ start, end }) => [start, end])).toEqual([
    [20, 99],
    [70, 99],
    [50, 79],
    [50, 119],
  ]);
});
