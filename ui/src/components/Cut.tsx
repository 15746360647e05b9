import { Scissors, Undo2 } from "lucide-react";

import { changeCut, decideCut } from "../api/changes";
import type { EpisodeRef, Schemas } from "../api/client";
import { capitalised, dotted, duration } from "../text/format";
import { CATEGORIES, CUT_STANDINGS } from "../text/words";
import { Button } from "./Button";
import { useAction, type Undoable } from "./Notices";

type Cut = Schemas["Cut"];

/** What a span is, what happens to it, and why it was marked. */
export function CutHeading({ cut }: { cut: Cut }) {
  const { label, tone } = CUT_STANDINGS[cut.action];
  const reason = capitalised(cut.reason ?? "Marked by you").replace(/\.$/, "");
  const sureness = cut.confidence !== null && `${Math.round(cut.confidence * 100)}%\u00a0sure`;
  return (
    <div className="grow">
      <p className="cluster">
        <strong>{CATEGORIES[cut.category]}</strong>
        <span className={`badge tone-${tone}`}>
          {cut.decision === "restored" ? "Restored" : label}
        </span>
      </p>
      <p className="meta">{dotted(duration(cut.end - cut.start), reason, sureness)}</p>
    </div>
  );
}

const VERBS = { confirmed: "confirm", restored: "restore" } as const;

async function decide(episode: EpisodeRef, cut: Cut, isWanted: boolean): Promise<Undoable> {
  // Confirming is not enough for a span of a kind that the show keeps.
  const needsCategory = !isWanted && cut.confirmedAction === "keep";
  if (needsCategory) await changeCut(episode, cut.id, { category: "other" });
  await decideCut(episode, cut.id, isWanted ? "restore" : "confirm");

  async function undo() {
    if (needsCategory) await changeCut(episode, cut.id, { category: cut.category });
    await decideCut(episode, cut.id, cut.decision ? VERBS[cut.decision] : "reopen");
  }

  const outcome = cut.confirmedAction === "mark" ? "It will get its own chapter" : "It will be cut";
  const reach = cut.canTeach && !cut.onlyHere ? ", as will its repeats" : "";
  return {
    text: (isWanted ? "It will stay in" : outcome) + reach,
    // One that was held though decided is from another download, and cannot be tied to it again.
    undo: cut.action === "hold" && cut.decision ? undefined : undo,
  };
}

export function CutDecision({ episode, cut }: { episode: EpisodeRef; cut: Cut }) {
  const deciding = useAction((isWanted: boolean) => decide(episode, cut, isWanted));
  const held = cut.action === "hold";
  return (
    <div className="cluster">
      {(held || cut.action === "keep") && (
        <Button
          look={held ? "primary" : undefined}
          icon={Scissors}
          once
          busy={deciding.isPending}
          onClick={() => deciding.mutate(false)}
        >
          {cut.confirmedAction === "mark" ? "Own chapter" : "Cut"}
        </Button>
      )}
      {cut.action !== "keep" && (
        <Button
          icon={held ? undefined : Undo2}
          once
          busy={deciding.isPending}
          onClick={() => deciding.mutate(true)}
        >
          {held ? "Keep" : "Restore"}
        </Button>
      )}
    </div>
  );
}

/** Says, before a decision, that it reaches other episodes, and can keep it from them. */
export function CutReach({ episode, cut }: { episode: EpisodeRef; cut: Cut }) {
  const setting = useAction((onlyHere: boolean) => changeCut(episode, cut.id, { onlyHere }));
  if (!cut.canTeach) return null;
  return (
    <label className="tick meta cut-reach">
      <input
        type="checkbox"
        checked={!(setting.isPending ? setting.variables : cut.onlyHere)}
        onChange={({ target }) => setting.mutate(!target.checked)}
      />
      My choice also holds where this recurs in the show’s unheard episodes
    </label>
  );
}
