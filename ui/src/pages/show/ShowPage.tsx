import { useQuery } from "@tanstack/react-query";
import { RefreshCw, Settings2, Smartphone } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { Link } from "wouter";

import { api, ofFeed, type Schemas } from "../../api/client";
import { feedQuery } from "../../api/queries";
import { Artwork } from "../../components/Artwork";
import { Button, IconButton } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Figures } from "../../components/Figures";
import { Notes } from "../../components/Notes";
import { useAction } from "../../components/Notices";
import { Page } from "../../components/Page";
import { Callout, Loaded } from "../../components/States";
import { PlayButton } from "../../player/Controls";
import { episodePath, showPath } from "../../routes";
import { duration, number } from "../../text/format";
import { PROBLEM_TONES } from "../../text/words";
import { Episodes } from "./Episodes";
import "./show.css";

const AddToApp = lazy(() => import("./AddToApp"));

type Feed = Schemas["Feed"];

export default function ShowPage({ slug }: { slug: string }) {
  const query = useQuery(feedQuery(slug));
  return (
    <Page
      title={query.data?.title ?? "Show"}
      back={{ to: "/", label: "Library" }}
      ownHeading={!query.isLoadingError}
    >
      <Loaded query={query} what="the show">
        {(feed) => (
          <>
            <Overview feed={feed} />
            <Episodes feed={feed} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Overview({ feed }: { feed: Feed }) {
  const [dialog, setDialog] = useState<"app" | "about">();
  const refresh = useAction(
    () => api.POST("/feeds/{slug}/refresh", ofFeed(feed.slug)),
    "Checked for new episodes",
  );
  const close = () => setDialog(undefined);
  return (
    <div className="stack show-overview">
      <header className="show-header">
        <Artwork title={feed.title} src={feed.artworkUrl} />
        <div>
          <h1 dir="auto" className="few-lines" title={feed.title}>
            {feed.title}
          </h1>
          <p className="quiet two-lines">{feed.author}</p>
          {feed.description && (
            <button type="button" className="about" onClick={() => setDialog("about")}>
              About this show
            </button>
          )}
        </div>
        <div className="cluster">
          <Button look="primary" icon={Smartphone} onClick={() => setDialog("app")}>
            Add to podcast app
          </Button>
          <IconButton
            look={undefined}
            icon={RefreshCw}
            label="Check for new episodes"
            busy={refresh.isPending}
            onClick={() => refresh.mutate()}
          />
          <Link
            to={`${showPath(feed.slug)}/settings`}
            className="button icon"
            aria-label="Show settings"
          >
            <Settings2 />
          </Link>
        </div>
      </header>
      {feed.problems.map(({ kind, summary, detail, episodeId }) => (
        <Callout
          key={kind}
          tone={PROBLEM_TONES[kind]}
          title={summary}
          action={
            kind === "refresh" ? (
              <Button busy={refresh.isPending} onClick={() => refresh.mutate()}>
                Retry
              </Button>
            ) : (
              episodeId && (
                <Link to={episodePath({ slug: feed.slug, episodeId })} className="button">
                  Open
                </Link>
              )
            )
          }
        >
          {detail}
        </Callout>
      ))}
      <Figures
        figures={{
          Ready: number(feed.counts.unheard),
          "On the way": number(feed.counts.waiting),
          "Time saved": duration(feed.secondsSaved),
        }}
      />
      {feed.nextEpisode && <UpNext episode={{ slug: feed.slug, ...feed.nextEpisode }} />}
      <Suspense>{dialog === "app" && <AddToApp feedUrl={feed.feedUrl} onClose={close} />}</Suspense>
      {dialog === "about" && (
        <Dialog title={feed.title} onClose={close}>
          <Notes html={feed.description} />
        </Dialog>
      )}
    </div>
  );
}

function UpNext({ episode }: { episode: Schemas["NextEpisode"] & { slug: string } }) {
  const ready = episode.status === "completed";
  return (
    <div className="card spread">
      <Link to={episodePath(episode)} className="row-link">
        <span className="eyebrow">Next in this show</span>
        <strong className="two-lines">{episode.title}</strong>
      </Link>
      {ready ? <PlayButton episode={episode} /> : <span className="badge">On the way</span>}
    </div>
  );
}
