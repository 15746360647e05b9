import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";

import { keyOf, type Schemas } from "../../api/client";
import { Button } from "../../components/Button";
import { EpisodeLine } from "../../components/EpisodeLine";
import { Section } from "../../components/Page";
import { Loaded, Meter } from "../../components/States";
import { PlayButton } from "../../player/Controls";
import { listsQuery } from "../../player/queries";
import { UpNextList } from "../../player/UpNext";
import { UpNextButton } from "../../player/UpNextButton";
import { duration, number } from "../../text/format";

const SHOWN_AT_FIRST = 4;

/** What there is to play: what was begun, what was chosen, and each show's next. */
export function Listening({ feeds }: { feeds: Schemas["Feed"][] }) {
  const query = useQuery(listsQuery);
  return (
    <Loaded query={query} what="what you are listening to" placeholder={null}>
      {({ started, upNext }) => {
        const listed = new Set([...started, ...upNext].map(keyOf));
        const ready = feeds
          .flatMap(({ slug, nextEpisode: next }) =>
            next?.status === "completed" ? [{ slug, ...next }] : [],
          )
          .filter((episode) => !listed.has(keyOf(episode)))
          .sort((a, b) => Date.parse(b.completedAt!) - Date.parse(a.completedAt!));
        return (
          <>
            <Cards title="Continue listening">
              {started.map((episode) => (
                <Started key={keyOf(episode)} episode={episode} />
              ))}
            </Cards>
            {upNext.length > 0 && (
              <Section title="Up next">
                <div className="card divided">
                  <UpNextList episodes={upNext} />
                </div>
              </Section>
            )}
            <Cards title="Next in your shows">
              {ready.map((episode) => (
                <li key={keyOf(episode)} className="card">
                  <EpisodeLine
                    episode={episode}
                    actions={
                      <>
                        <UpNextButton episode={episode} />
                        <PlayButton episode={episode} />
                      </>
                    }
                  />
                </li>
              ))}
            </Cards>
          </>
        );
      }}
    </Loaded>
  );
}

function Cards({ title, children }: { title: string; children: ReactNode[] }) {
  const [showsAll, setShowsAll] = useState(false);
  const more = children.length > SHOWN_AT_FIRST && (
    <Button look="plain" onClick={() => setShowsAll(!showsAll)}>
      {showsAll ? "Show fewer" : `Show all ${number(children.length)}`}
    </Button>
  );
  return (
    children.length > 0 && (
      <Section title={title} action={more}>
        <ul className="up-next">{showsAll ? children : children.slice(0, SHOWN_AT_FIRST)}</ul>
      </Section>
    )
  );
}

function Started({ episode }: { episode: Schemas["Episode"] }) {
  const lengthS = Math.max(episode.duration ?? 0, episode.position);
  return (
    <li className="card started">
      <EpisodeLine episode={episode} actions={<PlayButton episode={episode} />}>
        <span className="spread meta">
          <Meter label="Played" share={episode.position / (lengthS || 1)} />
          {duration(lengthS - episode.position)} left
        </span>
      </EpisodeLine>
    </li>
  );
}
