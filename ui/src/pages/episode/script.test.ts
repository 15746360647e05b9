import { expect, test } from "vitest";

import { inPrecedence, layOut, type Paragraph } from "./script";

const textsOf = (paragraphs: Paragraph<unknown>[]) =>
  paragraphs.map(({ sentences }) => sentences.map(({ text }) => text));

const wordByWord = (words: string) =>
  words.split(" ").map((body, n) => ({ body, startTime: n, endTime: n + 1 }));

test("timed words are joined into sentences, and a cut gets a paragraph of its own", () => {
  const cut = { start: 3, end: 5 };
  const paragraphs = layOut(wordByWord("Hello there. Now buy this and listen."), [cut]);

  expect(textsOf(paragraphs)).toEqual([["Hello there.", "Now"], ["buy this"], ["and listen."]]);
  expect(paragraphs.map((paragraph) => paragraph.cut)).toEqual([undefined, cut, undefined]);
});

test("words cut inside a restored span show as cut", () => {
  const restored = { start: 0, end: 3, action: "keep", decision: "restored" };
  const cut = { start: 1, end: 2, action: "remove", decision: "confirmed" };
  const paragraphs = layOut(wordByWord("one two three"), inPrecedence([restored, cut]));
  expect(paragraphs.map((paragraph) => paragraph.cut)).toEqual([restored, cut, restored]);
});

test("a cue's sentences share its time, and without an end it runs to the next", () => {
  const cues = [
    { body: "Four. Five.", startTime: 10 },
    { body: "Six.", startTime: 21 },
  ];
  expect(layOut(cues, [])[0]?.sentences.map(({ start }) => start)).toEqual([10, 16, 21]);
});

test("a speaker is named only on taking over", () => {
  const cues = ["Ann", "Ann", undefined, "Bo"].map((speaker) => ({ body: "Yes.", speaker }));
  expect(layOut(cues, []).map(({ speaker }) => speaker)).toEqual(["Ann", "Bo"]);
});

test("an untimed transcript is shown whole, with no cut in it", () => {
  const paragraphs = layOut([{ body: "One. Two." }], [{ start: 0, end: 60 }]);
  expect(textsOf(paragraphs)).toEqual([["One.", "Two."]]);
  expect(paragraphs[0]?.cut).toBeUndefined();
});

test("Japanese gains no spaces", () => {
  expect(textsOf(layOut(wordByWord("今日 は 晴れ。"), []))).toEqual([["今日は晴れ。"]]);
});

test("text without punctuation is still divided, and loses no word", () => {
  const words = Array.from({ length: 1000 }, (_, n) => `w${n}`).join(" ");
  const paragraphs = textsOf(layOut([{ body: words, startTime: 0, endTime: 400 }], []));
  expect(paragraphs.length).toBeGreaterThan(5);
  expect(paragraphs.flat().join(" ")).toBe(words);
});

test("sentences end where the server ends them", () => {
  const words = wordByWord("Dr. Ada left the U.S. today. «Why?» كيف؟ Fine.");
  expect(textsOf(layOut(words, []))).toEqual([
    ["Dr. Ada left the U.S. today.", "«Why?»", "كيف؟", "Fine."],
  ]);
});
