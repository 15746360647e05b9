import { keepPreviousData, useQuery } from "@tanstack/react-query";

import { changeFeed } from "../../api/changes";
import { api, body, ofFeed, type Schemas } from "../../api/client";
import { settingsQuery } from "../../api/queries";
import { Button } from "../../components/Button";
import { useSettled } from "../../components/Inputs";
import { useAction } from "../../components/Notices";
import { Section } from "../../components/Page";
import { Loaded, Refusal } from "../../components/States";
import { count, number } from "../../text/format";
import { SKIPPED_BY } from "../../text/words";
import { RULES_NOTE, RulesForm, type Rules } from "../settings/RulesForm";

const DEFAULTS = { titleSkipPatterns: null, skipEpisodeTypes: null, minDurationSeconds: null };
const SHOWN = 8;

export function ShowRules({ feed }: { feed: Schemas["Feed"] }) {
  const reset = useAction(() => changeFeed(feed.slug, DEFAULTS), "Using the default rules");
  const own = [feed.titleSkipPatterns, feed.skipEpisodeTypes, feed.minDurationSeconds];
  return (
    <Section title="Episodes to skip" note={RULES_NOTE}>
      <div className="card stack">
        <Loaded query={useQuery(settingsQuery)} what="the default rules">
          {(server) => (
            <RulesForm
              key={reset.submittedAt}
              rules={{
                titleSkipPatterns: feed.titleSkipPatterns ?? server.titleSkipPatterns.value,
                skipEpisodeTypes: feed.skipEpisodeTypes ?? server.skipEpisodeTypes.value,
                minDurationSeconds: feed.minDurationSeconds ?? server.minDurationSeconds.value,
              }}
              save={(changes) => changeFeed(feed.slug, changes)}
              preview={(changes) => <Preview slug={feed.slug} changes={changes} />}
            />
          )}
        </Loaded>
        {own.some((rule) => rule !== null) && (
          <Button busy={reset.isPending} onClick={() => reset.mutate()}>
            Use the default rules
          </Button>
        )}
      </div>
    </Section>
  );
}

function Preview({ slug, changes }: { slug: string; changes: Partial<Rules> }) {
  const settled = useSettled(JSON.stringify(changes));
  const { data, error } = useQuery({
    queryKey: ["rules", slug, settled],
    queryFn: () => {
      const tried = JSON.parse(settled) as Partial<Rules>;
      return body(api.POST("/feeds/{slug}/rules/preview", { ...ofFeed(slug), body: tried }));
    },
    placeholderData: keepPreviousData,
  });
  if (!data) return <Refusal error={error} />;
  const more = data.skipped - SHOWN;
  return (
    <div>
      <p role="status">
        <strong>
          Skips {data.skipped ? number(data.skipped) : "none"} of {count(data.total, "episode")}
        </strong>
      </p>
      <ul aria-label="Skipped episodes">
        {data.episodes.slice(0, SHOWN).map((episode) => (
          <li key={episode.episodeId} className="meta one-line">
            {SKIPPED_BY[episode.skippedBy]}: {episode.title}
          </li>
        ))}
        {more > 0 && <li className="meta">And {number(more)} more</li>}
      </ul>
    </div>
  );
}
