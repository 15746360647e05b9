import { useQuery } from "@tanstack/react-query";
import { Plus, Rss } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { Link } from "wouter";

import { useActivity } from "../../api/activity";
import type { Schemas } from "../../api/client";
import { feedsQuery } from "../../api/queries";
import { Artwork } from "../../components/Artwork";
import { Button } from "../../components/Button";
import { Page, Section } from "../../components/Page";
import { Loaded } from "../../components/States";
import { showPath } from "../../routes";
import { count, dotted, duration, number } from "../../text/format";
import { PROBLEM_TONES } from "../../text/words";
import { Offer } from "../apps/Offer";
import { AddShow } from "./AddShow";
import { Listening } from "./Listening";
import "./library.css";

const OneFeed = lazy(() => import("./OneFeed"));

type Feed = Schemas["Feed"];

export default function LibraryPage() {
  const query = useQuery(feedsQuery);
  if (query.data?.length === 0) return <Welcome />;
  const add = (
    <Link to="/add" className="button soft">
      <Plus />
      Add a show
    </Link>
  );
  return (
    <Page title="Library" actions={add} wide>
      <Offer />
      <Loaded query={query} what="your shows">
        {(feeds) => <Library feeds={feeds} />}
      </Loaded>
    </Page>
  );
}

function Welcome() {
  return (
    <Page title="Library" ownHeading>
      <div className="stack welcome">
        <h1>Your podcasts, without the ads</h1>
        <p className="quiet">
          Add a show. Podmill transcribes each episode, cuts the ads, and hands it to the podcast
          app you already use.
        </p>
      </div>
      <Offer />
      <AddShow />
    </Page>
  );
}

function Library({ feeds }: { feeds: Feed[] }) {
  const savedS = feeds.reduce((sum, feed) => sum + feed.secondsSaved, 0);
  return (
    <>
      <div className="cluster library-summary">
        {savedS > 0 && (
          <Link to="/statistics">
            <span className="badge tone-good">{duration(savedS)} saved</span>
          </Link>
        )}
        <QueueSummary />
      </div>
      <Listening feeds={feeds} />
      <Section title="Your shows" action={<OneFeedButton />}>
        <ul className="shelf">
          {feeds.map((feed) => (
            <ShowTile key={feed.slug} feed={feed} />
          ))}
        </ul>
      </Section>
    </>
  );
}

function OneFeedButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={Rss} onClick={() => setOpen(true)}>
        All in one feed
      </Button>
      <Suspense>{open && <OneFeed onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}

function QueueSummary() {
  const activity = useActivity();
  const total = activity ? activity.running.length + activity.pending + activity.deferred : 0;
  return (
    total > 0 && (
      <Link to="/queue">
        <span className={activity?.paused ? "badge tone-hold" : "badge"}>
          {dotted(activity?.paused && "Paused", `${number(total)} in the queue`)}
        </span>
      </Link>
    )
  );
}

function ShowTile({ feed }: { feed: Feed }) {
  const { episodes, unheard, waiting } = feed.counts;
  const [problem] = feed.problems;
  const standing = dotted(
    unheard && `${number(unheard)} ready`,
    waiting && `${number(waiting)} on the way`,
  );
  return (
    <li>
      <Link to={showPath(feed.slug)}>
        <Artwork title={feed.title} src={feed.artworkUrl} />
        <strong className="two-lines">{feed.title}</strong>
        {problem ? (
          <span className={`meta toned tone-${PROBLEM_TONES[problem.kind]}`}>
            {problem.summary}
          </span>
        ) : (
          <span className="meta">{standing || count(episodes, "episode")}</span>
        )}
      </Link>
    </li>
  );
}
