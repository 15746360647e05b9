/** The API's values, in a listener's words. */

import type { Schemas } from "../api/client";
import type { Options } from "../components/Inputs";
import type { Tone } from "../components/States";
import { day, dotted, duration } from "./format";

export type Settings = Schemas["Settings"];
export type Category = Schemas["Cut"]["category"];

export const ORDERS: Options<Settings["queueOrder"]> = [
  ["queued", "As queued"],
  ["oldest_first", "Oldest first"],
  ["newest_first", "Newest first"],
];
export const ORDER_HELP = "Applies within each show’s feed. Priorities still come first.";

export const CATEGORIES: Record<Category, string> = {
  sponsor: "Sponsor",
  cross_promotion: "Promo for another show",
  self_promotion: "Self-promotion",
  intro: "Intro",
  outro: "Outro",
  other: "Passage",
};

export const CUT_STANDINGS: Record<Schemas["Cut"]["action"], { label: string; tone: Tone }> = {
  remove: { label: "Cut", tone: "cut" },
  hold: { label: "Needs review", tone: "hold" },
  mark: { label: "Own chapter", tone: "good" },
  keep: { label: "Kept", tone: "good" },
};

export const PROBLEM_TONES: Record<Schemas["FeedProblem"]["kind"], Tone> = {
  refresh: "cut",
  failed: "cut",
  listen_ahead: "hold",
  delayed: "hold",
  flawed: "hold",
};

export const SKIPPED_BY: Record<Schemas["SkippedEpisode"]["skippedBy"], string> = {
  title: "Skipped by title",
  type: "Skipped by kind",
  length: "Too short",
};

const STAGES: Record<string, string> = {
  starting: "Starting",
  transcript: "Getting the transcript",
  downloading: "Downloading",
  transcribing: "Transcribing",
  comparing: "Comparing two downloads",
  labelling: "Telling the speakers apart",
  detecting: "Looking for ads",
  cutting: "Cutting",
  publishing: "Finishing",
};

export const stageWords = (stage: string) => STAGES[stage] ?? "Working";

export function standingOf(episode: Schemas["Episode"]): { label: string; tone?: Tone } {
  switch (episode.status) {
    case "discovered":
      if (episode.heard) return { label: "Heard" };
      return { label: episode.skippedBy ? SKIPPED_BY[episode.skippedBy] : "" };
    case "pending":
      return { label: "In the queue" };
    case "processing":
      return { label: "Preparing", tone: "good" };
    case "deferred":
      return { label: waitWords(episode.waitReason), tone: "hold" };
    case "failed":
      return { label: "Failed", tone: "cut" };
    case "completed":
      if (episode.awaitingApproval) return { label: "Needs approval", tone: "hold" };
      if (episode.position && !episode.playedAt) return { label: "Started", tone: "good" };
      if (episode.heard) return { label: "Heard" };
      return episode.error
        ? { label: "Ready, with a problem", tone: "hold" }
        : { label: "Ready", tone: "good" };
  }
}

/** How long it is or, once it has been begun, how much is left. */
export function lengthWords({ duration: lengthS, position, playedAt }: Schemas["Episode"]): string {
  if (!lengthS) return "";
  return position && !playedAt
    ? `${duration(Math.max(0, lengthS - position))} left`
    : duration(lengthS);
}

export const factsOf = (episode: Schemas["Episode"]) =>
  dotted(
    episode.published && day(episode.published),
    lengthWords(episode),
    episode.removedSeconds && `${duration(episode.removedSeconds)} cut`,
  );

const waitWords = (reason: string | null) =>
  /^Waiting for [^:.]+/.exec(reason ?? "")?.[0] ?? "Will try again";
