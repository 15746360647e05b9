/** Moments in the publisher's audio, and the same moments in the audio with its cuts made. */

export interface Span {
  start: number;
  end: number;
}

/** A seek can land just short of its target, which must still count as reached. */
export const SEEK_SLACK_S = 0.05;
const JUST_BEGUN_S = 3;

/** `removed` is in order and has no overlaps. A moment inside a cut maps to its join. */
export function toCutTime(removed: Span[], originalS: number): number {
  return removed.reduce(
    (cutS, { start, end }) => cutS - Math.max(0, Math.min(originalS, end) - start),
    originalS,
  );
}

export function toOriginalTime(removed: Span[], cutS: number): number {
  // The allowance keeps rounding from placing a join before its cut.
  return removed.reduce(
    (originalS, { start, end }) =>
      originalS >= start - 1e-3 ? originalS + end - start : originalS,
    cutS,
  );
}

/** Back goes to the start of the chapter, or to the one before if this one has only just begun. */
export function chapterSkip(chapters: { start: number }[], timeS: number, way: "back" | "forward") {
  return way === "back"
    ? (chapters.findLast(({ start }) => start < timeS - JUST_BEGUN_S)?.start ?? 0)
    : chapters.find(({ start }) => start > timeS + SEEK_SLACK_S)?.start;
}
