import { useQuery } from "@tanstack/react-query";
import { Plus, Rss } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { Link } from "wouter";

import { useActivity } from "../../api/activity";
import type { Schemas } from "../../api/client";
import { feedsQuery } from "../../api/queries";
import { Button } from "../../components/Button";
import { Page, Section } from "../../components/Page";
import { Loaded } from "../../components/States";
import { dotted, duration, number } from "../../text/format";
import { Offer } from "../apps/Offer";
import { AddShow } from "./AddShow";
import { Listening } from "./Listening";
import { Shelf } from "./Shelf";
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
        <Shelf feeds={feeds} />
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
