/** The settings that hold for every show, unless a show has its own. */

import type { Options } from "../../components/Inputs";
import { CATEGORIES, type Settings } from "../../text/words";

function choice<Name extends keyof Settings>(
  name: Name,
  label: string,
  options: Options<Settings[Name]>,
  help?: string,
) {
  return { name, label, options, help };
}

const YES_OR_NO: Options<boolean> = [
  [false, "No"],
  [true, "Yes"],
];

export const PREPARING = [
  choice(
    "processingMode",
    "What to prepare",
    [
      ["remove_ads", "Ad-free audio"],
      ["transcript_only", "Transcript only"],
    ],
    "With only a transcript, nothing is cut. Audio that had to be fetched for it goes when space is needed.",
  ),
  choice(
    "speechModel",
    "Speech model",
    [
      ["fast", "Fast"],
      ["default", "Balanced"],
      ["accurate", "Accurate"],
    ],
    "Used when the publisher offers no transcript. Accurate takes longest.",
  ),
  choice(
    "labelSpeakers",
    "Tell speakers apart",
    [
      [true, "Yes"],
      [false, "No"],
    ],
    "Where the publisher's transcript does not say who speaks.",
  ),
  choice(
    "secondDownload",
    "Download twice",
    YES_OR_NO,
    "Finds inserted ads by what differs between two copies. It doubles the traffic.",
  ),
  choice(
    "listUnready",
    "List unprepared episodes",
    YES_OR_NO,
    "Your podcast app then plays those with the publisher’s audio, ads and all.",
  ),
];

export const AUTO_PROCESS = {
  label: "Prepare automatically",
  help: "With No, only the episodes that you ask for are prepared.",
  options: YES_OR_NO,
};

const ACTIONS: Options<Settings["sponsorAction"]> = [
  ["remove", "Cut"],
  ["mark", "Own chapter"],
  ["keep", "Keep"],
];

export const CUTTING_NOTE = "“Own chapter” keeps it, but one tap skips it.";

export const CUTTING = [
  choice("sponsorAction", CATEGORIES.sponsor, ACTIONS),
  choice("crossPromotionAction", CATEGORIES.cross_promotion, ACTIONS),
  choice("selfPromotionAction", CATEGORIES.self_promotion, ACTIONS),
  choice("introAction", CATEGORIES.intro, ACTIONS),
  choice("outroAction", CATEGORIES.outro, ACTIONS),
];
