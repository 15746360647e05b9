/** The span that a listener most likely means by "that was an ad", in the publisher's times. */

import type { Schemas } from "../api/client";
import type { Span } from "./timeline";

type Cut = Pick<Schemas["Cut"], "start" | "end" | "action">;

const USUAL_AD_S = 30;
/** How long it may take to reach the control. */
const REACTION_S = 20;

export const holds = (span: Span, { start, end }: Span) =>
  span.start <= (start + end) / 2 && (start + end) / 2 < span.end;

/** A doubtful span that has just played, or else the last half minute, in whole sentences. */
export function proposeAd(sentences: Span[], cuts: Cut[], nowS: number): Span {
  const begun = cuts.filter(({ start }) => start <= nowS);
  const doubtful = begun.findLast(
    ({ action, end }) => action === "hold" && nowS < end + REACTION_S,
  );
  if (doubtful) return { start: doubtful.start, end: doubtful.end };
  // An ad that was missed often follows one that was cut. What came before that is the show.
  const joinsS = begun
    .filter((it) => it.action === "remove" && it.end < nowS - 1)
    .map((it) => it.end);
  const start = Math.max(0, nowS - USUAL_AD_S, ...joinsS);
  const heard = sentences.filter((it) => start <= (it.start + it.end) / 2 && it.start < nowS);
  return { start: heard[0]?.start ?? start, end: heard.at(-1)?.end ?? Math.max(nowS, start + 1) };
}

/** Take a sentence in, with all between, or leave it out, with all up to the nearer edge. */
export function toggled(span: Span, sentences: Span[], sentence: Span): Span {
  const inside = sentences.filter((it) => holds(span, it));
  const index = inside.indexOf(sentence);
  if (inside.length === 0) return { start: sentence.start, end: sentence.end };
  if (index < 0) {
    return { start: Math.min(span.start, sentence.start), end: Math.max(span.end, sentence.end) };
  }
  if (inside.length === 1) return { start: span.start, end: span.start };
  return index < inside.length / 2
    ? { start: inside[index + 1]!.start, end: span.end }
    : { start: span.start, end: inside[index - 1]!.end };
}
