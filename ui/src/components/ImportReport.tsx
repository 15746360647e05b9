import type { Schemas } from "../api/client";
import { count, dotted, number } from "../text/format";
import type { Tone } from "./States";

type Outcome = Schemas["ImportedFeed"]["outcome"];

/** What needs attention comes first. */
const OUTCOMES: [outcome: Outcome, label: string, tone?: Tone][] = [
  ["failed", "Not added", "cut"],
  ["withheld", "Not added", "hold"],
  ["unread", "Added, not read yet", "hold"],
  ["added", "Added", "good"],
  ["existing", "Already here"],
];

export function ImportReport({ report }: { report: Schemas["Imported"] }) {
  const { added = [], existing = [], feeds = [], notImported = [] } = report;
  const missing = feeds.length - added.length - existing.length;
  return (
    <div className="stack">
      <p role="status">
        <strong>
          {dotted(
            `Added ${count(added.length, "show")}`,
            existing.length && `${number(existing.length)} already here`,
            missing && `${number(missing)} not added`,
          )}
        </strong>
      </p>
      <ul className="stack" aria-label="What became of each show">
        {OUTCOMES.flatMap(([outcome, label, tone]) =>
          feeds.map(
            (feed, index) =>
              feed.outcome === outcome && (
                <li key={index}>
                  <span className="one-line">{feed.title}</span>
                  <span className="meta">
                    <span className={tone && `toned tone-${tone}`}>{label}</span>
                    {feed.reason && ` · ${feed.reason}`}
                  </span>
                </li>
              ),
          ),
        )}
      </ul>
      {notImported.length > 0 && <NotImported settings={notImported} />}
    </div>
  );
}

function NotImported({ settings }: { settings: Schemas["NotImported"][] }) {
  const reasons = [...new Set(settings.map((it) => it.reason))];
  const namesFor = (reason: string) =>
    settings
      .filter((it) => it.reason === reason)
      .map(({ name, slug }) => (slug ? `${name} (${slug})` : name));
  return (
    <>
      <strong>{count(settings.length, "setting")} not imported</strong>
      <dl className="stack">
        {reasons.map((reason) => (
          <div key={reason}>
            <dt>{reason}</dt>
            <dd className="meta">{namesFor(reason).join(", ")}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}
